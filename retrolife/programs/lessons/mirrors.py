"""A figure and its two mirror images, stepped through side by side. Each runs by itself."""

from collections.abc import Callable

from retrolife.content import prose
from retrolife.course.lesson import LessonFigure
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.language import Text
from retrolife.life.board import Board
from retrolife.life.pattern import Placed
from retrolife.ui import theme
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.keymap import Keymap, leave
from retrolife.ui.labels import BACK, GENERATION, HELP
from retrolife.ui.player import NumberedPlayer, stepping
from retrolife.ui.prose import wrap

_ROOMY = Size(72, 18)

_TITLE = Text("Mirror images", "Отражения")
_CAPTIONS = (
    Text("The figure", "Фигура"),
    Text("Mirrored", "В зеркале"),
    Text("Upside down", "Вверх ногами"),
)
_HINTS = (("Space", Text("Move", "Ход")), ("Left", Text("Move back", "Вернуть")), HELP, BACK)
_KEYS = Keymap[Callable[[Machine, NumberedPlayer], bool | None]](
    "mirrors",
    ("Space Right Enter", stepping(1)),
    ("Left", stepping(-1)),
    ("Home", lambda _, player: player.go_to(0)),
    ("Escape F10 Q", leave),
)


def _picture(twin: LessonFigure, number: int, margin: Size) -> list[str]:
    """One generation's rows. The margin is the same on opposite sides, so that mirror images look it."""
    start, placed = twin.pattern, twin.run.placed(number)
    board = Board(start.width + 2 * margin.columns, start.height + 2 * margin.rows)
    cells = Placed(placed.pattern, placed.left + margin.columns, placed.top + margin.rows).cells()
    rows = (["*" if (x, y) in cells else "." for x in range(board.columns)] for y in range(board.rows))
    return [f" {' '.join(row)} " for row in rows]


def _draw(pc: Machine, twins: list[LessonFigure], number: int) -> None:
    columns, rows = pc.crt.fitted_mode()
    video, roomy = pc.crt.video, pc.crt.mode.holds(_ROOMY)
    video.clear(theme.PAGE)
    status_bar(pc, 1, _TITLE, GENERATION.format(number=number))
    pictures = [_picture(twin, number, Size(4, 3) if roomy else Size(1, 1)) for twin in twins]
    top, share = max(2, (rows - len(pictures[0])) // 2 - 2), columns // len(twins)
    for place, (caption, picture) in enumerate(zip(_CAPTIONS, pictures, strict=True)):
        left = 1 + (columns % share) // 2 + place * share
        video.put(left, top, pc.say(caption).center(share), theme.PAGE_STRONG)
        for row, line in enumerate(picture, top + 1):
            video.put(left + (share - len(line)) // 2, row, line, theme.BOARD)
    ended = number >= twins[0].ending.generation
    words = wrap(pc.say(twins[0].verdict if ended else prose("lesson_screens.compare_mirrors")), columns - 2)
    for row, line in enumerate(words, top + len(pictures[0]) + (2 if roomy else 1)):
        video.put(2, row, line.center(columns - 2), theme.PAGE_STRONG if ended else theme.PAGE)
    key_bar(pc, rows, _HINTS)


def run_with_mirrors(pc: Machine, figure: LessonFigure) -> None:
    twins = [figure, LessonFigure(figure.pattern.mirrored()), LessonFigure(figure.pattern.flipped())]
    player = NumberedPlayer(last=None if figure.ending.end == "periodic" else figure.ending.generation)
    with pc.showing(lambda: _draw(pc, twins, player.number)):
        while True:
            if (action := _KEYS.dispatch(pc, pc.wait())) and action(pc, player):
                return
