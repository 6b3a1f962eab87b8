"""Work that was never saved, on the visit after."""

import shutil

import pytest

from retrolife.testing import start
from tests.on_a_pty import RETROLIFE, Pty
from tests.programs.editor.drawing import GLIDER, counters, draw

TEXT_OFFER, DRAWING_OFFER = "F6 Open draft", "Z - open your unsaved drawing"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "life.py").write_text("old")
    return tmp_path


def killed(folder, command, *keys):
    """The folder is put back as it was just before the program could tidy up."""
    copy = folder.with_name(folder.name + "-copy")
    with start(command, folder=folder, size=(80, 25)) as program:
        program.press(*keys)
        program.advance(1500)
        shutil.copytree(folder, copy)
    shutil.rmtree(folder)
    copy.rename(folder)


def test_a_text_is_offered_until_it_is_opened_and_undo_goes_back(folder):
    killed(folder, "workshop", *"my-")
    for _ in range(2):
        with start("workshop", folder=folder) as shop:
            assert TEXT_OFFER in shop.text and "my-" not in shop.text
    with start("workshop", folder=folder) as shop:
        shop.click(*shop.find(TEXT_OFFER))
        assert "my-old" in shop.text and shop.read("life.py") == "old"
        shop.press("Ctrl+Z")
        assert "my-" not in shop.text
        shop.press("Ctrl+Y", "F2")
        assert (shop.read("life.py"), shop.read("life.py.BAK")) == ("my-old", "old")
    with start("workshop", folder=folder) as shop:
        assert TEXT_OFFER not in shop.text


@pytest.mark.parametrize("keys", [["x", "F1"], ["x", "Escape"], ["x"] * 1200])
def test_a_draft_is_kept_under_a_page_or_a_menu_and_while_typing_goes_on(folder, keys):
    with start("workshop", folder=folder) as shop:
        shop.press(*keys)
        shop.advance(1200 - len(keys))
        (draft,) = folder.glob(".retrolife/drafts/*.json")
        assert "xold" in draft.read_text()


@pytest.mark.parametrize("keys", [["F2"], ["Ctrl+Z"], ["Ctrl+Q", "N"]])
def test_no_draft_is_left_of_what_was_saved_or_given_up(folder, keys):
    with start("workshop", folder=folder) as shop:
        shop.press("x")
        shop.advance(1500)
        shop.press(*keys)
        assert not list(folder.glob(".retrolife/drafts/*.json"))


def test_a_draft_is_offered_only_to_its_owner_and_for_its_file(folder):
    killed(folder, "workshop --pupil Ёж", "x")
    offers = {"workshop": False, "workshop --pupil other": False, "workshop --pupil еж": True}
    for command, is_offered in {**offers, "workshop b.py --pupil Ёж": False}.items():
        with start(command, folder=folder) as shop:
            assert (TEXT_OFFER in shop.text) == is_offered, command


def test_two_drafts_are_offered_in_turn(folder):
    killed(folder, "workshop", *"one-")
    killed(folder, "workshop", *"two-")
    with start("workshop", folder=folder) as shop:
        for text in ("two-old", "one-old"):
            shop.press("Alt+O")
            assert text in shop.text
        assert TEXT_OFFER not in shop.text


@pytest.mark.parametrize("content", ["{", "[]", '{"version": 2, "text": "new", "rescue": null}'])
def test_a_damaged_or_newer_draft_is_left_alone(folder, content):
    killed(folder, "workshop", "x")
    (draft,) = folder.glob(".retrolife/drafts/*.json")
    draft.write_text(content)
    with start("workshop", folder=folder) as shop:
        assert TEXT_OFFER not in shop.text
    assert draft.read_text() == content


def test_work_goes_on_where_no_draft_can_be_written(folder):
    (folder / ".retrolife").write_text("a file in the folder's place")
    with start("workshop", folder=folder) as shop:
        shop.press("x")
        shop.advance(3000)
        shop.press("y", "F2")
        assert shop.read("life.py") == "xyold"


def test_a_drawing_is_offered_after_a_kill(folder):
    killed(folder, "edit", "Enter", "Right", "Enter")
    with start("edit", folder=folder, language="ru") as board:
        board.click(*board.find("несохранённый"))
        assert len(counters(board)) == 2
        board.press("Q")
        assert "не сохраняли" in board.text


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_rescued_drawing_is_offered_while_its_file_is_there(folder, is_deleted):
    with start("edit", folder=folder) as board:
        draw(board, GLIDER)
        board.press("Ctrl+C")
        assert "retrolife edit" not in board.output
    if is_deleted:
        (folder / "RESCUE-1.cells").unlink()
    with start("edit", folder=folder) as board:
        assert (DRAWING_OFFER in board.text) != is_deleted
        board.press("Z")
        assert len(counters(board)) == (0 if is_deleted else 5)
    assert not (folder / "RESCUE-1.cells").exists()


def test_the_workshop_reopens_each_pupils_last_file(folder):
    for command in ("workshop b.py", "workshop c.py --pupil other"):
        start(command, folder=folder).close()
    with start("edit", folder=folder) as shop:
        shop.press("F9", "W")
        assert " b.py " in shop.line(2)
    (folder / "b.py").unlink()
    for command, name in (("workshop", "life.py"), ("workshop --pupil other", "c.py")):
        with start(command, folder=folder) as shop:
            assert f" {name} " in shop.line(2)


@pytest.mark.posix
def test_on_a_terminal_a_text_outlives_kill_9(folder):
    command, home = [*RETROLIFE, "workshop"], str(folder / "home")
    with Pty(command, folder, (80, 24), RETROLIFE_HOME=home) as pty:
        pty.expect("F9 Check")
        pty.send("my-")
        pty.until(lambda: any("my-" in path.read_text() for path in folder.glob("home/drafts/*.json")))
    with Pty(command, folder, (80, 24), RETROLIFE_HOME=home) as pty:
        pty.expect(TEXT_OFFER)
        pty.send("\x1b[17~")
        pty.expect("my-old")
