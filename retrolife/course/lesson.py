"""What a lesson is made of."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from retrolife.content import load, prose
from retrolife.course.hand import Game, Move
from retrolife.course.questions import Question
from retrolife.language import Text
from retrolife.life.board import NARROW
from retrolife.life.evolution import Ending, Run, evolve
from retrolife.life.pattern import Cell, Pattern, Placed
from retrolife.life.verdict import verdict

# Where a lesson's figures are stepped through.
Stage = Literal["board", "by-hand", "mirrors"]

_FATE_NUMBERS = {"extinct": 1, "stationary": 2, "periodic": 3, "width": 4, "height": 4}


@dataclass(frozen=True)
class LessonFigure:
    """A start in a lesson. It has a name only where the name tells nothing of its ending."""

    pattern: Pattern
    name: Text | None = None
    on_edge: bool = False  # it lies in the top row and is never centred

    @property
    def cells(self) -> frozenset[Cell]:
        centred = NARROW.centred(self.pattern)
        return Placed(self.pattern, centred.left, 0 if self.on_edge else centred.top).cells()

    @cached_property
    def run(self) -> Run:
        return evolve(self.pattern, NARROW)

    @cached_property
    def ending(self) -> Ending:
        if not self.on_edge:
            return self.run.ending
        game, number = Game(self.cells, NARROW), 0
        while not (ending := game.ending_by(number)):
            number += 1
        return ending

    @property
    def last(self) -> Pattern:
        if self.on_edge:
            return Pattern.from_cells(Game(self.cells, NARROW).move(self.ending.generation).cells)
        return self.run.last

    @property
    def first_move(self) -> Move:
        return Move(self.cells, NARROW)

    @property
    def fate(self) -> int:
        """Its number among the options of the forecast of a fate, from 1."""
        return _FATE_NUMBERS[self.ending.end]

    @property
    def verdict(self) -> Text:
        return verdict(self.ending, self.last)

    @property
    def settles_at(self) -> int:
        """The first generation of the cycle or the still life that it ends in."""
        assert self.ending.first is not None
        return self.ending.first

    @property
    def period(self) -> int:
        assert self.ending.period is not None
        return self.ending.period


@dataclass(frozen=True)
class Forecast:
    """What a pupil predicts before a figure is run. Its words are in content/questions.toml."""

    kind: str  # "fate" or "first-move"

    @property
    def asks(self) -> Text:
        return prose(f"questions.forecasts.{self.kind}.asks")

    @property
    def options(self) -> list[Text]:
        return list(load("questions")["forecasts"][self.kind]["options"])

    def right(self, figure: LessonFigure) -> int:
        """The right option's number, from 1."""
        if self.kind == "fate":
            return figure.fate
        before, after = len(figure.cells), len(figure.first_move.after)
        if not after:
            return 1
        if after < before:
            return 2
        return 3 if after == before else 4

    def outcome(self, figure: LessonFigure) -> Text:
        if self.kind == "fate":
            return figure.verdict
        before, after = len(figure.cells), len(figure.first_move.after)
        return prose("questions.forecasts.first-move.outcome", before=before, after=after)


FATE = Forecast("fate")


@dataclass(frozen=True)
class Lesson:
    """A lesson of the course.

    Marks are stored under a lesson's id and its questions' ids, so neither may change.
    """

    id: str
    title: Text
    introduction: Text
    figures: tuple[LessonFigure, ...]
    questions: tuple[Question, ...]
    conclusion: Text  # with `finds`, shown only once every question is answered
    finds: tuple[LessonFigure, ...] = ()
    caveat: Text | None = None  # where the article errs or a figure is a guess
    stage: Stage = "board"
    forecast: Forecast = FATE
    specimens: tuple[LessonFigure, ...] = ()  # what the questions name, shown beside the figures
    outcomes: tuple[Text, ...] = ()  # a word for each figure's end, kept under it once that was seen
    explored: LessonFigure | None = None  # its run on the endless plane is told in the summary
