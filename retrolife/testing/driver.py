"""The public `Driver`: a running program's keys, clock and screen, as a test sees them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, Self

from retrolife.backends.headless import Overdue
from retrolife.dos.disk import Disk
from retrolife.dos.events import Mouse, Paste
from retrolife.dos.keyboard import EXTENDED, Key
from retrolife.dos.video import Position, Size
from retrolife.drivers.inputs import Input, stroke
from retrolife.drivers.protocol import DriverMaker, ProgramDriver, Settings, Skipped, with_home
from retrolife.drivers.screen import Screen
from retrolife.errors import Refusal, shell_status
from retrolife.tapes.checks.mismatch import status_words
from retrolife.tapes.checks.text import FORGOTTEN
from retrolife.tapes.report import earlier_lines
from retrolife.testing.arguments import GivenMask, key_of, mask_of, style_of, terminal_size
from retrolife.testing.saving import compare_golden, save_screenshot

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
        self._test_folder = Path()  # for goldens and screenshots
        self._before_input: Screen | None = None  # until the program rests
        self._looked_at: Screen | None = None  # while a wait asks about it
        self._has_unchecked_input = False
        self._is_closed = self._is_at_rest = self._status_was_read = False
        with ExitStack() as cleanup:
            self.folder = Path(folder or cleanup.enter_context(TemporaryDirectory(prefix="retrolife-")))
            settings = cleanup.enter_context(with_home(settings))
            self.home = settings.home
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
        """End the program, and check how it went.

        A failure gets the screen. Another's program fails if it ended badly and the test never asked.
        """
        if self._is_closed:
            return
        try:
            if error is None and self._driver.is_outside and not self._status_was_read and self.exit_status:
                error = AssertionError(f"the program ended with {status_words(self._driver.status).en}")
                raise error
        finally:
            if isinstance(error, AssertionError) or (error and self._driver.is_outside):
                earlier = earlier_lines(self._driver.out_of_sight(), "en")
                screen = f"The screen at {self.now} ms:\n{self._driver.screen().text.rstrip()}"
                error.add_note("\n".join([*earlier, screen]))
            self.close()

    # Input

    def press(self, *keys: str, times: int = 1) -> None:
        """Keys by name (`Enter`, `PageDown`, `Alt+F9`, `Ctrl+Z`), or single characters."""
        found = [key_of(word, self._driver.is_outside) for word in keys]
        self._send([key for key in found if key is not None] * times)

    def type(self, text: str) -> None:
        """A key for each character; a line feed is Enter."""
        self.press(*text)

    def scan(self, code: int) -> None:
        """The extended key for which ReadKey gives 0 and then `code`."""
        self._send([Key(EXTENDED, code)])

    def click(self, column: int, row: int) -> None:
        self.drag((column, row), (column, row))

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        """Move in a straight line with the left button held."""
        self._send(stroke(Position(*start), Position(*end)))

    def wheel(self, notches: int, at: tuple[int, int] = (1, 1)) -> None:
        """Turn the wheel down, or up if `notches` is negative."""
        self._send([Mouse("wheel-down" if notches > 0 else "wheel-up", *at)] * abs(notches))

    def paste(self, text: str) -> None:
        self._send([Paste(text)])

    def resize(self, columns: int, rows: int) -> None:
        size = terminal_size((columns, rows)) if self._driver.is_outside else Size(columns, rows)
        with self._acting() as driver:
            self._remember_screen()
            self._has_unchecked_input = True
            driver.resize(size)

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
        self._wait(lambda: self._shows(text), within, f"{text!r} did not appear")

    def wait_for_gone(self, text: str | re.Pattern[str], within: int | None = None) -> None:
        """Advance, as `wait_for` does, until the program rests with `text` not on its screen."""
        self._wait(lambda: not self._shows(text), within, f"{text!r} did not go", at_rest=True)

    def wait_for_style(self, column: int, row: int, style: str, within: int | None = None) -> None:
        """After `spawn`, advance until `style` gives that for a cell."""
        wanted, failure = str(style_of(style)), f"({column}, {row}) did not become {style!r}"
        self._wait(lambda: self.style(column, row) == wanted, within, failure)

    def wait_for_cursor(self, position: tuple[int, int] | None, within: int | None = None) -> None:
        """Advance until the cursor is at that position or, for None, hidden."""
        wanted = None if position is None else Position(*position)
        failure = f"the cursor did not come to {position}" if wanted else "the cursor was not hidden"
        self._wait(lambda: self.cursor == wanted, within, failure)

    def wait_until(self, predicate: Callable[[], object], within: int | None = None) -> None:
        """Advance until `predicate()` is true. An AssertionError, as from `find`, counts as false.

        It should only look: it is also asked about the screen from before the latest input.
        """
        self._wait(predicate, within, "the predicate did not come true")

    def wait_for_exit(self, within: int | None = None) -> int:
        """Advance, as `wait_for` does, until the program ends, and give its exit status."""
        moments = self._moments(within, "the program did not end")
        next(moments)
        while (status := shell_status(self._driver.status)) is None:
            next(moments)
        self._status_was_read = True
        return status

    def _wait(
        self, condition: Callable[[], object], within: int | None, failure: str, *, at_rest: bool = False
    ) -> None:
        """Advance until the condition holds.

        What was true before the latest input says nothing until the program has come to rest.
        """
        if at_rest or self._was_true(condition):
            self._rested()
        for screen in self._moments(within, failure):
            if not self._is_true(condition, screen):
                continue
            if at_rest:  # it may be true only half-way through a repaint
                self._driver.settle()
            if not at_rest or self._is_true(condition, self._driver.screen()):
                self._has_unchecked_input = False
                return

    def _was_true(self, condition: Callable[[], object]) -> bool:
        try:
            return self._before_input is not None and self._is_true(condition, self._before_input)
        except Exception:  # it makes no sense of that screen. A mistake in it shows on the present one
            return False

    def _is_true(self, condition: Callable[[], object], screen: Screen) -> bool:
        self._looked_at = screen
        try:
            return bool(condition())
        except AssertionError:
            return False
        finally:
            self._looked_at = None

    def _moments(self, within: int | None, failure: str) -> Iterator[Screen]:
        """The screen now and at each change, and an AssertionError when there can be no more."""
        if within is None:
            within = _REAL_WAIT if self._driver.real_time else _VIRTUAL_WAIT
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
        return [row.rstrip() for row in self._screen().rows]

    @property
    def text(self) -> str:
        """The rows joined by line feeds."""
        return "\n".join(self.lines)

    @property
    def shown(self) -> str:
        """After `spawn`, the screen's text and all that has scrolled off it or been cleared."""
        try:
            shown = self._rested().shown()
        except Skipped:
            raise NotImplementedError("a DOS screen keeps no past; `output` has what was printed") from None
        if not shown.is_whole:  # or a text could be taken for never shown
            raise AssertionError(FORGOTTEN.en)
        return shown.text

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
        passages = [each for each in self._screen().passages(padded=True) if text in each.text]
        if not passages:
            raise AssertionError(f"{text!r} is not on the screen")
        start = passages[-1].text.index(text)
        column, row = passages[-1].positions(range(start, start + 1))[0]
        return column, row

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
        """The cursor's position, or None while it is hidden."""
        return self._screen().cursor

    @property
    def mode(self) -> tuple[int, int]:
        """The video mode's columns and rows. In graphics, those of the status lines."""
        return (self._looked_at or self._driver.screen()).mode

    @property
    def pixels(self) -> list[bytes] | None:
        """In graphics, the picture's rows, a colour from 0 to 15 for each pixel; otherwise None."""
        pixels = self._driver.screen().pixels
        return pixels.rows() if pixels else None

    def golden(self, path: str | PathLike[str], masks: Iterable[GivenMask] = ()) -> None:
        """Fails unless the screen is as in that file. With RETROLIFE_UPDATE=1 the file is written first.

        A mask is a regex, or a rectangle (left, top, right, bottom). What it covers is not compared.
        """
        given = [masks] if isinstance(masks, str | re.Pattern) else masks
        driver = self._rested()
        driver.deadline = monotonic() + self._limit  # a regex may never end
        compare_golden(driver, self._test_folder / path, [mask_of(mask) for mask in given])

    def screenshot(self, path: str | PathLike[str]) -> None:
        """Save the screen as a .png or a .txt file, in place of any that is there."""
        save_screenshot(self._rested(), self._test_folder / path)

    # Everything else

    @property
    def last_keys(self) -> bytes:
        """What ReadKey gave for the latest key: `b"\\r"` for Enter, `bytes([0, 72])` for Up."""
        try:
            return self._driver.last_keys()
        except Skipped as skipped:
            raise NotImplementedError(skipped.cause.en) from None

    @property
    def tones(self) -> list[int]:
        """What the speaker has played, in hertz, with 0 for each silence. The last is the present tone."""
        try:
            return list(self._driver.tones())
        except Skipped as skipped:
            raise NotImplementedError(skipped.cause.en) from None

    @property
    def output(self) -> str:
        """What the command has printed, errors included. It is also the screen once the command ends."""
        return self._rested().printed()

    @property
    def exit_status(self) -> int | None:
        """The exit status, or None while the program runs. Death by a signal is 128 plus its number."""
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
        """The driver once the program has come to rest.

        A slow program must not pass a test by not having drawn yet.
        """
        if self._driver.real_time and not (self._is_at_rest or self._is_closed or self._looked_at):
            with self._acting() as driver:
                driver.settle()
            self._is_at_rest, self._has_unchecked_input, self._before_input = True, False, None
        return self._driver

    def _send(self, events: Sequence[Input]) -> None:
        for number, event in enumerate(events, 1):
            if (status := shell_status(self._driver.status)) is not None:
                raise AssertionError(f"the program has already ended, with status {status}")
            try:
                with self._acting() as driver:
                    if number == len(events):
                        self._remember_screen()
                    self._has_unchecked_input = True
                    driver.send(event)
            except Skipped as skipped:
                raise ValueError(skipped.cause.en) from None

    def _remember_screen(self) -> None:
        if self._driver.real_time:
            self._driver.before_input(unchecked=self._has_unchecked_input)
            self._before_input = self._driver.screen()

    def _screen(self) -> Screen:
        return self._looked_at or self._rested().screen()

    def _shows(self, text: str | re.Pattern[str]) -> bool:
        screen = self._screen()
        if isinstance(text, str):  # on a terminal it may end in spaces, as a prompt does
            return any(text in each.text for each in screen.passages(padded=bool(screen.cells)))
        return any(text.search(each.text) for each in screen.passages(padded=False))

    def _screen_with(self, column: int, row: int) -> Screen:
        screen = self._screen()
        if min(column, row) < 1 or not screen.mode.holds(Size(column, row)):
            raise IndexError(f"({column}, {row}) is outside the {screen.mode} screen")
        return screen
