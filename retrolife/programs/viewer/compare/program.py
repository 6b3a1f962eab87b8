"""The comparison's keys, and the ways into it."""

from collections.abc import Callable
from functools import partial
from typing import BinaryIO

from retrolife.content import prose
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.formats.life_file.reader import LifeFile
from retrolife.language import Language, Text
from retrolife.life.board import Board
from retrolife.life.pattern import Pattern
from retrolife.programs.viewer.compare.differences import Differences
from retrolife.programs.viewer.compare.picture import ZOOMS, printed
from retrolife.programs.viewer.compare.screen import draw
from retrolife.programs.viewer.compare.sides import FileSide, RightSide
from retrolife.programs.viewer.compare.state import ComparedRuns
from retrolife.programs.viewer.timeline import events, search
from retrolife.ui.dialogs import ask_number, tell, telling_refusals
from retrolife.ui.keymap import Keymap, leave
from retrolife.ui.keys import wheel_turn
from retrolife.ui.player import SPEED_ROWS, STEP_ROWS, WHICH_GENERATION, toggle

_PAN_STEP = 4
_LONGEST_RIGHT_RUN = 500_000
_SEARCHED_FOR_HEIGHT = 1 << 22  # bytes; in a longer file only the two ends tell the board's height
_MOST_ASKED = 999_999_999
_NO_MORE = {
    1: Text("There is no later difference.", "Дальше различий нет."),
    -1: Text("There is no earlier difference.", "До этого места различий нет."),
}


def comparison_lines(one: LifeFile, other: LifeFile, language: Language) -> list[str]:
    """For a pipe."""
    return printed(Differences(FileSide(one, one.name), FileSide(other, other.name)), language)


def compare_runs(pc: Machine, one: LifeFile, other: LifeFile) -> None:
    """Two open runs, at their first difference."""
    _show(pc, ComparedRuns(FileSide(one, one.name), FileSide(other, other.name)))


def view_mistake(
    pc: Machine,
    run: BinaryIO,
    name: str,
    board: Board | None = None,
    *,
    start: Pattern | None = None,
    generation: int | None = None,
) -> None:
    """An open file beside the right run from `start` or from its own first generation.

    It opens at the first difference, or at `generation` if there is none. Trouble is told in a dialog.
    """
    with telling_refusals(pc), LifeFile(run, name, board) as life:
        comparison = beside_right_run(life, name, board, start)
        if generation and comparison.differences.done and not comparison.differences.count:
            comparison.go(generation)
        _show(pc, comparison)


def show_right_run(pc: Machine, life: LifeFile, name: Text | str, ordinal: int | None) -> None:
    """For the viewer: at an ordinal past the start, or else at the first difference."""
    try:
        comparison = beside_right_run(life, name, None, None)
    except Refusal as refusal:
        tell(pc, refusal.text)
        return
    if ordinal:
        with pc.showing(lambda: draw(pc, comparison)):
            _go(pc, comparison, ordinal)
    _show(pc, comparison)


def beside_right_run(
    life: LifeFile, name: Text | str, board: Board | None, start: Pattern | None
) -> ComparedRuns:
    from retrolife.marking.compare import board_of, right_run  # not needed for the first frame

    life = life.in_rows()
    first = life.first()
    if not start and (first.flaw or first.cut_off or not first.placed.pattern):
        raise Refusal(prose("screens.viewer.no_right_run"))
    board = board or board_of(life, at_ends_only=life.size > _SEARCHED_FOR_HEIGHT)
    start = start or first.placed.pattern
    board = Board(max(board.columns, start.width), max(board.rows, start.height))
    return ComparedRuns(FileSide(life, name), RightSide(right_run(life, start, board, _LONGEST_RIGHT_RUN)))


def _show(pc: Machine, comparison: ComparedRuns) -> None:
    with pc.showing(lambda: draw(pc, comparison)):
        for event in events(pc, comparison, comparison.has_work, comparison.work):
            if turn := wheel_turn(event):
                comparison.step(turn)
            elif spot := comparison.track.clicked(event, or_dragged=True):
                _seek(spot.column / max(comparison.track.width - 1, 1), pc, comparison)
            elif (command := KEYS.dispatch(pc, event)) and command(pc, comparison):
                return


def _go(pc: Machine, comparison: ComparedRuns, ordinal: int | None) -> None:
    """None is the end."""
    comparison.pause()
    if (reached := search(pc, comparison, comparison.reach(ordinal), None)) is not None:
        comparison.go(reached)


def _seek(share: float, pc: Machine, comparison: ComparedRuns) -> None:
    _go(pc, comparison, round(share * comparison.last))


def _go_to(pc: Machine, comparison: ComparedRuns) -> None:
    comparison.pause()
    first = comparison.first_number
    most = first + comparison.last if comparison.is_measured else _MOST_ASKED
    if (number := ask_number(pc, WHICH_GENERATION, max(first, 0), max(most, 0))) is not None:
        _go(pc, comparison, number - first)


def _to_difference(way: int, pc: Machine, comparison: ComparedRuns) -> None:
    comparison.pause()
    steps = comparison.differences.search(comparison.pair.ordinal, way)
    if (found := search(pc, comparison, steps, _NO_MORE[way])) is not None:
        comparison.go(found)


def _pan(right: int, down: int, _: Machine, comparison: ComparedRuns) -> None:
    comparison.pan_right += right * _PAN_STEP
    comparison.pan_down += down * _PAN_STEP


def _zoom(_: Machine, comparison: ComparedRuns) -> None:
    """Each size in turn, and so round to the one that fits."""
    fitted = comparison.fitted or 0
    following = ((fitted if comparison.zoom is None else comparison.zoom) + 1) % len(ZOOMS)
    comparison.zoom = None if following == fitted else following


KEYS = Keymap[Callable[[Machine, ComparedRuns], bool | None]](
    "comparison",
    ("N PageDown", partial(_to_difference, 1)),
    ("P PageUp", partial(_to_difference, -1)),
    *STEP_ROWS,
    ("Home", partial(_seek, 0)),
    ("End", lambda pc, comparison: _go(pc, comparison, None)),
    *((str(digit), partial(_seek, digit / 10)) for digit in range(10)),
    ("F7 G", _go_to),
    ("Space", toggle),
    *SPEED_ROWS,
    ("Z", _zoom),
    ("Up", partial(_pan, 0, -1)),
    ("Down", partial(_pan, 0, 1)),
    ("[", partial(_pan, -1, 0)),
    ("]", partial(_pan, 1, 0)),
    ("Escape F3 F10 Q V", leave),
)
