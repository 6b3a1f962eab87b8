"""The drivers on a real pty: retrolife itself in DOS positions, or any other program in the terminal's."""

import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from time import monotonic

from retrolife.backends.headless import Overdue
from retrolife.dos import cp866
from retrolife.dos.colours import NORMAL
from retrolife.dos.disk import Disk
from retrolife.dos.keyboard import ESC
from retrolife.dos.video import MODE_80X25, MODE_80X50, Frame, Position, Size
from retrolife.drivers.child import Child
from retrolife.drivers.emulator import Emulator
from retrolife.drivers.inputs import Input
from retrolife.drivers.protocol import ProgramDriver, Screen, Settings, Skipped
from retrolife.errors import Refusal
from retrolife.language import Text, printable

_TICK_MS = 20
# Seconds
_POLL = 0.002
_TICK = _TICK_MS / 1000
_LONGEST_SETTLING = 1.0  # a program that never rests is not waited for
_READ_WITHIN = 10.0

_NO_MODE = Text("a terminal has no video mode", "у терминала нет видеорежима")
_NO_READ_KEY = Text(
    "a terminal does not show what ReadKey gave", "терминал не показывает, что вернул ReadKey"
)
_HANGS = Text(
    "the program hangs: it has not read the keyboard for {seconds:g} s",
    "программа зависла: она не читает клавиатуру уже {seconds:g} с",
)
_CANNOT_START = Text("{name} cannot be started: {cause}.", "не удаётся запустить {name}: {cause}.")
_NO_PROGRAM = Text(
    "--exec {command}: there is no such program here or on the PATH.",
    "--exec {command}: такой программы нет ни здесь, ни в PATH.",
)
_NOT_A_PROGRAM = Text(
    "--exec {command}: that file is not executable. Compile it, or name its interpreter first.",
    "--exec {command}: этот файл не исполняемый. Скомпилируйте его или укажите перед ним интерпретатор.",
)


class _PtyDriver(ProgramDriver):
    real_time = True
    quiet: float  # seconds without output after which the screen counts as drawn
    esc_delay: int  # ms
    status: int | None = None

    def __init__(self, scratch: Disk, window: Size, *, is_retrolife: bool) -> None:
        self._began = monotonic()
        self._scratch, self._window, self._is_retrolife = scratch, window, is_retrolife
        self._terminal = Emulator(window, self._write, reads_viewport=is_retrolife)
        self._child: Child | None = None
        self._heard_at: float | None = None

    def send(self, item: Input) -> None:
        self._write(self._terminal.encode(item))
        self._settle()
        if item == ESC:  # or the next key would be read as Alt with it
            self.advance(self.esc_delay)
            self._settle()

    def resize(self, window: Size) -> None:
        self._terminal.resize(window)
        if self._child:
            self._child.resize(window)
        self.advance(_TICK_MS)
        self._settle()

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

    def frame(self) -> Frame:
        screen = self.screen()
        if not screen.lines:  # it is all pixels, which a pty does not give back
            return Frame(Size(1, 1), b" ", bytes([NORMAL]))
        characters, focus = cp866.encode("".join(screen.lines)), screen.cursor or Position(1, 1)
        return Frame(screen.mode, characters, screen.attributes, screen.cursor, focus=focus)

    def video_mode(self) -> Size:
        raise Skipped(_NO_MODE)

    def last_keys(self) -> bytes:
        raise Skipped(_NO_READ_KEY)

    def printed(self) -> str:
        return self.screen().text

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()

    def _spawn(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        try:
            self._child = Child(command, self._scratch.folder, environment, self._window)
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
        if not self._child:
            return False
        status = self._child.status
        if data := self._child.exchange(timeout):
            self._terminal.feed(data)
            self._heard_at = monotonic()
        else:
            self.status = status
        return bool(data)

    def _settle(self) -> None:
        """Until the program has read its input, and has stopped computing and drawing."""
        child, began = self._child, monotonic()
        while child and child.has_unread_input and self.status is None:
            if monotonic() > began + _READ_WITHIN:
                raise Refusal(_HANGS, seconds=_READ_WITHIN)
            self._listen(_POLL)
        began = monotonic()
        while monotonic() < began + _LONGEST_SETTLING:
            busy = self._is_retrolife and child is not None and child.is_computing
            if not self._listen(self.quiet) and not busy:
                return


class RetrolifeDriver(_PtyDriver):
    quiet = _POLL if sys.platform == "linux" else _TICK
    esc_delay = 60

    def __init__(self, scratch: Disk, settings: Settings) -> None:
        super().__init__(scratch, settings.size or MODE_80X50, is_retrolife=True)
        self._environment = {
            "PATH": os.defpath,
            "PYTHONPATH": str(Path(__file__).parents[2]),
            "PYTHONUTF8": "1",
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "LC_ALL": "C.UTF-8",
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
        self._settle()


class CommandDriver(_PtyDriver):
    quiet = 0.01
    esc_delay = 300

    def __init__(self, command: Sequence[str], scratch: Disk, settings: Settings) -> None:
        super().__init__(scratch, settings.size or MODE_80X25, is_retrolife=False)
        self._command = command

    def start(self, arguments: Sequence[str]) -> None:
        misleading = ("COLUMNS", "LINES", "COLORTERM", "NO_COLOR", "TMUX", "TERM_PROGRAM")
        inherited = {name: value for name, value in os.environ.items() if name not in misleading}
        locale = {"LANG": "C.UTF-8", "LC_ALL": "C.UTF-8"}
        self._spawn(self._command, {**inherited, **locale, "TERM": "xterm", "ESCDELAY": "50"})
        end = monotonic() + _LONGEST_SETTLING
        while self._heard_at is None and self.status is None and monotonic() < end:
            self._listen(_TICK)
        self._settle()


def resolved(command: str) -> list[str]:
    """A command line that means in a scratch folder what it meant in the caller's."""
    try:
        program, *arguments = [command] if os.path.isfile(command) else shlex.split(command)
    except ValueError:
        raise Refusal(_NO_PROGRAM, command=printable(command)) from None
    found = shutil.which(os.path.abspath(program)) or shutil.which(program)
    if not found:
        raise Refusal(_NOT_A_PROGRAM if os.path.isfile(program) else _NO_PROGRAM, command=printable(command))
    return [
        os.path.abspath(found),
        *(os.path.abspath(word) if os.path.isfile(word) else word for word in arguments),
    ]
