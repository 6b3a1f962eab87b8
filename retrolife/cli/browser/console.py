"""The screen between programs: what commands print, and the prompt at which the next is typed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from textwrap import wrap

from retrolife import __version__
from retrolife.cli.browser.commands import OFFERED, parse_command, split_line
from retrolife.cli.browser.directory import as_on_disk, listing
from retrolife.cli.output import Counting, Output
from retrolife.content import prose
from retrolife.dos.backend import Backend
from retrolife.dos.colours import DARK_GRAY, WHITE
from retrolife.dos.crt import Crt
from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.language import Language, Text, printable

_PROMPT = "C:\\>"
_COUNT_EVERY = 200  # ms
_MORE = Text("-- any key goes on --", "-- дальше - любая клавиша --")


class Console(Output):
    def __init__(self, backend: Backend, language: Callable[[], Language]) -> None:
        self._language = language
        self._crt = Crt(backend)
        self._crt.wants_mouse = False
        self._rows_unread = 0

    def greet(self) -> None:
        crt, language = self._crt, self._language()
        crt.clr_scr()
        self._bright(f"retrolife {__version__}\r\n\n")
        for name in (*OFFERED, "dir"):
            self._bright(f"  {name:<14}")
            crt.write(prose(f"results.prompt.{name}")(language) + "\r\n")
        crt.write(f"\n{prose('misuse.browser.advice')(language)}\r\n\n")
        self._rows_unread = 0

    def say(self, line: str) -> None:
        self._print(line, pauses=True)

    def warn(self, line: str) -> None:
        self._print(line, pauses=False)

    def put(self, text: str) -> None:
        self._crt.write(text.replace("\n", "\r\n"))

    def read_lines(self) -> bytes:
        return f"{self._crt.read_ln()}\n".encode()

    def glance(self) -> None:
        self._crt.glance()

    def _print(self, text: str, *, pauses: bool) -> None:
        """Write whole lines. With `pauses`, wait for a key after each screenful."""
        columns, rows = self._crt.mode
        for whole in map(printable, text.expandtabs().splitlines() or [""]):
            for line in wrap(whole, columns) if len(whole) > columns else [whole]:
                if pauses and self._rows_unread >= rows - 1:
                    self._pause()
                wraps_by_itself = len(line) == columns
                self._crt.write(line if wraps_by_itself else f"{line}\r\n")
                self._rows_unread += 1

    def ask(self, disk: Disk) -> list[str]:
        """The words of a command that is offered, or none for Enter alone. `dir` is done here."""
        while True:
            self._rows_unread = 0
            self._crt.write(_PROMPT)
            try:
                words = split_line(line := self._crt.read_ln())
                if words[:1] != ["dir"]:
                    return parse_command(line)[:1] + [as_on_disk(disk, word) for word in words[1:]]
                for each in listing(disk, *words[1:2]):
                    self.say(each(self._language()))
            except KeyboardInterrupt:
                self._crt.write("^C\r\n")
            except Refusal as refusal:
                self.say(refusal.text(self._language()))

    @contextmanager
    def progress(self, label: str, total: int | None) -> Iterator[Counting]:
        """A line for a long job, which Ctrl+C can then break into."""
        due = self._crt.now() + _COUNT_EVERY

        def report(done: int) -> None:
            nonlocal due
            if self._crt.now() >= due:
                self._crt.write(f"\r{label} {done}" + (f"/{total}" if total else ""))
                self._crt.glance()
                due = self._crt.now() + _COUNT_EVERY

        try:
            yield report
        finally:
            self._clear_line()

    def _clear_line(self) -> None:
        self._crt.write("\r")
        self._crt.clr_eol()

    def _bright(self, text: str, colour: int = WHITE) -> None:
        self._crt.text_color(colour)
        self._crt.write(text)
        self._crt.norm_video()

    def _pause(self) -> None:
        self._bright(_MORE(self._language()), DARK_GRAY)
        try:
            self._crt.read_event()
        finally:
            self._clear_line()
            self._rows_unread = 0
