"""The golden file: a screen's text, attributes and cursor, written to be read in a diff.

Version 1 holds a DOS screen. Version 2 holds an outside program's, with Unicode text and styles.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain, groupby, zip_longest

from retrolife.content import prose
from retrolife.dos.colours import RGB, background
from retrolife.dos.disk import FileKind
from retrolife.dos.video import Pixels, Position, Size
from retrolife.drivers.screen import Screen
from retrolife.errors import Refusal
from retrolife.formats.decoding import END_OF_FILE, decode
from retrolife.language import Text, printable
from retrolife.pictures.cells import Rows, Style, dos_attribute
from retrolife.tapes.checks.context import CheckContext
from retrolife.tapes.checks.expectations import LARGEST_FILE
from retrolife.tapes.checks.masks import Mask, counterparts
from retrolife.tapes.checks.mismatch import Mismatch, at, colour_words, cursor_words, mode_words, unlike
from retrolife.tapes.lexer import quoted

_TITLE = "retrolife golden"
GOLDEN = FileKind(Text("a golden", "эталон экрана"), lambda head: _tidied(head).startswith(_TITLE))

_NUMBER = "([0-9]{1,4})"
_LAYOUT = re.compile(
    rf"{_TITLE} [12]\nmode {_NUMBER}x{_NUMBER}\ncursor (?:hidden|{_NUMBER} {_NUMBER})\n"
    r"(?:pixels (.+)\n)?text\n((?:.+\n)*?)(?:attributes|styles)\n((?:.+\n)*)"
)
_TEXT_ROW = re.compile(r" *[0-9]+ \|(.*)\|")
_ATTRIBUTE_ROWS = re.compile(rf" *{_NUMBER}(?:-{_NUMBER})? +((?: ?[0-9A-F]{{2}}\*[0-9]{{1,4}}){{1,1000}})")
_STYLE_RUN = re.compile(rf" *{_NUMBER} +{_NUMBER}-{_NUMBER} +(.+)")
_DIFFERS = Text("the screen differs from {name}: ", "экран отличается от {name}: ")
_PICTURE, _NO_PICTURE = Text("pixels {digest}", "точки {digest}"), Text("no pixels", "нет графики")


def golden_text(screen: Screen) -> str:
    cursor = "{} {}".format(*screen.cursor) if screen.cursor else "hidden"
    lines = [f"{_TITLE} {2 if screen.cells else 1}", f"mode {screen.mode}", f"cursor {cursor}"]
    lines += [f"pixels {_digest(screen.pixels)}"] if screen.pixels else []
    lines += ["", "text", *(f"{row:>2} |{line}|" for row, line in enumerate(screen.rows, 1))]
    if screen.cells:
        return "\n".join([*lines, "", "styles", *_style_runs(screen.cells)]) + "\n"
    lines += ["", "attributes"]
    columns, rows = screen.mode
    numbers = range(1, rows + 1)
    for attributes, alike in groupby(numbers, lambda row: screen.attributes[(row - 1) * columns :][:columns]):
        first, *others = alike
        runs = " ".join(f"{attribute:02X}*{len(list(run))}" for attribute, run in groupby(attributes))
        lines.append(f"{first:>2}{f'-{others[-1]}' if others else '':<3} {runs}")
    return "\n".join(lines) + "\n"


def _style_runs(cells: Rows) -> Iterator[str]:
    for number, row in enumerate(cells, 1):
        first = 1
        for style, run in groupby(cell.seen for cell in row):
            end = first + len(list(run))
            if style != Style():
                yield f"{number:>2} {f'{first}-{end - 1}':<7} {style}"
            first = end


@dataclass(frozen=True)
class SameAsGolden:
    name: str
    wanted: Screen
    pixels: str | None
    styles: dict[Position, Style] | None = None  # in version 2, of the cells that are not plain
    masks: Sequence[Mask] = ()

    @staticmethod
    def read(name: str, content: bytes, masks: Sequence[Mask] = ()) -> "SameAsGolden":
        damaged, text = Refusal(prose("tapes.golden.damaged"), name=printable(name)), _tidied(content)
        if not (parts := _LAYOUT.fullmatch(text)):
            raise damaged
        mode = Size(int(parts[1]), int(parts[2]))
        lines = [row[1] for row in map(_TEXT_ROW.fullmatch, parts[6].split("\n")) if row]
        cursor = Position(int(parts[3]), int(parts[4])) if parts[3] else None
        runs = parts[7].split("\n")[:-1]
        if text.startswith(f"{_TITLE} 2"):
            if len(lines) != mode.rows or (styles := _styles(runs, mode)) is None:
                raise damaged
            return SameAsGolden(printable(name), Screen(mode, lines, b"", cursor), None, styles, masks)
        attributes = _attributes(runs, mode)
        if [len(line) for line in lines] != [mode.columns] * mode.rows or attributes is None:
            raise damaged
        return SameAsGolden(printable(name), Screen(mode, lines, attributes, cursor), parts[5], None, masks)

    def holds(self, context: CheckContext) -> bool:
        return not self._first_difference(context)

    def mismatch(self, context: CheckContext) -> Mismatch:
        first = self._first_difference(context)
        assert first
        return replace(first, words=_DIFFERS.format(name=self.name) + first.words)

    def _first_difference(self, context: CheckContext) -> Mismatch | None:
        screen, golden = context.driver.screen(), self
        if screen.mode != self.wanted.mode:
            return unlike(mode_words(self.wanted.mode), mode_words(screen.mode))
        columns, rows = (range(1, side + 1) for side in screen.mode)
        cells = [Position(column, row) for row in rows for column in columns]
        if self.masks:
            with context.searching():
                golden, cells = self._masked(screen)
        cells = list(filter(screen.shows, cells))
        return golden._difference(screen, cells, sees_pixels=not context.driver.real_time)

    def _masked(self, screen: Screen) -> "tuple[SameAsGolden, list[Position]]":
        """The golden with the screen's own text under the masks, and the cells that they do not cover."""
        wanted, lines = self.wanted, []
        sources: dict[Position, Position] = {}  # a cell of the screen, and its counterpart
        for row in range(1, screen.mode.rows + 1):
            old, new = self._cell_texts(screen, row)
            paired = list(enumerate(counterparts(old, new, row, self.masks)))
            lines.append("".join(new[x] if source is None else old[source] for x, source in paired))
            sources |= {Position(x + 1, row): Position(at + 1, row) for x, at in paired if at is not None}
        cursor = next((place for place, source in sources.items() if source == wanted.cursor), None)
        if wanted.cursor and not cursor:  # it lay under a mask, and may be anywhere under one in its row
            is_masked = (
                screen.cursor and screen.cursor.row == wanted.cursor.row and screen.cursor not in sources
            )
            cursor = screen.cursor if is_masked else wanted.cursor
        attributes, styles = bytearray(wanted.attributes), self.styles
        if styles is None:
            for place, source in sources.items():
                attributes[(place.row - 1) * screen.mode.columns + place.column - 1] = wanted.attribute(
                    source
                )
        else:
            styles = {place: styles[source] for place, source in sources.items() if source in styles}
        masked = Screen(wanted.mode, lines, bytes(attributes), cursor)
        return replace(self, wanted=masked, styles=styles), list(sources)

    def _cell_texts(self, screen: Screen, row: int) -> tuple[Sequence[str], Sequence[str]]:
        """Of a row of the golden, and of the screen."""
        line = self.wanted.lines[row - 1]
        if self.styles is None:
            return line, screen.lines[row - 1]
        from retrolife.drivers.emulator.display import cell_texts  # pyte is slow to import

        actual = [cell.text for cell in screen.cells[row - 1]] if screen.cells else screen.lines[row - 1]
        return cell_texts(line, screen.mode.columns), actual

    def _difference(self, screen: Screen, cells: list[Position], *, sees_pixels: bool) -> Mismatch | None:
        wanted = self.wanted
        if self.styles is None:
            first = self._dos_difference(screen, cells)
        else:
            first = self._text_difference(screen) or _style_difference(self.styles, screen, cells)
        if first:
            return first
        if screen.cursor != (wanted.cursor if wanted.cursor and screen.shows(wanted.cursor) else None):
            return unlike(cursor_words(wanted.cursor), cursor_words(screen.cursor), [screen.cursor])
        pixels = _digest(screen.pixels) if screen.pixels else None
        if sees_pixels and pixels != self.pixels:
            return unlike(_picture_words(self.pixels), _picture_words(pixels))
        return None

    def _dos_difference(self, screen: Screen, cells: list[Position]) -> Mismatch | None:
        wanted = self.wanted
        if wrong := [cell for cell in cells if screen.character(cell) != wanted.character(cell)]:
            was, now = (quoted(shown.character(wrong[0])) for shown in (wanted, screen))
            return replace(unlike(at(was, wrong[0]), now, wrong), wanted=wanted)
        if wrong := [cell for cell in cells if screen.attribute(cell) != wanted.attribute(cell)]:
            old, new = (colour_words(shown.attribute(wrong[0])) for shown in (wanted, screen))
            return unlike(at(old, wrong[0]), new, wrong)
        return None

    def _text_difference(self, screen: Screen) -> Mismatch | None:
        """Rows are compared as text, and each is marked where it first differs."""
        wrong = []
        for row, (was, now) in enumerate(zip(self.wanted.rows, screen.rows, strict=True), 1):
            if was != now:
                same = next(place for place, (old, new) in enumerate(zip_longest(was, now)) if old != new)
                if screen.shows(place := screen.position_of(row, same)):
                    wrong.append((place, quoted(was[same:][:1]), quoted(now[same:][:1])))
        if not wrong:
            return None
        place, was, now = wrong[0]
        return replace(unlike(at(was, place), now, [mark for mark, _, _ in wrong]), wanted=self.wanted)


