"""The one folder that a program can reach. Names ignore case, and only the last part of a path counts."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from retrolife.turbo import errors
from retrolife.turbo.errors import InOutError

_PLAIN_NAME = re.compile(r'[^\x00-\x1f<>"|?*]*[^\x00-\x1f<>"|?*. ]')
_DEVICE = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|com.|lpt.) *(\..*)?")


def last_part(path: bytes | str) -> str:
    text = path if isinstance(path, str) else path.decode("cp866")
    return re.split(r"[\\/:]", text)[-1].strip().rstrip(".")


def is_device(name: str) -> bool:
    return bool(_DEVICE.fullmatch(name))


class Folder:
    """The working folder. A program may write `most` files, of `largest` bytes each and `room` in all."""

    def __init__(self, largest: int, room: int, most: int) -> None:
        self.largest, self._room, self._most = largest, room, most
        self.sizes: dict[str, int] = {}  # of the files that it has written, by their folded names

    def names(self) -> list[str]:
        return sorted(name for name in os.listdir() if os.path.isfile(name) and not os.path.islink(name))

    def spelling(self, name: str) -> str:
        """That of the file which is there, if one is."""
        if not _PLAIN_NAME.fullmatch(name) or is_device(name):
            raise InOutError(errors.PATH_NOT_FOUND if name else errors.FILE_NOT_FOUND)
        names = os.listdir()
        if name not in names:
            name = min((other for other in names if other.casefold() == name.casefold()), default=name)
        if name in names and os.path.islink(name):
            raise InOutError(errors.ACCESS_DENIED)
        return name

    def open(self, name: str, mode: str) -> BinaryIO:
        with _as_dos():
            if "w" in mode:
                self.resize(name, 0)
            return open(self.spelling(name), mode, buffering=0)  # type: ignore[return-value]

    def resize(self, name: str, size: int) -> None:
        """Called before a file gets this size."""
        before = self.sizes.get(name.casefold())
        if before is None and len(self.sizes) >= self._most:
            raise InOutError(errors.TOO_MANY_FILES)
        if size > self.largest or size - (before or 0) > self._room:
            raise InOutError(errors.DISK_FULL)
        self._room -= size - (before or 0)
        self.sizes[name.casefold()] = size

    def erase(self, name: str) -> None:
        with _as_dos():
            os.remove(self.spelling(name))
        self._room += self.sizes.pop(name.casefold(), 0)

    def rename(self, name: str, new_name: str) -> None:
        with _as_dos():
            old, new = self.spelling(name), self.spelling(new_name)
            if not os.path.isfile(old):
                raise InOutError(errors.FILE_NOT_FOUND)
            if os.path.exists(new):
                raise InOutError(errors.ACCESS_DENIED)
            self.resize(new_name, 0)
            os.rename(old, new)
        self.sizes[new_name.casefold()] = self.sizes.pop(name.casefold(), 0)


@contextmanager
def _as_dos() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        known = {errno.ENOENT: errors.FILE_NOT_FOUND, errno.EMFILE: errors.TOO_MANY_FILES}
        raise InOutError(known.get(error.errno or 0, errors.ACCESS_DENIED)) from None
