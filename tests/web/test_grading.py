"""The teacher's desk. The tests share one tab, so each also meets what the last has left."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import Workbook, load_workbook

from retrolife.cli.browser.arrivals import inspected
from retrolife.cli.grade import graded
from retrolife.cli.host import Host
from retrolife.dos.disk import Disk
from retrolife.grading.handover.packing import Carried
from retrolife.grading.reports.grades import grades_report
from retrolife.grading.scoring import USUAL_SCALE
from tests.grading.samples import GLIDER, lay_out, lesson_marks, run_of, source
from tests.grading.small_class import small_class, zipped
from tests.web.browser import Tab, build, profile

RUN, MARKS = run_of(GLIDER), lesson_marks("Ёлкина", [("rules", "near")])
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def shared_tab(playwright, tmp_path_factory):
    with profile(playwright) as context:
        yield Tab(context, build(tmp_path_factory.mktemp("web") / "page.html", "edit"))


@pytest.fixture
def tab(shared_tab):
    yield shared_tab
    shared_tab.page.evaluate("document.querySelector('dialog[open]')?.close()")
    assert not shared_tab.errors


def rows_in(tab):
    return {row["pupil"]: row for row in map(json.loads, tab.report("json").splitlines())}


def unpacked(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name != "docProps/core.xml"}


def test_a_dropped_class_gets_the_reports_of_the_command_line_and_is_not_kept(tab, tmp_path):
    (tmp_path / "8А.zip").write_bytes(small_class())
    tab.drop(tmp_path / "8А.zip")
    tab.page.wait_for_selector("#desk-progress[value]")
    tab.click("#stop-grading", "#start-again")
    rows, name = graded(Host(Disk(tmp_path), "en"), "-", "8А.zip", USUAL_SCALE, (), False, (), True, None)
    tab.desk_is("graded")
    assert [(row.is_marked, row.ok) for row in rows[:2]] == [(True, True), (True, False)]
    assert tab.page.locator("#desk-table tbody th").all_text_contents() == [row.pupil for row in rows]
    assert tab.asks_before_closing()
    for form in ("json", "csv", "html"):
        assert tab.report(form).decode() == grades_report(rows, name, "en").as_file(form).decode()
    tab.click("#desk-language")
    assert tab.page.text_content("#desk-title") == "Оценки: 8А"
    for form in ("xlsx", "zip"):
        assert unpacked(tab.report(form)) == unpacked(grades_report(rows, name, "ru").as_file(form))
    tab.click("#desk-language")
    tab.close_dialog()
    assert not tab.stored() and not tab.files() and "Ёлкина" not in tab.page.content()


def test_an_unclear_folder_is_asked_about_and_the_options_count(tab, tmp_path):
    files = {"anna/LIFE": RUN, "dora.zip": {f"{MARKUP}.life": b"*"}, "boris": None}
    tab.drop(lay_out(tmp_path / "work", files))
    tab.desk_is("asking")
    tab.click("#it-is-a-class")
    tab.desk_is("graded")
    assert {pupil: row["grade"] for pupil, row in rows_in(tab).items()} == {
        "anna": "5",
        "dora": "2",
        "boris": None,
    }
    assert MARKUP in tab.page.text_content("#desk-table") and not tab.page.locator("img").count()

    book = Workbook()
    for pupil in ("anna", "boris", "clara"):
        book.active.append([pupil])
    book.save(tmp_path / "list.xlsx")
    tab.drop(tmp_path / "list.xlsx")
    tab.page.wait_for_selector("#class-list-names button")
    tab.page.fill("#scale input >> nth=0", "A")
    tab.page.fill("#start-names", "no-such-shape")
    tab.click("#grade-again")
    tab.desk_is("refused")
    assert "no-such-shape" in tab.page.text_content("#desk-trouble")
    tab.page.fill("#start-names", "")
    tab.click("#grade-again")
    tab.desk_is("graded")
    rows = rows_in(tab)
    assert (rows["anna"]["grade"], rows["clara"]["grade"]) == ("A", None)
    assert "clara" in [cell.value for cell in load_workbook(BytesIO(tab.report("xlsx"))).active["A"]]
    tab.close_dialog()

    tab.drop(tmp_path / "work")
    tab.click("#it-is-mine")
    tab.notice("news")
    assert "work/anna/LIFE" in tab.files()


def test_a_program_that_wrecks_its_worker_costs_only_its_own_row(tab, tmp_path):
    files = {
        "Abe Curses/life.py": source("in_curses.py"),
        "Bob Fatal/life.py": b"import os\nos.abort()",
        "Cy Files/life.py": b"for n in range(10**6):\n    open(str(n), 'wb').write(bytes(10**7))",
        "Di Right/LIFE": RUN,
    }
    tab.drop(lay_out(tmp_path / "class", files))
    tab.desk_is("graded")
    curses, fatal, filling, right = rows_in(tab).values()
    assert curses["grade"] is None and "a browser does not have" in str(curses["remarks"])
    assert not fatal["ok"] and "retrolife itself" not in str(fatal["remarks"])
    assert not filling["ok"] and "too much to a file" in str(filling["remarks"])
    assert right["ok"]
    assert set(tab.errors) == {"Aborted()"}
    tab.errors.clear()


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        ({"Ёлкина.zip": zipped({"life.py": b"", **MARKS})}, "own"),
        ({"Ёлкина/life.py": b"", **{f"Ёлкина/{name}": mark for name, mark in MARKS.items()}}, "own"),
        ({"one.py": b"", "other.py": b"", "LIFE": RUN}, "files"),
        ({"set.zip": zipped({"block.cells": b"OO\nOO\n", "blinker.cells": b"OOO\n"})}, "files"),
        ({"Ёлкина.pas": b"", "Иванов.py": b""}, "class"),
        ({"Ёлкина.zip": zipped(MARKS), "Иванов.zip": zipped({"LIFE": RUN})}, "class"),
        ({"8А/Ёлкина/LIFE": RUN, "8А/Иванов/LIFE": RUN, **{f"8А/{n}": m for n, m in MARKS.items()}}, "ask"),
        ({"8А.rar": b"Rar!\x1a\x07"}, "ask"),
    ],
)
def test_what_a_drop_is_taken_for(files, verdict):
    found = inspected([Carried(name, content, 0) for name, content in files.items()])
    unless_a_class = "ask" if "pupils" in found else "own" if found["isWork"] else "files"
    assert ("class" if found["isClass"] else unless_a_class) == verdict
