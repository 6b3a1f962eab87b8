"""A step as messages for the parent: its variables and what has changed, its boards, and its calls."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest

from retrolife.child.protocol import Called, Cells, Look, Seen, Shown, Sighting
from retrolife.debugger.indices import reaches
from retrolife.debugger.inspector import LONGEST_TEXT, Grid, Inspector, Moment, NoValue, Step, Value
from retrolife.debugger.tracer import Tracer

_MOST_VARIABLES, _MOST_BOARDS, _MOST_CALLS, _MOST_REACHES = 200, 6, 40, 30
_MOST_LINES = 12  # of one statement
_MOST_CHANGED = 500  # cells
_LONGEST_ARGUMENT = 12


def sightings(tracer: Tracer, look: Look) -> Iterator[Sighting]:
    history = tracer.history
    if not history.steps:
        return
    number = min(max(look.step or history.last, history.first), history.last)
    step, now = history[number], tracer.moment(number)
    yield Seen(number, history.first, history.last, step.line, now.routine, step.kind == "last")
    before = tracer.moment(earlier) if (earlier := history.before_in_call(number)) else None
    for watch in look.watches:
        yield _watched(watch, now, before)
    variables = dict(islice(now.variables().items(), _MOST_VARIABLES))
    were = before.variables() if before else variables
    for name, value in variables.items():
        yield Shown(name, value.text[:LONGEST_TEXT], value != were.get(name))
    grids = ((name, value.grid) for name, value in variables.items() if value.grid)
    for name, grid in islice(grids, _MOST_BOARDS):
        pointed = _pointed_at(name, now, tracer.inspector, step)
        changed = _changed(grid, were[name].grid) if name in were else []
        yield Cells(name, *grid, *pointed, changed[: 2 * _MOST_CHANGED])
    if look.has_calls:
        yield from _calls(tracer, number)


def _watched(expression: str, now: Moment, before: Moment | None) -> Shown:
    try:
        value, was = now.evaluate(expression), None
    except NoValue as absence:
        return Shown(expression, absence.words[:LONGEST_TEXT], False, True, absence.cause)
    with suppress(NoValue):
        was = before.evaluate(expression) if before else value
    return Shown(expression, value.text[:LONGEST_TEXT], value != was, True)


def _pointed_at(name: str, now: Moment, inspector: Inspector, step: Step) -> tuple[list[int], list[int]]:
    """The cells, as rows and columns in turn, and the whole rows, that this line's statement names."""
    line = step.line
    following = inspector.stops[bisect_right(inspector.stops, line) :]
    end = min([*following[:1], line + _MOST_LINES])
    code = "\n".join(inspector.text.split("\n")[line - 1 : end - 1])
    cells: list[int] = []
    rows: list[int] = []
    for reach in islice(reaches(code, is_in_turn=step.kind == "turn"), _MOST_REACHES):
        if reach.name == name or (inspector.ignores_case and reach.name.lower() == name.lower()):
            match [_number(now, index) for index in reach.indices]:
                case [int(row), int(column), *_]:
                    cells += [row, column]
                case [int(row), *_]:
                    rows.append(row)
    return cells, rows


def _number(now: Moment, expression: str) -> int | None:
    with suppress(NoValue):
        return now.evaluate(" ".join(expression.split())).number
    return None


def _changed(grid: Grid, was: Grid | None) -> list[int]:
    rows = enumerate(zip(grid.rows, was.rows if was else (), strict=False), grid.top)
    return [
        index
        for y, (row, old_row) in rows
        if row != old_row
        for x, (cell, old) in enumerate(zip_longest(row, old_row), grid.left)
        if cell and cell != old
        for index in (y, x)
    ]


def _calls(tracer: Tracer, number: int) -> Iterator[Called]:
    """The innermost first. Of a deep recursion, the middle is left out."""
    calls = tracer.history.calls(number)
    calls[_MOST_CALLS - 2 : -2] = []
    for step, kept in calls:
        moment = tracer.moment(kept) if kept else tracer.inspector.moment(step, None)
        variables = moment.variables() if kept else {}
        arguments = ", ".join(_argument(name, variables.get(name)) for name in moment.parameters)
        yield Called(moment.routine, arguments[:LONGEST_TEXT], step.line, step.depth)


def _argument(name: str, value: Value | None) -> str:
    return f"{name}={value.text}" if value and len(value.text) <= _LONGEST_ARGUMENT else name
