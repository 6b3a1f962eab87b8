"""What a lesson is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from retrolife.course.hand import Game, Move
from retrolife.course.questions import Question
from retrolife.language import Text
from retrolife.life.board import NARROW
from retrolife.life.evolution import Ending, Run, evolve
from retrolife.life.pattern import Cell, Pattern, Placed
from retrolife.life.verdict import verdict

# Where a lesson's figures are stepped through.
Stage = Literal["board", "by-hand", "mirrors"]

FATES = (
    Text("it dies out", "колония погибнет"),
    Text("it stops changing", "колония перестанет меняться"),
    Text("it repeats a cycle for ever", "колония будет периодически повторяться"),
    Text("it outgrows the board", "колония перерастёт поле"),
)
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
        """Its number in FATES, from 1."""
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
    """What a pupil predicts before a figure is run."""

    asks: Text
    options: tuple[Text, ...]
    right: Callable[[LessonFigure], int]  # the option's number, from 1
    outcome: Callable[[LessonFigure], Text]


def _first_change(figure: LessonFigure) -> int:
    before, after = len(figure.cells), len(figure.first_move.after)
    if not after:
        return 1
    if after < before:
        return 2
    return 3 if after == before else 4


def _first_move_told(figure: LessonFigure) -> Text:
    move = figure.first_move
    return Text(
        "Counters at the start: {before}. After one move: {after}.",
        "Фишек было {before}, а после первого хода стало {after}.",
    ).format(before=len(move.cells), after=len(move.after))


FATE = Forecast(
    Text("What do you think will happen?", "Как вы думаете, что произойдёт?"),
    FATES,
    lambda figure: figure.fate,
    lambda figure: figure.verdict,
)
FIRST_MOVE = Forecast(
    Text("One move. What do you think will happen?", "Что, по-вашему, будет после одного хода?"),
    (
        Text("no counter is left", "фишек не останется"),
        Text("fewer counters are left", "фишек станет меньше"),
        Text("there are just as many", "фишек будет столько же"),
        Text("there are more counters", "фишек станет больше"),
    ),
    _first_change,
    _first_move_told,
)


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
