"""What lies on the board during a game by hand, and what there is to say about it."""

from dataclasses import dataclass, field
from typing import Literal

from retrolife.content import load, prose
from retrolife.course.hand import Game, Move
from retrolife.language import Text, counted, joined
from retrolife.life.pattern import Cell, Pattern, Placed
from retrolife.life.verdict import CELLS, verdict

Piece = Literal["empty", "black", "stack", "white"]

STEPS = 4
_BEGIN, _DOOM, _BIRTH, _CLEAR = range(STEPS)
_STEP_NAMES = ("begin", "doom", "birth", "clear")


@dataclass
class Attempt:
    """The pupil's own move."""

    marked: set[Cell] = field(default_factory=set)
    mistakes: list[Cell] | None = None  # found by the last check, and not yet mended
    follows_success: bool = False


class Table:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.generation = 0
        self.step = _BEGIN
        self.move: Move = game.move(0)
        self.attempt: Attempt | None = None  # None while watching
        self.shows_counts = False
        box = Placed.from_cells(self.move.cells)
        self.cursor = (box.left + box.pattern.width // 2, box.top + box.pattern.height // 2)

    @property
    def shown_generation(self) -> int:
        return self.generation + 1 if self.step == _CLEAR else self.generation

    @property
    def mistakes(self) -> list[Cell]:
        return (self.attempt and self.attempt.mistakes) or []

    def pieces(self) -> dict[Cell, Piece]:
        move = self.move
        if self.attempt:
            changing = frozenset(self.attempt.marked)
        else:
            changing = {_DOOM: move.doomed, _BIRTH: move.doomed | move.births}.get(self.step, frozenset())
        pieces: dict[Cell, Piece] = dict.fromkeys(move.after if self.step == _CLEAR else move.cells, "black")
        return pieces | {cell: "stack" if cell in move.cells else "white" for cell in changing}

    def counts(self) -> dict[Cell, int]:
        if not self.shows_counts:
            return {}
        move = self.game.move(self.shown_generation)
        return dict.fromkeys(move.cells, 0) | dict(move.neighbours)

    def words(self) -> Text:
        """What is said under the board."""
        return self._practice_words(self.attempt) if self.attempt else self._step_words()

    def _step_words(self) -> Text:
        move, ending = self.move, self._ending()
        if ending and (self.step == _CLEAR or not move.cells):
            return ending
        doomed, births, left = len(move.doomed), len(move.births), counted(len(move.after), CELLS)
        return prose(f"by_hand.steps.{_STEP_NAMES[self.step]}", doomed=doomed, births=births, left=left)

    def _practice_words(self, attempt: Attempt) -> Text:
        says: dict[str, Text] = load("by_hand")["practice"]
        ending, mistakes = self._ending(), self.mistakes
        if self.cursor in mistakes:
            kind = says["needless" if self.cursor in attempt.marked else "missed"]
            number = mistakes.index(self.cursor) + 1
            mistake = says["mistake"].format(number=number, all=len(mistakes), kind=kind)
            return joined(" ", [mistake, self.move.rule(self.cursor)])
        if attempt.mistakes is not None:
            return says["still_to_mend"].format(all=len(mistakes)) if mistakes else says["check_again"]
        if attempt.follows_success and not attempt.marked:
            return joined(" ", [says["well_done"], ending or says["go_on"]])
        return says["your_turn"] if self.move.cells or not ending else ending

    def _ending(self) -> Text | None:
        """The game's ending, but only in the generation that shows it."""
        ending = self.game.ending_by(self.shown_generation)
        if not ending or ending.generation != self.shown_generation:
            return None
        return verdict(ending, Pattern.from_cells(self.game.move(ending.generation).cells))

    def go_to(self, generation: int, step: int = _BEGIN) -> None:
        self.generation, self.step, self.move = generation, step, self.game.move(generation)
        self.attempt = self.attempt and Attempt()
        if self.move.cells:  # the view follows the cursor, and so a colony that travels
            (x, y), (xs, ys) = self.cursor, zip(*self.move.cells, strict=True)
            self.cursor = (max(min(xs), min(x, max(xs))), max(min(ys), min(y, max(ys))))

    def walk(self, steps: int) -> None:
        generation, step = divmod(max(0, self.generation * STEPS + self.step + steps), STEPS)
        if self.game.move(generation).cells:
            self.go_to(generation, step)

    def switch(self) -> None:
        """Go from watching to practising, or back."""
        self.attempt = None if self.attempt else Attempt()
        self.go_to(self.shown_generation)
        if not self.attempt and not self.move.cells and self.generation:
            self.go_to(self.generation - 1, _CLEAR)  # there is no move to watch from an empty board

    def shift_cursor(self, right: int, down: int) -> None:
        (x, y), board = self.cursor, self.game.board
        self.cursor = (max(0, min(x + right, board.columns - 1)), max(0, min(y + down, board.rows - 1)))

    def mark(self) -> None:
        if self.attempt:
            self.attempt.marked ^= {self.cursor}
            if self.cursor in self.mistakes:
                self.mistakes.remove(self.cursor)
            elif not self.mistakes:
                self.attempt.mistakes = None

    def check(self) -> None:
        if self.attempt and self.move.cells:
            self.attempt.mistakes = self.move.mistakes(self.attempt.marked)
            if self.mistakes:
                self.cursor = self.mistakes[0]
            else:
                self.go_to(self.generation + 1)
                self.attempt = Attempt(follows_success=True)

    def next_mistake(self) -> None:
        later = (cell for cell in self.mistakes if cell[::-1] > self.cursor[::-1])
        self.cursor = next(later, self.mistakes[0] if self.mistakes else self.cursor)
