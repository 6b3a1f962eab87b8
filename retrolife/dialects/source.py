"""A pupil's source file, which is written back as it came: its encoding, its BOM and its line ends."""

import codecs
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from retrolife.content import prose
from retrolife.dialects.dialect import Dialect
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.python.dialect import PYTHON
from retrolife.dos.disk import Disk, without_backup_ending
from retrolife.errors import Refusal
from retrolife.formats.decoding import CYRILLIC_ENCODINGS, END_OF_FILE, encoding_of, unicode_form
from retrolife.language import printable

USUAL_FILE = PYTHON.usual_file
LARGEST = 1 << 20  # bytes
_LINE_END = re.compile(r"\r\n|\r|\n")
_DECLARED = re.compile(rb"\A(?:[ \t]*(?:#[^\n]*|\r)?\n)??[ \t]*#[^\n]*?coding[:=][ \t]*([-\w.]+)")

SUFFIXES = (*PYTHON.suffixes, *PASCAL.suffixes)


class Unencodable(Refusal):
    """The text has a character that the file's encoding lacks. `Source.in_utf8` is the way out."""


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    text: str  # lines end in "\n"
    encoding: str = "utf-8"
    bom: bytes = b""
    as_read: str = ""  # the text with the file's own line ends
    is_declared: bool = False  # the file itself says its encoding

    @property
    def dialect(self) -> Dialect:
        return dialect_of(self.name)

    def with_text(self, text: str) -> "Source":
        return replace(self, text=text)

    def in_utf8(self) -> "Source":
        """With its `coding` comment, if it has one, changed to match."""
        content = self.text.encode()
        if self.dialect.may_declare_encoding and (declared := _DECLARED.match(content)):
            content = content[: declared.start(1)] + b"utf-8" + content[declared.end(1) :]
        return replace(self, text=content.decode(), encoding="utf-8", bom=b"")

    def readings(self) -> "list[Source]":
        """The same bytes in each encoding that they may be in."""
        if self.is_declared:
            return [self]
        content = self.encode()[len(self.bom) :]
        encodings = _keeping(content, ["utf-8", *CYRILLIC_ENCODINGS])
        return [_read(self.name, self.bom, content, encoding) for encoding in encodings]

    def encode(self) -> bytes:
        text = self._with_line_ends()
        if self.as_read.endswith(END_OF_FILE):  # as Turbo Pascal's editor may end a file
            text += END_OF_FILE
        try:
            return self.bom + text.encode(self.encoding)
        except UnicodeEncodeError as error:
            line, character = len(_LINE_END.findall(text, 0, error.start)) + 1, printable(text[error.start])
            lacks = prose("workshop.source.lacks")
            raise Unencodable(lacks, line=line, encoding=self.encoding, character=character) from None

    def _with_line_ends(self) -> str:
        """In a file of mixed line ends, a line that is unchanged keeps its own."""
        old_ends = _LINE_END.findall(self.as_read)
        usual = max(("\n", "\r\n", "\r"), key=old_ends.count)
        if len(set(old_ends)) < 2:
            return self.text.replace("\n", usual)
        *lines, last = self.text.split("\n")
        ends = [usual] * len(lines)
        old_lines = _LINE_END.split(self.as_read)[:-1]
        for old, new, size in SequenceMatcher(None, old_lines, lines).get_matching_blocks():
            ends[new : new + size] = old_ends[old : old + size]
        return "".join(map(str.__add__, lines, ends)) + last


def dialect_of(name: str) -> Dialect:
    for dialect in (PYTHON, PASCAL):
        if name.lower().endswith(dialect.suffixes):
            return dialect
    raise Refusal(prose("workshop.source.unknown_kind"), name=printable(name))


def original_of(disk: Disk, name: str) -> str:
    """The file that a backup was made of. Any other name is given back."""
    original = without_backup_ending(name)
    if original == name or original.lower().endswith(SUFFIXES):
        return original
    folder, stem = os.path.split(original)  # Turbo Pascal keeps LIFE.PAS as LIFE.BAK
    return next(iter(disk.newest_first(folder, rf"(?i){re.escape(stem)}\.pas")), name)


def read_source(disk: Disk, name: str, known: str | None = None) -> Source:
    dialect_of(name)
    return decode_source(name, disk.read(name, LARGEST + 1), known)


def decode_source(name: str, content: bytes, known: str | None = None) -> Source:
    """The source that a file holds. A `known` encoding takes the place of a guess."""
    if len(content) > LARGEST:
        raise Refusal(prose("workshop.source.too_large"), name=printable(name))
    form, bom_size = unicode_form(content)
    bom, content = content[:bom_size], content[bom_size:]
    coding_line = _DECLARED.match(content) if dialect_of(name).may_declare_encoding else None
    declared = _keeping(content, [form, coding_line[1].decode() if coding_line else None])
    # An editor that saves in UTF-8 leaves an old coding line as it is.
    resaved = [] if form or content.isascii() else ["utf-8"]
    chosen = known if known in CYRILLIC_ENCODINGS else None
    encodings = _keeping(content, [*resaved, *declared, chosen, "utf-8"])
    encoding = encodings[0] if encodings else encoding_of(content, _keeping(content, CYRILLIC_ENCODINGS))
    if not _keeping(content, [encoding]) or "\0" in content.decode(encoding):
        raise Refusal(prose("workshop.source.not_text"), name=printable(name))
    return replace(_read(name, bom, content, encoding), is_declared=encoding in declared)


def _read(name: str, bom: bytes, content: bytes, encoding: str) -> Source:
    as_read = content.decode(encoding)
    return Source(name, _LINE_END.sub("\n", as_read.removesuffix(END_OF_FILE)), encoding, bom, as_read)


def _keeping(content: bytes, encodings: Iterable[str | None]) -> list[str]:
    """Those of the encodings in which the bytes would be written back as they came, by their usual names."""
    kept = []
    for encoding in filter(None, encodings):
        with suppress(ValueError, LookupError):
            if content.decode(encoding).encode(encoding) == content:
                kept.append(codecs.lookup(encoding).name)
    return kept
