"""A POSIX terminal line: writes that never hold up the keyboard, and signals that end a wait."""

import errno
import fcntl
import os
import select
import signal
import struct
import termios
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from retrolife.backends.terminal.line import USUAL_WINDOW, Notice
from retrolife.dos.video import Size
from retrolife.errors import Terminated

_KEYBOARD, _SCREEN = 0, 1
_READ_SIZE = 4096
_STUCK_AFTER = 5.0  # seconds in which a line takes no byte
_NOTICES: dict[int, Notice] = {
    signal.SIGWINCH: Notice.RESIZED,
    signal.SIGTSTP: Notice.ASKED_TO_STOP,
    signal.SIGCONT: Notice.CONTINUED,
}


class PosixLine:
    def __init__(self, screen: int, alarm: int) -> None:
        self.notices: list[Notice] = []
        self._screen = screen
        self._alarm = alarm  # readable after any signal
        self._unsent = b""
        self._settings = termios.tcgetattr(_KEYBOARD)

    @classmethod
    @contextmanager
    def opened(cls) -> Iterator["PosixLine"]:
        with ExitStack() as stack:
            screen, (alarm, bell) = _own_screen(), os.pipe()
            for descriptor in (screen, alarm, bell):
                stack.callback(os.close, descriptor)
            os.set_blocking(bell, False)
            stack.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(bell, warn_on_full_buffer=False))
            line = cls(screen, alarm)
            for number in _NOTICES:
                stack.callback(signal.signal, number, signal.signal(number, line._note))
            yield line

    @property
    def busy(self) -> bool:
        return bool(self._unsent)

    def make_raw(self) -> None:
        inputs, outputs, controls, local, *speeds, characters = self._settings
        inputs &= ~(termios.ICRNL | termios.INLCR | termios.IGNCR | termios.IXON | termios.ISTRIP)
        local &= ~(termios.ICANON | termios.ECHO | termios.ISIG | termios.IEXTEN)
        characters = list(characters)
        characters[termios.VMIN], characters[termios.VTIME] = 1, 0
        _apply([inputs, outputs, controls, local, *speeds, characters])

    def restore(self, last_words: bytes) -> None:
        with suppress(Terminated):  # after a hang-up there is nothing to restore
            try:
                self.send(last_words)
                while self._unsent and select.select([], [self._screen], [], _STUCK_AFTER)[1]:
                    self._push()
            finally:
                _apply(self._settings)

    def send(self, data: bytes) -> None:
        self._unsent += data
        self._push()

    def receive(self, timeout: float | None) -> bytes:
        writers = [self._screen] if self._unsent else []
        readable, writable, _ = select.select([_KEYBOARD, self._alarm], writers, [], timeout)
        if self._alarm in readable:
            os.read(self._alarm, _READ_SIZE)
        if writable:
            self._push()
        if _KEYBOARD in readable:
            with _hanging_up(), suppress(BlockingIOError):
                if data := os.read(_KEYBOARD, _READ_SIZE):
                    return data
                raise EOFError
        return b""

    def size(self) -> Size:
        rows, columns, _, _ = self._measures()
        return Size(columns, rows) if columns and rows else USUAL_WINDOW

    def character_size(self) -> Size | None:
        rows, columns, width, height = self._measures()
        return Size(width // columns, height // rows) if 0 < columns <= width and 0 < rows <= height else None

    def stop(self, *, whole_job: bool) -> None:
        stopped = 0 if whole_job else os.getpid()
        try:
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        except ValueError:  # only the main thread may change a handler
            os.kill(stopped, signal.SIGSTOP)
            return
        try:
            os.kill(stopped, signal.SIGTSTP)
        finally:
            signal.signal(signal.SIGTSTP, handler)

    def _note(self, number: int, _: object) -> None:
        self.notices.append(_NOTICES[number])

    def _push(self) -> None:
        with _hanging_up(), suppress(BlockingIOError):
            self._unsent = self._unsent[os.write(self._screen, self._unsent) :]

    def _measures(self) -> tuple[int, ...]:
        with _hanging_up():
            return struct.unpack("4H", fcntl.ioctl(self._screen, termios.TIOCGWINSZ, bytes(8)))


def _own_screen() -> int:
    """The terminal opened anew: standard output made non-blocking would be so for the shell too."""
    flags = os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK
    with suppress(OSError):
        return os.open(os.ttyname(_SCREEN), flags)
    return os.dup(_SCREEN)  # after `su` the device is another user's


def _apply(settings: list[Any]) -> None:
    while True:
        try:
            return termios.tcsetattr(_KEYBOARD, termios.TCSANOW, settings)
        except termios.error as error:
            if error.args[0] != errno.EINTR:  # after `bg` the call waits for `fg`, which interrupts it
                raise _hang_up() from None


@contextmanager
def _hanging_up() -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError):
        raise _hang_up() from None


def _hang_up() -> Terminated:
    with suppress(ValueError):  # not the main thread
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the signal may follow, and must not cut a rescue short
    return Terminated(signal.SIGHUP)
