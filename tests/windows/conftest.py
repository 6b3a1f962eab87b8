import struct
import subprocess
import sys
from contextlib import ExitStack, suppress
from multiprocessing.connection import Listener
from pathlib import Path
from time import monotonic

import pyte
import pytest

PATIENCE = 60  # seconds
_HELD = {"Alt": 2, "Ctrl": 8, "Shift": 16}
# The virtual key, the scan code and the character, as a keyboard's driver gives them.
_KEYS = {
    **{"Left": (37, 75, 0), "Up": (38, 72, 0), "Right": (39, 77, 0), "Down": (40, 80, 0)},
    **{"Escape": (27, 1, 27), "Enter": (13, 28, 13), "Space": (32, 57, 32), "End": (35, 79, 0)},
    **{"Shift": (16, 42, 0), "C": (67, 46, 3), "V": (86, 47, 22), "Z": (90, 44, 26)},
    **{f"F{number}": (111 + number, 58 + number, 0) for number in range(1, 11)},
}


def _stroke(virtual_key, scan, character, held=0):
    """Two INPUT_RECORDs, packed here so that the program's own structures are put to the test."""
    return b"".join(
        struct.pack("<HxxiHHHHI", 1, is_down, 1, virtual_key, scan, character, held) for is_down in (1, 0)
    )


class InConsole:
    """A program in a hidden console of its own."""

    def __init__(self, arguments, folder):
        self.folder, self.output, self.modes = folder, "", []
        self.screen = pyte.Screen(80, 25)
        self._stream = pyte.Stream(self.screen)
        with Listener(("127.0.0.1", 0)) as listener:
            inside = [Path(__file__).with_name("inside_console.py"), str(listener.address[1])]
            self._process = subprocess.Popen(
                [sys.executable, *inside, *arguments], cwd=folder, creationflags=subprocess.CREATE_NO_WINDOW
            )
            listener._listener._socket.settimeout(PATIENCE)
            self._program = listener.accept()

    def close(self):
        self._process.kill()
        self._process.wait()
        self._program.close()

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def errors(self):
        return (self.folder / "errors.txt").read_text("utf-8")

    @property
    def given_back(self):
        before, after = self.modes
        return before == after and "\x1b[?1049l" in self.output

    def do(self, *command):
        self._program.send(command)

    def press(self, *names):
        for name in names:
            *held, key = name.split("+")
            self.do("put", _stroke(*_KEYS[key], sum(_HELD[each] for each in held)))

    def type(self, text):
        """All at once, so a long text is a paste."""
        self.do("put", b"".join(_stroke(0, 0, ord(character)) for character in text))

    def mouse(self, column, row, buttons, flags=0):
        self.do("put", struct.pack("<HxxhhIII", 2, column - 1, row - 1, buttons, 0, flags))

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.do("resize", columns, rows)

    def until(self, condition):
        deadline = monotonic() + PATIENCE
        while not condition():
            assert monotonic() < deadline and self._listen(), f"{self.text}\n{self.errors}"

    def expect(self, text):
        self.until(lambda: text in self.text)

    def exit_status(self):
        deadline = monotonic() + PATIENCE
        while self._listen():
            assert monotonic() < deadline, self.text
        return self._process.wait(PATIENCE)

    def _listen(self):
        """False once the program has ended."""
        with suppress(EOFError, OSError):
            if self._program.poll(0.05):
                kind, value = self._program.recv()
                if kind == "modes":
                    self.modes.append(value)
                else:
                    self.output += value
                    self._stream.feed(value)
            return True
        return False


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Мои документы").mkdir()
    return tmp_path / "Мои документы"


@pytest.fixture
def start(folder):
    """Starts `retrolife ARGUMENTS`, or a script, in a console."""
    with ExitStack() as stack:

        def started(arguments, program="retrolife"):
            console = InConsole([program, *arguments.split()], folder)
            stack.callback(console.close)
            return console

        yield started
