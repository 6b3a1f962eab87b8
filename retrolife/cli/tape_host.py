"""The computer that a tape or a test gives to a command: one window, one folder, nothing of the user's."""

import codecs
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import islice

from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.dos.backend import Backend
from retrolife.dos.colours import NORMAL
from retrolife.dos.crt import Crt
from retrolife.dos.disk import Disk
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.language import Language, Text, in_language, printable

_LINES_KEPT = 100_000
_NO_RECORDING = Text("a script cannot use --record.", "в сценарии нельзя использовать --record.")


class TapeHost(Host):
    """Its locale is English. What a command prints lands on the screen, as in a terminal."""

    def __init__(self, backend: Backend, disk: Disk, language: Language | None, seed: int) -> None:
        super().__init__(disk, "en", language, seed, lambda _: nullcontext(backend))
        self._backend = backend
        self._lines = deque([""], maxlen=_LINES_KEPT)

    def launch(self, arguments: Sequence[str]) -> int:
        status = run_command(list(arguments), self)
        self._show_printed()
        return status

    def run_script(self, path: str) -> int:
        """A Python program on `retrolife.crt`. Its last screen stays, with any traceback written on it."""
        from retrolife.child.process import python_script
        from retrolife.child.server import serve

        with self.machine() as pc, python_script(path, self.disk.folder, self.language) as process:
            pc.crt.wants_mouse = False
            serve(pc.crt, process)
        self._print(process.errors)
        pc.crt.norm_video()
        pc.crt.write(process.errors.replace("\n", "\r\n"))
        self._backend.show(pc.crt.frame())
        return process.status or 0

    @property
    def has_unread_keys(self) -> bool:
        return bool(self.pc and self.pc.crt.has_unread_keys)

    @property
    def printed(self) -> str:
        return "\n".join(self._lines)

    @property
    def last_read(self) -> bytes:
        return self.pc.crt.last_read if self.pc else b""

    @property
    def has_screen(self) -> bool:
        return True

    def say(self, words: Text | str = "") -> None:
        self._print(in_language(words, self.language) + "\n")

    def warn(self, words: Text | str) -> None:
        self.say("\n".join(map(printable, in_language(words, self.language).split("\n"))))

    def write(self, chunks: Iterable[bytes]) -> None:
        for text in codecs.iterdecode(chunks, "utf-8", "replace"):
            self._print(text)

    def read_input(self, most: int) -> bytes:
        return b""

    @contextmanager
    def progress(self, label: Text, total: int | None = None) -> Iterator[Callable[[int], None]]:
        yield lambda done: None

    def machine(self) -> AbstractContextManager[Machine]:  # type: ignore[override]
        if self.record_to:
            raise Refusal(_NO_RECORDING)
        return super().machine()

    def _print(self, text: str) -> None:
        self._lines.extend((self._lines.pop() + text.replace("\r", "")).split("\n"))

    def _show_printed(self) -> None:
        columns, height = window = self._backend.window()
        lines = reversed(list(islice(reversed(self._lines), height)))
        rows = [
            line[start : start + columns] for line in lines for start in range(0, len(line) or 1, columns)
        ]
        console = Crt(self._backend)
        console.text_mode(window)
        for number, row in enumerate(rows[-height:], 1):
            console.video.put(1, number, row, NORMAL)
            console.goto_xy(min(len(row) + 1, columns), number)
        self._backend.show(console.frame())
