"""What the routines on files do. A file variable has its state and its name where Dos's FileRec has them."""

from collections.abc import Callable
from contextlib import suppress
from struct import Struct
from typing import Any, TypeVar

from retrolife.turbo import errors, numerals
from retrolife.turbo.channels import Channel, DiskFile, Reading, Writing
from retrolife.turbo.console import Console
from retrolife.turbo.errors import InOutError
from retrolife.turbo.folder import Folder, is_device, last_part
from retrolife.turbo.memory import Memory, as_size
from retrolife.turbo.texts import TextOnDisk, text_in
from retrolife.turbo.types import LONGINT, WORD

Kind = TypeVar("Kind", bound=Channel)

MOST_OPEN = 20  # besides Input and Output

# A handle, the mode, the size of a record, and the key of its channel: the address at which it was opened.
_STATE = Struct("<HHHI")
_KEY = Struct("<6xI")
_MODE, _NAME, _LONGEST_NAME = 2, 48, 79
_MODES = _CLOSED, _INPUT, _OUTPUT, _IN_OUT = range(0xD7B0, 0xD7B4)
_ERROR = Struct("<h")
_READ_ONLY = 0  # in FileMode's low bits
_TRUE_AFTER_ERROR = ("eof", "eoln", "seek_eof", "seek_eoln")  # or a loop that reads would never end


