"""The real program on a pseudo-terminal, for tests and benchmarks: real bytes in, and pyte's screen out."""

import os
import re
import select
import signal
import struct
import subprocess
import sys
from contextlib import suppress
from time import monotonic, sleep

import pyte

if sys.platform != "win32":  # there, a file of tests must still load for its `posix` tests to skip
    import fcntl
    import termios

UP, DOWN, RIGHT, LEFT, ENTER, ESC = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r", "\x1b"
RETROLIFE = (sys.executable, "-m", "retrolife")
PATIENCE = 30  # seconds

_ABOUT_THE_TERMINAL = ("COLORTERM", "XTERM_VERSION", "NO_COLOR", "ESCDELAY", "TMUX", "PYTHONIOENCODING")
_ALTERNATE_SCREEN, _PASTE, _MOUSE, _WRAP = (mode << 5 for mode in (1049, 2004, 1000, 7))
_SIXEL_IMAGE = re.compile(rb"\x1bP[^\x1b]*\x1b\\")  # pyte would print it


class Pty:
    """A terminal that answers no query unless the test does. Use it in a `with`."""

    def __init__(self, command, folder, size=(80, 25), *, typed_early="", encoding="utf-8", **environment):
        self.output = bytearray()
        self.encoding = encoding
        self.master, self._slave = os.openpty()
        self._screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self._screen)
        self._shown = 0
        self.resize(*size)
        self.settings_at_first = self.settings
        os.set_blocking(self.master, False)
        self.send(typed_early)
        inherited = {name: value for name, value in os.environ.items() if name not in _ABOUT_THE_TERMINAL}
        wanted = {**inherited, "TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            env={name: value for name, value in (wanted | environment).items() if value is not None},
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            start_new_session=True,
            preexec_fn=_take_the_terminal,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self._slave)

    def send(self, keys):
        data = keys.encode(self.encoding) if isinstance(keys, str) else keys
        while data:
            with suppress(BlockingIOError):
                data = data[os.write(self.master, data) :]
            if data:
                self.read(0.01)

    def read(self, timeout, most=1 << 16):
        """What arrives next, or nothing after the time-out."""
        data = os.read(self.master, most) if select.select([self.master], [], [], timeout)[0] else b""
        self.output += data
        return data

    def drain(self, quiet=0.1):
        while self.read(quiet):
            pass

    def until(self, condition, *, reading=True):
        deadline = monotonic() + PATIENCE
        while not condition():
            assert monotonic() < deadline, "waited in vain at:\n" + self.text
            (self.read if reading else sleep)(0.02)

    def expect(self, words):
        self.until(lambda: words in self.text)

    def resize(self, columns, rows, pixels=(0, 0)):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, *pixels))

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def exit_status(self):
        if self.master is None:
            return self.process.wait(PATIENCE)
        self.until(lambda: self.process.poll() is not None)
        self.drain(0.02)
        return self.process.returncode

    @property
    def screen(self):
        fresh = bytes(self.output[self._shown :])
        with suppress(UnicodeDecodeError):  # in mid-character: the rest is on its way
            if fresh.count(b"\x1bP") == fresh.count(b"\x1b\\"):
                self._stream.feed(_SIXEL_IMAGE.sub(b"", fresh).decode(self.encoding))
                self._shown += len(fresh)
        return self._screen

    @property
    def lines(self):
        screen = self.screen
        return ["".join(screen.buffer[y][x].data for x in range(screen.columns)) for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    def cell(self, column, row):
        return self.screen.buffer[row - 1][column - 1]

    @property
    def cursor(self):
        cursor = self.screen.cursor
        return None if cursor.hidden else (cursor.x + 1, cursor.y + 1)

    @property
    def keys_unread(self):
        return any(fcntl.ioctl(self._slave, termios.FIONREAD, bytes(4)))

    @property
    def settings(self):
        return termios.tcgetattr(self._slave)

    @property
    def modes_given_back(self):
        screen = self.screen
        ours = {_ALTERNATE_SCREEN, _PASTE, _MOUSE} & screen.mode
        plain = (screen.cursor.attrs.fg, screen.cursor.attrs.bg) == ("default", "default")
        return not ours and _WRAP in screen.mode and not screen.cursor.hidden and plain

    @property
    def given_back(self):
        return self.modes_given_back and self.settings == self.settings_at_first


def wide(text):
    """As 40-column text looks with two columns to a cell."""
    return " ".join(text)


def _take_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP):
        signal.signal(number, signal.SIG_DFL)  # a test runner in the background ignores some
