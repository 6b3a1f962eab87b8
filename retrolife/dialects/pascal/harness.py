"""The procedure that is put into a pupil's program to call its steps, and what its answers mean."""

import re
from collections.abc import Collection
from typing import Any

from retrolife.assignment.boards import ROWS

_EACH = "if Numbers[1] > 0 then {one} else {every}"
_GIVE = "for Row := 1 to 21 do GiveRow({}[Row]);"
_NUMBERS = "OpenLife(Fout); A := Numbers[1]; B := Numbers[2];"
_CALLS = {
    "near": _EACH.format(
        one="GiveNumber(Near(Numbers[1], Numbers[2], Given))",
        every="for Row := 1 to 21 do for Column := 1 to 40 do GiveNumber(Near(Row, Column, Given))",
    ),
    "empty_line": _EACH.format(
        one="GiveTruth(EmptyLine(Numbers[1], Given))",
        every="for Row := 1 to 21 do GiveTruth(EmptyLine(Row, Given))",
    ),
    "empty_col": _EACH.format(
        one="GiveTruth(EmptyCol(Numbers[1], Given))",
        every="for Column := 1 to 40 do GiveTruth(EmptyCol(Column, Given))",
    ),
    "new_gen": f"NewGen(Given, Other); {_GIVE.format('Other')}",
    "transform": f"Transform(Given, Other, A, B, C); {_GIVE.format('Other')} "
    "GiveNumber(A); GiveNumber(B); GiveNumber(C)",
    "out": f"{_NUMBERS} C := Numbers[3]; OutGen(Given, A, B, C); FlushLife(Fout)",
    "period": f"{_NUMBERS} Period(Given, A, B, C); FlushLife(Fout); GiveNumber(C)",
    "evolve": "{naming} GiveNumber(Evolve(Given)); {closing} GiveTruth(IsOpen(Fout))",
    "start_gen": f"StartGen(Other); {_GIVE.format('Other')}",
}
_OPENING = (
    "{$R-}procedure RetrolifeCheck; var Given, Other: tGen; Row, Column, A, B, C: integer; begin "
    "while NextCall do begin for Row := 1 to 21 do begin Given[Row] := GivenRow(Row); "
    "Other[Row] := DirtyRow(Row) end; A := UNSET; B := UNSET; C := UNSET;"
)
# The pupil may have used these names too.
_OURS = re.compile(r"\b(Numbers|Step|NextCall|Answer|IsOpen|(Given|Dirty)Row|Give[A-Z]\w+|\w+Life)\b")

UNSET = -9999  # in a var parameter on the way in


def harness(steps: Collection[str], *, main_names_life: bool, main_closes_life: bool) -> str:
    """Line 1 declares the boards, and line n + 1 calls step n: an error's line tells whose it is."""
    if not steps:
        return "procedure RetrolifeCheck; begin RetrolifeLink.NextCall end;"
    calls = [
        f"if Step = '{step}' then begin {call} end;" if step in steps else "" for step, call in _CALLS.items()
    ]
    text = "\n".join([_OPENING, *calls, f"{_GIVE.format('Given')} Answer end end;{{$R+}}"])
    # What the pupil's main block does for Evolve is done for it here too. CloseLife also assigns the name.
    text = text.replace("{naming}", "CloseLife(Fout);" * main_names_life)
    text = text.replace("{closing}", "CloseLife(Fout);" * main_closes_life).replace("UNSET", str(UNSET))
    return _OURS.sub(r"RetrolifeLink.\1", text)


def as_python_gives(step: str, values: list[Any]) -> tuple[Any, list[Any]]:
    """The call's value and the given board, from the flat list that the harness sends."""
    values, given = values[:-ROWS], values[-ROWS:]
    match step, values[ROWS:]:
        case "transform", [int(i1), h, sign_end]:
            return [values[:ROWS], i1 if i1 == UNSET else i1 - 1, h, sign_end], given
        case "period" | "evolve", _:
            return next(iter(values), None), given
    return values, given
