"""In the child: the working folder as a mirror of the source's own, in which names ignore case.

A file is fetched from the parent when the program first opens it, so the size of the real folder costs
nothing. For that, Python's functions on files are wrapped. What changes here is sent back.
"""

import builtins
import errno
import io
import os
import stat
import sys
import threading
import unicodedata
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from os import listdir, scandir, utime
from os import stat as real_stat
from time import monotonic, time_ns
from typing import Any, Self
from weakref import WeakSet

from retrolife.child import protocol

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC  # flags of `os.open`

_PIECE = 3 << 13  # bytes
_REST = 10  # times as long as the last sending took, before the next
_CLOCK_STEP = 20_000_000  # ns, within which a file may change again and keep its time

_real_open = open


def folded(name: str) -> str:
    """The same for two names that differ only in case."""
    return unicodedata.normalize("NFC", name).casefold()


def pieces(name: str, content: bytes) -> Iterator[protocol.FilePiece]:
    for start in range(0, len(content) or 1, _PIECE):
        piece = b2a_base64(content[start : start + _PIECE]).decode()
        yield protocol.FilePiece(name, start, piece, start + _PIECE >= len(content))


class Mirror:
    """`ask` sends an event and gives the parent's answer. Files are sent up to a byte beyond `largest`."""

    def __init__(
        self,
        real_folder: str | None,
        largest: int,
        ask: Callable[[protocol.Event], Any],
        send: Callable[[protocol.Event], None],
    ) -> None:
        self.folder = os.getcwd()
        self._folders = {os.path.normcase(folder) for folder in (self.folder, real_folder) if folder}
        self._largest, self._ask, self._send = largest, ask, send
        self._spellings: dict[str, str] = {}  # by the folded name
        self._read_only: set[str] = set()
        self._known: dict[str, tuple[int, ...]] = {}  # each file's version, as the parent has it
        self._writers: WeakSet[Any] = WeakSet()
        self._lock = threading.RLock()  # the watchdog's thread sends too
        self._due = 0.0

    def install(self) -> None:
        wrappers: dict[Any, dict[str, Any]] = {
            builtins: {"open": self._open},
            io: {"open": self._open},
            os: {
                "open": self._opening(os.open),
                "stat": self._looking(os.stat),
                "lstat": self._looking(os.lstat),
                "listdir": self._listdir,
                "scandir": self._scandir,
                **{name: self._using(getattr(os, name), 1) for name in ("remove", "unlink", "truncate")},
                **{name: self._using(getattr(os, name), 2) for name in ("rename", "replace")},
                **{name: self._using(getattr(os, name), 1, changes=False) for name in ("access", "utime")},
            },
            # On Windows these do not call `os.stat`.
            os.path: {name: self._testing(getattr(os.path, name)) for name in ("exists", "isfile")},
        }
        for module, functions in wrappers.items():
            vars(module).update(functions)
        if sys.version_info[:2] == (3, 13) and "glob" in sys.modules:  # its Path.glob holds the real one
            sys.modules["glob"]._StringGlobber.scandir = staticmethod(self._scandir)

    # Fetching

    @cached_property
    def _unfetched(self) -> dict[str, list[int]]:
        """Each file's size and time."""
        files: dict[str, list[int]] = self._ask(protocol.WantsNames())
        self._spellings = {folded(name): name for name in files}
        return files

    def _name_in(self, path: Any) -> str | None:
        """The file's own spelling; None if the path leads anywhere but into the folder."""
        if not isinstance(path, str | bytes | os.PathLike):
            return None
        folder, name = os.path.split(os.path.abspath(os.fsdecode(path)))
        if os.path.normcase(folder) not in self._folders:
            return None
        if name in self._unfetched or name in self._known:
            return name
        return self._spellings.get(folded(name), name)

    def ready(self, path: Any, *, changes: bool) -> Any:
        """The path to use in its place, with the file fetched."""
        if (name := self._name_in(path)) is None:
            return path
        here = os.path.join(self.folder, name)
        if name in self._unfetched:
            self._fetch(name, here)
        if changes and name in self._read_only:
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)
        if changes:
            self._spellings.setdefault(folded(name), name)
        return name if os.getcwd() == self.folder else here  # an error then shows the short name

    def _fetch(self, name: str, here: str) -> None:
        content, is_read_only = self._ask(protocol.WantsFile(name))
        if content is None:
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)
        with self._lock:
            with _real_open(here, "wb") as file:
                file.write(a2b_base64(content))
            _, modified = self._unfetched.pop(name)
            utime(here, (modified, modified))
            self._known[name] = _version(here)
        if is_read_only:
            self._read_only.add(name)

    # The wrappers

    def _open(self, file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        changes = bool(set(mode) & set("wax+"))
        opened: Any = _real_open(self.ready(file, changes=changes), mode, *arguments, **options)
        if changes:
            if isinstance(opened, io.TextIOWrapper):  # only its buffer may be flushed from another thread
                opened.reconfigure(write_through=True)
            with self._lock:
                self._writers.add(getattr(opened, "buffer", opened))
        return opened

    def _opening(self, function: Callable[..., int]) -> Callable[..., int]:
        def wrapper(path: Any, flags: int, *arguments: Any, **options: Any) -> int:
            if options.get("dir_fd") is None:
                path = self.ready(path, changes=bool(flags & WRITING))
            return function(path, flags, *arguments, **options)

        return wrapper

    def _using(self, function: Callable[..., Any], paths: int, *, changes: bool = True) -> Callable[..., Any]:
        def wrapper(*arguments: Any, **options: Any) -> Any:
            count = paths if options.get("dir_fd") is None else 0
            ready = [self.ready(path, changes=changes) for path in arguments[:count]]
            with self._lock:  # Windows cannot move a file that is being sent
                return function(*ready, *arguments[count:], **options)

        return wrapper

    def _looking(self, function: Callable[..., os.stat_result]) -> Callable[..., os.stat_result]:
        def wrapper(path: Any, **options: Any) -> os.stat_result:
            if options.get("dir_fd") is not None or (name := self._name_in(path)) is None:
                return function(path, **options)
            if name not in self._unfetched:
                return function(self.ready(path, changes=False), **options)
            size, modified = self._unfetched[name]
            return os.stat_result((stat.S_IFREG | 0o644, hash(name), 0, 1, 0, 0, size, *[modified] * 3))

        return wrapper

    def _testing(self, function: Callable[[Any], bool]) -> Callable[[Any], bool]:
        def wrapper(path: Any) -> bool:
            if (name := self._name_in(path)) is None:
                return function(path)
            return name in self._unfetched or function(os.path.join(self.folder, name))

        return wrapper

    def _is_folder(self, path: Any) -> bool:
        is_text = isinstance(path, str | os.PathLike | None)
        return is_text and os.path.normcase(os.path.abspath(path or os.curdir)) in self._folders

    def _listdir(self, path: Any = None) -> Any:
        return sorted({*listdir(self.folder), *self._unfetched}) if self._is_folder(path) else listdir(path)

    def _scandir(self, path: Any = None) -> Any:
        if not self._is_folder(path):
            return scandir(path)
        return _Listing(lambda name: _Entry(path or os.curdir, name), self._listdir(path))

    # Sending back

    def is_due(self, idle: float) -> bool:
        """`idle` is the seconds that the program is about to wait. A large file is not sent at every poll."""
        return monotonic() + idle >= self._due

    def send_changes(self) -> None:
        with self._lock:
            for writer in list(self._writers):
                with suppress(OSError, ValueError, RuntimeError):
                    writer.flush()
            began, names = monotonic(), listdir(self.folder)
            for name in names:
                with suppress(OSError):  # it has just gone
                    self._send_if_changed(name)
            for name in self._known.keys() - names:  # last, so that a renamed file is never lost
                del self._known[name]
                self._send(protocol.Erased(name))
            self._due = monotonic() + _REST * (monotonic() - began)

    def _send_if_changed(self, name: str) -> None:
        here = os.path.join(self.folder, name)
        if (version := _version(here)) == self._known.get(name):
            return
        is_settled = abs(time_ns() - version[0]) > _CLOCK_STEP
        if stat.S_ISREG(real_stat(here).st_mode):
            with _real_open(here, "rb") as file:
                for piece in pieces(name, file.read(self._largest + 1)):
                    self._send(piece)
        elif listdir(here):
            self._send(protocol.MadeFolder(name))
        self._known[name] = version if is_settled else ()


def _version(path: str) -> tuple[int, ...]:
    found = real_stat(path)
    return found.st_mtime_ns, found.st_size, found.st_ino


class _Listing(map):  # type: ignore[type-arg]
    """Stands for what `os.scandir` gives."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    close = __exit__


class _Entry:
    """Stands for an `os.DirEntry`."""

    def __init__(self, folder: str, name: str) -> None:
        self.name, self.path = name, os.path.join(folder, name)

    def __fspath__(self) -> str:
        return self.path

    def stat(self, **_: bool) -> os.stat_result:
        return os.stat(self.path)

    def is_dir(self, **_: bool) -> bool:
        return stat.S_ISDIR(self.stat().st_mode)

    def is_file(self, **_: bool) -> bool:
        return stat.S_ISREG(self.stat().st_mode)

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink
