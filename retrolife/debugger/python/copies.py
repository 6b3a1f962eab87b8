"""Copies of a program's values, made without running any of its code.

A copy is a pickle, in pieces. After one cell has changed, a board shares the other pieces with its last copy.
Even `isinstance` and `getattr` may run an object's methods, so only its class is asked.
"""

import io
import pickle
from collections import Counter, OrderedDict, defaultdict, deque
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any, NamedTuple

from retrolife.debugger.python.standing_in import CONTENT, Defaulting, Long, Thing

_MOST_ITEMS = 5000
_MOST_BYTES = 1 << 16
_MOST_THINGS = 150  # in one value; a browser has little stack for a long chain of them
_MOST_NAMES = 300  # whose latest copies are remembered
_PIECE = 256  # bytes
_HEAD = 20  # items that are kept of a long value
_COLLECTIONS: tuple[Any, ...] = (list, tuple, set, frozenset, deque)
_SIZED = {*_COLLECTIONS, str, bytes, bytearray, dict, defaultdict, Counter, OrderedDict}
_OWN_MODULES = ("__main__", "__pupil__")
_TRUSTED = ("collections", "decimal", "fractions", "datetime", "numpy")  # to pickle themselves
_PLAIN = (Thing, Defaulting, *_COLLECTIONS, dict, bytearray, range, slice, complex)
_FILES = (io.TextIOWrapper, io.BufferedReader, io.BufferedWriter, io.BufferedRandom, io.FileIO)


class Copy(NamedTuple):
    pieces: tuple[bytes, ...]
    kind: str
    is_whole: bool

    def value(self) -> Any:
        try:
            value = pickle.loads(b"".join(self.pieces))
        except Exception:  # a library's value may refuse a stand-in among its parts
            return Long(self.kind, None)
        return value if self.is_whole else Long(self.kind, value)


class _TooLarge(Exception):
    pass


class _Made:
    """A collection that is made only when the copy is read, since that hashes its items."""

    def __init__(self, value: Any, kind: Any, most: int) -> None:
        self.kind = kind
        self.items = list(islice(dict.items(value) if kind is dict else kind.__iter__(value), most))


class _Pickler(pickle.Pickler):
    things = 0
    has_defaults = False

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind is _Made:
            return value.kind, (value.items,)
        if kind is defaultdict:
            self.has_defaults = True
            return Defaulting, (), None, None, iter(value.items())
        is_named = issubclass(kind, type | FunctionType | BuiltinFunctionType)
        if _is_trusted(value if is_named else kind) and not _hashes_own_keys(value):
            return NotImplemented
        self.things += 1
        if issubclass(kind, Enum):
            fields = _attributes(value)
            name = fields["_name_"]
            return (
                Thing,
                (kind.__name__, f"{kind.__name__}.{name}"),
                {"name": name, "value": fields["_value_"]},
            )
        if not is_named and self.things <= _MOST_THINGS and (_is_own(kind) or issubclass(kind, Exception)):
            return Thing, (kind.__name__,), _parts(value, kind)
        if kind in _FILES:
            return Thing, ("file", f"<file {getattr(value, 'name', '')!r}>")
        is_code = issubclass(kind, ModuleType) or (callable(value) and (is_named or not _is_own(kind)))
        return Thing, ("" if is_code else kind.__name__, f"<{kind.__name__}>")


def _parts(value: Any, kind: Any) -> dict[str, object]:
    parts = _attributes(value)
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return dict(zip(kind._fields, tuple.__iter__(value), strict=False)) | parts
    if issubclass(kind, Exception):
        return {"args": vars(BaseException)["args"].__get__(value)} | parts
    for base in kind.__mro__:
        if base in (int, float, str):
            return {CONTENT: base.__getnewargs__(value)[0]} | parts
        if base is dict or base in _COLLECTIONS:
            if base.__len__(value) > _MOST_ITEMS:
                raise _TooLarge
            return {CONTENT: _Made(value, base, _MOST_ITEMS)} | parts
    return parts


def _attributes(value: Any) -> dict[str, Any]:
    found: dict[str, Any] = {}
    kind: type = type(value)
    for name, slot in _slots(kind):
        with suppress(AttributeError):
            found[name] = slot.__get__(value)
    try:
        return found | dict(object.__getattribute__(value, "__dict__"))
    except AttributeError:
        return found


@lru_cache(100)
def _slots(kind: type) -> list[tuple[str, Any]]:
    members = (item for base in reversed(kind.__mro__) if _is_own(base) for item in vars(base).items())
    return [(name, member) for name, member in members if type(member) is MemberDescriptorType]


def _is_own(kind: type) -> bool:
    return kind.__module__ in _OWN_MODULES


def _is_trusted(named: Any) -> bool:
    """A class or a function."""
    return named in _PLAIN or str(named.__module__).partition(".")[0] in _TRUSTED


def _hashes_own_keys(value: Any) -> bool:
    return type(value) is OrderedDict and any(_is_own(type(key)) for key in dict.keys(value))


class _Bounded(io.BytesIO):
    def write(self, content: Any) -> int:
        if self.tell() + len(content) > _MOST_BYTES:
            raise _TooLarge
        return super().write(content)


def whole_copy(value: object) -> Any:
    """However large it is."""
    try:
        _Pickler(file := io.BytesIO(), 4).dump(value)
        return pickle.loads(file.getbuffer())
    except Exception:
        return Long(type(value).__name__, None)


class Copier:
    def __init__(self) -> None:
        self.spent = 0  # bytes
        self.has_defaults = False  # it has met a defaultdict, which changes by being read
        self._latest: dict[object, tuple[bytes, Copy]] = {}

    def copy(self, variable: object, value: object) -> Copy:
        """It shares what it can with the last copy for the same `variable`."""
        content, is_whole = self._content(value)
        before, copy = self._latest.get(variable) or (b"", Copy((), "", True))
        if content != before or is_whole != copy.is_whole or type(value).__name__ != copy.kind:
            pieces = [content[at : at + _PIECE] for at in range(0, len(content), _PIECE)]
            self.spent += len(content) + 50 * len(pieces) + 150
            for number, old in enumerate(copy.pieces[: len(pieces)]):
                if old == pieces[number]:
                    pieces[number] = old
                    self.spent -= len(old) + 40
            if len(self._latest) > _MOST_NAMES:
                self._latest.clear()
            copy = Copy(tuple(pieces), type(value).__name__, is_whole)
            self._latest[variable] = content, copy
        return copy

    def _content(self, value: Any) -> tuple[bytes, bool]:
        """Whatever keeps a value from being copied, the program must not hear of it."""
        is_sized = type(value) in _SIZED
        try:
            if not is_sized or len(value) <= _MOST_ITEMS:
                return self._pickled(value), True
        except Exception:
            pass
        self.has_defaults |= type(value) is defaultdict
        with suppress(Exception):
            return self._pickled(_head(value) if is_sized else None), False
        return pickle.dumps(None), False

    def _pickled(self, value: object) -> bytes:
        pickler = _Pickler(file := _Bounded(), 4)
        pickler.dump(value)
        if pickler.has_defaults:
            self.has_defaults = True
        return file.getvalue()


def _head(value: Any) -> object:
    if isinstance(value, str | bytes | bytearray):
        return value[: 10 * _HEAD]
    return _Made(value, dict if isinstance(value, dict) else type(value), _HEAD)
