"""The drivers on a real pty: retrolife itself in DOS positions, or any other program in the terminal's."""

import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from time import monotonic

from retrolife.backends.headless import Overdue
from retrolife.content import prose
from retrolife.dos import cp866
from retrolife.dos.colours import NORMAL
from retrolife.dos.disk import Disk
from retrolife.dos.keyboard import ESC
from retrolife.dos.video import MODE_80X25, MODE_80X50, Frame, Position, Size
from retrolife.drivers.activity import Activity
from retrolife.drivers.child import PtyProcess
from retrolife.drivers.emulator import Emulator
from retrolife.drivers.emulator.terminal import MOUSE_CLICKS, MOUSE_DRAGS, MOUSE_MOVES
from retrolife.drivers.environment import outside_environment, utf8_locale
from retrolife.drivers.inputs import Input
from retrolife.drivers.protocol import ProgramDriver, Settings, Skipped
from retrolife.drivers.screen import Screen, Shown
from retrolife.errors import Refusal
from retrolife.language import Text, printable

_TICK_MS = 20
# Seconds
_TICK = _TICK_MS / 1000
_SHORTEST_LOOK, _LONGEST_LOOK = 0.00002, 0.005  # between two looks at what the program is doing
_JUST_NOW = 0.0001  # a pty found empty so lately is not read again before a key
_FIRST_LOOK = 0.0003  # most programs answer a key sooner
_GLANCE = 0.01  # of silence, before the next key goes to a program that is not seen to wait for it
_REPAINT = 0.05  # a program that paints from a timer has done so by then
_LONGEST_CATCHING_UP = 1.0
_QUIET_TIMES = 5  # a program that works for so many is taken never to rest
_READ_WITHIN = 10.0
_PIECES_IN_A_PTY = 32  # reads that empty a full one

_NO_MODE = Text("a terminal has no video mode", "у терминала нет видеорежима")
_CANNOT_START = Text("{name} cannot be started: {cause}.", "не удаётся запустить {name}: {cause}.")


