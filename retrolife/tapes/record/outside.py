"""`play --record`: a person uses any program through the emulator that will replay it. POSIX only."""

import codecs
import os
import select
import shlex
import sys
import termios
import tty
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from retrolife.content import prose
from retrolife.dos.disk import Disk
from retrolife.dos.video import MODE_80X25, Size
from retrolife.drivers.inputs import Input, Silent
from retrolife.drivers.protocol import Settings, with_home
from retrolife.drivers.pty import CommandDriver, resolved
from retrolife.drivers.screen import Screen
from retrolife.errors import Refusal, shell_status
from retrolife.language import Text, printable
from retrolife.pictures.cast import placing, repainted, styled
from retrolife.tapes.lexer import LONGEST_SIDE
from retrolife.tapes.record.copies import Copies
from retrolife.tapes.record.keyboard import Keyboard
from retrolife.tapes.record.lines import time_word
from retrolife.tapes.record.recorder import TITLE, check_place, save_tape
from retrolife.tapes.record.transcript import Transcript
from retrolife.tapes.script import VERSION, WAIT_TIMEOUT

_TICK, _ESC_DELAY, _STOP_WITHIN = 10, 30, 700  # ms
_STOP_KEY, _STOP_TIMES = "Ctrl+]", 3
_SLOWER = 4  # a replay may be so many times slower than the recording
# The alternate screen, no wrapping at a row's end, and bracketed paste.
_ENTER, _LEAVE = "\x1b[?1049h\x1b[?7l\x1b[?2004h", "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
_MOUSE = {True: "\x1b[?1002h\x1b[?1006h", False: "\x1b[?1002l\x1b[?1006l"}


def record(
    disk: Disk,
    name: str,
    program: str,
    fixtures: Sequence[str],
    tell: Callable[[Text], None],
    *,
    scratch_home: bool = False,
) -> None:
    """The tape is written however the session ends."""
    command, spelled = resolved(program), printable(shlex.quote(program))
    check_place(disk, name, [word for word in command if word != "-"])
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(prose("tapes.outside.no_terminal"))
    with (
        TemporaryDirectory(prefix="retrolife-") as folder,
        TemporaryDirectory(prefix="retrolife-") as staging,
        with_home(Settings(scratch_home=scratch_home)) as settings,
    ):
        files = Copies(disk, Path(folder), Path(staging), command, fixtures)
        settings = replace(settings, size=(size := _window()), fixtures=files.originals)
        driver = CommandDriver(command, Disk(Path(folder), confined=True), settings, disk.folder)
        driver.deadline, transcript = float("inf"), Transcript()

        def content(place: str) -> bytes:
            brought, results = files.save(place)
            head = [TITLE, f"# retrolife play TAPE --exec {spelled}"]
            lines = transcript.lines()
            longest_wait = max((line.took for line in lines), default=0)
            head += [f"Set {each}" for each in _settings(size, driver.now(), longest_wait)]
            if scratch_home:
                head.append("Set Home scratch")
            body = [line.line for line in lines]
            if driver.status is None:
                body.append("Expect Running")
            return "\n".join([*head, *brought, "", *body, *results, ""]).encode()

        def save() -> None:
            place = save_tape(disk, name, content, tell)
            for note in (
                *files.notes,
                prose("tapes.outside.recorded", name=printable(place), command=spelled),
            ):
                tell(note)

        with ExitStack() as ending:
            ending.callback(driver.close)
            driver.start(())
            ending.callback(save)
            with _raw_terminal():
                _Recording(driver, transcript, size).run()


def _settings(size: Size, length: int, longest_wait: int) -> Iterator[str]:
    yield from (f"Version {VERSION}", f"Size {size}")
    for setting, needed, default in (
        ("TimeLimit", 2 * length, Settings().time_limit),
        ("WaitTimeout", _SLOWER * longest_wait, WAIT_TIMEOUT),
    ):
        if needed > default:
            yield f"{setting} {time_word(round(needed, -3))}"


def _window() -> Size:
    sides = zip(os.get_terminal_size(), MODE_80X25, strict=True)
    return Size(*(min(side or usual, LONGEST_SIDE) for side, usual in sides))


def _write(text: str) -> None:
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


@contextmanager
def _raw_terminal() -> Iterator[None]:
    before = termios.tcgetattr(0)
    try:
        tty.setraw(0, termios.TCSADRAIN)
        _write(_ENTER)
        yield
    finally:
        with suppress(OSError, termios.error):  # hung up
            _write(_MOUSE[False] + _LEAVE)
            termios.tcsetattr(0, termios.TCSADRAIN, before)


class _Recording:
    """The person sees the emulator's screen, not the program's bytes, and so just what a replay will see."""

    def __init__(self, driver: CommandDriver, transcript: Transcript, window: Size) -> None:
        self._driver, self._transcript, self._window = driver, transcript, window
        self._keyboard, self._decoder = Keyboard(), codecs.getincrementaldecoder("utf-8")("ignore")
        self._typed_at = self._stops = 0
        self._shown: Screen | None = None
        self._rows: list[str] = []
        self._has_mouse = False

    def run(self) -> None:
        driver = self._driver
        while (status := shell_status(driver.status)) is None:
            self._look()
            if not self._listen():
                self._transcript.end(None, driver.now())
                return
            if (window := _window()) != self._window:
                self._transcript.add(window, None, driver.now())
                self._window = window
                driver.resize(window)
            driver.advance(_TICK)
        self._look()
        self._transcript.end(status, driver.now())

    def _look(self) -> None:
        screen = self._driver.screen()
        if self._driver.wants_mouse != self._has_mouse:
            self._has_mouse = not self._has_mouse
            _write(_MOUSE[self._has_mouse])
        if screen is not self._shown:
            self._transcript.history.see(screen, self._driver.now())
            rows = [styled(row) for row in screen.cells or ()]
            old = self._rows if self._shown and self._shown.mode == screen.mode else [""] * len(rows)
            _write(placing(None) + repainted(rows, old) + placing(screen.cursor))
            self._shown, self._rows = screen, rows

    def _listen(self) -> bool:
        """False once the person has asked to stop, or the terminal has gone."""
        text, now = "", self._driver.now()
        if select.select([0], [], [], 0)[0]:
            if not (data := os.read(0, 65536)):
                return False
            text, self._typed_at = self._decoder.decode(data), now
        if text or now > self._typed_at + _ESC_DELAY:
            for item, name in self._keyboard.feed(text):
                if name == _STOP_KEY:
                    self._stops += 1
                else:
                    self._release_stops()
                    self._press(item, name)
        if self._stops >= _STOP_TIMES:
            return False
        if now > self._typed_at + _STOP_WITHIN:
            self._release_stops()
        return True

    def _release_stops(self) -> None:
        """Fewer than would stop the recording were meant for the program."""
        stops, self._stops = self._stops, 0
        for _ in range(stops):
            self._press(Silent(_STOP_KEY), _STOP_KEY)

    def _press(self, item: Input, name: str | None) -> None:
        with suppress(Refusal):  # a letter outside the program's encoding, or a click beyond the window
            self._driver.pass_on(item)
            self._transcript.add(item, name, self._driver.now())
