"""`< FILE` and `> FILE` at the page's prompt."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from retrolife.cli.browser.directory import as_on_disk
from retrolife.cli.output import Counting, Output
from retrolife.content import prose
from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.language import printable

_LARGEST = 16 << 20  # bytes, of either file


class _Redirected(Output):
    """A stream that has no file is the console's."""

    def __init__(self, console: Output, given: bytes | None, target: str | None) -> None:
        self.written = bytearray()
        self._console, self._given, self._target = console, given, target

    @property
    def is_screen(self) -> bool:
        return self._target is None

    @property
    def is_redirected(self) -> bool:
        return True

    def say(self, line: str) -> None:
        self.put(line + "\n")

    def warn(self, line: str) -> None:
        self._console.warn(line)

    def put_error(self, text: str) -> None:
        self._console.put(text)

    def write(self, chunks: Iterable[bytes]) -> None:
        for chunk in chunks:
            if self._target is None:
                self._console.put(chunk.decode(errors="replace"))
            elif len(self.written) + len(chunk) > _LARGEST:
                raise Refusal(prose("misuse.browser.too_large"), name=printable(self._target))
            else:
                self.written += chunk

    def read_input(self, most: int) -> bytes:
        return (self._given or b"")[:most]

    def read_lines(self) -> bytes:
        if self._given is None:
            return self._console.read_lines()
        lines, self._given = self._given, b""
        return lines

    def glance(self) -> None:
        self._console.glance()

    def progress(self, label: str, total: int | None) -> AbstractContextManager[Counting]:
        return self._console.progress(label, total)


@contextmanager
def redirected(command: Sequence[str], console: Output, disk: Disk) -> Iterator[tuple[list[str], Output]]:
    """The command's own words, and its streams. The output is saved at the end."""
    words, names = _split(command)
    source, target = (as_on_disk(disk, names[sign]) if sign in names else None for sign in "<>")
    given = disk.read(source, _LARGEST + 1) if source else None
    if source and len(given or b"") > _LARGEST:
        raise Refusal(prose("misuse.browser.too_large"), name=printable(source))
    if target:
        for word in words[1:]:
            disk.protect_input(word, output=target)
    output = _Redirected(console, given, target)
    try:
        yield words, output if names else console
    finally:
        if target:
            disk.save(target, bytes(output.written))


def _split(command: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The command's own words, and the name after each sign."""
    words, names, rest = [], {}, iter(command)
    for word in rest:
        if word[:1] not in ("<", ">"):
            words.append(word)
            continue
        names[word[0]] = name = word[1:] or next(rest, "")
        if not re.fullmatch("[^<>]+", name):
            raise Refusal(prose("misuse.browser.no_file_after"), sign=word[0])
    return words, names
