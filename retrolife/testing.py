"""Drive retrolife's programs from a test, with no terminal and no sleeps.

    from retrolife.testing import start

    def test_a_cell_is_set():
        with start("edit --pure") as program:
            program.press("Right", "Enter")
            assert program.at(3, 2) == "*"
            assert program.cursor == (3, 2)

Positions are (column, row), counted from 1. Time is virtual: it passes only in `advance` and `wait_for`,
and by a millisecond before each input. Every call returns once the program waits again, and raises
whatever the program raised.
"""

import re
import shlex
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Literal, Self

from retrolife.cli.tape_host import TapeHost
from retrolife.dos.disk import Disk
from retrolife.dos.events import Mouse, Paste
from retrolife.dos.keyboard import EXTENDED, NAMED, Key
from retrolife.dos.video import Position, Size
from retrolife.drivers.headless import HeadlessDriver, ScriptDriver
from retrolife.drivers.inputs import KEY_NAMES, Input, key_name, nearest, stroke, typing_key
from retrolife.drivers.protocol import DriverMaker, ProgramDriver, Settings

__all__ = ["Driver", "script", "start"]


def start(
    command: str | Sequence[str] = "edit",
    *,
    size: tuple[int, int] = (80, 50),
    language: Literal["en", "ru"] | None = None,
    seed: int = 0,
    folder: str | PathLike[str] | None = None,
    limit: float = 60,
) -> "Driver":
    """Start a command line, without the word `retrolife`, and run it to its first screen.

    `size` is the window's columns and rows. `language` acts as --lang does; without it the locale is
    English. The program is confined to `folder`, by default a scratch folder that `close` removes.
    A single call that keeps the program busy for `limit` real seconds raises TimeoutError.
    """
    arguments = shlex.split(command) if isinstance(command, str) else command
    settings = Settings(Size(*size), language, seed)
    return Driver(partial(HeadlessDriver, TapeHost), arguments, settings, folder, limit)


def script(
    path: str | PathLike[str],
    *,
    size: tuple[int, int] = (80, 50),
    language: Literal["en", "ru"] | None = None,
    folder: str | PathLike[str] | None = None,
    limit: float = 60,
) -> "Driver":
    """Start a Python program that is written on `retrolife.crt`, with the options of `start`.

    It has a process of its own, which works in `folder` but is not confined to it. An exception ends it
    with `exit_status` 1, and the traceback is in `output` and on the screen.
    """
    make = partial(ScriptDriver, str(Path(path).absolute()), TapeHost)
    Path(path).open("rb").close()  # a file that cannot be read is the test's mistake, not the program's
    return Driver(make, (), Settings(Size(*size), language), folder, limit)


class Driver:
    """A running program, made by `start` or `script`. Use it in a `with` block, or call `close`."""

    def __init__(
        self,
        make: DriverMaker,
        arguments: Sequence[str],
        settings: Settings,
        folder: str | PathLike[str] | None,
        limit: float,
    ) -> None:
        with ExitStack() as cleanup:
            self.folder = Path(folder or cleanup.enter_context(TemporaryDirectory(prefix="retrolife-")))
            self._driver, self._limit = make(Disk(self.folder, confined=True), settings), limit
            cleanup.callback(self._driver.close)
            self._timed().start(arguments)
            self._cleanup = cleanup.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, AssertionError):
            error.add_note(f"The screen at {self.now} ms:\n{self.text}")
        self.close()

    def close(self) -> None:
        """End the program if it is still running. The last screen can still be read."""
        self._cleanup.close()

    # Input

    def press(self, *keys: str, times: int = 1) -> None:
        """Keys by name (`Enter`, `PageDown`, `Alt+F9`, `Ctrl+Z`), or single characters."""
        for key in [_key(word) for word in keys] * times:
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
        self._timed().resize(Size(columns, rows))

    # Time

    @property
    def now(self) -> int:
        """Virtual milliseconds since the start."""
        return self._driver.now()

    def advance(self, milliseconds: int) -> None:
        if milliseconds < 0:
            raise ValueError("time cannot run backwards")
        self._timed().advance(milliseconds)

    def wait_for(self, text: str | re.Pattern[str], within: int = 60_000) -> None:
        """Advance until the screen shows `text`. Fails if `within` virtual milliseconds do not bring it."""
        pattern = re.compile(re.escape(text)) if isinstance(text, str) else text
        driver, end = self._timed(), self.now + within
        while not pattern.search(self.text):
            if (wait := driver.next_change()) is None or self.now + wait > end:
                raise AssertionError(f"{text!r} did not appear within {within} ms")
            driver.advance(wait)

    # The screen

    @property
    def lines(self) -> list[str]:
        """Every row, without its trailing spaces."""
        return [line.rstrip() for line in self._driver.screen().lines]

    @property
    def text(self) -> str:
        """The rows joined by line feeds."""
        return "\n".join(self.lines)

    def line(self, row: int) -> str:
        """One row, without its trailing spaces."""
        return self.at(1, row, self.mode[0]).rstrip()

    def at(self, column: int, row: int, length: int = 1) -> str:
        self._check(column, row)
        return self._driver.screen().lines[row - 1][column - 1 : column - 1 + length]

    def find(self, text: str) -> tuple[int, int]:
        """Where `text` first begins. Fails if it is not on the screen."""
        for row, line in enumerate(self._driver.screen().lines, 1):
            if text in line:
                return line.index(text) + 1, row
        raise AssertionError(f"{text!r} is not on the screen")

    def attribute(self, column: int, row: int) -> int:
        """A cell's colours as in video memory: 0x70 is black on light grey."""
        self._check(column, row)
        return self._driver.frame().attribute(column, row)

    @property
    def cursor(self) -> tuple[int, int] | None:
        """None while it is hidden."""
        return self._driver.frame().cursor

    @property
    def mode(self) -> tuple[int, int]:
        """The video mode's columns and rows. In graphics, those of the status lines."""
        return self._driver.frame().mode

    @property
    def pixels(self) -> list[bytes] | None:
        """In graphics, the picture's rows, a colour from 0 to 15 for each pixel; otherwise None."""
        pixels = self._driver.frame().pixels
        return pixels.rows() if pixels else None

    # Everything else

    @property
    def last_keys(self) -> bytes:
        """What ReadKey gave for the latest key: `b"\\r"` for Enter, `bytes([0, 72])` for Up."""
        return self._driver.last_keys()

    @property
    def output(self) -> str:
        """What the command has printed, errors included. It is also the screen once the command ends."""
        return self._driver.printed()

    @property
    def exit_status(self) -> int | None:
        """None while the program runs."""
        return self._driver.status

    def read(self, name: str, encoding: str = "utf-8") -> str:
        """A file in the program's folder."""
        return (self.folder / name).read_bytes().decode(encoding)

    def _timed(self) -> ProgramDriver:
        self._driver.deadline = monotonic() + self._limit
        return self._driver

    def _send(self, event: Input) -> None:
        if self.exit_status is not None:
            raise AssertionError(f"the program has already ended, with status {self.exit_status}")
        self._timed().send(event)

    def _check(self, column: int, row: int) -> None:
        if min(column, row) < 1 or not self._driver.frame().mode.holds(Size(column, row)):
            raise IndexError(f"({column}, {row}) is outside the {self._driver.frame().mode} screen")


def _key(word: str) -> Key | None:
    if name := key_name(word):
        return NAMED.get(name)
    if len(word) == 1 and (key := typing_key(word)):
        return key
    guess = nearest(word, KEY_NAMES)
    raise ValueError(f"a DOS keyboard has no key {word!r}" + (f"; did you mean {guess!r}?" if guess else ""))
