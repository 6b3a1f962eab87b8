"""The Dos unit: the clock, and the files of the program's own folder."""

import os
import re
from datetime import datetime
from fnmatch import fnmatchcase
from struct import pack, unpack

from retrolife.turbo.errors import InOutError
from retrolife.turbo.folder import last_part
from retrolife.turbo.lexer import bytes_of
from retrolife.turbo.process import Process
from retrolife.turbo.types import LONGINT
from retrolife.turbo.units.system import FOLDER

_VOLUME_ID, _ARCHIVE = 0x08, 0x20
_NO_MORE_FILES = 18
_LONGEST_PATH = 79
_MOST_SEARCHES = 32  # at once
_FACTS, _NAME = 21, 30  # offsets in a SearchRec
_PATH = re.compile(rb"(.*[\\/:]|)([^.]*)(.*)", re.DOTALL)
_BITS = ((25, 127), (21, 15), (16, 31), (11, 31), (5, 63), (0, 31))  # of a packed time: shifts and masks


class Dos:
    def __init__(self, process: Process) -> None:
        self._process, self._memory = process, process.memory
        self._clock, self._folder = process.clock, process.computer.folder
        self._searches: dict[int, list[str]] = {}  # the names yet to be found, by the SearchRec's address
        self._checks_break = self._verifies = False  # only to be asked for again

    def get_date(self) -> tuple[int, ...]:
        now = self._clock.now()
        return now.year, now.month, now.day, now.isoweekday() % 7

    def set_date(self, year: int, month: int, day: int) -> None:
        if 1980 <= year <= 2099:
            self._clock.set(year=year, month=month, day=day)

    def get_time(self) -> tuple[int, ...]:
        now = self._clock.now()
        return now.hour, now.minute, now.second, now.microsecond // 10_000

    def set_time(self, hour: int, minute: int, second: int, hundredths: int) -> None:
        self._clock.set(hour=hour, minute=minute, second=second, microsecond=hundredths * 10_000)

    def pack_time(self, moment: int) -> int:
        return _packed(*unpack("<6H", self._memory.bytes_at(moment, 12)))

    def unpack_time(self, time: int) -> tuple[int, ...]:
        year, *middle, half_seconds = (time >> shift & mask for shift, mask in _BITS)
        return year + 1980, *middle, half_seconds * 2

    def find_first(self, path: bytes, attributes: int, found: int) -> None:
        """To DOS every name has a full stop, so *.* finds LIFE. There is no volume label."""
        pattern = b"".join(self.f_split(path)[1:]).decode("cp866").strip().upper().replace("[", "[[]")
        self.find_close(found)
        if len(self._searches) >= _MOST_SEARCHES:
            self.find_close(next(iter(self._searches)))
        self._searches[found] = [
            name
            for name in (self._folder.names() if attributes != _VOLUME_ID else ())
            if fnmatchcase(name.upper(), pattern)
            or ("." not in name and fnmatchcase(f"{name.upper()}.", pattern))
        ]
        self.find_next(found)

    def find_next(self, found: int) -> None:
        """A file that has been erased meanwhile is passed over."""
        names = self._searches.get(found)
        while names:
            name = names.pop(0)
            if status := self._status(name):
                facts = pack("<BII", _ARCHIVE, _time_of(status), min(status.st_size, LONGINT.high))
                self._memory.put_bytes(found + _FACTS, facts)
                self._memory.put_string(found + _NAME, _LONGEST_PATH, bytes_of(name.upper()))
                return
        self._process.put("dos.doserror", _NO_MORE_FILES)

    def find_close(self, found: int) -> None:
        self._searches.pop(found, None)

    def _status(self, name: str) -> os.stat_result | None:
        """Sets DosError."""
        self._process.put("dos.doserror", 0)
        try:
            return self._folder.status(self._folder.spelling(name))
        except InOutError as error:
            self._process.put("dos.doserror", error.number)
            return None

    def f_search(self, path: bytes, folders: bytes) -> bytes:
        return path[:_LONGEST_PATH] if self._status(last_part(path)) else b""

    def f_expand(self, path: bytes) -> bytes:
        return (FOLDER + bytes_of(last_part(path).upper()))[:_LONGEST_PATH]

    def f_split(self, path: bytes) -> tuple[bytes, ...]:
        parts = _PATH.match(path)
        assert parts
        return parts.groups()

    def get_f_attr(self, file: int) -> int:
        return _ARCHIVE if self._status(self._process.files.name_of(file)) else 0

    def get_f_time(self, file: int) -> int:
        status = self._status(self._process.files.name_of(file))
        return _time_of(status) if status else 0

    def set_f_attr(self, file: int, value: int) -> None:
        """Only DosError is set: the files' real attributes and times are not a program's to change."""
        self.get_f_attr(file)

    set_f_time = set_f_attr

    def disk_free(self, drive: int) -> int:
        return self._folder.room

    def disk_size(self, drive: int) -> int:
        return self._folder.room + sum(self._folder.sizes.values())

    def dos_version(self) -> int:
        return 22 << 8 | 6

    def get_c_break(self) -> bool:
        return self._checks_break

    def set_c_break(self, is_on: bool) -> None:
        self._checks_break = is_on

    def get_verify(self) -> bool:
        return self._verifies

    def set_verify(self, is_on: bool) -> None:
        self._verifies = is_on

    def get_env(self, name: object) -> bytes:
        return b""

    env_str = get_env

    def env_count(self) -> int:
        return 0


def _packed(year: int, month: int, day: int, hour: int, minute: int, second: int) -> int:
    parts = (year - 1980, month, day, hour, minute, second // 2)
    return sum((part & mask) << shift for part, (shift, mask) in zip(parts, _BITS, strict=True))


def _time_of(status: os.stat_result) -> int:
    return _packed(*datetime.fromtimestamp(status.st_mtime).timetuple()[:6])
