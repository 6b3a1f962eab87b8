import sys

import pytest

IN_BROWSER = sys.platform == "emscripten"

if not IN_BROWSER:
    from hypothesis import settings

    settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
    settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "posix: is about POSIX itself, and is skipped on Windows")
    config.addinivalue_line("markers", "windows: needs Windows or Wine, and is skipped elsewhere")
    config.addinivalue_line("markers", "desktop: needs what Pyodide lacks, and is skipped there")
    config.addinivalue_line("markers", "short: is part of `.ci/windows --short`")


def pytest_collection_modifyitems(items):
    foreign = (
        ["posix", "windows", "desktop"] if IN_BROWSER else ["posix" if sys.platform == "win32" else "windows"]
    )
    for item in items:
        for marker in filter(item.get_closest_marker, foreign):
            item.add_marker(pytest.mark.skip(reason=f"needs {marker}"))


@pytest.fixture(autouse=True)
def apart_from_the_user(tmp_path_factory, monkeypatch):
    """No test sees the language or the saved progress of whoever runs it."""
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("RETROLIFE_HOME", str(tmp_path_factory.getbasetemp() / "home"))
    for name in ("RETROLIFE_LANG", "RETROLIFE_ROOT", "RETROLIFE_SEED", "RETROLIFE_DEBUG", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
