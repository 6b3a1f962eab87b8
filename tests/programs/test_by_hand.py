import pytest

from retrolife.life.board import NARROW, WIDE
from retrolife.life.pattern import Pattern, Placed
from retrolife.programs.by_hand import play_by_hand
from retrolife.testing import start
from tests.driving import drive

RED = 0x4F
BLACK, BROWN, LIGHT_GRAY = 0, 6, 7


def by_hand(picture="***", left=5, top=5, board=NARROW, size=(80, 25), **options):
    cells = Placed(Pattern.from_picture(picture), left, top).cells()
    return drive(lambda pc: play_by_hand(pc, cells, board), size=size, **options)


def around(program, left=5, top=4):
    """Three cells by three of a whole 40-column board."""
    return "/".join(program.at(2 * left + 1, top + 2 + row, 6)[::2] for row in range(3))


def words(program):
    return " ".join(program.text.split())


def test_the_four_steps_forwards_and_back():
    steps = [".../***/...", ".../#*#/...", ".o./#*#/.o.", ".*./.*./.*."]
    with by_hand() as program:
        for number, picture in enumerate(steps, 1):
            assert around(program) == picture
            assert f"step {number} of 4" in program.line(1)
            program.press("Space")
        assert "Generation 1" in program.line(1)
        for picture in [*reversed(steps), steps[0]]:
            program.press("Left")
            assert around(program) == picture


def counted_rows(program):
    rows = ([cell for cell in line.split() if cell not in ".←→"] for line in program.lines[1:-3])
    return [" ".join(row) for row in rows if any(map(str.isdigit, row))]


def test_counts_magnify_the_board_so_that_each_stands_apart():
    with by_hand() as program:
        program.press("n", "Space", "Space")
        assert counted_rows(program) == ["1 2 o3 2 1", "1 #1 *2 #1 1", "1 2 o3 2 1"]
        program.press("т")
        assert program.at(9, 7, 10) == ". # * # . "


def test_in_a_colony_too_large_to_magnify_a_count_takes_its_counters_place():
    with by_hand("*" * 19) as program:
        program.press("n")
        assert program.at(9, 7, 10) == "1 1 2 2 2 "
        assert [program.attribute(column, 7) >> 4 for column in (9, 11)] == [BROWN, BLACK]


def test_black_counters_are_black_and_white_ones_white():
    with by_hand() as program:
        program.press("Space", "Space")
        backgrounds = [program.attribute(*place) >> 4 for place in [(13, 6), (11, 7), (13, 7)]]
        assert backgrounds == [LIGHT_GRAY, BLACK, BLACK]


def test_a_click_marks_the_cell_under_it_on_the_magnified_board():
    with by_hand() as program:
        program.press("p", "n")
        column, row = program.find("*1")
        program.click(column + 2, row + 1)
        assert counted_rows(program)[1] == "1 #1 *2 *1 1"


def test_on_the_edge_the_blinker_dies_and_the_game_goes_no_further():
    with by_hand(top=0) as program:
        program.press("PageDown")
        assert around(program, top=0) == ".*./.*./..."
        assert "Extinct" not in program.text
        program.press("Space", times=9)
        assert "Extinct at generation 2" in program.text
        assert "Generation 2" in program.line(1)


def test_an_ending_names_what_is_left():
    with by_hand("*./**") as program:
        program.press("PageDown", "PageDown")
        assert "Stable from generation 1 (2 repeats it). What is left: a block." in words(program)


def test_practice_shows_each_mistake_with_its_rule_and_goes_on_once_they_are_mended():
    with by_hand() as program:
        program.press("p", "Space", "Left", "Space", "Right", "Down", "Enter", "c")
        assert [
            program.attribute(*place) == RED for place in [(13, 6), (11, 7), (13, 7), (15, 7), (13, 8)]
        ] == [*(True, False, True, True, False)]
        assert "1 of 3: not marked. This empty cell has 3 neighbours, so a counter is born" in words(program)
        program.press("Tab")
        assert "2 of 3: a mark too many. This counter has 2 neighbours" in words(program)
        program.press("Tab")
        assert "dies of loneliness" in words(program)
        program.press("Space", "Tab", "Space", "Tab", "Space")
        assert "Check again" in program.text
        program.press("c")
        assert "Right!" in program.text and "Generation 1" in program.line(1)
        assert around(program) == ".*./.*./.*."


def test_practice_with_the_mouse_to_an_empty_board_and_back():
    with by_hand("*") as program:
        program.press("p")
        program.click(*program.find("*"))
        program.press("c", "c")
        assert "Extinct at generation 1" in words(program)
        program.press("p", "Space", "Left")
        assert around(program) == ".../#../..."


def test_the_last_cell_of_the_wide_board_can_be_reached_and_marked_in_a_small_window():
    with by_hand(board=WIDE, size=(40, 12)) as program:
        assert "→" in program.text and "↓" in program.text
        program.press("p")
        program.press("Right", "Down", times=90)
        program.press("Space")
        assert program.cursor == (40, 7)
        assert program.at(40, 7) == "o"
        assert "→" not in program.text and "←" in program.text


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("size", [(80, 24), (80, 23), (60, 16), (40, 12)])
def test_every_steps_words_are_whole_and_the_colony_is_in_view(size, language):
    with by_hand(top=19, size=size, language=language) as program:
        for _ in range(8):
            said = [line for line in program.lines[1:-1] if any(map(str.isalpha, line.replace("o", "")))]
            assert said[-1].endswith(".")
            assert "*" in "".join(program.lines[1:-3])
            program.press("Right")


def test_a_small_window_follows_a_glider():
    with by_hand(".*./..*/***", size=(40, 12)) as program:
        for _ in range(40):
            program.press("PageDown")
            assert program.text.count("*") == 5


@pytest.mark.parametrize("key", ["Escape", "q", "й", "F10"])
def test_leaving(key):
    with by_hand() as program:
        program.press(key)
        assert program.answers == [None]


def test_it_opens_on_the_editors_drawing():
    with start("edit", size=(80, 25)) as program:
        program.press("Enter", "b", "Space")
        assert program.at(3, 3) == "#"
        program.press("Escape")
        assert program.at(2, 2) == "*"
