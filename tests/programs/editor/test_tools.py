import pytest

from retrolife.testing import start
from tests.programs.editor.drawing import GLIDER, counters, draw, shifted


@pytest.fixture
def program():
    with start() as program:
        draw(program, GLIDER)
        yield program


def test_clear_undo_and_redo(program):
    program.press("F8")
    assert counters(program) == set()
    program.press("u", "u")
    assert counters(program) == GLIDER - {(4, 4)}
    program.press("r")
    assert counters(program) == GLIDER
    program.press("Space", "r")
    assert "Nothing to redo" in program.text


def test_letters_work_with_the_russian_layout_on(program):
    program.press("т")
    assert counters(program) == set()
    program.press("Г", "д")
    assert (counters(program), program.line(23)) == (GLIDER, "стрелки - управление курсором")


@pytest.mark.parametrize(
    ("key", "rows"),
    [("t", ["*..", "*.*", "**."]), ("x", [".*.", "*..", "***"]), ("y", ["***", "..*", ".*."])],
)
def test_turning_and_flipping(program, key, rows):
    program.press(key)
    assert [program.at(2, row, 3) for row in (2, 3, 4)] == rows


def test_four_turns_come_back_to_the_same_place():
    with start("edit beehive") as program:
        before = counters(program)
        program.press("t", times=4)
        assert counters(program) == before


def test_a_turn_that_would_not_fit_is_refused_aloud():
    with start("edit gosper-gun") as program:
        before = counters(program)
        program.press("t")
        assert (counters(program), program.line(22)[:10]) == (before, "Not turned")


def test_a_move_stops_at_the_edge_and_says_so(program):
    program.press("g", "Right", "Up")
    assert (counters(program), program.line(22)[:11]) == (shifted(GLIDER, 1, 0), "At the edge")
    program.press("Enter", "Down")
    assert counters(program) == shifted(GLIDER, 1, 0)


def test_a_random_fill_follows_the_seed():
    def filled(seed):
        with start(seed=seed) as program:
            program.press("d", "Enter")
            return counters(program)

    assert filled(1) == filled(1) != filled(2)
    assert 16 < len(filled(1)) < 48


def test_a_drag_paints_or_erases_as_one_step_and_never_on_the_edge(program):
    program.click(1, 5)
    program.drag((37, 9), (40, 9))
    assert (counters(program) - GLIDER, program.cursor) == ({(37, 9), (38, 9), (39, 9)}, (39, 9))
    program.drag((2, 4), (6, 4))
    assert {row for _, row in counters(program)} == {2, 3, 9}
    program.press("u", "u")
    assert counters(program) == GLIDER


def test_a_paste_lands_at_the_cursor_and_turns_by_itself(program):
    program.press("End")
    program.paste("#C q and n would be keys\nx = 3, y = 1\n3o!")
    assert counters(program) - GLIDER == {(37, 4), (38, 4), (39, 4)}
    program.press("t")
    assert counters(program) == GLIDER | {(38, 3), (38, 4), (38, 5)}


def test_a_paste_that_is_no_pattern_is_never_keys(program):
    program.paste("n q y " * 2000)
    assert "Pasted text" in program.text
    program.press("Enter")
    assert counters(program) == GLIDER


def test_the_catalogue_previews_and_stamps(program):
    program.press("Right", "Right", "c", "l")
    assert "4x4, 7 cells" in program.text  # the loaf
    program.press("Enter")
    assert len(counters(program) - GLIDER) == 7


@pytest.mark.parametrize(
    ("rle", "says", "key", "mode"),
    [("o$" * 24 + "o!", "Turned on its side", "t", (40, 25)), ("50o!", "--board 80x21", "w", (80, 25))],
)
def test_a_pattern_too_large_is_offered_what_would_do(rle, says, key, mode):
    with start() as program:
        program.paste(rle)
        assert "38x19" in program.text
        assert says in program.text
        program.press(key)
        assert (program.mode, len({row for _, row in counters(program)})) == (mode, 1)


def test_on_the_command_line_a_pattern_too_large_is_refused(tmp_path):
    (tmp_path / "big.rle").write_text("100o!")
    with start("edit big.rle", folder=tmp_path) as program:
        assert program.exit_status == 2
        assert "big.rle: the pattern is 100x1" in program.output
        assert "Neither" in program.output


def test_the_board_widens_and_narrows_without_losing_cells(program):
    program.press("w")
    assert (program.mode, counters(program)) == ((80, 25), shifted(GLIDER, 20, 0))
    program.press("End", "Enter", "w")
    assert (program.mode, "too wide" in program.line(22)) == ((80, 25), True)


def test_a_fill_over_a_drawing_says_how_to_get_it_back(program):
    program.press("F7", "Enter")
    assert "U brings your drawing back" in program.text
    program.press("u")
    assert counters(program) == GLIDER


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("name", ["acorn", "ACORN", "жёлудь", "желудь", "zzacorn"])
def test_typing_a_name_finds_it_in_the_catalogue(language, name):
    with start(language=language) as program:
        program.press("F4", *name, "Enter")
        assert len(counters(program)) == 7
        assert sum("*" in line for line in program.lines[:21]) == 3


def test_ctrl_z_undoes_where_it_is_a_key():
    with start() as program:
        program.press("Enter", "Right", "Enter", "Ctrl+Z")
        assert counters(program) == {(2, 2)}


@pytest.mark.parametrize("command", ["edit", "edit pulsar", "edit --board 80x21"])
def test_the_russian_board_says_how_to_run(command):
    with start(command, language="ru") as program:
        assert " Esc пуск  F1" in program.line(22)
