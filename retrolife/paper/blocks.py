"""The blocks of a report. Each writes itself as HTML and as plain text.

A block's `look` is its element and classes on a page, as in CSS. Words are shown as they are, unless they are
`Rich` or `Strong`, so users' text stays text.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from textwrap import dedent
from typing import Literal, Protocol

from retrolife.language import Language, Text, in_language
from retrolife.life.pattern import Pattern
from retrolife.paper.figure import Figure
from retrolife.paper.figure_html import figure_html, thumbnail
from retrolife.paper.figure_text import figure_lines
from retrolife.paper.layout import Field, field_text, paragraph, table
from retrolife.paper.page import Content, reworded, tag, typeset

Words = Text | str

_INDENT = "  "
_BLANK = "_" * 24
_COURSE = Text("The Game of Life", "Игра «Жизнь»")


class Block(Protocol):
    def html(self, language: Language) -> Content: ...

    def lines(self, language: Language, width: int) -> Iterable[str]: ...


class Rich(str):
    """Our own prose: `backquotes` mark code, and a page sets Russian dashes and quotation marks."""


class Strong(str):
    """Words that a page sets in bold."""


def _inline(words: Field, language: Language) -> Content:
    if isinstance(words, Rich):
        pieces = enumerate(words.split("`"))
        return [tag("code", piece) if number % 2 else typeset(piece) for number, piece in pieces]
    if isinstance(words, Strong):
        return tag("b", words)
    return words if isinstance(words, str) else field_text(words, language)


def _wrapped(words: Words, language: Language, width: int, lead: str = "") -> list[str]:
    text = words.replace("`", "") if isinstance(words, Rich) else in_language(words, language)
    return [line for part in text.split("\n") for line in paragraph(part, width, lead)]


@dataclass(frozen=True)
class Title:
    words: Words

    def html(self, language: Language) -> Content:
        names = tag("div", tag("p", _COURSE(language)), tag("h1", _inline(self.words, language)))
        return tag("header", thumbnail(Pattern.from_picture(".*./..*/***"), side=4.5), names)

    def lines(self, language: Language, width: int) -> list[str]:
        return _wrapped(self.words, language, width)


@dataclass(frozen=True)
class Heading:
    words: Words

    def html(self, language: Language) -> Content:
        return tag("h2", _inline(self.words, language))

    def lines(self, language: Language, width: int) -> list[str]:
        lines = _wrapped(self.words, language, width)
        return [*lines, "-" * max(map(len, lines))]


@dataclass(frozen=True)
class Paragraph:
    """One paragraph, or several with a line end between them."""

    words: Words
    look: str = "p"

    def html(self, language: Language) -> Content:
        text = in_language(self.words, language)
        parts = [text] if isinstance(text, Rich | Strong) else text.split("\n")
        return [tag(self.look, _inline(part, language)) for part in parts]

    def lines(self, language: Language, width: int) -> list[str]:
        return _wrapped(self.words, language, width)


@dataclass(frozen=True)
class Items:
    items: Sequence[Words]

    def html(self, language: Language) -> Content:
        return tag("ul", (tag("li", _inline(item, language)) for item in self.items))

    def lines(self, language: Language, width: int) -> list[str]:
        return [line for item in self.items for line in _wrapped(item, language, width, "- ")]


@dataclass(frozen=True)
class Pairs:
    """Names, each with its value. An empty value is a blank to fill in."""

    pairs: Sequence[tuple[Words, Words]]
    look: str = "div"

    def html(self, language: Language) -> Content:
        pairs = ((tag("span", _inline(words, language)) for words in pair) for pair in self.pairs)
        return tag(self.look, (tag("div", pair) for pair in pairs))

    def lines(self, language: Language, width: int) -> Iterator[str]:
        for name, value in self.pairs:
            yield from _wrapped(value or _BLANK, language, width, f"{in_language(name, language)}: ")


@dataclass(frozen=True)
class Code:
    """Lines that are never wrapped."""

    text: Sequence[str]

    def html(self, language: Language) -> Content:
        first, *rest = (_inline(line, language) for line in self.text)
        return tag("pre", first, (("\n", line) for line in rest))

    def lines(self, language: Language, width: int) -> list[str]:
        return [(_INDENT + line).rstrip() for line in self.text]


@dataclass(frozen=True)
class Table:
    rows: Sequence[Sequence[Field]]  # the headings come first, and are repeated on every page
    look: str = "table"
    is_tight: bool = False  # in text, one space parts the columns and none is folded

    def html(self, language: Language) -> Content:
        headings, *rows = ([_inline(field, language) for field in row] for row in self.rows)
        head = tag("thead", tag("tr", (tag("th", tag("span", heading)) for heading in headings)))
        body = tag("tbody", (tag("tr", (tag("td", one) for one in row)) for row in rows))
        return tag(self.look, head, body)

    def lines(self, language: Language, width: int) -> list[str]:
        if self.is_tight:
            return table(self.rows, language, sys.maxsize, gap=1)
        return table(self.rows, language, width)


@dataclass(frozen=True)
class Drawing:
    figure: Figure

    def html(self, language: Language) -> Content:
        return figure_html(self.figure, language)

    def lines(self, language: Language, width: int) -> list[str]:
        return figure_lines(self.figure, language, width)


@dataclass(frozen=True)
class Section:
    blocks: Iterable[Block]
    look: str = "div"
    is_tight: bool = False  # in text, no blank line parts the blocks

    def html(self, language: Language) -> Content:
        return tag(self.look, (block.html(language) for block in self.blocks))

    def lines(self, language: Language, width: int) -> list[str]:
        lines: list[str] = []
        needs_gap = False
        for block in self.blocks:
            if own := list(block.lines(language, width)):
                lines += ["", *own] if needs_gap else own
                needs_gap = not (self.is_tight or isinstance(block, Heading))
        return lines


@dataclass(frozen=True)
class Entry:
    """Blocks under a small heading. A page keeps them together, and text indents them."""

    title: Words
    blocks: Iterable[Block]
    look: str = "div.whole"

    def html(self, language: Language) -> Content:
        heading = tag("h3", _inline(self.title, language))
        return tag(self.look, heading, (block.html(language) for block in self.blocks))

    def lines(self, language: Language, width: int) -> list[str]:
        body = Section(self.blocks).lines(language, width - len(_INDENT))
        return _wrapped(self.title, language, width) + [(_INDENT + line).rstrip() for line in body]


@dataclass(frozen=True)
class Only:
    """Blocks that belong to one form alone."""

    form: Literal["page", "text"]
    blocks: Iterable[Block]

    def html(self, language: Language) -> Content:
        return [block.html(language) for block in self.blocks] if self.form == "page" else ()

    def lines(self, language: Language, width: int) -> list[str]:
        return Section(self.blocks).lines(language, width) if self.form == "text" else []


@dataclass(frozen=True)
class Reworded:
    """A block with a change made to all its words."""

    block: Block
    change: Callable[[str], str]

    def html(self, language: Language) -> Content:
        return reworded(self.block.html(language), self.change)

    def lines(self, language: Language, width: int) -> Iterable[str]:
        return map(self.change, self.block.lines(language, width))


def blocks_of(text: str) -> Iterator[Block]:
    """Our words as blocks. A line is a paragraph; after `• ` it is an item, and after two spaces, code."""
    for opening, group in groupby(filter(None, text.split("\n")), lambda line: line[:2]):
        lines = list(group)
        if opening == "  ":
            yield Code(dedent("\n".join(lines)).split("\n"))
        elif opening == "• ":
            yield Items([Rich(line.removeprefix(opening)) for line in lines])
        else:
            yield from (Paragraph(Rich(line)) for line in lines)
