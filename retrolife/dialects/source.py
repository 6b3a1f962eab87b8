"""A pupil's source file, which is written back as it came: its encoding, its BOM and its line ends."""

import codecs
import os
import re
import sys
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from retrolife.dialects.dialect import Dialect as Dialect
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.python.dialect import PYTHON
from retrolife.dos.disk import BACKUP_ENDING, Disk
from retrolife.errors import Refusal
from retrolife.language import Text, printable

USUAL_FILE = PYTHON.usual_file
LARGEST = 1 << 20  # bytes
_BOMS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_LINE_END = re.compile(r"\r\n|\r|\n")
_DECLARED = re.compile(rb"\A(?:[ \t]*(?:#[^\n]*|\r)?\n)??[ \t]*#[^\n]*?coding[:=][ \t]*([-\w.]+)")
_DOS_END = "\x1a"  # Turbo Pascal's editor may end a file with Ctrl+Z

HAS_PASCAL = sys.platform != "emscripten"  # a browser cannot start a compiler
SUFFIXES = (*PYTHON.suffixes, *PASCAL.suffixes)

_ONLY_PYTHON = Text(
    "{name}: in a browser the workshop takes only a Python program (.py).",
    "{name}: в браузере мастерская работает только с программами на Python (.py).",
)
_UNKNOWN_KIND = Text(
    "{name}: the workshop takes a Python program (.py) or a Pascal one (.pas).",
    "{name}: в мастерской пишут на Python (.py) или на Паскале (.pas).",
)
_TOO_LARGE = Text(
    "{name}: is over 1 MB, too large for a pupil's program.",
    "{name}: файл больше 1 МБ, для учебной программы это слишком много.",
)
_NOT_TEXT = Text("{name}: is not a text file.", "{name}: это не текстовый файл.")
_LACKS = Text(
    "Line {line}: the file's encoding, {encoding}, has no character '{character}'.",
    "Строка {line}: в кодировке этого файла, {encoding}, нет символа '{character}'.",
)


class Unencodable(Refusal):
    """The text has a character that the file's encoding lacks. `Source.in_utf8` is the way out."""


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    text: str  # lines end in "\n"
    encoding: str = "utf-8"
    bom: bytes = b""
    as_read: str = ""  # the text with the file's own line ends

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

    def encode(self) -> bytes:
        text = self._with_line_ends() + _DOS_END * self.as_read.endswith(_DOS_END)
        try:
            return self.bom + text.encode(self.encoding)
        except UnicodeEncodeError as error:
            line, character = len(_LINE_END.findall(text, 0, error.start)) + 1, printable(text[error.start])
            raise Unencodable(_LACKS, line=line, encoding=self.encoding, character=character) from None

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
    for dialect in (PYTHON, PASCAL) if HAS_PASCAL else (PYTHON,):
        if name.lower().endswith(dialect.suffixes):
            return dialect
    raise Refusal(_UNKNOWN_KIND if HAS_PASCAL else _ONLY_PYTHON, name=printable(name))


def original_of(disk: Disk, name: str) -> str:
    """The file that a backup was made of. Any other name is given back."""
    original = re.sub(f"(?i){BACKUP_ENDING}$", "", name)
    if original == name or original.lower().endswith(SUFFIXES):
        return original
    folder, stem = os.path.split(original)  # Turbo Pascal keeps LIFE.PAS as LIFE.BAK
    return next(iter(disk.newest_first(folder, rf"(?i){re.escape(stem)}\.pas")), name)


def read_source(disk: Disk, name: str) -> Source:
    dialect_of(name)
    return decode_source(name, disk.read(name, LARGEST + 1))


def decode_source(name: str, content: bytes) -> Source:
    if len(content) > LARGEST:
        raise Refusal(_TOO_LARGE, name=printable(name))
    bom = next(filter(content.startswith, _BOMS), b"")
    content = content[len(bom) :]
    declared = _DECLARED.match(content) if dialect_of(name).may_declare_encoding else None
    likely = [_BOMS[bom]] if bom else ["utf-8"] if not content.isascii() else []
    likely += [declared[1].decode()] if declared else []
    encoding = next((one for one in [*likely, "utf-8"] if _keeps(content, one)), None)
    encoding = encoding or _russian_code_page(content)
    as_read = content.decode(encoding)
    if "\0" in as_read:
        raise Refusal(_NOT_TEXT, name=printable(name))
    return Source(name, _LINE_END.sub("\n", as_read.removesuffix(_DOS_END)), encoding, bom, as_read)


def _keeps(content: bytes, encoding: str) -> bool:
    try:
        return content.decode(encoding).encode(encoding) == content
    except (ValueError, LookupError):
        return False


def _russian_code_page(content: bytes) -> str:
    """The one that gives more of the commonest letters. CP866 can hold any bytes, so it takes a tie."""

    def score(encoding: str) -> int:
        text = content.decode(encoding).lower()
        letters = 2 * sum(map(text.count, "оеаинтсрвлкмдпу")) + len(re.findall("[а-яё]", text))
        frames = len(re.findall("[═─█▀▄░▒▓]{3}", text))  # read as CP1251, these are НННН or ДДДД
        return letters + 10 * frames

    return max((one for one in ("cp866", "cp1251") if _keeps(content, one)), key=score)
