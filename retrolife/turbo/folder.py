"""The one folder that a program can reach. Names ignore case, and only the last part of a path counts."""

import errno
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from retrolife.turbo import errors
from retrolife.turbo.errors import InOutError

_PLAIN_NAME = re.compile(r'[^\x00-\x1f<>"|?*\\/:]+(?<![. ])')
_DEVICE = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?")


def last_part(path: bytes | bytearray | str) -> str:
    text = path if isinstance(path, str) else path.decode("cp866")
    return re.split(r"[\\/:]", text)[-1].strip().rstrip(". ")


def is_device(name: str) -> bool:
    return bool(_DEVICE.fullmatch(name))


class Folder:
    """The working folder. A program may write `most` files, of `largest` bytes each and `room` in all."""

    def __init__(self, largest: int, room: int, most: int) -> None:
        self.largest, self.room, self._most = largest, room, most
        self.sizes: dict[str, int] = {}  # of the files that it has written

    def names(self) -> list[str]:
        with _as_dos():
            return sorted(filter(_is_plain_file, os.listdir()))

    def spelling(self, name: str) -> str:
        """That of the file which is there, if one is. The methods below take only what this has given."""
        if not _PLAIN_NAME.fullmatch(name) or is_device(name):
            raise InOutError(errors.PATH_NOT_FOUND if name else errors.FILE_NOT_FOUND)
        with _as_dos():
            names = os.listdir()
            if name not in names:
                name = min((other for other in names if other.casefold() == name.casefold()), default=name)
            if os.path.lexists(name) and not _is_plain_file(name):
                raise InOutError(errors.ACCESS_DENIED)
        return name

    def status(self, name: str) -> os.stat_result:
        with _as_dos():
            return os.lstat(name)

    def open(self, name: str, mode: str) -> BinaryIO:
        if "w" in mode:
            self.resize(name, 0)
        with _as_dos():
            return open(name, mode, buffering=0)  # type: ignore[return-value]

    def read(self, name: str) -> bytes:
        if self.status(name).st_size > self.largest:
            raise InOutError(errors.ACCESS_DENIED)
        with _as_dos(), self.open(name, "rb") as file:
            return file.read()

    def resize(self, name: str, size: int) -> None:
        """Called before a file gets this size."""
        if name not in self.sizes and len(self.sizes) >= self._most:
            raise InOutError(errors.TOO_MANY_FILES)
        growth = size - self.sizes.get(name, 0)
        if size > self.largest or growth > self.room:
            raise InOutError(errors.DISK_FULL)
        self.room -= growth
        self.sizes[name] = size

    def erase(self, name: str) -> None:
        with _as_dos():
            os.remove(name)
        self.room += self.sizes.pop(name, 0)

    def rename(self, name: str, new_name: str) -> None:
        self.status(name)
        if os.path.lexists(new_name):
            raise InOutError(errors.ACCESS_DENIED)
        if name not in self.sizes:
            self.resize(name, 0)
        with _as_dos():
            os.rename(name, new_name)
        self.sizes[new_name] = self.sizes.pop(name)


def _is_plain_file(name: str) -> bool:
    """Not a folder, a link or a pipe."""
    return stat.S_ISREG(os.lstat(name).st_mode)


@contextmanager
def _as_dos() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        known = {errno.ENOENT: errors.FILE_NOT_FOUND, errno.EMFILE: errors.TOO_MANY_FILES}
        raise InOutError(known.get(error.errno or 0, errors.ACCESS_DENIED)) from None
