"""Whether a routine does a step's job in an ordinary case.

One that does is held to all of the step's task. One that does not may be right by a plan of its own.
"""

from contextlib import suppress

from retrolife.assignment import boards
from retrolife.assignment.judges.failure import Failure, board_in
from retrolife.assignment.judges.written import rows_in
from retrolife.assignment.own_steps import own_steps
from retrolife.child.fault import Fault
from retrolife.child.scripted import ScriptedConsole
from retrolife.dialects.opening import opened
from retrolife.dialects.runner import Runner, Setup
from retrolife.dialects.source import Source
from retrolife.dos.video import MODE_40X25

_GLIDER = ".*./..*/***"


def does_its_job(source: Source, setup: Setup, step: str) -> bool:
    with (
        opened(source, setup, own_steps(source).values()) as runner,
        suppress(Fault, Failure, LookupError, TypeError, ValueError),
    ):
        runner.load()
        runner.clear_life()
        return step not in runner.unusable and _does(runner, step)
    return False


def _does(runner: Runner, step: str) -> bool:
    board = boards.drawn(_GLIDER, 9, 4, runner.board)
    centred, columns = boards.centred(board), list(zip(*board, strict=True))
    match step:
        case "near":
            return bool(runner.call(step, board).value == boards.neighbour_counts(board))
        case "empty_line":
            return bool(runner.call(step, board).value == ["*" not in row for row in board])
        case "empty_col":
            return bool(runner.call(step, board).value == ["*" not in column for column in columns])
        case "new_gen":
            return board_in(runner.call(step, board).value, runner) == boards.next_generation(board)
        case "transform":
            rows, *measures = runner.call(step, board).value
            return (board_in(rows, runner), *measures) == centred
        case "out":
            runner.call(step, centred.rows, (centred.i1, centred.h, 0))
            return rows_in(runner.life(), 1) == [centred.box_rows]
        case "period":
            other = boards.centred(boards.next_generation(board))
            for count, one in enumerate((other, centred)):
                runner.call("out", one.rows, (one.i1, one.h, count))
            asked = (centred, boards.centred(boards.drawn("**", size=runner.board)))
            twin, none = (runner.call(step, one.rows, (one.i1, one.h)).value for one in asked)
            return bool(type(twin) is type(none) is int and twin >= 0 > none)
        case "evolve":
            return runner.call(step, boards.drawn("*******", 9, 4, runner.board), seconds=2).value in range(6)
    keys = ["Escape", "Enter"]
    drawn = runner.call(step, console=ScriptedConsole(keys.pop, MODE_40X25)).value
    return [max(cell) <= 2 for cell in boards.live_cells(board_in(drawn, runner))] == [True]
