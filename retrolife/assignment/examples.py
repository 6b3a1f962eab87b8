"""Each step's pictured example, and the words for a call and its values that a failure uses too."""

from retrolife.assignment import boards
from retrolife.assignment.boards import drawn, live_cells, panels
from retrolife.content import prose
from retrolife.dialects.dialect import Dialect
from retrolife.dialects.signature import MAIN_BLOCK, Rows, Signature
from retrolife.language import Text, joined
from retrolife.paper.figure import EXPECTED, GIVEN, Figure, Panel, listing

_EQUALS = Text("{name} = {value}", "{name} = {value}")
_GLIDER = drawn(".*./..*/***", 2, 1)
_BLINKER, _UPRIGHT = boards.centred(drawn("***")), boards.centred(drawn("*/*/*"))


def plain(value: object, dialect: Dialect) -> Text:
    """A value as the dialect writes it."""
    return Text(dialect.literal(value), dialect.literal(value))


def called(step: Signature, dialect: Dialect, *numbers: int) -> Text:
    """A call as the pupil would write it. Rows and columns are given here from 0."""
    if step.own == MAIN_BLOCK:
        return prose("verdicts.main_block")
    shown = [
        number + dialect.first * value.is_index for number, value in zip(numbers, step.numbers, strict=False)
    ]
    return plain(dialect.call(step, shown), dialect)


def measures(step: Signature, dialect: Dialect, *values: Text | int) -> Text:
    """The results that follow its board, each after its name."""
    pairs = zip(step.results[1:], values, strict=True)
    return joined(", ", (_EQUALS.format(name=dialect.spelt(one.name), value=value) for one, value in pairs))


def with_keys(call: Text, keys: str) -> Text:
    return call + prose("steps.examples.keys", keys=keys) if keys else call


def numbered(number: int) -> Text:
    return Text(f"Generation {number}", f"Поколение {number}")


def _alone(caption: Text, board: Rows, dialect: Dialect) -> tuple[Panel, ...]:
    return panels([(caption, board)], dialect.first, live_cells(board))


def near(step: Signature, dialect: Dialect) -> Figure:
    shown = panels([(GIVEN, _GLIDER)], dialect.first, live_cells(_GLIDER), [(3, 2)])
    return Figure(shown, called(step, dialect, 2, 3), plain(5, dialect), board=_GLIDER)


def empty(step: Signature, dialect: Dialect) -> Figure:
    board = drawn("*.*/.../*.*", 2, 1)
    place = (2,) if step.numbers[0].kind == "row" else (3,)
    shown = panels([(GIVEN, board)], dialect.first, live_cells(board), boards.cells_at(step, place))
    return Figure(shown, called(step, dialect, *place), plain(True, dialect), board=board)


def new_gen(step: Signature, dialect: Dialect) -> Figure:
    after = boards.next_generation(_GLIDER)
    cells = live_cells(_GLIDER) + live_cells(after)
    shown = panels([(GIVEN, _GLIDER), (EXPECTED, after)], dialect.first, cells)
    return Figure(shown, called(step, dialect), board=_GLIDER)


def transform(step: Signature, dialect: Dialect) -> Figure:
    right = boards.centred(_GLIDER)
    shown = _alone(GIVEN, _GLIDER, dialect) + _alone(EXPECTED, right.rows, dialect)
    expected = measures(step, dialect, right.i1 + dialect.first, right.h, right.sign_end)
    return Figure(shown, called(step, dialect), expected, board=_GLIDER)


def out(step: Signature, dialect: Dialect) -> Figure:
    corner = boards.centred(drawn("**/*."))
    (board,), written = _alone(GIVEN, corner.rows, dialect), listing(numbered(0), corner.box_rows)
    call = called(step, dialect, corner.i1, corner.h, 0)
    return Figure((board, written), call, prose("steps.examples.added"), board=corner.rows)


def period(step: Signature, dialect: Dialect) -> Figure:
    captioned = ((GIVEN, _BLINKER), (numbered(0), _UPRIGHT), (numbered(1), _BLINKER))
    shown = tuple(panel for caption, one in captioned for panel in _alone(caption, one.rows, dialect))
    call = called(step, dialect, _BLINKER.i1, _BLINKER.h)
    return Figure(shown, call, plain(1, dialect), board=_BLINKER.rows)


def evolve(step: Signature, dialect: Dialect) -> Figure:
    run = [(numbered(number), one.rows) for number, one in enumerate((_BLINKER, _UPRIGHT, _BLINKER))]
    shown = panels(run, dialect.first, live_cells(_BLINKER.rows) + live_cells(_UPRIGHT.rows))
    return Figure(shown, called(step, dialect), prose("steps.examples.blinker_run"), board=_BLINKER.rows)


def start_gen(step: Signature, dialect: Dialect) -> Figure:
    board = drawn("**/.*", 1, 1)
    call = with_keys(called(step, dialect), "Enter → Enter ↓ Enter Esc")
    return Figure(_alone(EXPECTED, board, dialect), call, prose("steps.examples.drawn"), board=board)