class Files:
    """`address` gives that of a unit's variable."""

    def __init__(
        self, memory: Memory, console: Console, folder: Folder, encoding: str, address: Callable[[str], int]
    ) -> None:
        self._memory, self._data, self._console = memory, memory.data, console
        self._folder, self._encoding = folder, encoding
        self._error, self._file_mode = address("system.inoutres"), address("system.filemode")
        self._channels: dict[int, Channel] = {}

    def keeping_error(self, failed: object, routine: Callable[..., Any], *arguments: Any) -> Any:
        """Under {$I-}. Until IOResult is asked, nothing more is opened, read or written."""
        if not _ERROR.unpack_from(self._data, self._error)[0] or routine.__name__ == "assign":
            try:
                return routine(*arguments)
            except InOutError as error:
                _ERROR.pack_into(self._data, self._error, error.number)
        return True if routine.__name__ in _TRUE_AFTER_ERROR else failed

    def io_result(self) -> int:
        number: int = _ERROR.unpack_from(self._data, self._error)[0]
        _ERROR.pack_into(self._data, self._error, 0)
        return number

    def flush_all(self) -> None:
        for channel in list(self._channels.values()):
            with suppress(InOutError):
                channel.flush()

    def abandon(self, name: str | None = None) -> None:
        """Let go of all files, or of the one of this name. What has not been written out is lost."""
        for key, channel in list(self._channels.items()):
            if name in (None, channel.name):
                self._drop(key)

    def is_open(self, variable: int) -> bool:
        return self._key(variable) in self._channels

    def name_of(self, variable: int) -> str:
        """The variable may have been forged, so its path is cut down each time."""
        if self._memory.get(variable + _MODE, WORD) not in _MODES:
            raise InOutError(errors.NOT_ASSIGNED)
        path = self._memory.bytes_at(variable + _NAME, _LONGEST_NAME).partition(b"\0")[0]
        return last_part(path) if path else "CON"

    def _key(self, variable: int) -> int:
        key: int = _KEY.unpack_from(self._data, variable)[0]
        return key

    def _channel(self, variable: int, kind: type[Kind]) -> Kind:
        channel = self._channels.get(_KEY.unpack_from(self._data, variable)[0])
        if isinstance(channel, kind):
            return channel
        if channel is None or kind is DiskFile:
            raise InOutError(errors.NOT_OPEN)
        raise InOutError(errors.NOT_FOR_INPUT if kind is Reading else errors.NOT_FOR_OUTPUT)

    def _drop(self, key: int) -> None:
        if channel := self._channels.pop(key, None):
            channel.abandon()

    # Naming, opening and closing

    def assign(self, variable: int, path: bytes) -> None:
        self._drop(variable)
        self._memory.put_bytes(variable, _STATE.pack(0, _CLOSED, 0, 0))
        self._memory.put_characters(variable + _NAME, _LONGEST_NAME + 1, path[-_LONGEST_NAME:])

    def _closed(self, variable: int) -> str:
        """Its name."""
        name = self.name_of(variable)
        if self.is_open(variable):
            self.close(variable)
        self._drop(variable)
        return name

    def _to_open(self, variable: int) -> str:
        name = self._closed(variable)
        if len(self._channels) >= MOST_OPEN + 2:
            raise InOutError(errors.TOO_MANY_FILES)
        return name

    def _opened(self, variable: int, mode: int, channel: Channel, record_size: int = 0) -> None:
        self._memory.put_bytes(
            variable, _STATE.pack(len(self._channels), mode, record_size & 0xFFFF, variable)
        )
        self._channels[variable] = channel

    def reset(self, variable: int, is_text: bool, record_size: int) -> None:
        name = self._to_open(variable)
        if is_text:
            self._opened(variable, _INPUT, self._reading(name))
        else:
            self._opened(variable, _IN_OUT, self._records(name, record_size), record_size)

    def rewrite(self, variable: int, is_text: bool, record_size: int) -> None:
        name = self._to_open(variable)
        if is_text:
            self._opened(variable, _OUTPUT, self._writing(name, "w+b"))
        else:
            self._opened(variable, _IN_OUT, self._on_disk(name, "w+b", record_size), record_size)

    def append(self, variable: int) -> None:
        self._opened(variable, _OUTPUT, self._writing(self._to_open(variable), "r+b"))

    def _on_disk(self, name: str, mode: str, record_size: int = 1) -> DiskFile:
        return DiskFile(self._folder, self._folder.spelling(name), mode, record_size)

    def _records(self, name: str, record_size: int) -> DiskFile:
        """A file that cannot be changed is still opened, for reading."""
        if self._data[self._file_mode] & 3 != _READ_ONLY:
            with suppress(InOutError):
                return self._on_disk(name, "r+b", record_size)
        return self._on_disk(name, "rb", record_size)

    def _reading(self, name: str) -> Reading:
        if is_device(name):
            return Reading(b"", self._console.read_line if name.upper() == "CON" else bytes)
        content = self._folder.read(self._folder.spelling(name))
        return Reading(text_in(content, self._encoding))

    def _writing(self, name: str, mode: str) -> Writing:
        if is_device(name):
            return Writing(self._console.write if name.upper() == "CON" else lambda _: None)
        return TextOnDisk(self._on_disk(name, mode), self._encoding)

    def close(self, variable: int) -> None:
        try:
            self._channel(variable, Channel).flush()
        finally:
            self._drop(self._key(variable))
        self._memory.put_bytes(variable, _STATE.pack(0, _CLOSED, 0, 0))

    def flush(self, variable: int) -> None:
        self._channel(variable, Writing).flush()

    def _let_go(self, variable: int) -> str:
        """Its spelling. No other variable keeps the file open: its room could then not be counted."""
        name = self._folder.spelling(self._closed(variable))
        self.abandon(name)
        return name

    def erase(self, variable: int) -> None:
        self._folder.erase(self._let_go(variable))

    def rename(self, variable: int, path: bytes) -> None:
        self._folder.rename(self._let_go(variable), self._folder.spelling(last_part(path)))
        self.assign(variable, path)

    # Text

    def write(self, variable: int, *pieces: bytes) -> None:
        self._channel(variable, Writing).write(b"".join(pieces))

    def read_char(self, variable: int) -> int:
        return self._channel(variable, Reading).character()

    def read_string(self, variable: int, capacity: int) -> bytes:
        return self._channel(variable, Reading).string(capacity)

    def read_integer(self, variable: int) -> int:
        return numerals.integer_in(self._channel(variable, Reading).numeral(is_real=False))

    def read_real(self, variable: int) -> float:
        return float(self._channel(variable, Reading).numeral(is_real=True))

    def skip_line(self, variable: int) -> None:
        self._channel(variable, Reading).skip_line()

    def eof(self, variable: int) -> bool:
        channel = self._channel(variable, Channel)
        if isinstance(channel, DiskFile):
            return channel.position >= channel.size
        return self._channel(variable, Reading).is_at_end()

    def eoln(self, variable: int) -> bool:
        return self._channel(variable, Reading).is_at_line_end()

    def seek_eof(self, variable: int) -> bool:
        self._channel(variable, Reading).skip_blanks()
        return self.eof(variable)

    def seek_eoln(self, variable: int) -> bool:
        self._channel(variable, Reading).skip_blanks_in_line()
        return self.eoln(variable)

    # Records

    def read_record(self, variable: int, target: int) -> None:
        self.block_read(variable, target, 1, 0)

    def write_record(self, variable: int, source: int) -> None:
        self.block_write(variable, source, 1, 0)

    def block_read(self, variable: int, target: int, count: int, done: int) -> None:
        """`done` is the address of a Word, or nil."""
        records, count = self._channel(variable, DiskFile), as_size(count)
        content = records.take(count * records.record_size)
        self._memory.put_bytes(target, content)
        self._report(done, len(content) // max(records.record_size, 1), count)

    def block_write(self, variable: int, source: int, count: int, done: int) -> None:
        records, count = self._channel(variable, DiskFile), as_size(count)
        records.put(self._memory.bytes_at(source, count * records.record_size))
        self._report(done, count, count)

    def _report(self, done: int, moved: int, count: int) -> None:
        if done:
            self._memory.put(done, WORD if moved <= WORD.high else LONGINT, moved)
        elif moved < count:
            raise InOutError(errors.READ_PAST_END)

    def seek(self, variable: int, position: int) -> None:
        records = self._channel(variable, DiskFile)
        if position < 0:
            raise InOutError(errors.READ_PAST_END)
        records.seek(position * records.record_size)

    def file_pos(self, variable: int) -> int:
        records = self._channel(variable, DiskFile)
        return records.position // records.record_size

    def file_size(self, variable: int) -> int:
        records = self._channel(variable, DiskFile)
        return min(records.size // records.record_size, LONGINT.high)

    def truncate(self, variable: int) -> None:
        self._channel(variable, DiskFile).truncate()
