"""The public `Driver`: a running program's keys, clock and screen, as a test sees them."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, Self

from retrolife import pictures
from retrolife.backends.headless import Overdue
from retrolife.dos.disk import Disk, FileKind
from retrolife.dos.events import Mouse, Paste
from retrolife.dos.keyboard import EXTENDED, NAMED, Key
from retrolife.dos.video import Position, Size
from retrolife.drivers.inputs import (
    KEY_NAMES,
    Input,
    Silent,
    key_name,
    nearest,
    stroke,
    terminal_key,
    typing_key,
)
from retrolife.drivers.protocol import DriverMaker, ProgramDriver, Screen, Settings, Skipped
from retrolife.errors import Refusal, shell_status
from retrolife.tapes.checks.expectations import CheckContext
from retrolife.tapes.checks.golden import GOLDEN, SameAsGolden, golden_text
from retrolife.tapes.checks.mismatch import status_words
from retrolife.tapes.report import screen_lines

_VIRTUAL_WAIT, _REAL_WAIT = 60_000, 15_000  # ms


def __tracebackhide__(caught: Any) -> bool:
    """pytest shows a failed check at the test's own line, without this module's."""
    return bool(caught and caught.errisinstance(AssertionError))


class Driver:
    """A running program, made by `start`, `script` or `spawn`. Use it in a `with` block, or call `close`."""

    def __init__(
        self,
        make: DriverMaker,
        arguments: Sequence[str],
        settings: Settings,
        folder: str | PathLike[str] | None,
        limit: float,
    ) -> None:
        self._home = Path()  # of goldens and screenshots
        self._is_closed = self._is_at_rest = self._status_was_read = False
        with ExitStack() as cleanup:
            self.folder = Path(folder or cleanup.enter_context(TemporaryDirectory(prefix="retrolife-")))
            self._driver, self._limit = make(Disk(self.folder, confined=True), settings), limit
            cleanup.callback(self._driver.close)
            with self._acting() as driver:
                driver.start(arguments)
            self._cleanup = cleanup.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self._finish(error)

    def close(self) -> None:
        """End the program if it is still running. The last screen can still be read."""
        self._is_closed = True
        self._cleanup.close()

    def _finish(self, error: BaseException | None) -> None:
        """A failure gets the screen. Another's program fails if it ended badly and the test never asked."""
        if self._is_closed:
            return
        try:
            if error is None and self._driver.is_outside and not self._status_was_read and self.exit_status:
                error = AssertionError(f"the program ended with {status_words(self._driver.status).en}")
                raise error
        finally:
            if isinstance(error, AssertionError) or (error and self._driver.is_outside):
                error.add_note(f"The screen at {self.now} ms:\n{self._driver.screen().text.rstrip()}")
            self.close()

    # Input

    def press(self, *keys: str, times: int = 1) -> None:
        """Keys by name (`Enter`, `PageDown`, `Alt+F9`, `Ctrl+Z`), or single characters."""
        for key in [_key(word, self._driver.is_outside) for word in keys] * times:
            if key is not None:
                self._send(key)

    def type(self, text: str) -> None:
        """A key for each character; a line feed is Enter."""
        self.press(*text)

    def scan(self, code: int) -> None:
        """The extended key for which ReadKey gives 0 and then `code`."""
        self._send(Key(EXTENDED, code))

    def click(self, column: int, row: int) -> None:
        self.drag((column, row), (column, row))

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        """Move in a straight line with the left button held."""
        for event in stroke(Position(*start), Position(*end)):
            self._send(event)

    def wheel(self, notches: int, at: tuple[int, int] = (1, 1)) -> None:
        """Turn the wheel down, or up if `notches` is negative."""
        for _ in range(abs(notches)):
            self._send(Mouse("wheel-down" if notches > 0 else "wheel-up", *at))

    def paste(self, text: str) -> None:
        self._send(Paste(text))

    def resize(self, columns: int, rows: int) -> None:
        with self._acting() as driver:
            driver.resize(Size(columns, rows))

    # Time

    @property
    def now(self) -> int:
        """Milliseconds since the start: virtual ones, but real ones after `spawn`."""
        return self._driver.now()

    def advance(self, milliseconds: int) -> None:
        if milliseconds < 0:
            raise ValueError("time cannot run backwards")
        with self._acting(milliseconds) as driver:
            driver.advance(milliseconds)

    def wait_for(self, text: str | re.Pattern[str], within: int | None = None) -> None:
        """Advance until the screen shows `text`. Fails if `within` milliseconds do not bring it.

        That is by default a virtual minute, or after `spawn` 15 real seconds.
        """
        pattern = re.compile(re.escape(text)) if isinstance(text, str) else text
        for screen in self._moments(within, f"{text!r} did not appear"):
            # On a terminal, plain text may end in spaces, as a prompt does.
            if pattern.search(
                "\n".join(screen.rows) if isinstance(text, str) and screen.cells else screen.text
            ):
                return

    def wait_for_exit(self, within: int | None = None) -> int:
        """Advance, as `wait_for` does, until the program ends, and give its exit status."""
        moments = self._moments(within, "the program did not end")
        next(moments)
        while (status := shell_status(self._driver.status)) is None:
            next(moments)
        self._status_was_read = True
        return status

    def _moments(self, within: int | None, failure: str) -> Iterator[Screen]:
        """The screen now and at each change, and an AssertionError when there can be no more."""
        within = (_REAL_WAIT if self._driver.real_time else _VIRTUAL_WAIT) if within is None else within
        end = self.now + within
        with self._acting(within) as driver:
            yield driver.screen()
            while driver.status is None and (wait := driver.next_change()) is not None:
                if self.now + wait > end:
                    break
                driver.advance(wait)
                yield driver.screen()
        ending = "" if driver.status is None else f"; the program ended with {status_words(driver.status).en}"
        raise AssertionError(f"{failure} within {within} ms{ending}")

    # The screen

    @property
    def lines(self) -> list[str]:
        """Every row, without its trailing spaces."""
        return [row.rstrip() for row in self._rested().screen().rows]

    @property
    def text(self) -> str:
        """The rows joined by line feeds."""
        return "\n".join(self.lines)

    def line(self, row: int) -> str:
        """One row, without its trailing spaces."""
        return self.at(1, row, self.mode[0]).rstrip()

    def at(self, column: int, row: int, length: int = 1) -> str:
        """The text of `length` cells. A wide letter takes two."""
        screen, span = self._screen_with(column, row), slice(column - 1, column - 1 + length)
        if screen.cells:
            return "".join(cell.text for cell in screen.cells[row - 1][span])
        return screen.lines[row - 1][span]

    def find(self, text: str) -> tuple[int, int]:
        """Where `text` first begins. Fails if it is not on the screen."""
        screen = self._rested().screen()
        for row, line in enumerate(screen.rows, 1):
            if text in line:
                column, _ = screen.position_of(row, line.index(text))
                return column, row
        raise AssertionError(f"{text!r} is not on the screen")

    def attribute(self, column: int, row: int) -> int:
        """A cell's colours as in video memory: 0x70 is black on light grey."""
        return self._screen_with(column, row).attribute(Position(column, row))

    def style(self, column: int, row: int) -> str:
        """After `spawn`, a cell's effects and colours: `bold 208 on blue`, or `plain`."""
        if not (cells := self._screen_with(column, row).cells):
            raise NotImplementedError("a DOS screen has no styles; `attribute` gives its colours")
        return str(cells[row - 1][column - 1].seen)

    @property
    def cursor(self) -> tuple[int, int] | None:
        """None while it is hidden."""
        return self._rested().screen().cursor

    @property
    def mode(self) -> tuple[int, int]:
        """The video mode's columns and rows. In graphics, those of the status lines."""
        return self._driver.screen().mode

    @property
    def pixels(self) -> list[bytes] | None:
        """In graphics, the picture's rows, a colour from 0 to 15 for each pixel; otherwise None."""
        pixels = self._driver.frame().pixels
        return pixels.rows() if pixels else None

    def golden(self, path: str | PathLike[str]) -> None:
        """Fails unless the screen is as in that file. With RETROLIFE_UPDATE=1 the file is written first."""
        driver, disk, name = self._rested(), Disk(), str(self._home / path)
        screen = driver.screen()
        if os.environ.get("RETROLIFE_UPDATE") == "1":
            _save(name, golden_text(screen).encode(), GOLDEN)
        advice = "If the screen is right, write it with pytest --retrolife-update, or RETROLIFE_UPDATE=1."
        if not disk.exists(name):
            raise AssertionError(f"there is no golden {name}. {advice}")
        try:
            wanted = SameAsGolden.read(name, Path(name).read_bytes())
        except Refusal:
            raise AssertionError(f"{name} is not a golden, or is damaged. {advice}") from None
        if mismatch := wanted.mismatch(CheckContext(driver, disk, disk)):
            raise AssertionError("\n".join([mismatch.words.en, *screen_lines(screen, mismatch, "en")]))

    def screenshot(self, path: str | PathLike[str]) -> None:
        """Save the screen as a .png or a .txt file, in place of any that is there."""
        file, driver = self._home / path, self._rested()
        if (ending := file.suffix.lower()) not in (".png", ".txt"):
            raise ValueError(f"a screenshot's name ends in .png or .txt, and {file.name!r} does not")
        _save(str(file), pictures.png(driver.frame()) if ending == ".png" else f"{self.text}\n".encode())

    # Everything else

    @property
    def last_keys(self) -> bytes:
        """What ReadKey gave for the latest key: `b"\\r"` for Enter, `bytes([0, 72])` for Up."""
        try:
            return self._driver.last_keys()
        except Skipped as skipped:
            raise NotImplementedError(skipped.cause.en) from None

    @property
    def output(self) -> str:
        """What the command has printed, errors included. It is also the screen once the command ends."""
        return self._rested().printed()

    @property
    def exit_status(self) -> int | None:
        """None while the program runs. Death by a signal is 128 plus its number."""
        status = shell_status(self._rested().status)
        self._status_was_read |= status is not None
        return status

    def read(self, name: str, encoding: str = "utf-8") -> str:
        """A file in the program's folder."""
        self._rested()
        return (self.folder / name).read_bytes().decode(encoding)

    @contextmanager
    def _acting(self, milliseconds: int = 0) -> Iterator[ProgramDriver]:
        """For whatever may set the program to work. Real time that was asked for is outside the limit."""
        driver, self._is_at_rest = self._driver, False
        driver.deadline = monotonic() + self._limit + milliseconds / 1000 * driver.real_time
        try:
            yield driver
        except Overdue as overdue:
            overdue.args = overdue.args or (f"the program was busy for {self._limit:g} s",)
            raise
        except Refusal as refusal:
            if driver.is_outside:
                raise AssertionError(refusal.text.en) from None
            raise

    def _rested(self) -> ProgramDriver:
        """A slow program must not pass a test by not having drawn yet."""
        if self._driver.real_time and not (self._is_at_rest or self._is_closed):
            with self._acting() as driver:
                driver.settle()
            self._is_at_rest = True
        return self._driver

    def _send(self, event: Input) -> None:
        if (status := shell_status(self._driver.status)) is not None:
            raise AssertionError(f"the program has already ended, with status {status}")
        try:
            with self._acting() as driver:
                driver.send(event)
        except Skipped as skipped:
            raise ValueError(skipped.cause.en) from None

    def _screen_with(self, column: int, row: int) -> Screen:
        screen = self._rested().screen()
        if min(column, row) < 1 or not screen.mode.holds(Size(column, row)):
            raise IndexError(f"({column}, {row}) is outside the {screen.mode} screen")
        return screen


def _save(name: str, content: bytes, kind: FileKind | None = None) -> None:
    disk = Disk()
    try:
        if not (disk.exists(name) and disk.read(name, len(content) + 1) == content):
            disk.make_folder(os.path.dirname(name) or os.curdir)
            disk.save(name, content, backup=False, kind=kind)
    except Refusal as refusal:
        raise OSError(refusal.text.en) from None


def _key(word: str, whole_keyboard: bool) -> Input | None:
    if whole_keyboard and (
        found := (typing_key(word) or Silent(word)) if len(word) == 1 else terminal_key(word)
    ):
        return found
    if name := key_name(word):
        return NAMED.get(name)
    if len(word) == 1 and (key := typing_key(word)):
        return key
    guess = nearest(word, KEY_NAMES)
    keyboard = "a terminal" if whole_keyboard else "a DOS keyboard"
    raise ValueError(f"{keyboard} has no key {word!r}" + (f"; did you mean {guess!r}?" if guess else ""))
