"""The course on paper. The key is the worksheet filled in, grids and all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from retrolife.content import prose
from retrolife.course.cards import Cards, tick
from retrolife.course.gallery import named_tiles, tile_lines
from retrolife.course.lesson import Lesson, LessonFigure
from retrolife.course.questions import Question
from retrolife.language import Language, Text
from retrolife.paper.blocks import Block, Heading, Only, Pairs, Paragraph, Section, Title, blocks_of
from retrolife.paper.figure_html import captioned, thumbnail
from retrolife.paper.layout import paragraph
from retrolife.paper.page import Html, tag, typeset
from retrolife.paper.report import Report

_STYLE = Path(__file__).with_suffix(".css")
_BLANK = "_" * 24
_WORKSHEET = Text("Worksheet", "Рабочий лист")
_KEY = Text("The teacher's key", "Ответы для учителя")
_WORKSHEET_IN_FULL = Text("The Game of Life: worksheet", 'Игра "Жизнь": рабочий лист')
_KEY_IN_FULL = Text("The Game of Life: the teacher's key", 'Игра "Жизнь": ответы для учителя')
_NAME, _CLASS, _DATE = Text("Name", "Фамилия, имя"), Text("Class", "Класс"), Text("Date", "Дата")
_ANSWER = Text("Answer:", "Ответ:")


def worksheet_report(lessons: Sequence[Lesson], language: Language, pupil: str = "") -> Report:
    blocks: list[Block] = [
        *_title(_WORKSHEET, _WORKSHEET_IN_FULL),
        Pairs([(_NAME, pupil), (_CLASS, ""), (_DATE, "")], "div.blanks"),
        Only("page", [Paragraph(prose("reports.worksheet.how"), "p.how")]),
        *(Section(_set(lesson, language), "section.whole") for lesson in lessons),
    ]
    return Report(language, blocks, _WORKSHEET(language), _STYLE)


def key_report(lessons: Sequence[Lesson], language: Language) -> Report:
    sections = (Section(_solved(lesson, language), "section.whole") for lesson in lessons)
    return Report(language, [*_title(_KEY, _KEY_IN_FULL), *sections], _KEY(language), _STYLE)


def _title(short: Text, in_full: Text) -> list[Block]:
    """The title. A page's masthead names the course by itself."""
    return [Only("page", [Title(short)]), Only("text", [Title(in_full)])]


def _set(lesson: Lesson, language: Language) -> Iterator[Block]:
    yield Heading(lesson.title)
    yield Section([Section(_prose(lesson.introduction, language)), _Named(lesson.specimens)], "div.opening")
    yield Cards(lesson, is_solved=False)
    yield _Questions(lesson.questions, is_solved=False)


def _solved(lesson: Lesson, language: Language) -> Iterator[Block]:
    yield Heading(lesson.title)
    yield Cards(lesson, is_solved=True)
    yield _Questions(lesson.questions, is_solved=True)
    yield Section(_prose(lesson.conclusion, language), "div.conclusion")
    yield Only("text", [_Named(lesson.finds)])


def _prose(words: Text, language: Language) -> list[Block]:
    """The words as blocks. On a page a counter is a disc, so `(*)` is left out."""
    text = words(language)
    return [Only("page", blocks_of(text.replace(" (*)", ""))), Only("text", blocks_of(text))]


@dataclass(frozen=True)
class _Named:
    """Small pictures of figures, under their names."""

    figures: Sequence[LessonFigure]

    def html(self, language: Language) -> Html:
        named = ((figure.name(language), figure.pattern) for figure in self.figures if figure.name)
        return tag("div.figures", (captioned(name, thumbnail(pattern, side=2.4)) for name, pattern in named))

    def lines(self, language: Language, width: int) -> list[str]:
        return tile_lines(named_tiles(self.figures, language), width)


@dataclass(frozen=True)
class _Questions:
    questions: Sequence[Question]
    is_solved: bool

    def html(self, language: Language) -> Html:
        return tag("ol", (self._item(question, language) for question in self.questions))

    def _item(self, question: Question, language: Language) -> Html:
        asks = typeset(question.asks(language))
        if self.is_solved:
            return tag("li", asks, " ", tag("b", question.solution(language)))
        if question.options:
            return tag("li", asks, tag("div.options", (tick(one(language)) for one in question.options)))
        return tag("li", tag("div.line", tag("span", asks), tag("span.blank.short")))

    def lines(self, language: Language, width: int) -> Iterator[str]:
        for number, question in enumerate(self.questions, 1):
            yield from paragraph(question.asks(language), width, f"{number}. ")
            if self.is_solved:
                yield f"   {_ANSWER(language)} {question.solution(language)}"
            elif question.options:
                yield from (f"   [ ] {option(language)}" for option in question.options)
            else:
                yield f"   {_ANSWER(language)} {_BLANK}"
