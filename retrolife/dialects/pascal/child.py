"""In the child: compiling a Pascal program, and running it or calling its steps."""

import os
from contextlib import nullcontext
from traceback import walk_tb
from types import FrameType
from typing import Any

from retrolife.child import protocol
from retrolife.child.pipe import Pipe, standard_pipe
from retrolife.dialects.pascal.harness import HARNESS
from retrolife.dialects.pascal.link import INTERFACE, NAME, Link, Prepared
from retrolife.dialects.serving import Server, WantsKeyboard
from retrolife.dialects.signature import MAIN_BLOCK
from retrolife.dialects.source import LARGEST, decode_source
from retrolife.errors import Refusal, is_out_of_memory
from retrolife.turbo.compiler import FILE, Program, compiled
from retrolife.turbo.errors import CompileError, Halt
from retrolife.turbo.folder import Folder, last_part
from retrolife.turbo.process import Computer, Process, error_name
from retrolife.turbo.tree import Routine

_CHECK = "RetrolifeCheck"
_JUNK = 0x55
_WHILE_PREPARING = {
    "read_key": "\r",
    "read_ln": "",
    "key_pressed": True,
    "delay": None,
}  # a title screen passes


class PascalServer(Server):
    _program: Program
    _process: Process | None = None

    def __init__(self, pipe: Pipe, opening: protocol.Open) -> None:
        super().__init__(pipe, opening)
        self._compiled: dict[tuple[str, str], Program] = {}  # by the text and the harness

    def _clear(self) -> bool:
        self._forget()
        return True

    def _obey(self, request: protocol.Request) -> object:
        """With a harness, the answer is where that does not fit, or else the functions that set no result."""
        if not isinstance(request, protocol.Compile):
            return super()._obey(request)
        self._arm(self._limits.compiling)
        try:
            self._compile_text(request.text, request.harness)
        except CompileError as error:
            if not (error.place and error.place.file == HARNESS):
                raise
            self._values += [error.place.line, error.values.get("name") == "Fout"]
        else:
            functions = (one for one in self._program.units[-1].routines if one.type.result)
            self._values.append([one.line for one in functions if not one.sets_result][: protocol.MOST_ITEMS])
        return None

    def _compile(self) -> None:
        self._compile_text(self._opening.text)

    def _compile_text(self, text: str, included: str = "") -> None:
        def find(name: str) -> str | None:
            return included if included and name == HARNESS else self._neighbour(name)

        if (text, included) not in self._compiled:
            interfaces = {NAME: INTERFACE} if included else {}
            self._compiled[text, included] = compiled(text, find, interfaces, self._is_stepped)
        self._program = self._compiled[text, included]

    def _is_stepped(self, routine: Routine) -> bool:
        return bool(self._tracer) and routine.name != _CHECK

    def _neighbour(self, path: str) -> str | None:
        """The text of a file beside the source, whatever the case of its name. A link is not followed."""
        folder, wanted = self._opening.modules, last_part(path).casefold()
        for name in sorted(os.listdir(folder)) if folder and os.path.isdir(folder) else ():
            file = os.path.join(folder or "", name)
            if name.casefold() == wanted and os.path.isfile(file) and not os.path.islink(file):
                try:
                    with open(file, "rb") as stream:
                        return decode_source(FILE, stream.read(LARGEST + 1)).text
                except (OSError, Refusal):
                    raise CompileError("unreadable", name=name) from None
        return None

    def _new_process(self) -> Process:
        self._forget()
        opening, limits = self._opening, self._limits
        encoding = "utf-8" if opening.encoding.startswith("utf") else opening.encoding
        folder = Folder(limits.file, limits.scratch, limits.files)
        if opening.is_marked:  # the room is for all the calls together
            folder.sizes = {name: folder.status(name).st_size for name in folder.names()}
            folder.room -= sum(folder.sizes.values())
        computer = Computer(
            self._for_program, folder, encoding, opening.seed, bool(self._streams), {NAME: Link}
        )
        if tracer := self._tracer:
            from retrolife.debugger.pascal.inspector import PascalInspector
            from retrolife.debugger.pascal.journal import Journal

            self._process = Process(self._program, computer, Journal)
            tracer.inspector = PascalInspector(opening.text, self._process, tracer)
        else:
            self._process = Process(self._program, computer)
        return self._process

    def _for_program(self, name: str, *arguments: Any) -> Any:
        link: Link | None = self._process.units.get(NAME) if self._process else None
        if link and not link.is_prepared:
            return _WHILE_PREPARING.get(name, 1)
        if (
            name == "read_ln"
            and isinstance(self._request, protocol.Call)
            and self._request.step == MAIN_BLOCK
        ):
            return ""
        return self._perform(name, *arguments)

    def _run(self) -> int:
        return self._new_process().run()

    # Steps

    def _load(self, request: protocol.Load) -> list[str]:
        self._prepared()
        return []

    def _forget(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def _prepared(self) -> Process:
        """The main block has been run as far as the harness."""
        if self._process:
            return self._process
        process = self._new_process()
        try:
            with self._tracer.asleep() if self._tracer else nullcontext():
                process.run()
        except Prepared:
            return process
        raise Halt

    def _call(self, request: protocol.Call) -> object:
        if request.step == MAIN_BLOCK:
            process = self._new_process()
            process.units[NAME].begin(request, self._values)
            process.run()
            self._forget()
            return None
        process = self._prepared()
        process.set_junk(_junk_for(request))
        process.units[NAME].begin(request, self._values)
        check = self._program.units[-1].exports[_CHECK.lower()]
        assert isinstance(check, Routine)
        process.call(check)
        return None

    def _flush_files(self) -> None:
        """Only among the pupil's own files. For a judge, as on DOS, an unclosed file loses its end."""
        if self._process and self._mirror:
            self._process.files.flush_all()

    # Failing

    def _failure(self, error: BaseException) -> protocol.Failed:
        if isinstance(error, CompileError):
            words, (line, column, *_) = error.words, error.place.in_program if error.place else (1, 1)
            return protocol.Failed(
                "source", error.cause, f"{words.en}\n{words.ru}", line, column, absent=error.lacks
            )
        lines = [
            line for frame, line in walk_tb(error.__traceback__) if _is_pupils(frame) and (line or 0) > 0
        ]
        self._flush_files()
        self._forget()
        name = error_name(error)
        if is_out_of_memory(error):
            kind = "memory"
        else:
            kind = {WantsKeyboard: "input", Halt: "exit"}.get(type(error), "error" if name else "crash")
        return protocol.Failed(kind, name or "", "", lines[-1] if lines else None)

    def _line_of(self, frame: FrameType) -> int | None:
        return self._program.loop_around(frame.f_lineno) if _is_pupils(frame) and frame.f_lineno else None


def _junk_for(call: protocol.Call) -> int:
    """What variables begin with, so that one which is given no value passes neither for 0 nor for True.

    It depends only on the board, so a failure can be shown again. A whole game begins with 0, as a run does.
    """
    return 0 if call.may_pause or "".join(call.board).count("*") % 2 else _JUNK


def _is_pupils(frame: FrameType) -> bool:
    return frame.f_code.co_filename == FILE and not frame.f_code.co_name.startswith(f"{_CHECK}#")


def main(pipe: Pipe) -> None:
    opening = pipe.receive()
    assert isinstance(opening, protocol.Open)
    PascalServer(pipe, opening).serve()


if __name__ == "__main__":
    main(standard_pipe())
