"""What the routines on files do. A file variable holds the number of its `_File`."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from retrolife.formats.decoding import CYRILLIC_ENCODINGS, decode
from retrolife.turbo import errors, numerals
from retrolife.turbo.channels import END_OF_FILE, Channel, DiskFile, Reading, TextOnDisk, Writing
from retrolife.turbo.errors import InOutError
from retrolife.turbo.folder import is_device, last_part
from retrolife.turbo.lexer import bytes_of
from retrolife.turbo.types import LONGINT

if TYPE_CHECKING:
    from retrolife.turbo.process import Process

Kind = TypeVar("Kind", bound=Channel)

_FIRST_NUMBER = 0x7D7B0  # so that a variable that was never assigned is not taken for a file
_READ_ONLY = 0  # of FileMode's low bits


@dataclass
class _File:
    name: str
    channel: Channel | None = None


class Files:
    def __init__(self, process: "Process") -> None:
        self._process, self._memory, self._folder = process, process.memory, process.computer.folder
        self._files: dict[int, _File] = {}
        self._numbers: dict[int, int] = {}  # by the variable's address, so that assigning again takes no more
        self._error = 0

    def keeping_error(self, failed: object, routine: Any, *arguments: Any) -> Any:
        """Under {$I-}. Until IOResult is asked, nothing more is read or written."""
        if not self._error:
            try:
                return routine(*arguments)
            except InOutError as error:
                self._error = error.number
        return failed

    def io_result(self) -> int:
        number, self._error = self._error, 0
        return number

    def flush_all(self) -> None:
        for file in list(self._files.values()):
            if file.channel:
                self.keeping_error(None, file.channel.flush)

    def abandon(self) -> None:
        """What has not been written out is lost."""
        for file in self._files.values():
            if file.channel:
                file.channel.abandon()

    def is_open(self, variable: int) -> bool:
        file = self._files.get(self._memory.get(variable, LONGINT))
        return bool(file and file.channel)

    def name_of(self, variable: int) -> str:
        return self._file(variable).name

    def _file(self, variable: int) -> _File:
        if (file := self._files.get(self._memory.get(variable, LONGINT))) is None:
            raise InOutError(errors.NOT_ASSIGNED)
        return file

    def _channel(self, variable: int, kind: type[Kind]) -> Kind:
        file = self._files.get(self._memory.get(variable, LONGINT))
        channel = file.channel if file else None
        if isinstance(channel, kind):
            return channel
        if channel is None:
            raise InOutError(errors.NOT_OPEN)
        raise InOutError(errors.NOT_FOR_INPUT if kind is Reading else errors.NOT_FOR_OUTPUT)

    # Naming, opening and closing

    def assign(self, variable: int, path: bytes) -> None:
        number = self._numbers.setdefault(variable, _FIRST_NUMBER + len(self._numbers))
        if (before := self._files.get(number)) and before.channel:
            before.channel.abandon()
        self._files[number] = _File(last_part(path) if path else "CON")
        self._memory.put(variable, LONGINT, number)

    def _closed(self, variable: int) -> _File:
        if self._file(variable).channel:
            self.close(variable)
        return self._file(variable)

    def reset(self, variable: int, is_text: bool, record_size: int) -> None:
        file = self._closed(variable)
        if not is_text:
            file.channel = self._records(file.name, record_size)
        elif file.name.upper() == "CON":
            file.channel = Reading(self._process.console.read_line)
        else:
            file.channel = Reading(partial(next, iter([self._text_of(file.name)]), b""))

    def _records(self, name: str, record_size: int) -> DiskFile:
        """A file that cannot be changed is still opened, for reading."""
        mode = "rb" if self._process.get("system.filemode") & 3 == _READ_ONLY else "r+b"
        try:
            return DiskFile(self._folder, name, self._folder.open(name, mode), record_size)
        except InOutError:
            return DiskFile(self._folder, name, self._folder.open(name, "rb"), record_size)

    def _text_of(self, name: str) -> bytes:
        """In CP866 and with DOS's line ends, however it was saved."""
        if is_device(name):
            return b""
        with self._folder.open(name, "rb") as file:
            content = file.read(self._folder.largest)
        encoding = self._process.computer.encoding
        if name.casefold() in self._folder.sizes:
            text = content.decode(encoding, "replace")
        else:
            text = decode(content, CYRILLIC_ENCODINGS if encoding == "utf-8" else [encoding])
        text = text if "\r" in text else text.replace("\n", "\r\n")
        return bytes_of(text.partition(chr(END_OF_FILE))[0])

    def rewrite(self, variable: int, is_text: bool, record_size: int) -> None:
        file = self._closed(variable)
        if is_text:
            file.channel = self._writing(file.name, "wb")
        else:
            file.channel = DiskFile(self._folder, file.name, self._folder.open(file.name, "w+b"), record_size)

    def append(self, variable: int) -> None:
        file = self._closed(variable)
        file.channel = self._writing(file.name, "r+b")

    def _writing(self, name: str, mode: str) -> Writing:
        if is_device(name):
            return Writing(self._process.console.write if name.upper() == "CON" else lambda _: None)
        on_disk = DiskFile(self._folder, name, self._folder.open(name, mode), 1)
        on_disk.file.seek(max(on_disk.size - 1, 0))
        if mode != "wb" and on_disk.file.read(1) == bytes([END_OF_FILE]):
            on_disk.file.seek(-1, 1)
        return TextOnDisk(on_disk, self._process.computer.encoding)

    def close(self, variable: int) -> None:
        channel = self._channel(variable, Channel)
        self._file(variable).channel = None
        channel.close()

    def flush(self, variable: int) -> None:
        self._channel(variable, Writing).flush()

    def erase(self, variable: int) -> None:
        self._folder.erase(self._closed(variable).name)

    def rename(self, variable: int, path: bytes) -> None:
        file = self._closed(variable)
        self._folder.rename(file.name, last_part(path))
        file.name = last_part(path)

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
            return channel.file.tell() + channel.record_size > channel.size
        return self._channel(variable, Reading).is_at_end()

    def eoln(self, variable: int) -> bool:
        return self._channel(variable, Reading).is_at_line_end()

    def seek_eof(self, variable: int) -> bool:
        self._channel(variable, Reading).skip_blanks()
        return self.eof(variable)

    def seek_eoln(self, variable: int) -> bool:
        self._channel(variable, Reading).skip_blanks(within_line=True)
        return self.eoln(variable)

    # Records

    def read_record(self, variable: int, target: int) -> None:
        self.block_read(variable, target, 1, 0)

    def write_record(self, variable: int, source: int) -> None:
        self.block_write(variable, source, 1, 0)

    def block_read(self, variable: int, target: int, count: int, done: int) -> None:
        """`done` is the address of a Word, or nil."""
        records = self._channel(variable, DiskFile)
        content = records.file.read(min(count * records.record_size, records.size))
        self._memory.put_bytes(target, content)
        self._report(done, len(content) // max(records.record_size, 1), count)

    def block_write(self, variable: int, source: int, count: int, done: int) -> None:
        records = self._channel(variable, DiskFile)
        records.put(self._memory.bytes_at(source, count * records.record_size))
        self._report(done, count, count)

    def _report(self, done: int, moved: int, count: int) -> None:
        if done:
            self._memory.put_bytes(done, (moved & 0xFFFF).to_bytes(2, "little"))
        elif moved < count:
            raise InOutError(errors.READ_PAST_END)

    def seek(self, variable: int, position: int) -> None:
        records = self._channel(variable, DiskFile)
        if position < 0:
            raise InOutError(errors.READ_PAST_END)
        records.file.seek(position * records.record_size)

    def file_pos(self, variable: int) -> int:
        records = self._channel(variable, DiskFile)
        return records.file.tell() // records.record_size

    def file_size(self, variable: int) -> int:
        records = self._channel(variable, DiskFile)
        return records.size // records.record_size

    def truncate(self, variable: int) -> None:
        self._channel(variable, DiskFile).truncate()
