"""A pattern that is too large for the editor's board, and what would help."""

from retrolife.language import Text, joined, printable
from retrolife.life.board import WIDE, Board
from retrolife.life.pattern import Pattern
from retrolife.programs.editor.drawing import interior

_TOO_LARGE = Text(
    "{name}: the pattern is {width}x{height}, and the editor holds {room}.",
    "{name}: размер фигуры {width}x{height}, а в редакторе помещается {room}.",
)
_TURNED = Text("Turned on its side it would fit.", "Если повернуть её набок, она поместится.")
_WIDER = Text("It would fit with --board 80x21.", "Она поместится с --board 80x21.")
_BOTH = Text(
    "It would fit only turned on its side and with --board 80x21.",
    "Она поместится только повёрнутой набок и с --board 80x21.",
)
_NEITHER = Text(
    "Neither turning it nor --board 80x21 would do; `retrolife run --board` takes up to 256x256.",
    "Не помогут ни поворот, ни --board 80x21; `retrolife run --board` принимает поле до 256x256.",
)


def remedies(pattern: Pattern, board: Board) -> list[tuple[bool, Board]]:
    """The simplest ways to make it fit, each as (turn it, the board)."""

    def fits(turn: bool, on: Board) -> bool:
        room = interior(on)
        return (Board(room.rows, room.columns) if turn else room).holds(pattern)

    simple = [way for way in ((True, board), (False, WIDE)) if fits(*way)]
    return simple or ([(True, WIDE)] if fits(True, WIDE) else [])


def too_large(name: str, pattern: Pattern, board: Board) -> Text:
    advice = [
        _WIDER if not turn else _TURNED if on == board else _BOTH for turn, on in remedies(pattern, board)
    ]
    cause = _TOO_LARGE.format(
        name=printable(name), width=pattern.width, height=pattern.height, room=interior(board)
    )
    return joined("\n", [cause, joined(" ", advice or [_NEITHER])])
