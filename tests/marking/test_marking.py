from collections import Counter
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from retrolife.errors import Refusal
from retrolife.formats.life_file.writer import life_text
from retrolife.life import catalogue
from retrolife.life.board import NARROW, WIDE, Board
from retrolife.life.evolution import evolve
from retrolife.life.pattern import Pattern
from retrolife.life.verdict import headline
from retrolife.marking.advice import Cause, title
from retrolife.marking.coverage import END_FEATURES
from retrolife.marking.run_file import Start, five_starts
from retrolife.paper.figure_text import figure_lines
from tests.marking.pupil_files import cells_of, generations, life, marked, move, text_of

RULE_FAULTS = ("no-births", "in-place", "counts-itself")


def ours(name, board=NARROW):
    return b"".join(life_text(evolve(catalogue.shape(name).pattern, board))).decode()


def found_in(text, *arguments):
    return [(mistake.cause, mistake.generation) for mistake in marked(text, *arguments).mistakes]


def advice_on(text, *arguments):
    return marked(text, *arguments).mistakes[0].advice.en


def test_over_random_starts_right_files_are_right_and_named_causes_reproduce_the_file():
    random, named = Random(5), Counter()
    for _ in range(30):
        start = {(random.randrange(5), random.randrange(5)) for _ in range(random.randint(3, 14))}
        columns = random.choice((40, 80))
        right = generations(start, columns)
        assert marked(text_of(right)).ok
        for fault in RULE_FAULTS:
            written = generations(start, columns, fault)
            mark = marked(text_of(written))
            named[mark.cause == fault] += 1
            if written == right[: len(written)]:
                assert mark.cause == (None if written == right else "stops-early")
            else:
                assert mark.cause == "wrong-cells" or generations(start, columns, mark.cause) == written
                assert not mark.mistakes[0].reasons or fault in mark.mistakes[0].reasons
                assert written[: mark.generation] == right[: mark.generation]
                assert written[mark.generation] not in right[mark.generation : mark.generation + 1]
    assert named[True] > named[False]


@pytest.mark.parametrize("board", [NARROW, WIDE, Board(7, 21), Board(60, 30), Board(256, 256)], ids=str)
def test_our_own_runs_are_right_without_naming_the_board(board):
    names = ["r-pentomino", "acorn", "row-of-seven", "glider"] if board.rows < 256 else ["gosper-gun"]
    assert [name for name in names if not marked(ours(name, board)).ok] == []


def test_a_board_lower_than_21_rows_must_be_named():
    low = Board(40, 12)
    assert marked(ours("acorn", low)).cause == "stops-early"
    assert marked(ours("acorn", low), (), low).ok


def test_a_blinker_without_births_is_not_taken_for_a_cut_off_file():
    assert found_in(life("blinker", "no-births")) == [("no-births", 1)]


def test_a_fault_that_gives_only_the_first_wrong_move_is_not_named():
    faulty = generations(cells_of("r-pentomino"), fault="no-births")
    healed = generations(cells_of("/".join(faulty[1])))
    assert found_in(text_of([faulty[0], *healed])) == [("wrong-cells", 1)]


def test_a_fault_that_would_write_the_same_file_is_mentioned():
    assert "a wrong rule may have killed" in advice_on(life("block", "counts-itself"))


def test_every_sort_of_mistake_is_listed_the_earliest_first():
    written = [[" " + row[1:] for row in rows] for rows in generations(cells_of("glider"), fault="no-births")]
    assert found_in(text_of(written, first=1)) == [("leading-space", 0), ("numbering", 0), ("no-births", 1)]


def test_indentation_is_not_a_leading_space():
    assert marked(text_of([[" " + row for row in rows] for rows in generations(cells_of("glider"))])).ok


def test_a_file_cut_anywhere_stops_early():
    text = life("tetromino-l")
    for length in range(text.index("Поколение 1"), len(text) - 1):
        assert marked(text[:length]).cause == "stops-early", text[:length]
    assert "Close(Fout)" in advice_on(text[:-30])


def test_leaving_out_the_repeat_has_its_own_advice():
    assert advice_on(text_of(generations(cells_of("glider"))[:-1])).startswith("Only the last generation")


def test_a_program_that_never_stops():
    assert found_in(text_of(generations(cells_of("blinker"))[:2] * 5000)) == [("stops-late", 3)]