def differs_only_in_masks(name: str, masks: Sequence[Mask], context: CheckContext) -> bool:
    """Such a golden is not written again, so that a clock does not change it at each update."""
    if not masks:
        return False
    try:
        return SameAsGolden.read(name, context.beside_tape.read(name, LARGEST_FILE), masks).holds(context)
    except Refusal:  # it is missing or damaged
        return False


def _style_difference(
    styles: dict[Position, Style], screen: Screen, cells: list[Position]
) -> Mismatch | None:
    wrong: list[tuple[Position, Text | str, Text | str]] = []
    for place in cells:
        style = styles.get(place, Style())
        if screen.cells:
            if (actual := screen.cells[place.row - 1][place.column - 1].seen) != style:
                wrong.append((place, f'"{style}"', f'"{actual}"'))
            continue
        old, new = dos_attribute(style), screen.attribute(place)
        if background(old) != background(new) if screen.character(place) == " " else old != new:
            wrong.append((place, colour_words(old), colour_words(new)))
    if not wrong:
        return None
    place, was, now = wrong[0]
    return unlike(at(was, place), now, [mark for mark, _, _ in wrong])


def _styles(lines: list[str], mode: Size) -> dict[Position, Style] | None:
    styles: dict[Position, Style] = {}
    for line in lines:
        if not (parts := _STYLE_RUN.fullmatch(line)) or not (style := Style.read(parts[4])):
            return None
        row, first, last = map(int, parts.groups()[:3])
        if not (1 <= row <= mode.rows and 1 <= first <= last <= mode.columns):
            return None
        styles |= {Position(column, row): style for column in range(first, last + 1)}
    return styles


def _tidied(content: bytes) -> str:
    """Without what an editor may change: the encoding, line endings, blank lines and trailing blanks."""
    lines = (line.rstrip(" \t" + END_OF_FILE) for line in re.split("[\r\n]+", decode(content)))
    return "".join(line + "\n" for line in lines if line)


def _digest(pixels: Pixels) -> str:
    palette = b"" if pixels.palette == RGB else bytes(chain(*pixels.palette))
    return f"{pixels.width}x{pixels.height} sha256 {sha256(pixels.colours + palette).hexdigest()[:16]}"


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
