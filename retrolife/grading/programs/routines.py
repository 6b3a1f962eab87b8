"""A source's routines, each with its shape: what it takes and what it gives, whatever the names."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.pascal.reading import read
from retrolife.dialects.source import Source

_INTEGERS = {"integer", "byte", "word", "longint", "shortint", "smallint"}
_BOARD_TYPE = re.compile(r"(\w+) = (?:packed )?array \[ 1 \. \. ")
_PARAMETERS = re.compile(r"(?:(var|const) )?(\w+(?: , \w+)*) : (\w+)")


class Routine(NamedTuple):
    """Its `shape` has a letter for each parameter, a colon, and a letter for its result if it has one.

    `b` is a board and `n` a number, in capitals if they are `var`; `?` may be either, and `x` is neither.
    A result is `n`, a truth `t`, four values `4`, or `?`.
    """

    name: str  # in lower case, if the language ignores case
    title: str  # as it is written
    shape: str
    parameters: list[str]
    words: list[str]  # of all its text
    place: slice


def routines_in(source: Source) -> dict[str, Routine]:
    """Those of the top level, in their order. There are none in a source that cannot be read."""
    found = _of_pascal(source.text) if source.dialect is PASCAL else _of_python(source)
    return {routine.name: routine for routine in found}


def board_type(text: str) -> str | None:
    """In Pascal, the array from 1 that most routines take."""
    program = read(text, nests_by_default=False)
    arrays = set(_BOARD_TYPE.findall(" ".join(PASCAL.words(text))))
    headings = (one.heading for one in program.routines.values()) if program else ()
    uses = Counter(word for heading in headings for word in heading if word in arrays)
    return max(uses, key=uses.__getitem__, default=None)


def _of_pascal(text: str) -> Iterator[Routine]:
    program = read(text, nests_by_default=False)
    letters = dict.fromkeys(_INTEGERS, "n") | {"boolean": "t", board_type(text): "b"}
    for name, (heading, place) in program.routines.items() if program else ():
        names, shape = [], ""
        for mode, group, kind in _PARAMETERS.findall(" ".join(heading)):
            letter = letters.get(kind, "x")
            names += group.split(" , ")
            shape += (letter.upper() if mode == "var" else letter) * len(group.split(" , "))
        result = letters.get(heading[-1], "x") if heading[-2:-1] == [":"] else ""
        title = re.search(rf"(?i)\b{name}\b", text[place])
        yield Routine(
            name, title[0] if title else name, f"{shape}:{result}", names, PASCAL.words(text[place]), place
        )


def _of_python(source: Source) -> Iterator[Routine]:
    try:
        statements = ast.parse(source.text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    starts = [0, *accumulate(len(line) + 1 for line in source.text.split("\n"))]
    for statement in statements:
        match statement:
            case ast.FunctionDef(name, arguments):
                returned = [one.value for one in ast.walk(statement) if isinstance(one, ast.Return)]
            case ast.Assign([ast.Name(name)], ast.Lambda(arguments, body)):
                returned = [body]
            case _:
                continue
        names = [one.arg for one in arguments.args][: len(arguments.args) - len(arguments.defaults)]
        first = min(one.lineno for one in [statement, *getattr(statement, "decorator_list", ())])
        place = slice(starts[first - 1], starts[statement.end_lineno or first] - 1)
        words = source.dialect.words(source.text[place])
        shape = "".join(_used_as(one, words) for one in names) + ":" + _result(returned)
        yield Routine(name, name, shape, names, words, place)


def _used_as(parameter: str, words: list[str]) -> str:
    pairs = set(pairwise(words))
    if (parameter, "[") in pairs:
        return "b"
    return "n" if {("[", parameter), (parameter, "-"), (parameter, "+")} & pairs else "?"


def _result(returned: list[ast.expr | None]) -> str:
    if any(isinstance(one, ast.Tuple | ast.List) and len(one.elts) == 4 for one in returned):
        return "4"
    return "?" if any(returned) else ""