def test_a_damaged_row_is_unreadable_from_there():
    written = generations(cells_of("glider"))
    written[3][1] = written[3][1].replace("*", "#", 1)
    assert found_in(text_of(written)) == [("unreadable", 3)]
    assert "'#'" in advice_on(text_of(written))


def test_rows_cut_to_the_colony_are_refused():
    with pytest.raises(Refusal, match="have 3 cells, not 40"):
        marked("Поколение 0\n.*.\n..*\n***\nПоколение 1\n*.*\n.**\n.*.\n")


def test_one_wrong_cell_that_moves_the_centre_is_the_only_one_marked():
    first, second = generations(cells_of("beehive"))
    second[1] = "." * 15 + "*..*..*" + "." * 18
    mark = marked(text_of([first, ["." + row[:-1] for row in second]]))
    _, expected, found = (panel.cells for panel in mark.mistakes[0].comparison.panels)
    assert (mark.cause, len(expected ^ found)) == ("wrong-cells", 1)
    assert "had 0 neighbours, so it should stay empty" in mark.mistakes[0].advice.en


@pytest.mark.parametrize(
    ("written", "start", "words"),
    [
        (".*./*../***", "glider", "turned or mirrored"),
        ("*.*/.**/.*.", "glider", "generation after it"),
        ("block", None, "none of pentomino-p, row-of-seven"),
    ],
)
def test_wrong_start(written, start, words):
    mark = marked(life(written), five_starts())
    assert (mark.cause, mark.generation, mark.start) == ("wrong-start", 0, start)
    assert words in mark.mistakes[0].advice.en


def test_a_start_is_matched_exactly_before_its_mirror_image():
    mirrored = Start("mirrored", Pattern.from_picture(".*./*../***"))
    mark = marked(life("glider"), [mirrored, *five_starts()])
    assert (mark.ok, mark.start) == (True, "glider")


@pytest.mark.parametrize(
    ("name", "unexercised"),
    [
        ("block", "births loneliness crowding centring extinct periodic width height"),
        ("blinker", "crowding centring extinct stationary width height"),
        ("glider", "extinct stationary width height"),
    ],
)
def test_what_a_right_run_never_exercised(name, unexercised):
    assert marked(life(name)).unexercised == tuple(unexercised.split())


def test_the_five_starts_show_every_ending_and_every_faulty_rule():
    marks = [marked(life(start.name)) for start in five_starts()]
    assert tuple(mark.outcome.ending.end for mark in marks) == END_FEATURES
    assert not set.intersection(*(set(mark.unexercised) for mark in marks))
    for fault in RULE_FAULTS:
        assert {marked(life(start.name, fault)).cause for start in five_starts()} == {fault}


def test_side_by_side():
    comparison = marked(life("tetromino-t", "in-place")).mistakes[0].comparison
    assert figure_lines(comparison, "en", 80) == [
        "Before      Expected    Found",
        ". . .       . * .       . * X",
        "* * *       * O *       * . *",
        ". * .       O * O       . * .",
        "O - missing from the file, X - should not be there",
    ]


def test_the_manual_gives_the_five_starts_and_every_cause():
    page = (Path(__file__).parents[2] / "docs" / "teacher" / "checking-life-files.md").read_text(
        encoding="utf-8"
    )
    for name, pattern in five_starts():
        cells = "<br>".join(f"`{row}`" for row in pattern.picture())
        assert f"| `{name}` | {cells} | {headline(evolve(pattern, NARROW).ending).en} |" in page
    assert [cause for cause in get_args(Cause) if f"\n| `{cause}` |" not in page] == []


def test_a_named_fault_is_drawn_where_it_really_puts_the_cells():
    start = generations(cells_of("r-pentomino"))[0]
    before = {(x, 9 + y) for y, row in enumerate(start) for x, mark in enumerate(row) if mark == "*"}
    assert marked(life("r-pentomino", "in-place")).mistakes[0].comparison.panels[-1].cells == move(
        before, 40, "in-place"
    )


def test_a_rule_that_fits_the_whole_file_is_spelled_out():
    cells, written = cells_of("r-pentomino"), []
    for _ in range(4):
        written.append(generations(cells, most=1)[0])
        near = Counter(
            (x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy
        )
        cells = {cell for cell, count in near.items() if count in (2, 3)}
    assert "different rule: a cell is born with 2 neighbours." in advice_on(text_of(written))


def test_every_cause_has_its_title():
    assert [title(cause).en for cause in get_args(Cause)] == list(get_args(Cause))
