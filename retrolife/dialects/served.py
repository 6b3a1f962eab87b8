"""The parent's side of a `serving.Server`. The source, its files and its errors all travel as messages."""

import os
import re
import signal
from binascii import a2b_base64, b2a_base64
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from retrolife.child import protocol
from retrolife.child.conversation import Conversation
from retrolife.child.fault import Fault, stopped
from retrolife.child.launcher import Child
from retrolife.child.streams import Streams
from retrolife.dialects.beside import Beside
from retrolife.dialects.outline import Declaration, with_step_names
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows, Signature
from retrolife.dos.screen import Console
from retrolife.errors import SIGNALLED

_TIMED_OUT = "Timeout ("  # how faulthandler begins on Windows, where it ends the program itself
_LAST_WORDS = 5  # seconds, for a child that is being ended
_LAST_FILES = 0.25  # seconds, after Ctrl+C
_IMPORTS = 3  # times the usual limit, since a library may be slow to load


class ServedRunner(Runner):
    """A language gives the two names below, and `_fault`."""

    child_module: str  # its `main` takes a Pipe, and serves the `Open` that comes first
    code_file: str  # how the file name of the program's code objects ends

    asks_for_files = True
    is_debugged = False
    _life = b""
    _arriving: bytearray  # the pieces of a file so far
    _declared: dict[str, Declaration]

    def load(self) -> None:
        self._open()
        self._declared, seconds = {}, self._limits.call * _IMPORTS
        routines = {step.routine: name for name, step in self._steps.items()}
        computing = [step.routine for step in self._steps.values() if not step.needs]
        present = self._ask(protocol.Load(list(routines), computing, seconds), seconds).values
        for step in routines:
            if step not in present:
                self._declared.pop(step, None)
            elif step not in self._declared:  # imported, or defined under an `if`
                self._declared[step] = Declaration(0, ())
        self.outline = with_step_names(self._declared, routines)

    def compile(self) -> None:
        self._open()
        self._ask(protocol.Compile(), self._limits.run)

    def run(self, console: Console) -> None:
        self._open()
        self._run(console)

    def _run(self, console: Console) -> None:
        self._send(protocol.Run(self._setup.beside is not None, isinstance(console, Streams)))
        self._serve_run(console)

    def forget(self) -> None:
        self._ask(protocol.Forget())

    def clear_life(self) -> None:
        self._ask(protocol.ClearLife())

    def life(self) -> bytes:
        self.files()
        return self._life

    def files(self) -> list[str]:
        self._life = b""
        return list(map(str, self._ask(protocol.SendLife()).values))

    def _open(self) -> Conversation:
        setup, self._arriving = self._setup, bytearray()
        conversation = self._start(setup.launcher.python(self.child_module, self._scratch, setup.language))
        modules = os.path.abspath(setup.modules) if setup.modules else None
        name, encoding = os.path.basename(self.source.name), self.source.encoding
        text, limits = self.source.text, list(self._limits)
        manner = setup.seed, setup.is_marked, self.is_debugged
        self._ask(protocol.Open(text, modules, limits, False, name, encoding, *manner))
        return conversation

    def _send(self, request: protocol.Request) -> None:
        if self._conversation is None:
            self.load()
        assert self._conversation
        self._conversation.send(request)

    def _ask(self, request: protocol.Request, seconds: float = 0) -> protocol.Done:
        self._send(request)
        return self._result(seconds or self._limits.call)

    def _request(
        self, step: Signature, board: Rows, numbers: Sequence[int], dirt: Rows, seconds: float
    ) -> None:
        calls = step.places if step.asks_places and not numbers else [tuple(numbers)]
        given = list(board) if step.given else []
        has_screen, may_pause = step.needs == "console", step.needs == "own-life"
        self._send(
            protocol.Call(
                step.routine, given, calls, step.asks_places, seconds, has_screen, may_pause, list(dirt)
            )
        )

    def _take(self, event: protocol.Event, console: Console | None) -> None:
        beside = self._setup.beside
        match event:
            case protocol.Declared(name, line, uses, is_routine, is_blank, value) if not console:
                self._declared[name] = Declaration(line, uses, is_routine, is_blank, value)
            case protocol.Started() if console:
                self.has_started = True
            case protocol.Printed(text, is_error) if isinstance(console, Streams):
                (console.put_error if is_error else console.put)(text)
            case protocol.WantsInput() if isinstance(console, Streams):
                self._send(protocol.Answer(console.read()))
            case protocol.WantsNames() if beside:
                self._send(protocol.Answer(beside.files))
            case protocol.WantsFile(name) if beside:
                self._send_file(beside, name)
            case protocol.FilePiece():
                self._take_piece(event)
            case protocol.Erased(name) if beside:
                beside.erase(name)
            case protocol.MadeFolder(name) if beside:
                beside.refuse_folder(name)
            case _:
                super()._take(event, console)

    def _send_file(self, beside: Beside, name: str) -> None:
        if (content := beside.give(name)) is None:
            self._send(protocol.Answer([None, True]))
        else:
            self._send(protocol.Answer([b2a_base64(content).decode(), beside.is_read_only(name)]))

    def _take_piece(self, piece: protocol.FilePiece) -> None:
        """Only a whole file counts, since Ctrl+C may come between two pieces."""
        if piece.start not in (0, len(self._arriving)):
            raise protocol.Garbled(piece.name)
        try:
            self._arriving[piece.start :] = a2b_base64(piece.content)
        except ValueError as error:
            raise protocol.Garbled(str(error)) from None
        if len(self._arriving) > self._limits.file + 1:
            raise protocol.Garbled(piece.name)
        if piece.is_last and self._setup.beside:
            self._setup.beside.write(piece.name, bytes(self._arriving))
        elif piece.is_last:
            self._life = bytes(self._arriving)

    def _take_last_files(self) -> None:
        """A child sends its changes at each tick of its watchdog, and before it waits."""
        if not (self._conversation and self._setup.beside):
            return
        with suppress(TimeoutError, protocol.Garbled):
            for event in Conversation(self._conversation.child).events(_LAST_FILES):
                if protocol.pauses(event):
                    break
                if isinstance(event, protocol.FileChange):
                    self._take(event, None)

    def _line_reached(self) -> int | None:
        assert self._conversation
        if self._conversation.child.time_out():
            with suppress(TimeoutError):
                deque(self._conversation.lines(_LAST_WORDS), maxlen=0)
        return self._dumped_line(self._conversation.child)

    def _survives(self, fault: Fault) -> bool:
        return not fault.is_costly

    def _ended(self, child: Child) -> protocol.Done:
        if self.has_started and child.status == 0:
            return protocol.Done([], None, "")
        overdue = child.status == SIGNALLED + getattr(signal, "SIGPROF", 0) or _TIMED_OUT in child.errors
        raise stopped("time" if overdue else "crash", self._dumped_line(child))

    def _dumped_line(self, child: Child) -> int | None:
        """From faulthandler."""
        dumped = re.search(rf'{re.escape(self.code_file)}", line (\d+)', child.errors)
        return int(dumped[1]) if dumped else None
