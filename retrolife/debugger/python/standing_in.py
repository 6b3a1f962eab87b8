"""What stands in a copy for a value that cannot be copied as it is."""

from typing import Any, ClassVar, NoReturn

from retrolife.debugger.inspector import NoValue

LABEL = "#"  # among a Thing's attributes: its class's name, and how it is shown if not by its attributes
CONTENT = ""  # likewise: the list, number or such that its class is derived from


class Thing:
    """A file, a function, or an object of the program's own class, with its attributes."""

    guesses: ClassVar[int] = 0  # hashes and texts so far, which the real ones might have given otherwise

    def __init__(self, kind: str, label: str = "") -> None:
        vars(self)[LABEL] = kind, label

    def _unknown(self, *_: object) -> NoReturn:
        raise NoValue("not_kept")

    __eq__ = __lt__ = __gt__ = __le__ = __ge__ = __bool__ = __len__ = __iter__ = __getitem__ = _unknown
    __str__ = _unknown

    def __hash__(self) -> int:
        Thing.guesses += 1
        return id(self) >> 4

    def __repr__(self) -> str:
        Thing.guesses += 1
        return f"<{vars(self)[LABEL][0]}>"

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise NoValue("call")


class Long(Thing):
    """A value that is too large to be copied at each step, with its first few items if it has any."""

    def __init__(self, kind: str, head: object) -> None:
        super().__init__(kind, f"<{kind}>")
        vars(self)[CONTENT] = head


class Defaulting(dict[Any, Any]):
    """A defaultdict, whose function may be the program's."""

    def __missing__(self, key: object) -> NoReturn:
        raise NoValue("not_kept")


STAND_INS = (Thing, Long, Defaulting)


def is_code(copy: object) -> bool:
    """A function, a class or a module."""
    return not vars(copy)[LABEL][0] if isinstance(copy, Thing) else callable(copy)
