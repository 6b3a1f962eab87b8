"""`check` and `grade` with -o in the class's own folder."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.dos.disk import Disk
from retrolife.grading.reports.signs import is_report
from tests.marking.pupil_files import life

FORMS = [("check", ending) for ending in ("txt", "csv", "json")]
FORMS += [("grade", ending) for ending in ("txt", "csv", "json", "xlsx", "html")]


@pytest.fixture
def folder(tmp_path):
    for pupil in ("A", "B"):
        (tmp_path / "class" / pupil).mkdir(parents=True)
        (tmp_path / "class" / pupil / "LIFE").write_text(life("glider"), "utf-8")
    return tmp_path


def retrolife(folder, *arguments):
    return run_command(list(arguments), Host(Disk(folder), "en"))


@pytest.mark.parametrize("command", ["check", "grade"])
@pytest.mark.parametrize("name", ["x.py", "A/life.py", "Petrov.txt", "A/report.txt", "Petrov.csv"])
@pytest.mark.parametrize("content", ["", "\ufeffprint('right')\r\n", "\ufeffУченик;Класс\r\nПервый;8а\r\n"])
def test_nothing_that_was_handed_in_is_replaced(folder, capsys, command, name, content):
    content = content.encode()
    (folder / "class" / name).write_bytes(content)
    assert retrolife(folder, command, "class", "-o", f"class/{name}") == 2
    assert "handed in" in capsys.readouterr().err
    assert (folder / "class" / name).read_bytes() == content


@pytest.mark.parametrize(("command", "ending"), FORMS)
def test_an_earlier_report_is_replaced_and_a_pupils_backup_is_not(folder, command, ending):
    name = f"class/8a.{ending}"
    (folder / f"{name}.BAK").write_text("a pupil's")
    for language in ("en", "ru", "en"):
        assert retrolife(folder, command, "class", "-o", name, "--lang", language) < 2
    assert (folder / f"{name}.BAK").read_text() == "a pupil's"
    assert (folder / name).stat().st_size


@pytest.mark.parametrize("content", [life("glider"), life("glider", "no-births"), "", None])
def test_a_report_on_one_pupils_own_folder_is_known_again(tmp_path, content):
    (tmp_path / "pupil").mkdir()
    if content is not None:
        (tmp_path / "pupil/LIFE").write_text(content, "utf-8")
    for language in ("en", "ru", "en"):
        assert retrolife(tmp_path, "check", "pupil", "-o", "pupil/out.txt", "--lang", language) < 2


def test_every_form_that_release_1_1_0_wrote_is_known():
    with ZipFile(Path(__file__).parents[1] / "data/release-1.1.0/reports.zip") as reports:
        names = reports.namelist()
        assert len(names) == 38
        assert [name for name in names if not is_report(reports.read(name))] == []
