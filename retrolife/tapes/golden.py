"""The golden file: a screen's text, attributes and cursor, written to be read in a diff."""

import re
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import groupby

from retrolife.dos.disk import FileKind
from retrolife.dos.video import Pixels, Position, Size
from retrolife.drivers.protocol import Screen
from retrolife.errors import Refusal
from retrolife.formats.decoding import END_OF_FILE, decode
from retrolife.language import Text, printable
from retrolife.tapes.expectations import (
    CheckContext,
    Mismatch,
    at,
    colour_words,
    cursor_words,
    mode_words,
    unlike,
)
from retrolife.tapes.lexer import quoted

_TITLE, _VERSION = "retrolife golden", 1
GOLDEN = FileKind(Text("a golden", "эталон экрана"), lambda head: _tidied(head).startswith(_TITLE))

_NUMBER = "([0-9]{1,4})"
_LAYOUT = re.compile(
    rf"{_TITLE} {_VERSION}\nmode {_NUMBER}x{_NUMBER}\ncursor (?:hidden|{_NUMBER} {_NUMBER})\n"
    r"(?:pixels (.+)\n)?text\n((?:.+\n)*?)attributes\n((?:.+\n)*)"
)
_TEXT_ROW = re.compile(r" *[0-9]+ \|(.*)\|")
_ATTRIBUTE_ROWS = re.compile(rf" *{_NUMBER}(?:-{_NUMBER})? +((?: ?[0-9A-F]{{2}}\*[0-9]{{1,4}}){{1,1000}})")
_DAMAGED = Text(
    "{name} is not a golden of version {version}, or is damaged. --update writes a golden again.",
    "{name} не эталон версии {version} или повреждён. Ключ --update запишет эталон заново.",
)
_DIFFERS = Text("the screen differs from {name}: ", "экран отличается от {name}: ")
_PICTURE, _NO_PICTURE = Text("pixels {digest}", "точки {digest}"), Text("no pixels", "нет графики")


def golden_text(screen: Screen) -> str:
    cursor = "{} {}".format(*screen.cursor) if screen.cursor else "hidden"
    lines = [f"{_TITLE} {_VERSION}", f"mode {screen.mode}", f"cursor {cursor}"]
    lines += [f"pixels {_digest(screen.pixels)}"] if screen.pixels else []
    lines += ["", "text", *(f"{row:>2} |{line}|" for row, line in enumerate(screen.lines, 1))]
    lines += ["", "attributes"]
    columns, rows = screen.mode
    numbers = range(1, rows + 1)
    for attributes, alike in groupby(numbers, lambda row: screen.attributes[(row - 1) * columns :][:columns]):
        first, *others = alike
        runs = " ".join(f"{attribute:02X}*{len(list(run))}" for attribute, run in groupby(attributes))
        lines.append(f"{first:>2}{f'-{others[-1]}' if others else '':<3} {runs}")
    return "\n".join(lines) + "\n"


@dataclass(frozen=True)
class SameAsGolden:
    name: str
    wanted: Screen
    pixels: str | None

    @staticmethod
    def read(name: str, content: bytes) -> "SameAsGolden":
        damaged = Refusal(_DAMAGED, name=printable(name), version=_VERSION)
        parts = _LAYOUT.fullmatch(_tidied(content))
        if not parts:
            raise damaged
        mode = Size(int(parts[1]), int(parts[2]))
        lines = [row[1] for row in map(_TEXT_ROW.fullmatch, parts[6].split("\n")) if row]
        attributes = _attributes(parts[7].split("\n")[:-1], mode)
        if [len(line) for line in lines] != [mode.columns] * mode.rows or attributes is None:
            raise damaged
        cursor = Position(int(parts[3]), int(parts[4])) if parts[3] else None
        return SameAsGolden(printable(name), Screen(mode, lines, attributes, cursor), parts[5])

    def mismatch(self, context: CheckContext) -> Mismatch | None:
        first = self._difference(context.driver.screen(), sees_pixels=not context.driver.real_time)
        return first and replace(first, words=_DIFFERS.format(name=self.name) + first.words)

    def _difference(self, screen: Screen, *, sees_pixels: bool) -> Mismatch | None:
        wanted = self.wanted
        if screen.mode != wanted.mode:
            return unlike(mode_words(wanted.mode), mode_words(screen.mode))
        columns, rows = (range(1, side + 1) for side in screen.mode)
        cells = list(filter(screen.shows, (Position(column, row) for row in rows for column in columns)))
        if wrong := [cell for cell in cells if screen.character(cell) != wanted.character(cell)]:
            was, now = (quoted(shown.character(wrong[0])) for shown in (wanted, screen))
            return replace(unlike(at(was, wrong[0]), now, wrong), wanted=wanted)
        if wrong := [cell for cell in cells if screen.attribute(cell) != wanted.attribute(cell)]:
            old, new = (colour_words(shown.attribute(wrong[0])) for shown in (wanted, screen))
            return unlike(at(old, wrong[0]), new, wrong)
        if screen.cursor != (wanted.cursor if wanted.cursor and screen.shows(wanted.cursor) else None):
            return unlike(cursor_words(wanted.cursor), cursor_words(screen.cursor), [screen.cursor])
        pixels = _digest(screen.pixels) if screen.pixels else None
        if sees_pixels and pixels != self.pixels:
            return unlike(_picture_words(self.pixels), _picture_words(pixels))
        return None


def _tidied(content: bytes) -> str:
    """Without what an editor may change: the encoding, line endings, blank lines and trailing blanks."""
    lines = (line.rstrip(" \t" + END_OF_FILE) for line in re.split("[\r\n]+", decode(content)))
    return "".join(line + "\n" for line in lines if line)


def _digest(pixels: Pixels) -> str:
    return f"{pixels.width}x{pixels.height} sha256 {sha256(pixels.colours).hexdigest()[:16]}"


def _picture_words(digest: str | None) -> Text:
    return _PICTURE.format(digest=printable(digest)) if digest else _NO_PICTURE


def _attributes(lines: list[str], mode: Size) -> bytes | None:
    rows: list[bytes] = []
    for line in lines:
        if not (parts := _ATTRIBUTE_ROWS.fullmatch(line)):
            return None
        runs = re.findall(r"(..)\*([0-9]+)", parts[3])
        row = b"".join(bytes.fromhex(code) * int(length) for code, length in runs)
        first, last = int(parts[1]), int(parts[2] or parts[1])
        if len(row) != mode.columns or not len(rows) + 1 == first <= last <= mode.rows:
            return None
        rows += [row] * (last - first + 1)
    return b"".join(rows) if len(rows) == mode.rows else None
