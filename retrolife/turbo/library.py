"""The only names that a program's code can reach, besides its own and its units'."""

from collections.abc import Callable
from functools import cache
from struct import Struct
from types import FunctionType
from typing import Any, NoReturn

from retrolife.turbo import arithmetic, numerals
from retrolife.turbo.code.expressions import MEMORY
from retrolife.turbo.errors import OUT_OF_RANGE, LongString, RunError
from retrolife.turbo.files import Files
from retrolife.turbo.memory import Memory
from retrolife.turbo.types import LONGEST_STRING

PACKINGS = {letter: Struct(f"<{letter}") for letter in "bhHiIqfd"}


def library(memory: Memory, files: Files | None) -> dict[str, Any]:
    return {
        "__builtins__": {},
        MEMORY: memory.data,
        **_functions(),
        **methods_of(memory),
        **(methods_of(files) if files else {}),
    }


def methods_of(part: object) -> dict[str, Callable[..., Any]]:
    kind: type = type(part)
    return {name: getattr(part, name) for name in _method_names(kind)}


@cache
def _method_names(kind: type) -> list[str]:
    return [name for name in dir(kind) if not name.startswith("_") and callable(getattr(kind, name))]


@cache
def _functions() -> dict[str, Callable[..., Any]]:
    """Those that are the same for every process."""
    names: dict[str, Callable[..., Any]] = {"string_of": [bytes([code]) for code in range(256)].__getitem__}
    for letter, packing in PACKINGS.items():
        names |= {f"get {letter}": packing.unpack_from, f"put {letter}": packing.pack_into}
    for module in (arithmetic, numerals):
        names |= {name: member for name, member in vars(module).items() if isinstance(member, FunctionType)}
    return names | {one.__name__: one for one in (abs, len, float, fail, joined, joined_whole, character_at)}


def fail(number: int) -> NoReturn:
    raise RunError(number)


def joined(left: bytes, right: bytes) -> bytes:
    return (left + right)[:LONGEST_STRING]


def joined_whole(left: bytes, right: bytes) -> bytes:
    """Under {$H+}, where a string that is cut short would be a wrong result."""
    if len(left) + len(right) > LONGEST_STRING:
        raise LongString
    return left + right


def character_at(text: bytes, index: int) -> int:
    return (bytes([len(text)]) + text)[index] if 0 <= index <= len(text) else fail(OUT_OF_RANGE)
