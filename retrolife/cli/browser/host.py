"""The computer that a page gives to a command. The page's first worker calls `main`, which never returns."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from shutil import rmtree
from typing import Any, NoReturn

from retrolife.backends.browser.backend import BrowserBackend
from retrolife.backends.browser.disk import PageDisk
from retrolife.backends.browser.port import Message, Port
from retrolife.cli.browser.console import Console
from retrolife.cli.browser.launcher import WorkerLauncher
from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.dos.colours import RGB
from retrolife.dos.disk import HEAD_SIZE
from retrolife.dos.events import Event, Resize
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.errors import Refusal
from retrolife.formats.life_file.writer import RUN
from retrolife.language import Language, Text, in_language
from retrolife.pictures.bands import Bands
from retrolife.pictures.bitmaps import use_canvas
from retrolife.remote import launcher as launchers

_DISK = Path("/disk")

_UNEXPECTED = Text("retrolife: unexpected error: {error}", "retrolife: непредвиденная ошибка: {error}")
_NO_CANVAS = Text(
    "this browser cannot make a picture of {width}x{height} pixels.",
    "этот браузер не может создать картинку в {width}x{height} точек.",
)


class _Switch(BaseException):
    """The page asks for another command, or with None for a fresh prompt. Unsaved work is rescued."""

    def __init__(self, command: Sequence[str] | None) -> None:
        self.command = command


class _Eject(BaseException):
    """The page takes the disk out."""


class BrowserHost(Host):
    """Lasts from an `insert` message until the disk is ejected."""

    disk: PageDisk

    def __init__(self, port: Port, launcher: WorkerLauncher, inserted: Message) -> None:
        self._port, self._launcher, self._first_command = port, launcher, inserted["command"]
        self._backend = BrowserBackend(port, Size(*inserted["window"]), self._obey, self._shown_language)
        self._console = Console(self._backend)
        self._warnings: list[str] = []  # those of the present command
        disk, language = PageDisk(port, _DISK), inserted["language"]
        disk.take_in(inserted["files"])
        self._given_seed = inserted.get("seed")
        super().__init__(disk, language, language, open_backend=lambda _: nullcontext(self._backend))

    def work(self) -> None:
        """Run the page's command, and then those that are typed or chosen."""
        command: Sequence[str] | None = self._first_command
        self._console.greet(self.language)
        while True:
            self._warnings = []
            try:
                if command is None:
                    command = self._console.ask(self.language) or self._first_command
                self._run(command)
                command = None
            except (_Switch, _Eject) as leaving:
                if self._warnings:  # where the work was rescued to; the console will not be seen
                    self._port.send("notice", text="\n".join(self._warnings))
                if isinstance(leaving, _Eject):
                    return
                command = leaving.command
                self._console.greet(self.language)

    def _run(self, command: Sequence[str]) -> None:
        self.seed = int.from_bytes(os.urandom(2)) if self._given_seed is None else self._given_seed
        self.disk = PageDisk(self._port, _DISK)  # a disk remembers one command's inputs and outputs
        try:
            run_command(list(command), self)
        except Exception as error:  # the disk is sound, so the pupil may go on
            self.warn(_UNEXPECTED.format(error=repr(error)))

    def _shown_language(self) -> Language:
        return self.pc.language if self.pc else self.language

    def _obey(self, message: Message) -> Event | None:
        match message:
            case {"kind": "start", "command": command}:
                raise _Switch(command)
            case {"kind": "open", "name": name}:
                raise _Switch(self._opening(name))
            case {"kind": "eject"}:
                raise _Eject
            case {"kind": "prepare"}:
                self._launcher.prepare()
            case {"kind": "files", "files": files}:
                self.disk.take_in(files)
            case {"kind": "zip", "names": names}:
                self._port.send("zipped", content=self.disk.zipped(names))
            case {"kind": "language", "language": language}:
                self.chosen_language = language
                if not self.pc:
                    raise _Switch(None)
                self.pc.language = language
                return Resize()
        return None

    def _opening(self, name: str) -> list[str]:
        """The command for a file that was chosen in the page."""
        with suppress(Refusal):  # the editor will say what is wrong
            if RUN.recognises(self.disk.read(name, HEAD_SIZE)):
                return ["view", "--", name]
        return ["workshop" if name.lower().endswith(".py") else "edit", "--", name]

    @property
    def has_screen(self) -> bool:
        return True

    def say(self, words: Text | str = "") -> None:
        self._console.print(in_language(words, self.language), self.language)

    def warn(self, words: Text | str) -> None:
        self._warnings.append(in_language(words, self.language))
        self._console.print(self._warnings[-1], self.language, pauses=False)

    def write(self, chunks: Iterable[bytes]) -> None:
        self.say(b"".join(chunks).decode(errors="replace"))

    def read_input(self, most: int) -> bytes:
        return b""

    @contextmanager
    def progress(self, label: Text, total: int | None = None) -> Iterator[Callable[[int], None]]:
        with self._console.counting(label(self.language), total) as report:
            yield report

    @contextmanager
    def machine(self) -> Iterator[Machine]:
        with super().machine() as pc:
            try:
                yield pc
            finally:
                self.pc, self.chosen_language = None, pc.language
                self._console.greet(self.language)


def _png(port: Port, picture: Bands) -> bytes:
    content = port.png(picture.width, picture.height, (band.colours for _, band in picture), RGB)
    if content is None:
        raise Refusal(_NO_CANVAS, width=picture.width, height=picture.height)
    return content


def main(script: Any) -> NoReturn:
    port = Port(script)
    use_canvas(partial(_png, port))
    launcher = launchers.default = WorkerLauncher(port, _DISK)
    while True:
        message = port.receive(None)
        if message and message["kind"] == "insert":
            _DISK.mkdir()
            BrowserHost(port, launcher, message).work()
            rmtree(_DISK)
            port.send("ejected")
