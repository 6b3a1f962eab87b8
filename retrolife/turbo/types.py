"""Pascal's types, and how their values lie in memory: packed, with the low byte first."""

from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from struct import calcsize
from typing import Any, Literal, NamedTuple

from retrolife.turbo.errors import CompileError

LARGEST = 1 << 27  # bytes, of one variable and of all together
LONGEST_STRING = 255
_MOST_LAYERS = 50


@dataclass(eq=False)
class Type:
    name: str  # for messages
    size: int
    _: KW_ONLY
    format: str = ""  # struct's letter, if a value is one number
    layers: int = 0  # of the types that it is made of, one within another


@dataclass(eq=False)
class Ordinal(Type):
    low: int
    high: int
    family: str | tuple[str, ...]  # "integer", "char", "boolean", or an enumeration's names

    @property
    def stored(self) -> tuple[int, int]:
        """All that its bytes can hold. Without {$R+}, a variable may stray that far."""
        half = 1 << 8 * self.size - 1
        return (-half, half - 1) if self.format.islower() else (0, 2 * half - 1)


class Real(Type):
    pass


@dataclass(eq=False)
class String(Type):
    """A byte of length, and then the characters."""

    is_open: bool = False  # as a `var` parameter, it takes a string of any capacity

    @property
    def capacity(self) -> int:
        return self.size - 1


@dataclass(eq=False)
class Array(Type):
    index: Ordinal
    element: Type


@dataclass(eq=False)
class OpenArray(Type):
    element: Type


class Field(NamedTuple):
    type: Type
    offset: int


@dataclass(eq=False)
class Record(Type):
    fields: dict[str, Field] = field(default_factory=dict)


@dataclass(eq=False)
class Set(Type):
    """A bit for each ordinal number from 0."""

    element: Ordinal | None  # none for []


@dataclass(eq=False)
class Pointer(Type):
    target: Type


@dataclass(eq=False)
class File(Type):
    element: Type | None = None


class Parameter(NamedTuple):
    name: str
    type: Type
    mode: Literal["value", "const", "var", "out"]  # a built-in routine returns its `out` parameters
    default: Any = None  # an expression; only a built-in routine has one


@dataclass(eq=False)
class Procedural(Type):
    parameters: list[Parameter]
    result: Type | None

    @property
    def shape(self) -> str:
        """The kinds of value that go in and come out. A forged pointer cannot call a routine of another."""
        given = [one.type if one.mode in ("value", "const") else None for one in self.parameters]
        kinds = (kind if isinstance(kind, Real | String | Set) else None for kind in (*given, self.result))
        return " ".join(type(kind).__name__ if kind else "whole" for kind in kinds)


def _integer(name: str, letter: str) -> Ordinal:
    made = Ordinal(name, calcsize(letter), 0, 0, "integer", format=letter)
    made.low, made.high = made.stored
    return made


BYTE, SHORTINT = _integer("Byte", "B"), _integer("ShortInt", "b")
INTEGER, WORD = _integer("Integer", "h"), _integer("Word", "H")
LONGINT, LONGWORD, INT64 = _integer("LongInt", "i"), _integer("LongWord", "I"), _integer("Int64", "q")
INTEGERS = (BYTE, SHORTINT, INTEGER, WORD, LONGINT, LONGWORD, INT64)
CHAR = Ordinal("Char", 1, 0, 255, "char", format="B")
BOOLEAN = Ordinal("Boolean", 1, 0, 1, "boolean", format="B")
WORD_BOOL = Ordinal("WordBool", 2, 0, 1, "boolean", format="H")
LONG_BOOL = Ordinal("LongBool", 4, 0, 1, "boolean", format="I")
# All but Single are doubles. Real differs from the rest only in how it is written.
REAL, DOUBLE = Real("Real", 8, format="d"), Real("Double", 8, format="d")
SINGLE = Real("Single", 4, format="f")
STRING, OPEN_STRING = String("string", LONGEST_STRING + 1), String("OpenString", LONGEST_STRING + 1, True)
ANY_BYTE = Ordinal("Byte", 1, 0, 255, "byte", format="B")  # FillChar takes a value of any ordinal type
UNTYPED = Type("untyped", 0)
POINTER, PCHAR = Pointer("Pointer", 4, UNTYPED, format="I"), Pointer("PChar", 4, CHAR, format="I")
TEXT, UNTYPED_FILE, ANY_FILE = File("Text", 256), File("file", 128), File("file", 128)
NAMED = (
    *INTEGERS,
    CHAR,
    BOOLEAN,
    WORD_BOOL,
    LONG_BOOL,
    REAL,
    SINGLE,
    DOUBLE,
    POINTER,
    PCHAR,
    TEXT,
    OPEN_STRING,
)


