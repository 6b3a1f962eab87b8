"""A step as messages for the parent: its variables and what has changed, its boards, and its calls."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest

from retrolife.child.protocol import Called, Cells, Look, Seen, Shown, Sighting, line_of
from retrolife.debugger.inspector import LONGEST_TEXT, Grid, Moment, NoValue, Value
from retrolife.debugger.pointing import pointed_at, reaches_at
from retrolife.debugger.tracer import Tracer

_MOST_VARIABLES, _MOST_BOARDS, _MOST_CALLS = 200, 6, 40
_LONGEST_MESSAGE = 60_000  # bytes
_MOST_CHANGED = 500  # cells
_LONGEST_ARGUMENT = 12


def sightings(tracer: Tracer, look: Look) -> Iterator[Sighting]:
    history = tracer.history
    if not history.steps:
        return
    number = min(max(look.step or history.last, history.first), history.last)
    step, now = history[number], tracer.moment(number)
    yield Seen(
        number, history.first, history.last, step.line, now.routine[:LONGEST_TEXT], step.kind == "last"
    )
    before = tracer.moment(earlier) if (earlier := history.before_in_call(number)) else None
    for watch in look.watches:
        yield _watched(watch, now, before)._replace(name=watch[:LONGEST_TEXT])
    variables = dict(islice(now.variables().items(), _MOST_VARIABLES))
    were = before.variables() if before else variables
    for name, value in variables.items():
        yield Shown(name[:LONGEST_TEXT], value.text, value != were.get(name))
    grids = ((name, value.grid) for name, value in variables.items() if value.grid)
    reaches, is_pascal = reaches_at(step, tracer.inspector), tracer.inspector.is_pascal
    for name, grid in islice(grids, _MOST_BOARDS):
        named = [
            one for one in reaches if one.name == name or (is_pascal and one.name.lower() == name.lower())
        ]
        pointed = pointed_at(named, grid, now, is_pascal=is_pascal)
        changed = _changed(grid, were[name].grid) if name in were else []
        yield from _fitted(Cells(name, *grid, *pointed, changed[: 2 * _MOST_CHANGED]))
    if look.has_calls:
        yield from _calls(tracer, number)


def _watched(expression: str, now: Moment, before: Moment | None) -> Shown:
    try:
        value, was = now.evaluate(expression), None
    except NoValue as absence:
        return Shown(expression, absence.words[:LONGEST_TEXT], False, True, absence.cause)
    with suppress(NoValue):
        was = before.evaluate(expression) if before else value
    return Shown(expression, value.text, value != was, True)


def _fitted(cells: Cells) -> Iterator[Cells]:
    """Russian letters take six bytes each, so the largest board of them does not fit in a message."""
    if len(line_of(cells)) < _LONGEST_MESSAGE:
        yield cells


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
        variables = moment.variables() if kept and moment.parameters else {}
        arguments = ", ".join(_argument(name, variables.get(name)) for name in moment.parameters)
        yield Called(moment.routine[:LONGEST_TEXT], arguments[:LONGEST_TEXT], step.line, step.depth)


def _argument(name: str, value: Value | None) -> str:
    return f"{name}={value.text}" if value and len(value.text) <= _LONGEST_ARGUMENT else name
