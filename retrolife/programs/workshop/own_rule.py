"""Watching the pupil's own `new_gen`, right or wrong, on a shape from the catalogue."""

from collections.abc import Callable

from retrolife.assignment.boards import EMPTY, board_of, next_generation
from retrolife.assignment.running import Failed, own_rule
from retrolife.content import prose
from retrolife.dialects.signature import Rows
from retrolife.dos.machine import Machine
from retrolife.language import Text, counted
from retrolife.life.board import NARROW, interior
from retrolife.life.verdict import CELLS
from retrolife.programs.workshop.checking import blame, setup_for
from retrolife.programs.workshop.state import Bar, Workshop
from retrolife.ui import theme
from retrolife.ui.bars import status_line
from retrolife.ui.figures import LISTED_SHAPES, choose_shape
from retrolife.ui.keymap import Keymap
from retrolife.ui.labels import BACK, GENERATION, PAUSE, PLAY, SPEED, STEP, Hint
from retrolife.ui.player import SPEED_ROWS, STEP_ROWS, NumberedPlayer, toggle
from retrolife.ui.prose import shortened

_SHAPES = [shape for shape in LISTED_SHAPES if interior(NARROW).holds(shape.pattern)]
_GLIDER = [shape.name for shape in _SHAPES].index("glider")
_LAST = 2000  # generations that are kept

_AGREES = Text("as Conway's rule has it", "всё по правилам Конвея")
_DIFFERS = Text("wrong: {cells}", "неверно: {cells}")
_DIFFERED = Text("went wrong in generation {number}", "ошибка была в поколении {number}")
_DIED_OUT = Text("no cells left", "фишек не осталось")
_ANOTHER: Hint = ("Enter", Text("Another shape", "Другая фигура"))
# By whether the cell is alive under the pupil's rule, and under the true one.
_LOOKS = {
    ("*", "*"): ("██", theme.SOURCE),
    (".", "."): ("· ", theme.LINE_NUMBER),
    ("*", "."): ("██", theme.WRONG_CELL),
    (".", "*"): ("()", theme.WRONG_CELL),
}


class _Evolution(NumberedPlayer):
    def __init__(self, start: Rows, rule: Callable[[Rows], Rows]) -> None:
        super().__init__(last=_LAST)
        self.boards, self._rule = [start], rule
        self.true_boards = [start]  # what Conway's rule makes of the pupil's board before
        self.first_wrong: int | None = None

    def go_to(self, number: int) -> None:
        super().go_to(number)
        while len(self.boards) <= self.number:
            self.true_boards.append(next_generation(self.boards[-1]))
            self.boards.append(self._rule(self.boards[-1]))
            if not self.first_wrong and self.boards[-1] != self.true_boards[-1]:
                self.first_wrong = len(self.boards) - 1
        if self.number == _LAST or self.has_died_out:
            self.pause()

    @property
    def has_died_out(self) -> bool:
        """A wrong rule may bring an empty board to life, so it takes two of them."""
        return self.boards[max(self.number - 1, 0) : self.number + 1] == [EMPTY, EMPTY]


_KEYS = Keymap[Callable[[Machine, _Evolution], str | None]](
    "own_rule",
    ("Space", toggle),
    *STEP_ROWS,
    *SPEED_ROWS,
    ("Home", lambda _, player: player.step(-_LAST)),
    ("Enter F5 Ctrl+B", lambda *_: "again"),
    ("Escape Q F10 Ctrl+C", lambda *_: "back"),
)


def watch_rule(pc: Machine, shop: Workshop) -> None:
    if not shop.document.save():
        return
    shop.bar = shop.failure = shop.crash = shop.error_line = None
    shop.shape = _GLIDER if shop.shape is None else shop.shape
    try:
        with own_rule(shop.document.source, setup_for(pc, shop, pc.crt.glance)) as rule:
            question = prose("workshop.rule.choose")
            while (chosen := choose_shape(pc, question, _SHAPES, shop.shape)) is not None:
                shop.shape, shape = chosen, _SHAPES[chosen]
                start = board_of(NARROW.centred(shape.pattern).cells())
                if _play(pc, shape.title, _Evolution(start, rule)) == "back":
                    return
    except KeyboardInterrupt:
        shop.notice = prose("workshop.rule.stopped")
    except Failed as failed:
        if failed.verdict.status == "missing":
            shop.bar = Bar(failed.verdict.explanation)
        else:
            blame(pc, shop, failed.verdict)


def _play(pc: Machine, title: Text, evolution: _Evolution) -> str:
    evolution.play(pc.crt.now())
    with pc.showing(lambda: _draw(pc, title, evolution)):
        while True:
            event = pc.wait(evolution.due)
            evolution.notice = None
            if event is None:
                evolution.advance(pc.crt.now)
            elif (action := _KEYS.dispatch(pc, event)) and (leaving := action(pc, evolution)):
                return leaving


def _draw(pc: Machine, title: Text, evolution: _Evolution) -> None:
    columns, rows = pc.crt.fitted_mode()
    video, number = pc.crt.video, evolution.number
    theirs, true = evolution.boards[number], evolution.true_boards[number]
    looks = [[_LOOKS[pair] for pair in zip(*both, strict=True)] for both in zip(theirs, true, strict=True)]
    cell = columns // NARROW.columns
    left, top = (columns - cell * NARROW.columns) // 2 + 1, (rows - NARROW.rows) // 2 + 1
    video.clear(theme.SOURCE)
    for row, line in enumerate(looks, top):
        for x, (mark, colours) in enumerate(line if 1 < row < rows else []):
            video.put(left + x * cell, row, mark[:cell], colours)
    wrong = sum(colours == theme.WRONG_CELL for line in looks for _, colours in line)
    earlier = evolution.first_wrong if number >= (evolution.first_wrong or 0) else None
    words = _DIFFERED.format(number=earlier) if earlier else _AGREES
    if wrong:
        words = _DIFFERS.format(cells=counted(wrong, CELLS))
    verdict = f" {pc.say(words)} " if number else ""
    state = _DIED_OUT if evolution.has_died_out else evolution.notice or evolution.label
    about = [title, GENERATION.format(number=number), state]
    heading = shortened(" " + "  ".join(map(pc.say, about)), columns - len(verdict))
    video.put(1, 1, heading.ljust(columns), theme.MENU)
    video.put(columns - len(verdict) + 1, 1, verdict, theme.ERROR_BAR if earlier else theme.SUCCESS_BAR)
    status_line(pc, [PAUSE if evolution.playing else PLAY, STEP, SPEED, _ANOTHER, BACK])
