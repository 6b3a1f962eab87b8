"""A course of several lessons. The browser is closed between them, and each goes on from what is stored."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from retrolife.assignment.templates import solution
from retrolife.dialects.python.dialect import PYTHON
from tests.web import monkey
from tests.web.browser import build, visit

RELEASED = Path(__file__).parents[1] / "data/release-1.1.0"
FIRST_STEP = solution(PYTHON, "en").partition("# 2.")[0]
EDITOR = "F9/M menu"
PUT_IN_STORAGE = """async ({ disks, files }) => {
    const request = indexedDB.open("retrolife");
    const database = await new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const transaction = database.transaction(["disks", "files"], "readwrite");
    for (const disk of disks) transaction.objectStore("disks").put(disk, disk);
    for (const file of files) {
        transaction.objectStore("files").put({ ...file, content: new TextEncoder().encode(file.content) });
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
}"""


@pytest.fixture(scope="module")
def page(playwright, tmp_path_factory):
    return build(tmp_path_factory.mktemp("web") / "page.html", "edit")


def answer_first_questions(tab, *answers):
    tab.press("Enter")
    tab.sees("Answer")
    tab.press("Enter")
    for answer in answers:
        tab.type(answer + "\n")
    tab.press("q")


def contents(content):
    """A zip's files, and the owners of its marks."""
    with ZipFile(BytesIO(content)) as archive:
        names = archive.namelist()
        marks = [json.loads(archive.read(name))["pupil"] for name in names if name.startswith("marks/")]
    return sorted(name for name in names if not name.startswith("marks/")), marks


def test_two_pupils_share_a_computer_and_one_takes_the_work_home(playwright, page, tmp_path):
    school, home = tmp_path / "school", tmp_path / "home"
    with visit(playwright, page, school) as tab:
        tab.press("F4", *"blinker", "Enter", "Escape")
        tab.sees("LIFE")
        tab.press("End", "Escape", "F9", "e")
        tab.say_name("Ёлкина")
        tab.sees("Ёлкина  0/33")
        assert tab.files() == ["LIFE"]
        answer_first_questions(tab, "2 3")
        tab.sees("Ёлкина  1/33")
        tab.add_files({"life.py": FIRST_STEP.encode()})
        tab.start("workshop", "def near")
        tab.press("Ctrl+End")
        tab.type("# unsaved")
        tab.comes_to_store("# unsaved")

    with visit(playwright, page, school) as tab:
        tab.sees(EDITOR)
        assert not tab.page.is_visible("#disks-dialog")
        tab.click("#programs [value=lessons]")
        tab.say_name("Second")
        tab.sees("Second  0/33")
        tab.click("#hand-in-button")
        assert tab.page.wait_for_selector("#hand-in-empty").is_visible()
        tab.close_dialog()
        tab.press("p")
        tab.say_name("елкина")
        tab.sees("Ёлкина  1/33")
        tab.start("workshop", "F6 Open draft")
        tab.press("F6", "F9")
        tab.sees("Right: near")
        name, first_zip = tab.hand_in()
        assert (name, contents(first_zip)) == ("Ёлкина.zip", (["LIFE", "life.py"], ["Ёлкина"] * 2))

    with visit(playwright, page, home) as tab:
        tab.upload({"Ёлкина (1).zip": first_zip})
        assert tab.page.wait_for_selector("#disks-dialog[open] #new-disk").input_value() == "Ёлкина"
        tab.press("Enter")
        assert "New files: 2. New marks: 2." in tab.notice("news")
        tab.start("lessons", "Ёлкина  1/33")
        answer_first_questions(tab, "3")
        tab.sees("2/33")
        tab.start("workshop", "def near")
        tab.press("Ctrl+End")
        tab.type(" at home")
        tab.press("F2")
        tab.comes_to_store("# unsaved at home")
        tab.click("#files-button")
        ZipFile(BytesIO(tab.download("#download-all")[1])).extractall(tmp_path / "Ёлкина")

    with visit(playwright, page, school) as tab:
        tab.sign_in("Ёлкина")
        tab.start("lessons", "1/33")
        tab.drop(tmp_path / "Ёлкина")
        tab.sees("2/33")
        assert "life.py.kept-1.BAK" in tab.notice("brought")
        assert tab.file("life.py").endswith(b"# unsaved at home")
        tab.take_offer("Open the earlier one")
        tab.sees("This is the text of life.py.kept-1.BAK")
        assert "Second" not in tab.stored()


def test_the_teachers_files_stay_the_teachers(playwright, page, tmp_path):
    run = ("Generation 0\n" + "." * 19 + "*" + "." * 20 + "\n").encode()
    first, second = (
        build(
            tmp_path / f"{n}.html", "workshop", "life.py", files={"life.py": b"lesson = %d" % n, "LIFE": run}
        )
        for n in (1, 2)
    )
    with visit(playwright, first, tmp_path / "school") as tab:
        tab.say_name("pupil")
        tab.sees("lesson = 1")
        assert contents(tab.hand_in()[1]) == ([], [])
        assert tab.page.get_attribute("#hand-in-empty", "hidden") is None
        tab.type("my_")
        tab.press("F2")
        tab.comes_to_store("my_lesson")
        assert contents(tab.hand_in()[1]) == (["life.py"], [])
        tab.page.reload()
        tab.sees("my_lesson = 1")
    with visit(playwright, second, tmp_path / "school") as tab:
        tab.say_name("pupil")
        tab.sees("This page brings a new life.py")
        tab.click_words("Take the new one")
        tab.sees("lesson = 2")
        assert tab.file("life.py.kept-1.BAK") == b"my_lesson = 1"


def test_the_disks_of_release_1_1_0_open_whole(playwright, page, tmp_path):
    """It kept marks under the lessons' names, or none, on whichever disk was in."""
    released = json.loads((RELEASED / "disks.json").read_text("utf-8"))
    with visit(playwright, page, tmp_path) as tab:
        tab.page.evaluate(PUT_IN_STORAGE, released)
        tab.page.reload()
        tab.sees(EDITOR)
        tab.click("#programs [value=lessons]")
        tab.say_name("")
        tab.sees("(no name)  1/33")
        tab.click("#hand-in-button")
        tab.page.fill("#pupil", "somebody")
        assert contents(tab.download("#hand-in-form button")[1]) == (["LIFE"], [""])
        tab.press("p")
        tab.click('#disk-list [value="Ученица 1"]')
        tab.sees("Ученица 1  3/33")
        tab.press("p")
        tab.click('#disk-list [value="Ученик 2"]')
        tab.sees("Ученик 2  1/33")
        assert "“Второй”: 2" in tab.notice("marks")
        tab.take_offer("Mine")
        tab.sees("Ученик 2  2/33")
        assert contents(tab.hand_in()[1]) == (["LIFE", "life.py"], ["Ученик 2"] * 3)

        tab.sign_in("third")
        tab.upload({"hand-in.zip": (RELEASED / "hand-in.zip").read_bytes()})
        tab.take_offer("Not mine")
        tab.sign_in("Второй")
        tab.start("lessons", "Второй  2/33")
        stored = tab.stored()
    for file in released["files"]:
        if not file["path"].startswith(".retrolife/marks/"):
            assert stored[file["disk"]][file["path"]] == file["content"]


def test_the_next_visit_views_the_latest_run(playwright, page, tmp_path):
    with visit(playwright, page, tmp_path) as tab:
        for line in ("run blinker -o LIFE.1", "run glider", "run pulsar -o LIFE.2", "run toad -o LIFE.1"):
            tab.press("Ctrl+c")
            tab.command(line)
        tab.command("dir")
        tab.comes_to_store("Поколение")
        tab.page.reload()
        tab.sees(EDITOR)
        tab.press("F5")
        tab.until("text.startsWith(' LIFE.1 ')")


def test_random_use_over_several_visits(playwright, page, tmp_path):
    assert monkey.visits(playwright, page, tmp_path, seeds=range(2), events=150) > 0
