"""The procedure that is put into a pupil's program to call its steps, and what its answers mean."""

import re
from collections.abc import Sequence
from typing import Any

from retrolife.dialects.pascal.dialect import PASCAL, function_result, parameters
from retrolife.dialects.runner import UNSET
from retrolife.dialects.signature import MAIN_BLOCK, Signature, Value
from retrolife.life.board import NARROW

HARNESS = "harness.inc"  # the name that it is included by

_UNSET = -9999  # in a var parameter on the way in
_OPENING = (
    "procedure RetrolifeCheck; var Given, Other: tGen; Row, Column, A, B, C: integer; begin "
    f"while NextCall do begin for Row := 1 to {NARROW.rows} do begin Given[Row] := GivenRow(Row); "
    f"Other[Row] := DirtyRow(Row) end; A := {_UNSET}; B := {_UNSET}; C := {_UNSET};"
)
_COUNTERS = {"row": "Row", "column": "Column"}
# The pupil may have used these names too.
_OURS = re.compile(r"\b(Numbers|Step|NextCall|Answer|IsOpen|(Given|Dirty)Row|Give[A-Z]\w+|\w+Life)\b")


def harness(steps: Sequence[Signature], *, main_names_life: bool, main_closes_life: bool) -> str:
    """Line 1 declares the boards, and line n + 1 calls the nth step: an error's line tells whose it is."""
    if not steps:
        return "procedure RetrolifeCheck; begin RetrolifeLink.NextCall end;"
    lines = [_OPENING]
    for step in steps:
        statements = _call(step)
        if step.own == MAIN_BLOCK:  # which has called the harness, and now goes on
            statements = ["System.Exit"]
        elif step.needs == "open-life":
            statements = ["OpenLife(Fout)", *statements, "FlushLife(Fout)"]
        elif step.needs == "own-life":  # what the main block does for it is done here too
            if main_names_life:
                statements.insert(0, "CloseLife(Fout)")  # which also assigns the name
            if main_closes_life:
                statements.append("CloseLife(Fout)")
            statements.append("GiveTruth(IsOpen(Fout))")
        lines.append(f"if Step = '{step.routine}' then begin {'; '.join(statements)} end;")
    lines.append(f"{_give(Value('board'), 'Given')}; Answer end end;")
    return _OURS.sub(r"RetrolifeLink.\1", "\n".join(lines))


def _call(step: Signature) -> list[str]:
    """The statements that call it, and give its results."""
    numbers = [value for value in parameters(step) if value.kind != "board"]
    names = dict(zip(numbers, "ABC", strict=False))
    names |= {
        one: "Given" if one in step.given else "Other" for one in parameters(step) if one.kind == "board"
    }
    call = f"{PASCAL.title(step)}({', '.join(names[one] for one in parameters(step))})"
    result = function_result(step)
    statements = (
        [_give(result, call)] if result else [call, *(_give(one, names[one]) for one in step.results)]
    )
    as_asked = [f"{names[one]} := Numbers[{place}]" for place, one in enumerate(step.numbers, 1)]
    if not step.asks_places:
        return [*as_asked, *statements]
    ends = {"row": step.board.rows, "column": step.board.columns}
    loops = "".join(f"for {_COUNTERS[one.kind]} := 1 to {ends[one.kind]} do " for one in step.numbers)
    in_turn = [f"{names[one]} := {_COUNTERS[one.kind]}" for one in step.numbers]
    one, every = ("; ".join([*setting, *statements]) for setting in (as_asked, in_turn))
    return [f"if Numbers[1] > 0 then begin {one} end else {loops}begin {every} end"]


def _give(value: Value, expression: str) -> str:
    if value.kind == "board":
        return f"for Row := 1 to {NARROW.rows} do GiveRow({expression}[Row])"
    return f"GiveTruth({expression})" if value.kind == "truth" else f"GiveNumber({expression})"


def results_in(step: Signature, values: list[Any]) -> list[Any]:
    """The result of each call, as Python would give it, from the flat list that the harness sends."""
    if step.asks_places:
        return values
    results: list[Any] = []
    for result in step.results:
        size = NARROW.rows if result.kind == "board" else 1
        part, values = values[:size], values[size:]
        match part:
            case [int(number)] if number in (_UNSET, _UNSET + 1):  # it may have been counted up from there
                results.append(UNSET)
            case [int(number)]:
                results.append(number - 1 if result.is_index else number)
            case _:
                results.append(part)
    return [results] if len(results) > 1 else results
