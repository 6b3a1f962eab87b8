"""A run played on the board, and its ending."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Literal

from retrolife.dos.colours import NORMAL
from retrolife.dos.machine import Machine
from retrolife.dos.video import MODE_80X25, Position
from retrolife.errors import Refusal
from retrolife.language import Text, joined, printable
from retrolife.life.evolution import Run
from retrolife.life.motion import Track
from retrolife.life.pattern import Cell, Pattern, Placed
from retrolife.life.verdict import brief, details, headline, verdict
from retrolife.programs.board import FIRST_SERVICE_ROW, draw_board
from retrolife.ui import theme
from retrolife.ui.bars import key_bar, plain_hints
from retrolife.ui.keymap import Keymap
from retrolife.ui.labels import HELP, NOT_SAVED, QUIT, SAVED, Hint
from retrolife.ui.player import SPEED_ROWS, STEP_ROWS, NumberedPlayer, toggle
from retrolife.ui.prose import shortened, wrap

_LONG_RUN = 20  # generations; a longer run starts at twice the speed

_STATUS = Text("Generation {number}  cells {cells}", "Поколение {number}  фишек {cells}")
_TOGGLE = Text("Space {verb}", "Пробел {verb}")
_STEP: Hint = ("Left Right", Text("←→ step", "←→ шаг"))
_SPEED: Hint = ("+ -", Text("+- speed", "+- темп"))
_END: Hint = ("Escape", Text("Esc end", "Esc конец"))
_FORM = Text("C {form}", "C {form}")
_HELP: Hint = ("F1", Text("F1/H help", "F1/H помощь"))
_LESSON: Hint = ("Q", Text("Q lesson", "Q урок"))
_LESSON_KEYS: list[Hint] = [
    ("Q", Text("Q - back to the lesson", "Q - вернуться к уроку")),
    ("H", Text("H help", "H помощь")),
]
_TO_LESSON: Hint = ("Q", Text("Lesson", "Урок"))
_THEN_LESSON = Text("Q leads back to the lesson", "Q - вернуться к уроку")
BEYOND: Hint = ("X", Text("Beyond", "За краем"))
_PLAY, _PAUSE = Text("play", "пуск"), Text("pause", "пауза")
_CENTRED, _IN_PLACE = Text("Centred", "Центр"), Text("In place", "На месте")


class _Playback(NumberedPlayer):
    def __init__(self, run: Run, corner: Cell, saved_as: str | None, in_lesson: bool) -> None:
        last = None if run.ending.end == "periodic" else run.ending.generation
        super().__init__(8 if len(run) > _LONG_RUN else 4, last)
        self.run, self.saved_as, self.in_lesson = run, saved_as, in_lesson
        self.track = Track(run, corner)
        self.centred = False
        self.crowded = False  # a live cell has come where the whole ending would stand

    @property
    def ended(self) -> bool:
        return self.number >= self.run.ending.generation

    @property
    def met_limit(self) -> bool:
        return self.run.ending.end in ("width", "height")

    @property
    def other_form(self) -> Text:
        """What C switches to."""
        return _IN_PLACE if self.centred else _CENTRED

    @cached_property
    def words(self) -> Text:
        return verdict(self.run.ending, self.run.last)

    @cached_property
    def shorter_words(self) -> list[Text]:
        """Ever shorter forms of the ending's words."""
        sentences = [headline(self.run.ending), *details(self.run.ending, self.run.last)]
        cuts = [joined(". ", sentences[:count]) + "." for count in range(len(sentences), 0, -1)]
        return [*cuts, brief(self.run.ending)]

    def cells(self) -> frozenset[Cell]:
        if self.centred:
            return self.run.board.centred(self.run.placed(self.number).pattern).cells()
        return self.track.cells(self.number)


