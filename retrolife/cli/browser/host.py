"""The computer that a page gives to a command. The page's first worker calls `main`, which never returns."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from shutil import rmtree
from typing import Any, NoReturn

from retrolife.backends.browser.backend import BrowserBackend
from retrolife.backends.browser.disk import PageDisk
from retrolife.backends.browser.port import Message, Port
from retrolife.child.launcher import Launcher
from retrolife.cli.browser.console import Console
from retrolife.cli.browser.given_files import GivenFiles
from retrolife.cli.browser.launcher import WorkerLauncher
from retrolife.cli.browser.redirection import redirected
from retrolife.cli.browser.register import PageRegister, carried
from retrolife.cli.host import BAD_INPUT, Host
from retrolife.cli.main import run_command
from retrolife.content import prose
from retrolife.dos.disk import BACKUP_ENDING, HEAD_SIZE
from retrolife.dos.events import Dropped, Event, Resize
from retrolife.dos.keyboard import Key
from retrolife.dos.machine import Machine
from retrolife.dos.unsaved import has_unsaved_work
from retrolife.dos.video import Size
from retrolife.errors import Refusal
from retrolife.formats.life_file.writer import RUN
from retrolife.language import Language, Text
from retrolife.pictures.bands import Bands
from retrolife.pictures.bitmaps import use_canvas

_DISK = Path("/disk")

_UNEXPECTED = Text("retrolife: unexpected error: {error}", "retrolife: непредвиденная ошибка: {error}")


class _Switch(BaseException):
    """The page asks for another command, or with None for a fresh prompt. Unsaved work is rescued."""

    def __init__(self, command: Sequence[str] | None, first_event: Event | None = None) -> None:
        self.command, self.first_event = command, first_event


class _Eject(BaseException):
    """The page takes the disk out."""


class BrowserHost(Host):
    """The page's computer, which lasts from an `insert` message until the disk is ejected."""

    disk: PageDisk
    launcher: WorkerLauncher

    def __init__(self, port: Port, launcher: WorkerLauncher, inserted: Message) -> None:
        self._port, self._first_command = port, inserted["command"]
        self._backend = BrowserBackend(port, Size(*inserted["window"]), self._obey, self._shown_language)
        self._console = Console(self._backend, lambda: self.language)
        self._register = PageRegister(port, inserted.get("pupil"), GivenFiles(dict(inserted["given"])))
        disk, language = PageDisk(port, _DISK), inserted["language"]
        disk.take_in(inserted["files"])
        self._given_seed = inserted.get("seed")
        super().__init__(
            disk, language, language, open_backend=lambda _: nullcontext(self._backend), output=self._console
        )
        self.launcher = launcher
        if inserted["brought"]:
            self._register.bring_in(disk, carried(inserted, "brought"), language)
        else:
            self._register.sort_marks(disk)
        port.send("inserted")

    def work(self, command: Sequence[str] | None) -> None:
        """Run this command or the page's own, and then those that are typed or chosen."""
        command, first_event = command or self._first_command, None
        self._console.greet()
        while True:
            try:
                if command is None:
                    command = self._console.ask(self.disk) or self._first_command
                if list(command) == ["grade"]:
                    self._port.send("wantsDesk")
                elif self._register.knows_pupil_for(command):
                    self._run(command, first_event)
                command, first_event = None, None
            except _Switch as switch:
                command, first_event = switch.command, switch.first_event
                self._console.greet()
            except _Eject:
                return

    def name_pupil(self, name: str | None) -> None:
        """Do nothing: the disk's name stands, whatever --pupil says."""

    def _run(self, command: Sequence[str], first_event: Event | None) -> None:
        self.seed = int.from_bytes(os.urandom(2)) if self._given_seed is None else self._given_seed
        self.disk = PageDisk(self._port, _DISK)  # a disk remembers one command's inputs and outputs
        self.pupil = self._register.pupil
        try:
            self.sandbox = _sandbox(self._port) if command[0] == "grade" else None
            if self._register.given.new_to_pupil(self.disk, command):
                with self.machine() as pc:
                    self._register.given.offer(pc, command)
            self._backend.pending = [first_event] if first_event else []
            with redirected(command, self._console, self.disk) as (words, self.output):
                status = run_command(words, self)
            if self.sandbox and status != BAD_INPUT and "--help" not in words:
                self._console.warn(prose("web.class_is_stored")(self.language))
        except Refusal as refusal:
            self.complain(refusal.text)
        except Exception as error:  # the disk is sound, so the pupil may go on
            from traceback import print_exception  # start-up does not wait for it

            print_exception(error)  # to the browser's console
            self.warn(_UNEXPECTED.format(error=repr(error)))
        finally:
            self._backend.pending, self.output, self.sandbox = [], self._console, None

    def _shown_language(self) -> Language:
        return self.pc.language if self.pc else self.language

    def _obey(self, message: Message) -> Event | None:
        register = self._register
        match message:
            case {"kind": "start", "command": command}:
                self._switch(message, command, Key(*message["key"]) if message.get("key") else None)
            case {"kind": "open", "name": name}:
                if command := self._command_for(name):
                    self._switch(message, command)
                elif self.pc and self.pc.crt.takes_files:
                    return Dropped(name)
                else:
                    self._switch(message, ["edit"], Dropped(name))
            case {"kind": "eject"}:
                raise _Eject
            case {"kind": "prepare"}:
                self.launcher.prepare()
            case {"kind": "files", "files": files}:
                self.disk.take_in(files)
            case {"kind": "nameless"}:
                register.pupil = ""
            case {"kind": "zip", "names": names, "forTeacher": for_teacher}:
                register.send_zip(self.disk, names, for_teacher=for_teacher)
            case {"kind": "inspect"}:
                from retrolife.cli.browser.arrivals import inspected  # start-up does not wait for it

                self._port.send("inspected", **inspected(carried(message)))
            case {"kind": "bring"}:
                register.bring_in(self.disk, carried(message), self._shown_language())
                return Resize()
            case {"kind": "claim", "pupil": pupil}:
                register.sort_marks(self.disk, pupil)
                return Resize()
            case {"kind": "language", "language": language}:
                self.chosen_language = language
                if not self.pc:
                    raise _Switch(None)
                self.pc.language = language
                return Resize()
        return None

    def _switch(self, request: Message, command: Sequence[str], first_event: Event | None = None) -> None:
        """End the program for another, unless the page must first ask something."""
        if not self._register.knows_pupil_for(command):
            return
        if request.get("sure") or not has_unsaved_work():
            raise _Switch(command, first_event)
        self._port.send("unsaved", request=request)

    def _command_for(self, name: str) -> list[str] | None:
        """The command that opens a file chosen in the page. None leaves it to the editor, as a pattern."""
        with suppress(Refusal):
            if RUN.recognises(self.disk.read(name, HEAD_SIZE)):
                return ["view", "--", name]
        return (
            ["workshop", "--", name] if re.search(rf"(?i)\.(pyw?|pas|pp)({BACKUP_ENDING})?$", name) else None
        )

    @contextmanager
    def machine(self) -> Iterator[Machine]:
        with super().machine() as pc:
            pc.register = self._register
            try:
                yield pc
            finally:
                for name, command, key in pc.rescued:
                    self._port.send("rescued", name=name, command=list(command), key=tuple(key))
                self.pc, self.chosen_language = None, pc.language
                self._console.greet()


def _sandbox(port: Port) -> Launcher:
    from retrolife.cli.browser.sandbox import PageSandbox  # start-up does not wait for it

    return PageSandbox(port)


def _png(port: Port, picture: Bands) -> bytes:
    content = port.png(picture.width, picture.height, (band.colours for _, band in picture), picture.palette)
    if content is None:
        raise Refusal(prose("misuse.browser.no_canvas"), width=picture.width, height=picture.height)
    return content


def main(script: Any) -> NoReturn:
    port = Port(script)
    use_canvas(partial(_png, port))
    launcher = WorkerLauncher(port, _DISK)
    while True:
        message = port.receive(None)
        if message and message["kind"] == "insert":
            _DISK.mkdir()
            BrowserHost(port, launcher, message).work(message.get("start"))
            rmtree(_DISK)
            port.send("ejected")
