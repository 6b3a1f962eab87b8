"""The computer that a tape or a test gives to a command: one window, one folder, nothing of the user's."""

import codecs
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from pathlib import Path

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
        """A program in Pascal or in Python. Its last screen stays, with any error written on it."""
        from retrolife.dialects.pascal.dialect import PASCAL

        with self.machine() as pc:
            pc.crt.wants_mouse = False
            run = self._run_pascal if path.lower().endswith(PASCAL.suffixes) else self._run_python
            status, errors = run(path, pc)
        self._transcript.add(errors)
        pc.crt.norm_video()
        pc.crt.write(errors.replace("\n", "\r\n"))
        self._backend.show(pc.crt.frame())
        return status

    def _run_python(self, path: str, pc: Machine) -> tuple[int, str]:
        from retrolife.dialects.python.playing import play_script

        process = play_script(path, pc.crt, self.disk.folder, self.language)
        return process.status or 0, process.errors

    def _run_pascal(self, path: str, pc: Machine) -> tuple[int, str]:
        """Its units are beside it, and it works among the files of this computer's folder."""
        from retrolife.assignment.running import run_program
        from retrolife.dialects.runner import Setup
        from retrolife.dialects.source import read_source

        file = Path(path).absolute()
        source = read_source(Disk(file.parent), file.name)
        setup = Setup(self.language, modules=file.parent, seed=pc.seed)
        ending = run_program(source, pc.crt, setup, self.disk)
        said = filter(None, [ending.complaint(file.name), *ending.notes.values()])
        return ending.status, "".join(f"{words(self.language)}\n" for words in said)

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
