"""What a command may ask of the computer it runs on."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from retrolife.cli.output import Counting, Output, StandardOutput
from retrolife.dos.disk import Disk, FileKind
from retrolife.language import Language, Text, chosen_language, in_language, locale_language, printable
from retrolife.life.pattern import Pattern

if TYPE_CHECKING:
    from retrolife.child.launcher import Launcher
    from retrolife.dos.backend import Backend
    from retrolife.dos.machine import Machine
    from retrolife.formats.patterns.file import PatternFile

FAILED, BAD_INPUT = 1, 2  # exit statuses
EVOLVING = Text("Generation", "Поколение")  # for `progress`


def _open_terminal(plain: bool) -> AbstractContextManager["Backend"]:
    from retrolife.backends.terminal import open_terminal

    return open_terminal(plain=plain)


class Host:
    """A disk, a language, a backend and an `Output`. By default the last two are the terminal's."""

    def __init__(
        self,
        disk: Disk,
        default_language: Language,
        chosen_language: Language | None = None,
        seed: int = 0,
        open_backend: Callable[[bool], AbstractContextManager["Backend"]] = _open_terminal,
        output: Output | None = None,
    ) -> None:
        self.output = output or StandardOutput()
        self.open_backend = open_backend  # it is told whether the display is plain
        self.disk = disk
        self.default_language = default_language
        self.chosen_language = chosen_language
        self.seed = seed
        self.pc: Machine | None = None  # the latest that `machine` gave
        self.launcher: Launcher | None = None  # starts pupils' programs; None is ordinary processes
        self.sandbox: Launcher | None = None  # confines them for `grade`; None is the system's way
        self.arguments: list[str] = []
        self.record_to: str | None = None
        self.display = "auto"
        self.pupil: str | None = None

    @staticmethod
    def from_environment() -> "Host":
        root = os.environ.get("RETROLIFE_ROOT")
        disk = Disk(Path(root), confined=True) if root else Disk()
        with suppress(OSError):  # closed by the caller
            disk.standard_input = os.fstat(0)
        given_seed = os.environ.get("RETROLIFE_SEED", "")
        seed = int(given_seed) if given_seed.isdecimal() else int.from_bytes(os.urandom(2))
        return Host(disk, locale_language(), chosen_language(), seed)

    @property
    def language(self) -> Language:
        return self.chosen_language or self.default_language

    def name_pupil(self, name: str | None) -> None:
        """Take the name that --pupil gives."""
        self.pupil = name

    @property
    def has_screen(self) -> bool:
        """False when the output is piped."""
        return self.output.is_screen

    def say(self, words: Text | str = "") -> None:
        """A line on standard output. Users' text in it must have gone through `printable`."""
        self.output.say(in_language(words, self.language))

    def warn(self, words: Text | str) -> None:
        lines = in_language(words, self.language).split("\n")
        self.output.warn("\n".join(map(printable, lines)))

    def complain(self, words: Text) -> None:
        """A warning that begins with the program's name."""
        self.warn(f"retrolife: {words(self.language)}")

    def write(self, chunks: Iterable[bytes]) -> None:
        self.output.write(chunks)

    def read_input(self, most: int) -> bytes:
        return self.output.read_input(most)

    def read_pattern(
        self, argument: str, generation: int | None = None, check: Callable[[Pattern], None] | None = None
    ) -> "PatternFile":
        """A PATTERN argument, with a warning if it may be cut off. `check` may refuse it before that."""
        from retrolife.formats.patterns import load_pattern  # the editor's first frame does not wait for it

        found = load_pattern(self.disk, argument, self.read_input, generation)
        if check:
            check(found.pattern)
        if found.warning:
            self.warn(found.warning)
        return found

    def save(
        self,
        name: str,
        content: bytes | Iterable[bytes],
        *,
        backup: bool = True,
        kind: FileKind | None = None,
    ) -> None:
        """The target of `-o`: a file, or with `-` standard output."""
        if name == "-":
            self.write([content] if isinstance(content, bytes) else content)
        else:
            self.disk.save(name, content, backup=backup, kind=kind)

    def progress(self, label: Text, total: int | None = None) -> AbstractContextManager[Counting]:
        """A line that is shown while a long job runs. Call the result with the count."""
        return self.output.progress(label(self.language), total)

    @contextmanager
    def machine(self) -> Iterator["Machine"]:
        """The DOS machine on the host's backend, which is given back whatever happens."""
        from retrolife.dos.machine import Machine

        pc = None
        about_the_tape: list[Text] = []
        try:
            with ExitStack() as stack:
                backend = stack.enter_context(self.open_backend(self.display == "plain"))
                if self.record_to:
                    from retrolife.tapes.record.recorder import recording

                    recorder = recording(
                        backend,
                        self.disk,
                        self.record_to,
                        self.arguments,
                        self.language,
                        self.seed,
                        about_the_tape.append,
                    )
                    backend = stack.enter_context(recorder)
                pc = self.pc = Machine(backend, self.disk, self.language, self.seed)
                pc.pupil, pc.is_recorded = self.pupil or "", bool(self.record_to)
                pc.launcher = self.launcher
                yield pc
        finally:
            if pc:
                for words in [*pc.parting_words, *about_the_tape]:
                    self.warn(words(pc.language))
