import pytest

from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.dos.disk import Disk

pytestmark = pytest.mark.posix  # Windows does not let a current folder be deleted


@pytest.fixture(autouse=True)
def in_a_deleted_folder(tmp_path, monkeypatch):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()


@pytest.mark.parametrize(
    "command",
    [
        "run glider",
        "run mine.rle",
        "view LIFE",
        "export LIFE -o a.gif",
        "convert glider -o a.rle",
        "edit glider",
    ],
)
def test_the_cause_is_named(command, capsys):
    assert run_command(command.split(), Host(Disk(), "en")) == 2
    assert "the current folder has been deleted" in capsys.readouterr().err


def test_what_needs_no_current_folder_works(tmp_path):
    assert run_command(["run", "glider", "-o", str(tmp_path / "LIFE")], Host(Disk(), "en")) == 0
    assert (tmp_path / "LIFE").read_text("utf-8").startswith("Поколение 0")
