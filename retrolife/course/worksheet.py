"""The course as A4 pages. The key is the worksheet filled in, grids and all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from retrolife.course.hand import Game
from retrolife.course.lesson import FATE, Figure, Forecast, Lesson
from retrolife.course.questions import Question
from retrolife.language import Language, Text
from retrolife.life.board import NARROW
from retrolife.life.pattern import Cell
from retrolife.paper.page import (
    Content,
    Html,
    board,
    captioned,
    document,
    masthead,
    picture,
    tag,
    typeset,
)

_WORKSHEET = Text("Worksheet", "Рабочий лист")
_KEY = Text("The teacher's key", "Ответы для учителя")
_BLANKS = (Text("Name", "Фамилия, имя"), Text("Class", "Класс"), Text("Date", "Дата"))
_HOW = Text(
    "For each figure, first tick your prediction. Then draw its next generations in the empty grids, check "
    "yourself on the computer, and write down what happened.",
    "Для каждой фигуры сначала отметьте свой прогноз. Затем нарисуйте в пустых сетках следующие поколения, "
    "проверьте себя на компьютере и запишите, что получилось.",
)
_GENERATION = Text("generation {number}", "поколение {number}")
_FIGURE = Text("Figure {number}", "Фигура {number}")
_MIRRORED = Text("mirrored", "отражение")
_PREDICTION = Text("My prediction", "Мой прогноз")
_RIGHT_PREDICTION = Text("The right prediction", "Верный прогноз")
_AFTER_A_MOVE = Text(": after one move", " на один ход")
_HAPPENED = Text("What happened:", "Что получилось:")
_SHORT_FATES = (
    Text("dies out", "погибнет"),
    Text("stops changing", "станет устойчивой"),
    Text("repeats a cycle", "будет повторяться"),
    Text("outgrows the board", "перерастёт поле"),
)

_SIDE = 4  # mm: a cell that a pencil can fill
_SMALL_SIDE = 3.6
_GAP = 3
_ROOM_FOR_GRIDS = 136  # mm, beside the prediction
_MOST_MOVES = 4
_MOST_ROWS = 30
_MOST_IN_ONE_COLUMN = 6

_STYLE = """
.blanks, .line { display: flex; align-items: baseline; gap: 2mm }
.blanks { margin: 7mm 0 3mm }
.blank { flex: 1; min-width: 18mm; border-bottom: .5pt solid; overflow-wrap: anywhere }
.blanks .blank:first-of-type { flex: 5 }
section:first-of-type { break-inside: auto }
section > ol { break-inside: avoid }
.opening { display: flex; gap: 4mm; break-inside: avoid; break-after: avoid }
.opening > :first-child { flex: 1 }
.cards { display: grid; gap: 2mm; margin: 2mm 0 3mm }
.cards.pairs { grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 1.5mm }
.card { padding: 1mm 2mm 1.5mm; border: .5pt solid; border-radius: 1.5mm; break-inside: avoid }
.work { display: flex; justify-content: space-between; gap: 2mm }
.pairs .figures { flex-wrap: nowrap; gap: 1.5mm }
.pairs .work { gap: 1mm }
.forecast { flex: none; min-width: 36mm; font-size: 9.5pt; white-space: nowrap }
.pairs .forecast { min-width: 0; font-size: 8pt; line-height: 1.5 }
.forecast .label { font-weight: bold }
.outcome { margin-top: 1mm; font-size: 9pt; line-height: 1.15 }
.pairs .outcome { font-size: 7.5pt }
.card .line { margin-top: 2.5mm; font-size: 9.5pt; line-height: 1.15 }
.pairs .card .line { margin-top: 2mm; font-size: 8.5pt }
.box { display: inline-block; width: 3mm; height: 3mm; margin-right: 1.2mm; border: .6pt solid;
  vertical-align: -.4mm }
