import csv
import json
import os
from pathlib import Path

import pytest

from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.dos.disk import Disk
from retrolife.marking.coverage import FIVE_STARTS
from tests.grading.test_roster import zipped
from tests.marking.pupil_files import life

DATA = Path(__file__).parents[1] / "data"
RUNS = json.loads((DATA / "cases" / "cases.json").read_text(encoding="utf-8"))["runs"]


@pytest.fixture
def put(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    return write


@pytest.fixture
def check(tmp_path, capsys):
    def call(*arguments):
        status = run_command(["check", *map(str, arguments)], Host(Disk(tmp_path), "en"))
        return status, *capsys.readouterr()

    return call


def objects(output, *keys):
    return [tuple(json.loads(line)[key] for key in keys) for line in output.replace("\\\\", "/").splitlines()]


@pytest.mark.parametrize("name", RUNS)
def test_cases(name, check):
    status, output, _ = check(DATA / "cases" / name, "--json")
    assert objects(output, *RUNS[name]) == [tuple(RUNS[name].values())]
    assert status == (not RUNS[name]["ok"])


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_report_fits_80_columns(language, check):
    _, output, _ = check(DATA / "cases", "--lang", language, "--five-starts")
    assert 70 < max(map(len, output.splitlines())) <= 80


def test_a_right_file_says_what_it_never_exercised(put, check):
    put("LIFE", life("block"))
    status, output, _ = check("LIFE")
    assert status == 0
    assert output.startswith("LIFE: right, 2 generations on the 40x21 board.")
    assert "Never exercised: births," in output


def test_a_class_folder(put, check):
    put("class/pupil-10/work/deep/out.txt", life("glider", "in-place"))
    put("class/pupil-1/LIFE", life("glider"))
    put("class/pupil-1/LIFE.BAK", life("glider", "no-births"))
    put("class/pupil-1/LIFE.EXE", b"MZ\0\0" + life("glider").encode("cp866"))
    put("class/pupil-1/life.pas", (DATA / "life.pas").read_bytes())
    put("class/pupil-2/life.pas", (DATA / "life.pas").read_bytes())
    put("class/pupil-2/life", b"\x7fELF\0\0")
    put("class/pupil-3/LIFE", "")
    put("class/pupil-4/LIFE", "Runtime error 103\n")
    put("class/pupil-5/LIFE.BAK", life("glider"))
    put("class/notes.txt", "Hand in by Friday")
    put("class/.git/HEAD", "ref")
    status, output, _ = check("class", "--json")
    assert status == 1
    assert objects(output, "pupil", "file", "cause") == [
        ("pupil-1", "class/pupil-1/LIFE", None),
        ("pupil-2", "class/pupil-2", "missing"),
        ("pupil-3", "class/pupil-3/LIFE", "unreadable"),
        ("pupil-4", "class/pupil-4/LIFE", "unreadable"),
        ("pupil-5", "class/pupil-5/LIFE.BAK", None),
        ("pupil-10", "class/pupil-10/work/deep/out.txt", "in-place"),
    ]


@pytest.mark.parametrize("names", [["class"], ["class/pupil-1", "class/pupil-2"]])
def test_pupils_by_starts(names, put, check):
    for start in FIVE_STARTS:
        put(f"class/pupil-1/{start}.life", life(start))
    put("class/pupil-2/1", life("glider", "no-births"))
    put("class/pupil-2/2", life("acorn"))
    put("class/pupil-2/3", life("block"))
    status, output, _ = check(*names, "--five-starts")
    assert status == 1
    assert output.splitlines()[-5:] == [
        "Pupil    pentomino-p  row-of-seven  glider     r-pentomino  acorn  other",
        "pupil-1  right        right         right      right        right",
        "pupil-2  missing      missing       no-births  missing      right  wrong-start",
        "",
        "6 of 11 right.",
    ]


def test_patterns_may_be_files(put, check):
    put("starts/row.cells", "OOO\n")
    put("class/pupil-1/A", life("blinker"))
    put("class/pupil-1/B", life("glider"))
    status, output, _ = check("class", "--pattern", "starts/row.cells", "--pattern", "glider", "--csv")
    assert (status, output) == (0, "\ufeffPupil,row.cells,glider\r\npupil-1,right,right\r\n")


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("ru", ";")])
def test_csv_for_excel(language, delimiter, put, check):
    put("class/=1+1/LIFE", life("glider"))
    put("class/ученик; 2, а/LIFE", life("glider", "no-births"))
    _, output, _ = check("class", "--csv", "--lang", language)
    assert output.startswith("\ufeff")
    rows = list(csv.DictReader(output[1:].splitlines(), delimiter=delimiter))
    assert [(row["pupil"], row["generation"]) for row in rows] == [("'=1+1", ""), ("ученик; 2, а", "1")]


