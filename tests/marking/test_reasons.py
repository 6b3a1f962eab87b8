"""A reason is named only where the file proves it."""

from pathlib import Path

import pytest

from retrolife.grading.reports.runs import detail_lines
from retrolife.life.neighbours import AROUND
from retrolife.life.pattern import Pattern
from retrolife.marking.faulty_rules import LIFE, NO_BIRTHS
from retrolife.marking.reasons import miscounts, wrong_rule
from retrolife.marking.run_file import mark_file
from tests.marking.pupil_files import cells_of, generations, life, marked, text_of
from tests.marking.test_marking import advice_on
from tests.marking.trial import PYTHON, judged, python_trial, run_python

FAULTS = Path(__file__).parents[1] / "data" / "faults"
RIGHT = "Every move follows the rules. "


@pytest.mark.parametrize(
    ("name", "cause", "reasons", "words"),
    [
        ("never-centred", "not-centred", ("not-moved",), RIGHT + "The colony is not moved"),
        ("extra-row", "extra-rows", ("extra-rows",), RIGHT + "Every generation has an empty row too many"),
        ("no-newline", "no-newline", ("no-newline",), RIGHT + "Line ends are missing"),
        ("two-runs", "several-runs", ("not-emptied",), RIGHT + "After generation 2 another run begins"),
        ("short-range", "wrong-cells", ("wrong-neighbours", "side-lost"), "neighbours are not counted"),
        ("skips-a-diagonal", "no-births", ("no-births", "wrong-neighbours"), "above left, below right"),
        ("rule-kills-it", "stops-early", (), "not known: a wrong rule may have killed"),
    ],
)
def test_known_files(name, cause, reasons, words):
    mark = mark_file((FAULTS / f"{name}.life").open("rb"), name)
    assert (mark.cause, mark.mistakes[0].reasons) == (cause, reasons)
    assert words in " ".join(" ".join(detail_lines({name: [mark]}, "en", 80)).split())


@pytest.mark.parametrize("name", PYTHON)
def test_a_faulty_program_is_never_given_a_wrong_reason(name, tmp_path):
    starts = [Pattern.from_picture(picture) for picture in ("**/**/*.", "***/.*.")]
    assert "wrong" not in python_trial(name, starts, tmp_path)


def test_the_trial_can_tell_a_wrong_reason(tmp_path):
    written = run_python(PYTHON["shallow copy"][1], [Pattern.from_picture(".**/**./.*.")], tmp_path)
    assert (judged(written, "in-place"), judged(written, "no-births")) == ("right", "wrong")


def test_a_wrong_move_is_not_called_right():
    assert marked(life("r-pentomino", "in-place")).right is None


@pytest.mark.parametrize("start", ["**", "*", "*" + "." * 30 + "*"])
def test_one_row_of_a_wide_board_is_not_two_rows_joined(start):
    assert marked(life(start, columns=80)).ok


@pytest.mark.parametrize("after_a_row", ["", " "])
def test_a_run_on_one_line_is_still_marked(after_a_row):
    text = "".join(line if line[-1].isdigit() else line + after_a_row for line in life("glider").splitlines())
    mark = marked(text)
    assert [mistake.cause for mistake in mark.mistakes] == ["no-newline"]
    assert mark.follows_rules


def test_one_small_move_that_fits_several_faults_names_none(tmp_path):
    start = Pattern.from_picture(".*/../**")
    assert list(python_trial("range too long", [start], tmp_path)) == ["unknown"]


@pytest.mark.parametrize(
    ("start", "fault", "length", "reasons"),
    [
        ("*../.../.*./..*", "counts-itself", 4, ()),  # 2 cells
        ("*.**/..*./.*..", "no-births", 3, ("no-births",)),  # 3 cells
        ("..*/**./*.*", "in-place", 5, ()),  # 39 cells, in a file that stops for no reason
        (".*../.**./*..*/..*.", "in-place", 4, ("in-place",)),  # 40 cells
    ],
)
def test_a_fault_is_named_only_on_enough_cells(start, fault, length, reasons):
    assert (
        marked(text_of(generations(cells_of(start), fault=fault, most=length))).mistakes[0].reasons == reasons
    )


@pytest.mark.parametrize(
    ("start", "program", "reasons"),
    [(".***/**..", "only three", ()), (".*../***./...*/*...", "last row not copied", ("side-lost",))],
    ids=["11 cells", "12 cells"],
)
def test_a_fault_that_often_fits_by_chance_needs_more_cells(start, program, reasons, tmp_path):
    written = run_python(PYTHON[program][1], [Pattern.from_picture(start)], tmp_path)
    assert marked(written.decode()).mistakes[0].reasons == reasons


def test_the_catalogue_gives_the_workshop_the_words_that_check_uses():
    words = {frozenset(counted): text.en for text, counted in miscounts()}
    assert words[frozenset(AROUND) | {(0, 0)}] == advice_on(life("r-pentomino", "counts-itself"))
    assert "not counted below left, below, below right." in words[frozenset(c for c in AROUND if c[1] < 1)]
    assert "four corners" in words[frozenset(cell for cell in AROUND if all(cell))]
    assert advice_on(life("r-pentomino", "no-births")).count(wrong_rule(NO_BIRTHS).en) == 1
    assert "a cell is born with 6 neighbours." in wrong_rule(LIFE | {(False, 6)}).en
