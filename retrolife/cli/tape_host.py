"""The computer that a tape or a test gives to a command: one window, one folder, nothing of the user's."""

import codecs
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import islice

from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.cli.output import Output
from retrolife.content import prose
from retrolife.dos.backend import Backend
from retrolife.dos.colours import NORMAL
from retrolife.dos.crt import Crt
from retrolife.dos.disk import Disk
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.language import Language

_LINES_KEPT = 100_000


class _Transcript(Output):
    """Keeps the latest lines that were printed."""

    def __init__(self) -> None:
        self.lines = deque([""], maxlen=_LINES_KEPT)

    def add(self, text: str) -> None:
        self.lines.extend((self.lines.pop() + text.replace("\r", "")).split("\n"))

    def say(self, line: str) -> None:
        self.add(line + "\n")

    def write(self, chunks: Iterable[bytes]) -> None:
        for text in codecs.iterdecode(chunks, "utf-8", "replace"):
            self.add(text)

    def show_on(self, backend: Backend) -> None:
        columns, height = window = backend.window()
        lines = reversed(list(islice(reversed(self.lines), height)))
        rows = [
            line[start : start + columns] for line in lines for start in range(0, len(line) or 1, columns)
        ]
        console = Crt(backend)
        console.text_mode(window)
        for number, row in enumerate(rows[-height:], 1):
            console.video.put(1, number, row, NORMAL)
            console.goto_xy(min(len(row) + 1, columns), number)
        backend.show(console.frame())


class TapeHost(Host):
    """A host with an English locale, whose commands print on its screen as in a terminal."""

    def __init__(self, backend: Backend, disk: Disk, language: Language | None, seed: int) -> None:
        self._backend, self._transcript = backend, _Transcript()
        super().__init__(disk, "en", language, seed, lambda _: nullcontext(backend), self._transcript)

    def launch(self, arguments: Sequence[str]) -> int:
        status = run_command(list(arguments), self)
        self._transcript.show_on(self._backend)
        return status

    def run_script(self, path: str) -> int:
        """A Python program on `retrolife.crt`. Its last screen stays, with any traceback written on it."""
        from retrolife.dialects.python.playing import play_script

        with self.machine() as pc:
            pc.crt.wants_mouse = False
            process = play_script(path, pc.crt, self.disk.folder, self.language)
        self._transcript.add(process.errors)
        pc.crt.norm_video()
        pc.crt.write(process.errors.replace("\n", "\r\n"))
        self._backend.show(pc.crt.frame())
        return process.status or 0

    @property
    def has_unread_keys(self) -> bool:
        return bool(self.pc and self.pc.crt.has_unread_keys)

    @property
    def printed(self) -> str:
        return "\n".join(self._transcript.lines)

    @property
    def last_read(self) -> bytes:
        return self.pc.crt.last_read if self.pc else b""

    def machine(self) -> AbstractContextManager[Machine]:  # type: ignore[override]
        if self.record_to:
            raise Refusal(prose("misuse.play.no_recording"))
        return super().machine()