def subrange(low: int, high: int, family: str | tuple[str, ...] = "integer") -> Ordinal:
    if low > high:
        raise CompileError("bounds_reversed")
    holder = next(one for one in INTEGERS if one.low <= low and high <= one.high)
    if isinstance(family, tuple):
        name = f"({family[low]}..{family[high]})" if high < len(family) else "(...)"
    else:
        name = f"{low}..{high}" if family == "integer" else family.capitalize()
    return Ordinal(name, holder.size, low, high, family, format=holder.format)


def array_of(index: Ordinal, element: Type) -> Array:
    size = within_limit((index.high - index.low + 1) * element.size)
    return Array(
        f"array[{index.name}] of {element.name}"[:64], size, index, element, layers=layer_on(element)
    )


def set_of(element: Ordinal | None) -> Set:
    if element is None:
        return Set("[]", 0, None)
    return Set(f"set of {element.name}", element.high // 8 + 1 if element.high in range(256) else 32, element)


def pointer_to(target: Type) -> Pointer:
    return Pointer(f"^{target.name}"[:64], 4, target, format="I")


def layer_on(*parts: Type) -> int:
    """The `layers` of a type that is made of these."""
    layers = 1 + max((part.layers for part in parts), default=0)
    if layers > _MOST_LAYERS:
        raise CompileError("too_deep")
    return layers


def within_limit(size: int) -> int:
    if size > LARGEST:
        raise CompileError("too_large", megabytes=LARGEST >> 20)
    return size


def is_of(kind: Type, family: str) -> bool:
    return isinstance(kind, Ordinal) and kind.family == family


def is_number(kind: Type) -> bool:
    return isinstance(kind, Real) or is_of(kind, "integer")


def is_characters(kind: Type) -> bool:
    return isinstance(kind, Array) and is_of(kind.element, "char")


def is_pchar(kind: Type) -> bool:
    return isinstance(kind, Pointer) and kind.target is CHAR


def is_zero_based(kind: Type) -> bool:
    """Whether it is an array that can stand for a PChar."""
    return isinstance(kind, Array) and is_characters(kind) and kind.index.low == 0


def is_text(kind: Type) -> bool:
    """Whether a value can stand for a string."""
    return isinstance(kind, String) or is_of(kind, "char") or is_characters(kind)


@lru_cache(4096)  # or else headings made one of another would take for ever
def are_alike(one: Type | None, other: Type | None) -> bool:
    """Whether a variable of one can be taken for a variable of the other."""
    match one, other:
        case _ if one is other:
            return True
        case Ordinal(), Ordinal():
            return (one.family, one.format) == (other.family, other.format)
        case Real(), Real():
            return one.size == other.size
        case String(), String():
            return (one.size, one.is_open) == (other.size, other.is_open)
        case Array(), Array():
            same_bounds = (one.index.low, one.index.high) == (other.index.low, other.index.high)
            return same_bounds and are_alike(one.element, other.element)
        case OpenArray(), OpenArray():
            return are_alike(one.element, other.element)
        case Set(), Set():
            return one.size == other.size and are_alike(one.element, other.element)
        case File(), File():
            return one.size == other.size and are_alike(one.element, other.element)
        case Pointer(), Pointer():
            return one.target is other.target or UNTYPED in (one.target, other.target)
        case Procedural(), Procedural():
            pairs = zip(one.parameters, other.parameters, strict=False)
            return (
                len(one.parameters) == len(other.parameters)
                and are_alike(one.result, other.result)
                and all(a.mode == b.mode and are_alike(a.type, b.type) for a, b in pairs)
            )
    return False
