"""What the pattern readers share: the text with its errors, comments and rule, and a bounded canvas."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.language import Text, printable
from retrolife.life.pattern import Placed

LARGEST_PATTERN_SIDE = 4096
MOST_COMMENTS = 100_000

TOO_LARGE = Text(
    "the pattern is larger than the limit of 4096x4096 cells", "фигура не должна быть больше 4096x4096 клеток"
)
TOO_MANY_COMMENTS = Text("there are more than 100,000 comments", "комментариев больше 100 000")
_LIFE = re.compile(
    r"(?:life|conway(?:'?s)?(?:life)?|b3[/_]?s(?:23|32)|s?(?:23|32)/b?3|s(?:23|32)b3)(history|super)?"
)


def stray_mark(mark: str) -> Text:
    shown = f"U+{ord(mark):04X}"
    if mark.isprintable():
        shown = f"'{mark}'" if mark.isascii() else f"'{mark}' ({shown})"
    return prose("patterns.text.stray", mark=shown)


def refusal_at(name: str, line: int, column: int, cause: Text) -> Refusal:
    return Refusal(prose("patterns.text.at"), name=name, line=line, column=column, cause=cause)


class PatternText(NamedTuple):
    """A pattern file's text, with LF line endings, and its printable name."""

    text: str
    name: str
    start: tuple[int, int] = (0, 0)  # the file's lines, and then columns, that come before the text

    def refusal(self, position: int, cause: Text, **values: str) -> Refusal:
        """An error at a position in the text. The values are the user's words."""
        shown = {key: printable(value[:60]) for key, value in values.items()}
        line, column = self.text.count("\n", 0, position) + 1, position - self.text.rfind("\n", 0, position)
        line, column = line + self.start[0], column + (self.start[1] if line == 1 else 0)
        return refusal_at(self.name, line, column, cause.format(**shown) if shown else cause)

    def stray(self, position: int) -> Refusal:
        return self.refusal(position, stray_mark(self.text[position]))

    def marked_lines(self, markers: str, start: int = 0, stop: int | None = None) -> Iterator[re.Match[str]]:
        """The lines that begin with one of the markers. Group 1 is the line less its indentation."""
        lines = re.compile(rf"^[ \t]*+([{markers}].*)", re.MULTILINE)
        found = lines.finditer(self.text, start, len(self.text) if stop is None else stop)
        yield from islice(found, MOST_COMMENTS)
        if extra := next(found, None):
            raise self.refusal(extra.start(1), TOO_MANY_COMMENTS)


def require_life(source: PatternText, position: int, rule: str) -> bool:
    """Refuse any other rule by its name. True for LifeHistory and LifeSuper, whose cells have more states."""
    name, bounded, _ = "".join(rule[:200].lower().split()).partition(":")
    found = _LIFE.fullmatch(name)
    if not found or bounded:
        cause = prose("patterns.text.bounded") if found else prose("patterns.text.other_rule")
        raise source.refusal(position, cause, rule=rule.strip())
    return bool(found[1])


class Remarks:
    """A pattern's name and comments, gathered line by line."""

    def __init__(self) -> None:
        self.name = ""
        self.comments: list[str] = []

    def add(self, line: str) -> None:
        """A line that begins with `!` or `#`, or loose text."""
        tag = re.match(r"#[A-Zc](?!\S)|#[CD](?![a-z])|[#!]?", line)
        kind, words = (tag[0], line[tag.end() :].removeprefix(" ").rstrip()) if tag else ("", line)
        if not self.name and kind == "#N":
            self.name = words.strip()
        elif not self.name and words[:5].lower() == "name:":
            self.name = words[5:].strip()
        else:
            self.comments.append(f"Author: {words}" if kind == "#O" else words)


class Canvas:
    """Live cells anywhere on the plane. It refuses a pattern that is too large before making room for it."""

    def __init__(self, source: PatternText) -> None:
        self._source = source
        self._rows: dict[int, int] = {}
        self._left = self._right = self._top = self._bottom = self._edge = 0

    def put(self, x: int, y: int, bits: str, position: int) -> None:
        """Add a stretch of `0` and `1` that begins at (x, y). `position` is its place in the text."""
        live = bits.strip("0")
        if not live:
            return
        left = x + bits.index("1")
        right = left + len(live)
        if not self._rows:
            self._left, self._right, self._top, self._bottom = left, right, y, y
            self._edge = left + LARGEST_PATTERN_SIDE
        if left < self._left or right > self._right or not self._top <= y <= self._bottom:
            self._left, self._right = min(self._left, left), max(self._right, right)
            self._top, self._bottom = min(self._top, y), max(self._bottom, y)
        if (
            self._right - self._left > LARGEST_PATTERN_SIDE
            or self._bottom - self._top >= LARGEST_PATTERN_SIDE
        ):
            raise self._source.refusal(position, TOO_LARGE)
        self._rows[y] = self._rows.get(y, 0) | int(live, 2) << (self._edge - right)

    def placed(self) -> Placed:
        rows = (self._rows.get(y, 0) for y in range(self._top, self._bottom + 1))
        return Placed(Placed.from_rows(rows, 0).pattern, self._left, self._top)
