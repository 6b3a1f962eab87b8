"""Running a Pascal text in this process, on a screen, in the working folder."""

from dataclasses import dataclass

from retrolife.child.scripted import ScriptedConsole
from retrolife.dos.calls import performing_on
from retrolife.turbo.compiler import compiled
from retrolife.turbo.folder import Folder
from retrolife.turbo.process import Computer, Process, error_name

LARGEST, ROOM, MOST = 1 << 16, 3 << 16, 30


class Console(ScriptedConsole):
    """`typed` has keys for ReadKey and lines for Read, in the order in which they are taken."""

    def __init__(self, typed):
        super().__init__(iter(typed).__next__)
        self.written, self.delays = "", []

    def write(self, text):
        self.written += text.replace("\r\n", "\n")
        super().write(text)

    def read_ln(self):
        return self._next_key()

    def delay(self, milliseconds):
        self.delays.append(milliseconds)


@dataclass
class Outcome:
    console: Console
    process: Process
    status: int | None = None
    error: str | None = None

    @property
    def printed(self):
        return self.console.written

    @property
    def rows(self):
        text, width = self.console.text, self.console.mode.columns
        rows = (text[start : start + width].rstrip() for start in range(0, len(text), width))
        return "\n".join(rows).rstrip("\n").split("\n")


def run(text, typed=(), encoding="utf-8", seed=0):
    console = Console(typed)
    computer = Computer(performing_on(console), Folder(LARGEST, ROOM, MOST), encoding, seed)
    outcome = Outcome(console, Process(compiled(text), computer))
    try:
        outcome.status = outcome.process.run()
    except Exception as error:
        outcome.error = error_name(error)
        if outcome.error is None:
            raise
    finally:
        outcome.process.files.abandon()
    return outcome


def printed(text, typed=(), encoding="utf-8"):
    """Of a program that must end well."""
    outcome = run(text, typed, encoding)
    assert (outcome.status, outcome.error) == (0, None), outcome.printed
    return outcome.printed
