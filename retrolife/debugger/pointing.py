"""The cells of a board that a step's statement names."""

import re
from bisect import bisect_right
from contextlib import suppress
from itertools import islice

from retrolife.debugger.indices import Reach, reaches
from retrolife.debugger.inspector import Grid, Inspector, Moment, NoValue, Step, Value

_MOST_REACHES = 30
_MOST_LINES = 12  # of one statement
_HEADING = re.compile(
    r"(?is)\s*(?:else\s+)?(?:if|while)\b.*?\b(?:then|do)\b"
)  # may end on a later stop's line
_LITERAL = re.compile(r"\s*-?\s*\d+\s*")


def reaches_at(step: Step, inspector: Inspector) -> list[Reach]:
    """After a call's last line, its indices may have changed, so only a `return` has any."""
    following = inspector.stops[bisect_right(inspector.stops, step.line) :]
    end = min([*following[:1], step.line + _MOST_LINES])
    lines = inspector.text.split("\n")[step.line - 1 : step.line + _MOST_LINES]
    code = "\n".join(lines[: end - step.line])
    if inspector.is_pascal and (heading := _HEADING.match("\n".join(lines))):
        code = max(code, heading[0], key=len)
    if step.kind == "last" and not re.search(r"\breturn\b", code):
        return []
    found = reaches(code, is_pascal=inspector.is_pascal, is_in_turn=step.kind == "turn")
    return list(islice(found, _MOST_REACHES))


def pointed_at(
    named: list[Reach], grid: Grid, now: Moment, *, is_pascal: bool
) -> tuple[list[int], list[int]]:
    """The cells, as rows and columns in turn, and the whole rows.

    One beyond the edge is an alarm, so it is given only if the statement is sure to reach it.
    """
    spans = range(grid.top, grid.top + len(grid.rows)), range(grid.left, grid.left + max(map(len, grid.rows)))
    cells: list[int] = []
    rows: list[int] = []
    for reach in named:
        place: list[int] = []
        for index, span in zip(reach.indices, spans, strict=False):
            number = value.number if (value := _value(now, index)) else None
            if number is not None and number not in span and _LITERAL.fullmatch(index):
                if not is_pascal and number < 0:  # it is meant to count from the end
                    number += len(span)
                elif is_pascal and place and not number:  # a string's length
                    number = None
            if number is None:
                break
            place.append(number)
        if all(map(range.__contains__, spans, place)) or _is_reached(reach, now):
            (cells if len(place) == 2 else rows).extend(place)
    return cells, rows


def _is_reached(reach: Reach, now: Moment) -> bool:
    return reach.guards is not None and all(
        (value := _value(now, condition)) and value.is_true == wanted for condition, wanted in reach.guards
    )


def _value(now: Moment, expression: str) -> Value | None:
    with suppress(NoValue):
        return now.evaluate(expression.replace("\n", " "))
    return None
