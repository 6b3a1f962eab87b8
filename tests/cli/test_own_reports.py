"""`grade -o NAME.zip`: a report for each pupil, with nobody else's name in it."""

import json
import re
from html import unescape
from io import BytesIO
from zipfile import ZipFile

import pytest

from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.dos.disk import Disk
from retrolife.grading.reports.classmates import Classmates
from retrolife.grading.roster.names import is_nobodys
from retrolife.paper.bundle import bundle
from tests.grading.samples import lay_out, run_nothing, source
from tests.grading.test_layouts import LAYOUTS, RUN, content_of
from tests.grading.test_roster import zipped


@pytest.fixture
def grade(tmp_path, capsys, monkeypatch):
    run_nothing(monkeypatch)

    def call(files, *arguments):
        lay_out(tmp_path, files)
        return run_command(["grade", *arguments], Host(Disk(tmp_path), "en")), *capsys.readouterr()

    return call


def pages(path):
    with ZipFile(path) as archive:
        assert not archive.comment
        found = {name.removesuffix(".html"): archive.read(name).decode() for name in archive.namelist()}
    return {name: unescape(re.sub("(?s)<style>.*</style>", "", page)) for name, page in found.items()}


def test_no_layout_puts_a_classmate_in_a_report(grade, tmp_path):
    for names, pupils, *_ in LAYOUTS.values():
        grade({"class.zip": zipped([(name, content_of(name)) for name in names])}, "class.zip", "-o", "r.zip")
        found = pages(tmp_path / "r.zip")
        assert len(found) == len(pupils)
        for pupil, page in found.items():
            others = [other for other in found if other not in pupil and not is_nobodys(other)]
            assert f"<h1>{pupil}</h1>" in page
            assert [other for other in others if len(other) > 2 and other in page] == []


def test_names_in_notes_doubts_paths_and_comments_are_kept_out(grade, tmp_path):
    files = {
        "Орлова/Иванов/life_petrov.py": source("plain.py") + "# спасибо Сидорову\n".encode(),
        "Орлова/Иванов/от Орловой.life": RUN,
        "Орлова/Petrov/life.py": source("plain.py"),
        "Орлова/Сидоров.zip": {"Тайный Первый/LIFE": RUN, "Скрытный Второй/LIFE": RUN},
        "Орлова/Чужой/LIFE": RUN,
        "list.txt": "Иванов\nPetrov\nОрлова\nСидоров Пётр\nСидоров Олег".encode(),
    }
    names = ["иванов", "petrov", "орлов", "сидоров", "тайный", "скрытный", "чужой"]
    for form in ("all.html", "own.zip"):
        grade(files, "Орлова", "--pupils", "list.txt", "-o", form)
    assert all(name in (tmp_path / "all.html").read_text("utf-8").lower() for name in names)
    found = pages(tmp_path / "own.zip")
    for pupil, page in found.items():
        assert [name for name in names if name in page.lower()] == [
            name for name in names if name in pupil.lower()
        ]
    assert "life_[…].py" in found["Иванов"] and "whose work" in found["Чужой"]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("lifeKim2.py, KIM, Kimono", "life[…]2.py, […], Kimono"),
        ("Иванов у Ивановой, Елкину", "Иванов у […], […]"),
        ("The mark of Mark Lee", "The mark of […] […]"),
        ("pupil-21, pupil-2, José", "pupil-21, […]-[…], […]"),
    ],
)
def test_only_a_classmates_name_is_hidden(text, left):
    pupils = ["Иванов", "Иванова", "Ёлкин", "kim", "Lee Mark", "pupil-2", "life", "José"]
    assert Classmates(pupils).hidden_from("Иванов", text) == left


def test_file_names_suit_windows_and_keep_their_letters():
    given = ["Ёж", "ёЖ", "Ёж (2)", "con", "Aux.x", "../a\\b", 'a:?*"<>|\n', "...", "Иванов И.", "я" * 300]
    assert ZipFile(BytesIO(bundle((name, b"") for name in given))).namelist() == [
        f"{name}.html"
        for name in (
            *("Ёж", "ёЖ (2)", "Ёж (2) (2)", "_con", "_Aux.x", "_a_b", "a________", "_", "Иванов И", "я" * 80),
        )
    ]


def test_earlier_reports_are_replaced_and_are_nobodys_work(grade, tmp_path):
    files = {"class/Иванов/LIFE": RUN, "class/Петров/LIFE": RUN, "class/kim": None}
    for language in ("en", "ru", "en"):
        assert grade(files, "class", "-o", "class/own.zip", "--lang", language)[::2] == (1, "")
    with ZipFile(tmp_path / "class/own.zip") as archive:
        archive.extractall(tmp_path / "class/unpacked")
        archive.extract("kim.html", tmp_path / "class/kim")
    rows = map(json.loads, grade({}, "class", "--json")[1].splitlines())
    assert {row["pupil"]: row["score"] for row in rows} == {"kim": 0, "Иванов": 100, "Петров": 100}


@pytest.mark.parametrize(
    ("name", "output"), [("class.zip", "class.zip"), ("class", "class.zip"), ("class", "class/Петров.zip")]
)
def test_no_other_zip_is_replaced(grade, tmp_path, name, output):
    lay_out(tmp_path, {"class.zip": {"Иванов/LIFE": RUN}, "class/Петров.zip": {"LIFE": RUN}})
    before = (tmp_path / output).read_bytes()
    status, _, error = grade({}, name, "-o", output)
    assert (status, "left alone" in error, (tmp_path / output).read_bytes()) == (2, True, before)