class _PtyDriver(ProgramDriver):
    real_time = True
    quiet_time: int  # ms, unless the tape gives its own
    esc_delay: int  # ms
    status: int | None = None

    def __init__(self, scratch: Disk, settings: Settings, window: Size) -> None:
        self._began = self._sent_at = monotonic()
        self._scratch, self._settings, self._window = scratch, settings, settings.size or window
        self._terminal = Emulator(
            self._window,
            self._write,
            reads_viewport=not self.is_outside or settings.dos_positions,
            encoding=settings.encoding if self.is_outside else "utf-8",
        )
        self._child: PtyProcess | None = None
        self._heard_at = self._emptied_at = 0.0
        # A program that did not come to rest last time is not given as long again.
        self._lags = self._never_rests = False

    def send(self, item: Input) -> None:
        self._write(self._terminal.encode(item))
        self._catch_up()
        if item == ESC:  # or the next key would be read as Alt with it
            self.advance(self.esc_delay)
            self._catch_up()

    def resize(self, window: Size) -> None:
        self._terminal.resize(window)
        if self._child:
            self._child.resize(window)
        self.advance(_TICK_MS)
        self._catch_up()

    def settle(self) -> bool:
        quiet = self._quiet
        longest = quiet if self._never_rests else _QUIET_TIMES * max(quiet, _LONGEST_CATCHING_UP)
        self._never_rests = not self._await_rest(quiet, quiet, longest)
        return not self._never_rests

    def before_input(self, *, unchecked: bool) -> None:
        if unchecked:
            brief = min(self._quiet, _REPAINT)
            self._await_rest(brief, brief, _REPAINT if self._lags else _LONGEST_CATCHING_UP)
        for _ in range(_PIECES_IN_A_PTY):
            if monotonic() < self._emptied_at + _JUST_NOW or not self._read(0):
                break

    @property
    def _quiet(self) -> float:
        given = self._settings.quiet_time
        return (self.quiet_time if given is None else given) / 1000

    def now(self) -> int:
        return int((monotonic() - self._began) * 1000)

    def next_change(self) -> int | None:
        return _TICK_MS

    def advance(self, milliseconds: int) -> None:
        end = monotonic() + milliseconds / 1000
        while (left := end - monotonic()) > 0:
            self._listen(left)

    def screen(self) -> Screen:
        return self._terminal.screen()

    def shown(self) -> Shown:
        return self._terminal.shown()

    def out_of_sight(self) -> str:
        return self._terminal.out_of_sight()

    def frame(self) -> Frame:
        screen = self.screen()
        if not screen.lines:  # it is all pixels, which a pty does not give back
            return Frame(Size(1, 1), b" ", bytes([NORMAL]))
        characters, focus = cp866.encode("".join(screen.lines)), screen.cursor or Position(1, 1)
        return Frame(screen.mode, characters, screen.attributes, screen.cursor, focus=focus)

    def video_mode(self) -> Size:
        raise Skipped(_NO_MODE)

    def last_keys(self) -> bytes:
        raise Skipped(prose("tapes.pty.no_read_key"))

    def printed(self) -> str:
        return self.screen().text

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()

    def _spawn(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        try:
            self._child = PtyProcess(command, self._scratch.folder, environment, self._window)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise Refusal(_CANNOT_START, name=printable(command[0]), cause=cause) from None

    def _write(self, data: bytes) -> None:
        if self._child:
            self._child.send(data)

    def _listen(self, timeout: float) -> bool:
        """Whether the program wrote anything. It counts as ended once all that it wrote has been read."""
        if monotonic() > self.deadline:
            raise Overdue
        if self._read(timeout):
            return True
        if self._child and (status := self._child.status) is not None and self.status is None:
            if self._read(0):  # its last words
                return True
            self.status = status
        return False

    def _read(self, timeout: float) -> bool:
        if data := self._child.exchange(timeout) if self._child else b"":
            self._terminal.feed(data)
            self._heard_at = monotonic()
        else:
            self._emptied_at = monotonic()
        return bool(data)

    def _catch_up(self) -> None:
        """After each input: until the program has read it and drawn what it draws at once."""
        child, began, pause = self._child, monotonic(), _SHORTEST_LOOK
        self._listen(_FIRST_LOOK)
        self._terminal.screen()  # made while the program finds its way back to the keyboard
        while child and child.has_unread_input and self.status is None:
            if monotonic() > began + _READ_WITHIN:
                raise Refusal(prose("tapes.pty.hangs"), seconds=_READ_WITHIN)
            self._listen(pause)
            pause = min(2 * pause, _LONGEST_LOOK)
        self._sent_at = monotonic()
        if child and child.is_back_at_the_keyboard() and not self._read(0):
            self._lags = False
        else:
            self._lags = not self._await_rest(0, _GLANCE, _TICK if self._lags else _LONGEST_CATCHING_UP)

    def _await_rest(self, polling: float, quiet: float, longest: float) -> bool:
        """Whether, within `longest` seconds, the program ended or came to rest with all its output read.

        It rests if it waits for nothing but a key; if it waits for a key or a timer, `polling` seconds
        after the last input; and otherwise once it has neither written nor computed for `quiet` seconds.
        """
        child, end, pause = self._child, monotonic() + longest, _SHORTEST_LOOK
        worked_at = self._sent_at
        while child and self.status is None:
            unread = child.has_unread_input  # the answer to a query
            activity, now = child.activity(), monotonic()
            if activity is Activity.COMPUTING:
                worked_at = now
            rests = (
                activity is Activity.WAITING
                or (activity is Activity.POLLING and now >= self._sent_at + polling)
                or (activity is Activity.SLEEPING and now >= max(worked_at, self._heard_at) + quiet)
            )
            if self._listen(0 if rests else pause):
                pause = _SHORTEST_LOOK
            elif rests and not (unread and activity is not Activity.SLEEPING):
                return True
            else:
                pause = min(2 * pause, _LONGEST_LOOK)
            if now > end:
                return False
        return True


class RetrolifeDriver(_PtyDriver):
    quiet_time = 100
    esc_delay = 60

    def __init__(self, scratch: Disk, settings: Settings) -> None:
        super().__init__(scratch, settings, MODE_80X50)
        self._environment = {
            "PATH": os.defpath,
            "PYTHONPATH": str(Path(__file__).parents[2]),
            "PYTHONUTF8": "1",
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "LC_ALL": utf8_locale(),
            "RETROLIFE_ROOT": str(scratch.folder),
            "RETROLIFE_SEED": str(settings.seed),
            "RETROLIFE_LANG": settings.language or "",
            "RETROLIFE_REPORT_VIEWPORT": "1",
        }

    def start(self, arguments: Sequence[str]) -> None:
        # -P keeps the scratch folder off the path, so that a fixture is never imported.
        self._spawn([sys.executable, "-P", "-m", "retrolife", *arguments], self._environment)
        while not self._terminal.has_report and self.status is None:
            self._listen(_TICK)
        self._catch_up()


class CommandDriver(_PtyDriver):
    """Files that the arguments name are looked for among the fixtures, and then in the folder `origin`."""

    is_outside = True
    quiet_time = 1000
    esc_delay = 300

    def __init__(
        self, command: Sequence[str], scratch: Disk, settings: Settings, origin: Path | None = None
    ) -> None:
        super().__init__(scratch, settings, MODE_80X25)
        self._command = [command[0], *(_argument(word, origin, settings.fixtures) for word in command[1:])]

    def start(self, arguments: Sequence[str]) -> None:
        self._spawn(self._command, outside_environment(self._settings))
        while not self._heard_at and self.status is None and self._is_starting():
            self._listen(_LONGEST_LOOK)
        self._catch_up()

    @property
    def wants_mouse(self) -> bool:
        return any(map(self._terminal.has_mode, (MOUSE_CLICKS, MOUSE_DRAGS, MOUSE_MOVES)))

    def pass_on(self, item: Input) -> None:
        """As `send`, for a person at the keyboard, who does the waiting."""
        self._write(self._terminal.encode(item))

    def _is_starting(self) -> bool:
        activity = self._child.activity() if self._child else Activity.WAITING
        allowed = {Activity.COMPUTING: _READ_WITHIN, Activity.SLEEPING: _LONGEST_CATCHING_UP}
        return monotonic() < self._began + allowed.get(activity, 0)


def _argument(word: str, origin: Path | None, fixtures: Mapping[str, Path | None]) -> str:
    """What means in the scratch folder the file that `word` meant outside it."""
    if origin is None or os.path.normpath(word) in fixtures or not os.path.isfile(origin / word):
        return word
    copies = (name for name, source in fixtures.items() if source and source.samefile(origin / word))
    inside = os.path.relpath(origin / word, origin)
    copy = next(copies, inside if inside in fixtures else None)
    return os.path.join(os.curdir, copy) if copy else os.path.abspath(origin / word)


def resolved(command: str) -> list[str]:
    """A command line's words, with the program found from the caller's folder."""
    try:
        program, *arguments = [command] if os.path.isfile(command) else shlex.split(command)
    except ValueError:
        raise Refusal(prose("tapes.pty.no_program"), command=printable(command)) from None
    found = shutil.which(os.path.abspath(program)) or shutil.which(program)
    if not found:
        cause = prose("tapes.pty.not_a_program") if os.path.isfile(program) else prose("tapes.pty.no_program")
        raise Refusal(cause, command=printable(command))
    return [os.path.abspath(found), *arguments]
