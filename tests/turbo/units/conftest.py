import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The program's own, inside another that it must not reach."""
    own = tmp_path / "own"
    own.mkdir()
    monkeypatch.chdir(own)
    return own