def test_one_bad_name_does_not_stop_the_rest(put, check):
    put("LIFE", life("glider"))
    put("picture.cells", "OOO\n")
    status, output, errors = check("absent", "picture.cells", "LIFE", "--json")
    assert objects(output, "file", "cause") == [("picture.cells", "unreadable"), ("LIFE", None)]
    assert (status, errors) == (2, "retrolife: absent: there is no such file or folder.\n")


def test_json_and_csv_together_are_refused(check):
    assert check(".", "--json", "--csv")[0] == 2


@pytest.mark.posix  # links, and control codes in names
def test_odd_folders(put, check, tmp_path):
    put("class/pupil-1/LIFE", life("glider"))
    put("class/\x1b[2J/LIFE", life("glider", "no-births"))
    os.symlink("..", tmp_path / "class/pupil-1/up")
    os.mkfifo(tmp_path / "class/pupil-1/pipe")
    _, output, _ = check("class")
    assert "\x1b" not in output
    assert "1 of 2 right." in output


def test_standard_input(check, monkeypatch):
    monkeypatch.setattr(Host, "read_input", lambda *_: life("glider", "in-place").encode())
    assert objects(check("-", "--json")[1], "file", "cause") == [("-", "in-place")]


def test_nobody_vanishes(put, check, tmp_path):
    put("class/pupil-1.zip", zipped({"работа/LIFE": life("glider")}, "cp866"))
    put("class/pupil-2.pas", (DATA / "life.pas").read_bytes())
    put("class/pupil-3.rar", b"Rar!\x1a\x07")
    put("class/pupil-4.txt", "I was ill")
    (tmp_path / "class/pupil-5").mkdir()
    put("class/pupil-6.life", life("glider"))
    put("class/pupil-7.py", (DATA / "pupils" / "plain.py").read_bytes())
    assert objects(check("class", "--json")[1], "pupil", "cause") == [
        ("pupil-1", None),
        ("pupil-2", "missing"),
        ("pupil-3", "unreadable"),
        ("pupil-4", "missing"),
        ("pupil-5", "missing"),
        ("pupil-6", None),
        ("pupil-7", "missing"),
    ]
    for options in ([], ["--five-starts"]):
        report = " ".join(check("class", *options)[1].split())
        for words in ("pupil-2.pas - a program's source", "a RAR archive", "The folder is empty"):
            assert report.count(words) == 1


@pytest.mark.parametrize(
    ("run", "source", "rows"), [("LIFE", "mine.pas", 1), ("pupil-1.life", "pupil-2.pas", 2)]
)
def test_a_source_beside_a_run_is_a_pupil_only_in_a_class(run, source, rows, put, check):
    put(f"work/{run}", life("glider"))
    put(f"work/{source}", (DATA / "life.pas").read_bytes())
    assert len(check("work", "--json")[1].splitlines()) == rows


def test_a_report_is_saved(put, check, tmp_path):
    put("class/ученик/LIFE", life("glider"))
    for name in ("class/итог.txt", "class/итог.txt"):  # the first is not a pupil of the second
        assert check("class", "-o", name, "--lang", "ru") == (0, "", "")
    assert (tmp_path / name).read_bytes().startswith("\ufeffclass".encode())
    for options, heading in (([], "pupil;file;"), (["--translate-headings"], "Ученик;Файл;")):
        check("class", "-o", "marks.csv", "--lang", "ru", *options)
        assert (tmp_path / "marks.csv").read_text(encoding="utf-8").startswith("\ufeff" + heading)


def test_a_report_never_replaces_a_run(put, check, tmp_path):
    put("class/pupil-1/LIFE", life("glider"))
    assert check("class", "-o", "class/pupil-1/LIFE")[0] == 2
    assert (tmp_path / "class/pupil-1/LIFE").read_text(encoding="utf-8") == life("glider")


@pytest.mark.parametrize("name", ["007", "1-2", "=A1", "1e5", "1 мая", "Mar 3", "TRUE", "5%"])
def test_a_name_that_looks_like_a_value_stays_text(name, put, check):
    put(f"class/{name}/LIFE", life("glider"))
    assert check("class", "--csv")[1].splitlines()[1].startswith(f"'{name},")


@pytest.mark.posix
def test_links_to_a_pupils_folder_and_file_are_followed(put, check, tmp_path):
    put("homes/one/LIFE", life("glider"))
    put("homes/two.life", life("blinker"))
    (tmp_path / "class/pupil-2").mkdir(parents=True)
    os.symlink("../homes/one", tmp_path / "class/pupil-1")
    os.symlink("../../homes/two.life", tmp_path / "class/pupil-2/LIFE")
    os.symlink(".", tmp_path / "homes/one/round")
    status, output, _ = check("class", "--json")
    assert (status, objects(output, "file")) == (0, [("class/pupil-1/LIFE",), ("class/pupil-2/LIFE",)])
    put("homes/one/life.py", "a pupil's")
    assert check("class", "-o", "class/pupil-1/life.py")[0] == 2
