"""A folder that a marker and its child each have a copy of, since two workers share no files."""

import errno
import os
from pathlib import Path
from shutil import rmtree
from stat import S_ISDIR, S_ISREG

from retrolife.backends.browser.port import Message, Port
from retrolife.child.limits import Limits

_SENT = 10**9  # as a file's time, it says that the other side has the file; any writing changes it


class Twin:
    """One side's copy. A folder in it is told of, but not what that holds."""

    def __init__(self, port: Port, folder: Path, limits: Limits) -> None:
        self._port, self._folder, self._limits = port, folder, limits
        self._known: dict[str, tuple[int, int]] = {}  # each name's node and size

    def send_changes(self, largest: int | None = None) -> None:
        """A file that is larger than `largest` waits for another time."""
        names = os.listdir(self._folder)[: self._limits.files]
        for name in self._known.keys() - names:
            del self._known[name]
            self._port.send("file", name=name)
        for name in names:
            state = os.lstat(f"{self._folder}/{name}")  # a Path is slow to make, and this is called often
            if state.st_mtime == _SENT and self._known.get(name) == (state.st_ino, state.st_size):
                continue
            path = self._folder / name
            if S_ISDIR(state.st_mode):
                self._port.send("file", name=name, isFolder=True)
                self._note(path)
            elif S_ISREG(state.st_mode) and state.st_size <= (largest or self._limits.file):
                self._port.send("file", name=name, content=path.read_bytes())
                self._note(path)

    def take(self, message: Message) -> None:
        """An OSError for a name that leads elsewhere, and for more than the folder may hold."""
        name, content = str(message.get("name")), message.get("content")
        if "/" in name or "\0" in name or not name.strip("."):
            raise OSError(errno.EINVAL, name)
        path = self._folder / name
        self._known.pop(name, None)
        if path.is_dir():
            rmtree(path)
        path.unlink(missing_ok=True)
        if isinstance(content, memoryview):
            self._check_room(len(content))
            path.write_bytes(content)
        elif message.get("isFolder"):
            self._check_room(0)
            path.mkdir()
        else:
            return
        self._note(path)

    def _check_room(self, size: int) -> None:
        used = sum(size for _, size in self._known.values())
        if len(self._known) >= self._limits.files or used + size > self._limits.scratch:
            raise OSError(errno.ENOSPC, str(self._folder))

    def _note(self, path: Path) -> None:
        os.utime(path, (_SENT, _SENT))
        state = path.stat()
        self._known[path.name] = state.st_ino, state.st_size