.box.ticked { background: #000; print-color-adjust: exact }
li { break-inside: avoid }
ol > li { margin-top: 2.2mm }
.line .blank.short { flex: 1 0 28mm }
.options { display: flex; flex-wrap: wrap; gap: .5mm 6mm; margin-top: .8mm }
.conclusion { margin-top: 2.5mm; padding-left: 3mm; border-left: 2pt solid #888; font-size: 10pt }
"""


def _generations(figure: Figure, moves: int) -> list[frozenset[Cell]]:
    game = Game(figure.cells, NARROW)
    return [game.move(number).cells for number in range(moves + 1)]


def _span(places: Sequence[int], length: int = 0) -> range:
    """From the least of these places to the greatest, widened evenly to `length`."""
    needed = max(places) - min(places) + 1
    first = min(places) - max(0, length - needed) // 2
    return range(first, first + max(length, needed))


@dataclass(frozen=True)
class _Grids:
    """All of a lesson's grids are of one size, so that the size gives no fate away."""

    moves: int
    width: int
    height: int
    paired: bool = False  # the figures stand in two columns

    @staticmethod
    def holding(figures: Sequence[Figure], moves: int) -> "_Grids":
        """With a free cell all round, less one row where the lesson would outgrow its page."""
        visited = [frozenset().union(*_generations(figure, moves)) for figure in figures]
        width = max(len(_span([x for x, _ in cells])) for cells in visited)
        height = max(len(_span([y for _, y in cells])) for cells in visited)
        too_long = len(figures) * (height + 2) > _MOST_ROWS
        return _Grids(moves, width + 2, height + 2 - too_long)

    @staticmethod
    def of(lesson: Lesson) -> "_Grids":
        """With as many moves as there is room for."""
        shortest = _Grids.holding(lesson.figures, 1)
        if len(lesson.figures) > _MOST_IN_ONE_COLUMN:
            return replace(shortest, paired=True)
        if lesson.forecast != FATE:
            return shortest
        strips = 2 if lesson.stage == "mirrors" else 1
        for moves in range(_MOST_MOVES, 1, -1):
            grids = _Grids.holding(lesson.figures, moves)
            if strips * (moves + 1) * (grids.width * _SIDE + _GAP) - _GAP <= _ROOM_FOR_GRIDS:
                return grids
        return shortest


def _tick(words: str, ticked: bool) -> Html:
    return tag("div", tag("span.box.ticked" if ticked else "span.box"), words)


@dataclass(frozen=True)
class _Sheet:
    language: Language
    solved: bool

    def lesson(self, lesson: Lesson) -> Html:
        language, grids = self.language, _Grids.of(lesson)
        specimens = (
            captioned(figure.name(language), picture(figure.pattern.picture(), side=2.4))
            for figure in lesson.specimens
            if figure.name
        )
        opening = tag(
            "div.opening", tag("div", self._prose(lesson.introduction)), tag("div.figures", specimens)
        )
        cards = (self._card(lesson, number, grids) for number in range(len(lesson.figures)))
        return tag(
            "section.whole",
            tag("h2", lesson.title(language)),
            () if self.solved else opening,
            tag("div.cards.pairs" if grids.paired else "div.cards", cards),
            tag("ol", map(self._question, lesson.questions)),
            tag("div.conclusion", self._prose(lesson.conclusion)) if self.solved else (),
        )

    def _prose(self, words: Text) -> Iterator[Html]:
        """On paper a counter is a disc, so the screen's `(*)` is left out."""
        for listed, lines in groupby(words(self.language).split("\n"), lambda line: line.startswith("• ")):
            parts = [
                tag("li" if listed else "p", typeset(line.removeprefix("• ").replace(" (*)", "")))
                for line in lines
            ]
            yield from [tag("ul", parts)] if listed else parts

    def _card(self, lesson: Lesson, number: int, grids: _Grids) -> Html:
        language, figure = self.language, lesson.figures[number]
        caption: Content = _GENERATION.format(number=0)(language)
        if len(lesson.figures) > 1:
            name = f"{number + 1}. {figure.name(language).capitalize()}" if figure.name else None
            caption = tag("b", name or _FIGURE.format(number=number + 1)(language))
        strips = [self._strip(figure, grids, caption)]
        if lesson.stage == "mirrors":
            strips.append(self._strip(Figure(figure.pattern.mirrored()), grids, _MIRRORED(language)))
        if not self.solved:
            outcome = tag("div.line", _HAPPENED(language), tag("span.blank"))
        else:
            outcome = tag("div.outcome", typeset(lesson.forecast.outcome(figure)(language)))
        work = tag("div.work", tag("div.figures", strips), self._prediction(lesson.forecast, figure))
        return tag("div.card", work, outcome)

    def _prediction(self, forecast: Forecast, figure: Figure) -> Html:
        heading = _RIGHT_PREDICTION if self.solved else _PREDICTION
        heading, options = (
            (heading, _SHORT_FATES) if forecast == FATE else (heading + _AFTER_A_MOVE, forecast.options)
        )
        ticks = (
            _tick(option(self.language), self.solved and place == forecast.right(figure))
            for place, option in enumerate(options, 1)
        )
        return tag("div.forecast", tag("div.label", heading(self.language)), ticks)

    def _strip(self, figure: Figure, grids: _Grids, first_caption: Content) -> Iterator[Html]:
        generations = _generations(figure, grids.moves)
        xs, ys = zip(*frozenset().union(*generations), strict=True)
        columns = _span(xs, grids.width)
        rows = range(grids.height) if figure.on_edge else _span(ys, grids.height)
        for number, cells in enumerate(generations):
            grid = board(
                cells if self.solved or not number else (),
                columns,
                rows,
                side=_SMALL_SIDE if self.solved or grids.paired else _SIDE,
                edges=["top"] if figure.on_edge else [],
            )
            yield captioned(
                _GENERATION.format(number=number)(self.language) if number else first_caption, grid
            )

    def _question(self, question: Question) -> Html:
        language = self.language
        asks = typeset(question.asks(language))
        if self.solved:
            return tag("li", asks, " ", tag("b", question.solution(language)))
        if question.options:
            return tag(
                "li",
                asks,
                tag("div.options", (_tick(option(language), False) for option in question.options)),
            )
        return tag("li", tag("div.line", tag("span", asks), tag("span.blank.short")))


def worksheet_page(lessons: Sequence[Lesson], language: Language, pupil: str = "") -> bytes:
    title = _WORKSHEET(language)
    filled = zip(_BLANKS, (pupil, "", ""), strict=True)
    blanks = tag("div.blanks", ((label(language), tag("span.blank", words)) for label, words in filled))
    sections = map(_Sheet(language, solved=False).lesson, lessons)
    return document(
        title,
        language,
        masthead(title, language),
        blanks,
        tag("p", tag("i", _HOW(language))),
        sections,
        style=_STYLE,
    )


def key_page(lessons: Sequence[Lesson], language: Language) -> bytes:
    title = _KEY(language)
    sections = map(_Sheet(language, solved=True).lesson, lessons)
    return document(title, language, masthead(title, language), sections, style=_STYLE)
