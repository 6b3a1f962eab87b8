"""A lesson's figures on paper: each with grids for its generations, and a prediction to tick."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from retrolife.content import load
from retrolife.course.gallery import figure_tiles, tile_lines
from retrolife.course.hand import Game
from retrolife.course.lesson import FATE, Lesson, LessonFigure
from retrolife.language import Language, Text
from retrolife.life.board import NARROW
from retrolife.life.pattern import Cell
from retrolife.paper.figure import bounds
from retrolife.paper.figure_html import board, captioned
from retrolife.paper.layout import paragraph
from retrolife.paper.page import Content, Html, tag, typeset

_GENERATION = Text("generation {number}", "поколение {number}")
_FIGURE = Text("Figure {number}", "Фигура {number}")
_MIRRORED = Text("mirrored", "отражение")
_PREDICTION = Text("My prediction", "Мой прогноз")
_RIGHT_PREDICTION = Text("The right prediction", "Верный прогноз")
_AFTER_A_MOVE = Text(": after one move", " на один ход")
_HAPPENED = Text("What happened:", "Что получилось:")

_BLANK = "_" * 48
_SIDE = 4  # mm: a cell that a pencil can fill
_SMALL_SIDE = 3.6
_GAP = 3
_ROOM_FOR_GRIDS = 136  # mm, beside the prediction
_MOST_MOVES = 4
_MOST_ROWS = 30
_MOST_IN_ONE_COLUMN = 6


def _generations(figure: LessonFigure, moves: int) -> list[frozenset[Cell]]:
    game = Game(figure.cells, NARROW)
    return [game.move(number).cells for number in range(moves + 1)]


def _widened(span: range, length: int) -> range:
    """`span`, widened evenly to `length`."""
    first = span.start - max(0, length - len(span)) // 2
    return range(first, first + max(length, len(span)))


@dataclass(frozen=True)
class _Grids:
    """All of a lesson's grids are of one size, so that the size gives no fate away."""

    moves: int
    width: int
    height: int
    paired: bool = False  # the figures stand in two columns

    @staticmethod
    def holding(figures: Sequence[LessonFigure], moves: int) -> "_Grids":
        """Grids with a free cell all round, less one row where the lesson would outgrow its page."""
        visited = [bounds(frozenset().union(*_generations(figure, moves)), margin=1) for figure in figures]
        width = max(len(columns) for columns, _ in visited)
        height = max(len(rows) for _, rows in visited)
        return _Grids(moves, width, height - 1 if len(figures) * height > _MOST_ROWS else height)

    @staticmethod
    def of(lesson: Lesson) -> "_Grids":
        """Grids for as many moves as there is room for."""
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


def tick(words: str, *, is_ticked: bool = False) -> Html:
    return tag("div", tag("span.box.ticked" if is_ticked else "span.box"), words)


@dataclass(frozen=True)
class Cards:
    """A block. Plain text has no grids: it shows the figures, and then a blank or the outcome for each."""

    lesson: Lesson
    is_solved: bool

    def lines(self, language: Language, width: int) -> list[str]:
        lesson = self.lesson
        lines = [*tile_lines(figure_tiles(lesson, language), width), ""]
        if not self.is_solved:
            lines.append(f"{_PREDICTION(language)}:")
        for number, figure in enumerate(lesson.figures, 1):
            words = lesson.forecast.outcome(figure)(language) if self.is_solved else _BLANK
            lines += paragraph(words, width, f"{number:>2}: " if len(lesson.figures) > 1 else "")
        return lines

    def html(self, language: Language) -> Html:
        grids = _Grids.of(self.lesson)
        cards = (self._card(*numbered, grids, language) for numbered in enumerate(self.lesson.figures, 1))
        return tag("div.cards.pairs" if grids.paired else "div.cards", cards)

    def _card(self, number: int, figure: LessonFigure, grids: _Grids, language: Language) -> Html:
        caption: Content = _GENERATION.format(number=0)(language)
        if len(self.lesson.figures) > 1:
            name = f"{number}. {figure.name(language).capitalize()}" if figure.name else None
            caption = tag("b", name or _FIGURE.format(number=number)(language))
        strips = [self._strip(figure, grids, caption, language)]
        if self.lesson.stage == "mirrors":
            mirrored = LessonFigure(figure.pattern.mirrored())
            strips.append(self._strip(mirrored, grids, _MIRRORED(language), language))
        if self.is_solved:
            outcome = tag("div.outcome", typeset(self.lesson.forecast.outcome(figure)(language)))
        else:
            outcome = tag("div.line", _HAPPENED(language), tag("span.blank"))
        work = tag("div.work", tag("div.figures", strips), self._prediction(figure, language))
        return tag("div.card", work, outcome)

    def _prediction(self, figure: LessonFigure, language: Language) -> Html:
        forecast = self.lesson.forecast
        heading = _RIGHT_PREDICTION if self.is_solved else _PREDICTION
        options = load("questions")["forecasts"]["fate"]["on_paper"]
        if forecast != FATE:
            heading, options = heading + _AFTER_A_MOVE, forecast.options
        ticks = (
            tick(option(language), is_ticked=self.is_solved and place == forecast.right(figure))
            for place, option in enumerate(options, 1)
        )
        return tag("div.forecast", tag("div.label", heading(language)), ticks)

    def _strip(
        self, figure: LessonFigure, grids: _Grids, caption: Content, language: Language
    ) -> Iterator[Html]:
        generations = _generations(figure, grids.moves)
        across, down = bounds(frozenset().union(*generations))
        columns = _widened(across, grids.width)
        rows = range(grids.height) if figure.on_edge else _widened(down, grids.height)
        side = _SMALL_SIDE if self.is_solved or grids.paired else _SIDE
        for number, cells in enumerate(generations):
            shown = cells if self.is_solved or not number else ()
            grid = board(shown, columns, rows, side=side, edges=["top"] if figure.on_edge else [])
            yield captioned(_GENERATION.format(number=number)(language) if number else caption, grid)
