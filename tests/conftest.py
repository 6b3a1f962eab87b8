import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def apart_from_the_user(tmp_path_factory, monkeypatch):
    """No test sees the language or the saved progress of whoever runs it."""
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("RETROLIFE_HOME", str(tmp_path_factory.getbasetemp() / "home"))
    for name in ("RETROLIFE_LANG", "RETROLIFE_ROOT", "RETROLIFE_SEED", "RETROLIFE_DEBUG", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