def _draw(pc: Machine, playback: _Playback) -> None:
    crt, board, cells = pc.crt, playback.run.board, playback.cells()
    draw_board(pc, board, cells)
    crt.cursor_shown = False
    crt.spare_rows = (25, 24)
    box = Placed.from_cells(cells) if cells else board.centred(Pattern())
    crt.focus = Position(box.left + box.pattern.width // 2 + 1, box.top + box.pattern.height // 2 + 1)
    status = pc.say(_STATUS.format(number=playback.number, cells=len(cells)))
    saved = SAVED.format(name=printable(playback.saved_as)) if playback.saved_as else NOT_SAVED
    if playback.ended:
        _draw_ending(pc, playback, status, _THEN_LESSON if playback.in_lesson else saved)
        return
    speed = pc.say(playback.label)
    crt.video.put(1, FIRST_SERVICE_ROW, status.ljust(board.columns - len(speed)) + speed, NORMAL)
    pause: Hint = ("Space", _TOGGLE.format(verb=_PAUSE if playback.playing else _PLAY))
    if playback.in_lesson:
        lines = [[pause, _STEP, _END, _LESSON], _LESSON_KEYS]
    else:
        lines = [
            [pause, _STEP, _SPEED, _END],
            [("C", _FORM.format(form=pc.say(playback.other_form).lower())), _HELP],
        ]
    for row, hints in enumerate(lines, FIRST_SERVICE_ROW + 1):
        plain_hints(pc, 1, row, hints, theme.BOARD)
    if not playback.in_lesson:
        crt.video.put(1, 25, shortened(pc.say(saved), board.columns), NORMAL)


def _ending_lines(pc: Machine, playback: _Playback, postscript: Text) -> tuple[str, ...]:
    """The ending's lines.

    They may borrow the board's last rows until a live cell comes there, and from then on say less.
    """
    (columns, rows), board = pc.crt.mode, playback.run.board
    free_rows = rows - 1 - board.rows

    def wrapped(words: Text) -> tuple[str, ...]:
        return wrap(pc.say(words), columns - 2)

    words = playback.words
    if 0 < free_rows < len(wrapped(words)):
        playback.crowded |= any(y >= rows - 1 - len(wrapped(words)) for _, y in playback.cells())
        if playback.crowded:
            cuts = playback.shorter_words
            words = next((cut for cut in cuts if len(wrapped(cut)) <= free_rows), cuts[-1])
    lines = wrapped(words)
    if words == playback.words:
        longer = wrapped(words + " " + postscript + ".")
        lines = longer if len(longer) <= max(len(lines), free_rows) else lines
    return lines + ("",) * (free_rows - len(lines))


def _draw_ending(pc: Machine, playback: _Playback, status: str, postscript: Text) -> None:
    """Draw the ending in narrow letters under the board, which keeps its own."""
    columns, rows = pc.crt.flatten()
    lines = _ending_lines(pc, playback, postscript)
    if columns > playback.run.board.columns:
        pc.crt.wide_rows = rows - 1 - len(lines)
    for row, line in enumerate(lines, rows - len(lines)):
        pc.crt.video.put(1, row, f" {line}".ljust(columns), theme.PAGE_STRONG)
    hints = [("Enter", Text("Viewer", "Просмотр")), ("Escape", Text("Board", "Поле"))]
    form = ("C", playback.other_form)
    hints = [BEYOND, *hints, HELP, form] if playback.met_limit else [*hints, form, HELP]
    leave = _TO_LESSON if playback.in_lesson else QUIT
    key_bar(pc, rows, [*hints, leave], note=status if columns >= MODE_80X25.columns else "")


Exit = Literal["viewer", "board", "quit"]
_Action = Callable[[Machine, _Playback], Exit | None]


def _again(pc: Machine, playback: _Playback) -> None:
    playback.number = 0
    if playback.playing:
        playback.play(pc.crt.now())


def _to_end(_: Machine, playback: _Playback) -> None:
    playback.number = playback.run.ending.generation


def _escape(pc: Machine, playback: _Playback) -> Exit | None:
    if playback.ended:
        return "board"
    _to_end(pc, playback)
    return None


def _centre(_: Machine, playback: _Playback) -> None:
    playback.centred = not playback.centred


def go_beyond(pc: Machine, start: Pattern, title: str = "") -> None:
    from retrolife.programs.explorer import explore  # slow to import

    explore(pc, start, title)


_ROWS: tuple[tuple[str, _Action], ...] = (
    ("Space", toggle),
    *STEP_ROWS,
    *SPEED_ROWS,
    ("Home", _again),
    ("End", _to_end),
    ("C", _centre),
    ("Escape", _escape),
    ("Enter", lambda *_: "viewer"),
    ("X", lambda pc, playback: go_beyond(pc, playback.run.pattern(0))),
    ("F10 Q", lambda *_: "quit"),
)
_KEYS, _KEYS_IN_LESSON = Keymap("playback", *_ROWS), Keymap("playback_in_lesson", *_ROWS)


def play(
    pc: Machine,
    run: Run,
    *,
    corner: Cell | None = None,
    saved_as: str | None = None,
    in_lesson: bool = False,
    on_ending: Callable[[], None] = lambda: None,
) -> Pattern | Literal["board", "quit"]:
    """Play a run that starts at `corner`, or centred. A Pattern is a generation taken from the viewer.

    In a lesson it starts paused. `on_ending` is called whenever the ending is on the screen.
    """
    centred = run.board.centred(run.pattern(0))
    playback = _Playback(run, corner or (centred.left, centred.top), saved_as, in_lesson)
    if not in_lesson:
        playback.play(pc.crt.now())
    with pc.showing(lambda: _draw(pc, playback)):
        while True:
            if playback.ended:
                on_ending()
            event = pc.wait(None if playback.number == playback.last else playback.due)
            if event is None:
                playback.advance(pc.crt.now)
                continue
            action = (_KEYS_IN_LESSON if in_lesson else _KEYS).dispatch(pc, event)
            leaving = action(pc, playback) if action else None
            if leaving == "viewer":
                if taken := _view(pc, playback):
                    return taken
            elif leaving:
                return leaving


def _view(pc: Machine, playback: _Playback) -> Pattern | None:
    from retrolife.programs.viewer import view_file, view_run  # slow to import

    if playback.saved_as:
        with suppress(Refusal):  # the file is gone or was never a real one, but the run is still here
            return view_file(pc, playback.saved_as, playback.run.board)
    return view_run(pc, playback.run)
