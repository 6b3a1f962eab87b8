"""Copies of a program's values, made without running any of its code.

A copy is a pickle, in pieces. After one cell has changed, a board shares the other pieces with its last copy.
"""

import io
import pickle
from collections import defaultdict, deque
from enum import Enum
from itertools import islice
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

from retrolife.debugger.inspector import NoValue

_MOST_ITEMS = 5000
_MOST_BYTES = 1 << 16
_MOST_THINGS = 150  # in one value; a browser has little stack for a long chain of them
_PIECE = 256  # bytes
_HEAD = 20  # items that are kept of a long value
_SIZED = (list, tuple, str, bytes, bytearray, dict, set, frozenset, deque)
_OWN_MODULES = ("__main__", "__pupil__")
_TRUSTED = ("collections", "decimal", "fractions", "datetime", "numpy")  # to pickle themselves
_PLAIN = (range, slice, complex)


class Thing:
    """Stands for a file, a function, or an object of the program's own class, with its attributes."""

    def __init__(self, kind: str, label: str = "") -> None:
        vars(self)["#"] = kind, label

    def _unknown(self, *_: object) -> NoReturn:
        raise NoValue("not_kept")

    __eq__ = __lt__ = __gt__ = __le__ = __ge__ = __bool__ = __len__ = __iter__ = __getitem__ = _unknown
    __add__ = __radd__ = __sub__ = __mul__ = __rmul__ = __str__ = _unknown
    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"<{vars(self)['#'][0]}>"

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise NoValue("call")


class Long(Thing):
    """Stands for a value that is too large to be copied at each step. Its `head` is the first few items."""

    def __init__(self, kind: str, head: object) -> None:
        super().__init__(kind, f"<{kind}>")
        self.head = head


class Copy(NamedTuple):
    pieces: tuple[bytes, ...]
    is_whole: bool

    def value(self) -> Any:
        value = pickle.loads(b"".join(self.pieces))
        return value if self.is_whole else Long(*value)


class _TooLarge(Exception):
    pass


class _Pickler(pickle.Pickler):
    things = 0

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind is defaultdict:
            return dict, (), None, None, iter(value.items())
        if _is_trusted(kind) or (callable(value) and _is_trusted(value)):
            return NotImplemented
        self.things += 1
        if isinstance(value, Enum):
            return Thing, (kind.__name__, f"{kind.__name__}.{value.name}"), {"value": value.value}
        if kind.__module__ in _OWN_MODULES and self.things <= _MOST_THINGS:
            return _own(value, kind)
        if isinstance(value, io.IOBase):
            return Thing, ("file", f"<file {getattr(value, 'name', '')!r}>")
        is_code = isinstance(value, ModuleType) or callable(value)
        return Thing, ("" if is_code else kind.__name__, f"<{kind.__name__}>")


def _own(value: Any, kind: type) -> tuple[Any, ...]:
    if isinstance(value, tuple) and hasattr(kind, "_fields"):
        return Thing, (kind.__name__,), dict(zip(kind._fields, value, strict=False))
    fields = {name: getattr(value, name) for name in getattr(kind, "__slots__", ()) if hasattr(value, name)}
    fields |= getattr(value, "__dict__", {})
    for base in (list, tuple, dict, set):
        if isinstance(value, base):
            fields["items"] = base(value)
    return Thing, (kind.__name__,), fields


def _is_trusted(named: Any) -> bool:
    if any(named is kind for kind in (Thing, dict, *_PLAIN)):
        return True
    return str(getattr(named, "__module__", "")).partition(".")[0] in _TRUSTED


class _Bounded(io.BytesIO):
    def write(self, content: Any) -> int:
        if self.tell() + len(content) > _MOST_BYTES:
            raise _TooLarge
        return super().write(content)


def _pickled(value: object, file: io.BytesIO) -> bytes:
    _Pickler(file, 4).dump(value)
    return file.getvalue()


def whole_copy(value: object) -> Any:
    """However large it is."""
    return pickle.loads(_pickled(value, io.BytesIO()))


class Copier:
    def __init__(self) -> None:
        self.spent = 0  # bytes
        self._latest: dict[str, tuple[bytes, Copy]] = {}  # by the variable's name

    def copy(self, name: str, value: object) -> Copy:
        content, is_whole = _content(value)
        before, copy = self._latest.get(name) or (b"", Copy((), True))
        if content != before:
            pieces = [content[at : at + _PIECE] for at in range(0, len(content), _PIECE)]
            for number, old in enumerate(copy.pieces[: len(pieces)]):
                if old == pieces[number]:
                    pieces[number] = old
                    self.spent -= _PIECE
            self.spent += (_PIECE + 8) * len(pieces) + 100
            copy = Copy(tuple(pieces), is_whole)
            self._latest[name] = content, copy
        return copy


def _content(value: Any) -> tuple[bytes, bool]:
    """Whatever keeps a value from being copied, the program must not hear of it."""
    is_sized = type(value) in _SIZED
    try:
        if not is_sized or len(value) <= _MOST_ITEMS:
            return _pickled(value, _Bounded()), True
    except Exception:
        pass
    try:
        head = _head(value) if is_sized else None
        return _pickled((type(value).__name__, head), _Bounded()), False
    except Exception:
        return _pickled((type(value).__name__, None), _Bounded()), False


def _head(value: Any) -> object:
    if isinstance(value, str | bytes | bytearray):
        return value[: 10 * _HEAD]
    return type(value)(islice(value.items() if isinstance(value, dict) else value, _HEAD))
