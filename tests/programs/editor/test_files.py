import os

import pytest

from retrolife.testing import start
from tests.programs.editor.drawing import GLIDER, counters, draw


@pytest.fixture
def program(tmp_path):
    with start(folder=tmp_path, size=(80, 25)) as program:
        draw(program, GLIDER)
        yield program


def test_a_saved_drawing_opens_again_from_the_list(program):
    program.type("sмой.rle\n")
    assert "bo$2bo$3o!" in program.read("мой.rle")
    program.press("n", "F3")
    assert "3x3, 5 cells" in program.text
    program.press("Enter")
    assert len(counters(program)) == 5


def test_saving_asks_before_it_replaces_and_keeps_a_backup(program):
    (program.folder / "colony.cells").write_bytes(b"OO\nOO\n")
    program.press("F2", "Enter")
    assert "already exists" in program.text
    program.press("Enter")  # the default is No
    assert program.read("colony.cells") == "OO\nOO\n"
    program.press("Enter", "y")
    assert (program.read("colony.cells"), program.read("colony.cells.BAK")) == (".O.\n..O\nOOO\n", "OO\nOO\n")


def test_the_dialog_walks_folders_and_survives_a_bad_file(program):
    (program.folder / "sub").mkdir()
    (program.folder / "sub/bad.rle").write_text("x = 1, y = 1\no?!")
    program.press("o", "Down", "Enter", "Down", "Down", "Enter")
    assert f"sub{os.sep}bad.rle" in program.text
    program.press("Enter", "Escape")
    assert counters(program) == GLIDER


def test_name_and_comments_survive_an_edit(tmp_path):
    (tmp_path / "a.rle").write_text("#N Mine\n#C a note\nx = 3, y = 1\n3o!")
    with start("edit a.rle", folder=tmp_path) as program:
        program.press("Enter", "s", "Enter", "y")
        assert program.read("a.rle").startswith("#N Mine\n#C a note\n")


def test_if_the_run_cannot_be_saved_another_name_is_offered(program):
    (program.folder / "LIFE").write_text("program Life;")
    program.press("Escape")
    assert "is not a saved run" in program.text
    program.press("Enter", "Enter")
    assert "Saved in LIFE.1" in program.text
    assert (program.read("LIFE"), program.read("LIFE.1")[:11]) == ("program Life;", "Поколение 0")


def test_a_run_that_was_not_saved_still_plays_and_quitting_asks(program):
    (program.folder / "LIFE").mkdir()
    program.press("Escape", "Enter", "Escape")
    assert "Not saved" in program.text
    program.press("q")
    assert "never run or saved" in program.text


@pytest.mark.parametrize(
    ("answer", "status"),
    [("y", 0), ("д", 0), ("n", None), ("н", None), ("т", None), ("Enter", None), ("Escape", None)],
)
def test_quitting_with_a_fresh_drawing_asks(program, answer, status):
    program.press("F10", answer)
    assert program.exit_status == status


def test_saving_first_then_quits(program):
    program.press("q", "s", "Enter")
    assert (program.exit_status, program.read("colony.cells")) == (0, ".O.\n..O\nOOO\n")


def test_quitting_after_a_run_does_not_ask(program):
    program.press("Escape", "Escape", "Escape", "q")
    assert program.exit_status == 0


def test_esc_on_an_empty_board_offers_to_quit_and_writes_nothing(tmp_path):
    with start(folder=tmp_path) as program:
        program.press("Escape", "Escape")
        assert program.exit_status is None
        program.press("Escape", "Enter")
        assert (program.exit_status, list(tmp_path.iterdir())) == (0, [])


def test_ctrl_c_rescues_the_drawing_even_from_inside_a_dialog(program):
    (program.folder / "RESCUE-1.cells").write_text("OO")
    program.press("m", "Ctrl+C")
    assert (program.exit_status, program.read("RESCUE-2.cells")) == (130, ".O.\n..O\nOOO\n")
    assert "RESCUE-2.cells" in program.output


def test_an_unexpected_error_rescues_the_drawing(program, monkeypatch):
    monkeypatch.setattr("retrolife.programs.editor.running.evolve_for_file", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        program.press("Escape")
    assert program.read("RESCUE-1.cells") == ".O.\n..O\nOOO\n"


def test_the_pattern_file_is_never_the_output(tmp_path):
    (tmp_path / "LIFE").write_text("Поколение 0\n" + "***".center(40, ".") + "\n", "utf-8")
    with start("edit LIFE", folder=tmp_path) as program:
        assert (program.exit_status, "is also the input" in program.output) == (2, True)


@pytest.mark.parametrize(
    ("key", "shows"),
    [
        ("v", "Name:"),
        ("e", "Lessons"),
        ("b", "hand"),
        ("k", "eneration"),
        ("y", "ReadKey"),
        ("p", "Name:"),
        ("a", "ensus"),
    ],
)
def test_the_menu_reaches_every_part(program, key, shows):
    program.press("F9", key)
    assert "Menu" not in program.text
    assert shows in program.text


@pytest.mark.parametrize("keys", ["Escape", "Enter n Escape"], ids=["at the name", "at replacing"])
def test_saving_first_and_then_cancelling_keeps_the_drawing(program, keys):
    (program.folder / "colony.cells").write_text("OO\nOO\n")
    program.press("q", "s", *keys.split())
    assert (program.exit_status, counters(program)) == (None, GLIDER)


def test_the_next_visit_views_the_latest_run(tmp_path):
    start("run blinker", folder=tmp_path).close()
    os.utime(tmp_path / "LIFE", (0, 0))
    with start("edit glider", folder=tmp_path) as program:
        program.press("F5", "Q", "Escape")
    (tmp_path / "LIFE.2").write_text("no run")
    with start("edit", folder=tmp_path) as program:
        program.press("F5")
        assert program.line(1).split()[0] == "LIFE.1"
    os.utime(tmp_path / "LIFE.1", (0, 0))
    start("run pulsar", folder=tmp_path).close()
    with start("edit", folder=tmp_path) as program:
        program.press("F5")
        assert program.line(1).split()[0] == "LIFE"
