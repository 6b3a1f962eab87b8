"""A census in words: the tally, what is left most often, and the shapes themselves."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from functools import cache
from itertools import zip_longest

from retrolife.content import load, prose
from retrolife.course.census.shapes import Fate, Join
from retrolife.language import Language, Text, counted
from retrolife.life import catalogue
from retrolife.life.board import NARROW
from retrolife.life.evolution import Ending
from retrolife.life.pattern import Pattern
from retrolife.life.remains import name_remains
from retrolife.life.verdict import CELLS, headline
from retrolife.paper.blocks import Block, Code, Paragraph, Section, Table
from retrolife.paper.layout import Field, paragraph
from retrolife.paper.report import WIDTH, Report

JOINS: dict[Join, Text] = {"rook": Text("rook moves", "ладья"), "king": Text("king moves", "король")}
GROWING = Text("Building the shapes", "Строю фигуры")
AT_WORK = Text("Running the shapes", "Проверяю фигуры")

_MOST_LISTED = 35  # the hexominoes
_LONGEST_LIVED = 5
_COMMONEST = 8

_SHAPES = Text("shape|shapes", "фигура|фигуры|фигур")
_HOW_MANY = Text("Shapes", "Фигур")
_FATE, _LEFT = Text("Fate", "Судьба"), Text("What is left", "Что остаётся")

_remains = cache(name_remains)


def census_report(fates: list[Fate], join: Join, language: Language, *, translated: bool) -> Report:
    return Report(
        language,
        _blocks(fates, join, language, WIDTH),
        sheet=_sheet_rows(fates, translated),
        objects=({"cells": "/".join(shape.picture()), **asdict(end)} for shape, end, _ in fates),
    )


def census_lines(fates: list[Fate], join: Join, language: Language, width: int) -> list[str]:
    return Section(_blocks(fates, join, language, width)).lines(language, width)


def _blocks(fates: list[Fate], join: Join, language: Language, width: int) -> Iterator[Block]:
    shapes, cells = counted(len(fates), _SHAPES), counted(fates[0].shape.population, CELLS)
    yield Paragraph(prose("reports.census.title", shapes=shapes, cells=cells, join=JOINS[join], board=NARROW))
    yield Table(_tally(fates))
    if any(fate.left for fate in fates):
        yield Table(_commonest(fates))
    by_age = sorted(fates, key=lambda fate: -_settles_at(fate.ending))
    if len(fates) > _MOST_LISTED:
        yield Paragraph(prose("reports.census.longest"))
        yield from _cards(by_age[:_LONGEST_LIVED], language, width)
        yield Paragraph(prose("reports.census.not_all"))
    else:
        yield Paragraph(prose("reports.census.all"))
        yield from _cards(by_age, language, width)


def _sheet_rows(fates: list[Fate], translated: bool) -> Iterator[list[Field]]:
    yield [column if translated else column.en for column in load("reports")["census"]["columns"].values()]
    for shape, end, left in fates:
        yield [
            *("/".join(shape.picture()), end.end, end.generation, end.population, end.first, end.period),
            *(end.shift or (None, None)),
            _remains(left) if left else None,
        ]


def _settles_at(ending: Ending) -> int:
    return ending.generation if ending.first is None else ending.first


def _tally(fates: list[Fate]) -> list[list[Field]]:
    counts = Counter((fate.ending.end, fate.ending.period or 0) for fate in fates)
    rows: list[list[Field]] = [[_FATE, _HOW_MANY]]
    for end, words in load("reports")["census"]["ends"].items():
        rows += ([words.format(period=key[1]), counts[key]] for key in sorted(counts) if key[0] == end)
    return rows


def _commonest(fates: list[Fate]) -> list[list[Field]]:
    names = [_remains(fate.left) for fate in fates if fate.left]
    common = Counter(filter(None, names)).most_common(_COMMONEST)
    if rest := len(names) - sum(count for _, count in common):
        common.append((prose("reports.census.something_else"), rest))
    rows: list[list[Field]] = [[name, count] for name, count in common]
    return [[_LEFT, _HOW_MANY], *rows]


def _cards(fates: list[Fate], language: Language, width: int) -> Iterator[Block]:
    indent = 2 * max(fate.shape.width for fate in fates) + 4
    for shape, ending, left in fates:
        remains = _remains(left) if left else None
        notes = [_title(shape), headline(ending), remains and _LEFT + ": " + remains]
        words = [
            line for note in notes if note for line in paragraph(note(language), max(20, width - indent))
        ]
        picture = [" ".join(row) for row in shape.picture()]
        yield Code([row.ljust(indent - 2) + text for row, text in zip_longest(picture, words, fillvalue="")])


def _title(pattern: Pattern) -> Text | None:
    images = pattern.orientations()
    return next((shape.title for shape in catalogue.SHAPES if shape.pattern in images), None)
