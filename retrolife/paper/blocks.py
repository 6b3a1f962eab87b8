"""A handout that is written once, and comes out as an A4 page or as plain text.

In its words, `backquotes` mark code.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from retrolife.language import Language, Text, in_language
from retrolife.paper.layout import paragraph
from retrolife.paper.page import Html, document, markup, masthead, table, tag, typeset

WIDTH = 78  # of the plain text

Words = Text | str


class Block(Protocol):
    def html(self, language: Language) -> Html: ...

    def lines(self, language: Language) -> Iterable[str]: ...


def _rich(words: Words, language: Language) -> Html:
    pieces = enumerate(in_language(words, language).split("`"))
    return markup(tag("code", piece) if number % 2 else typeset(piece) for number, piece in pieces)


def _wrapped(words: Words, language: Language, lead: str = "") -> list[str]:
    first, *rest = paragraph(in_language(words, language).replace("`", ""), WIDTH, " " * len(lead)) or [""]
    return [lead + first[len(lead) :], *rest]


@dataclass(frozen=True)
class Heading:
    words: Words

    def html(self, language: Language) -> Html:
        return tag("h2", _rich(self.words, language))

    def lines(self, language: Language) -> list[str]:
        lines = _wrapped(self.words, language)
        return [*lines, "-" * max(map(len, lines))]


@dataclass(frozen=True)
class Paragraph:
    words: Words

    def html(self, language: Language) -> Html:
        return tag("p", _rich(self.words, language))

    def lines(self, language: Language) -> list[str]:
        return _wrapped(self.words, language)


@dataclass(frozen=True)
class Items:
    items: Sequence[Words]

    def html(self, language: Language) -> Html:
        return tag("ul", (tag("li", _rich(item, language)) for item in self.items))

    def lines(self, language: Language) -> Iterator[str]:
        for item in self.items:
            yield from _wrapped(item, language, "- ")


@dataclass(frozen=True)
class Code:
    text: Words

    def html(self, language: Language) -> Html:
        return tag("pre", in_language(self.text, language))

    def lines(self, language: Language) -> list[str]:
        return [f"  {line}".rstrip() for line in in_language(self.text, language).split("\n")]


@dataclass(frozen=True)
class Records:
    """A table on a page. In plain text its columns would be too narrow, so each row is a few lines."""

    headings: Sequence[Text]
    rows: Sequence[Sequence[Words]]

    def html(self, language: Language) -> Html:
        rows = ([_rich(cell, language) for cell in row] for row in self.rows)
        return table((heading(language) for heading in self.headings), rows)

    def lines(self, language: Language) -> Iterator[str]:
        for number, (name, *cells) in enumerate(self.rows):
            yield from [""] * bool(number) + _wrapped(name, language)
            for heading, cell in zip(self.headings[1:], cells, strict=True):
                yield from _wrapped(cell, language, f"  {heading(language)}: ")


@dataclass(frozen=True)
class Section:
    """Blocks that a page keeps together if it can. `look` names classes of the handout's own style."""

    blocks: Sequence[Block]
    look: str = "plain"

    def html(self, language: Language) -> Html:
        return tag(f"section.whole.{self.look}", (block.html(language) for block in self.blocks))

    def lines(self, language: Language) -> Iterator[str]:
        for number, block in enumerate(self.blocks):
            if number and not isinstance(self.blocks[number - 1], Heading):
                yield ""
            yield from block.lines(language)


@dataclass(frozen=True)
class Handout:
    title: Text
    blocks: Sequence[Block]
    style: str = ""

    def page(self, language: Language) -> bytes:
        title, body = self.title(language), (block.html(language) for block in self.blocks)
        return document(title, language, masthead(title, language), body, style=self.style)

    def lines(self, language: Language) -> list[str]:
        return [self.title(language), "", *Section(self.blocks).lines(language)]
