"""The parent's side of a program that Free Pascal has made. It is spoken to in its own encoding."""

import codecs
import re
from collections.abc import Sequence
from contextlib import suppress

from retrolife.child.conversation import performed
from retrolife.child.fault import Fault
from retrolife.child.protocol import CrtCall, Done, Event, Failed
from retrolife.dialects.fpc.compiler import PROGRAM, SOURCE, Message, compiled
from retrolife.dialects.fpc.errors import compiler_fault
from retrolife.dialects.pascal.errors import run_time_fault
from retrolife.dialects.pascal.fitting import FittingRunner, Misfit
from retrolife.dialects.pascal.harness import HARNESS
from retrolife.dialects.pascal.reading import Program, read
from retrolife.dialects.signature import MAIN_BLOCK, Rows, Signature
from retrolife.dos.calls import CALLS
from retrolife.dos.screen import Console
from retrolife.formats.decoding import decode

_TRACED_LINE = re.compile(rf"line (\d+) of \S*{SOURCE}")
_ONE_BYTE_LETTER = re.compile(r"\[ *1 *\] *(=|<>) *'П'")  # the article's test for a header needs a code page


class FpcRunner(FittingRunner):
    compiler = "fpc"

    def load(self) -> None:
        self._fit()
        self.clear_life()
        self._launch_for_calls()

    def compile(self) -> None:
        text = self.source.text
        if error := self._compile(text):
            raise compiler_fault(error.words, text, min(error.line or 1, text.count("\n") + 1), error.column)

    def run(self, console: Console) -> None:
        text, program = self.source.text, self._read()
        after = program.main_start + len("begin") if program else 0
        if not program or self._compile(f"{text[:after]} RetrolifeLink.Start;{text[after:]}"):
            self.compile()
        self.has_started = True
        self._launch("run", self._limits.run)
        self._serve_run(console)

    def forget(self) -> None:
        self.stop()

    def clear_life(self) -> None:
        self.stop()
        (self._scratch / "LIFE").unlink(missing_ok=True)
        (self._scratch / "LIFE").touch()

    def life(self) -> bytes:
        path = self._scratch / "LIFE"
        if path.is_file() and not path.is_symlink():
            with suppress(OSError), path.open("rb") as file:
                return file.read(self._limits.file)
        return b""

    def files(self) -> list[str]:
        return sorted(path.name for path in self._scratch.iterdir())

    # Compiling

    @property
    def _encoding(self) -> str:
        """The program is compiled from its own bytes, so its strings are as long as they are under fpc."""
        name = codecs.lookup(self.source.encoding).name
        if not name.startswith("utf"):
            return name
        return "cp866" if _ONE_BYTE_LETTER.search(self.source.text) else "utf-8"

    def _compile(self, text: str, included: str = "") -> Message | None:
        """The first error."""
        messages = compiled(text, included, self._encoding, self._setup, self._scratch)
        for message in messages:
            if message.words.startswith("Function result does not seem to be set"):
                self._note_no_result(message.line)
        return next((message for message in messages if message.is_error), None)

    def _read(self) -> Program | None:
        return read(self.source.text, nests_by_default=True)

    def _misfit_in(self, text: str, included: str) -> Misfit | None:
        error = self._compile(text, included)
        return error and Misfit(error.line if error.file == HARNESS else None, '"Fout"' in error.words)

    # Speaking to it. Pascal has no JSON, so it is sent plain lines.

    def _send(self, *lines: object) -> None:
        assert self._conversation
        self._conversation.child.send("".join(f"{line}\n" for line in lines).encode())

    def _launch(self, purpose: str, seconds: float, step: str = "") -> None:
        limits = self._limits
        self._start(self._setup.launcher.program([str(self._scratch / PROGRAM)], self._scratch))
        self._send(purpose, step, f"{round(seconds * 100)} {limits.flood} {limits.memory} {limits.file}")

    def _launch_for_calls(self, step: str = "") -> None:
        self._launch("load", self._limits.call, step)
        self._result(self._limits.call)

    def _request(
        self, step: Signature, board: Rows, numbers: Sequence[int], dirt: Rows, seconds: float
    ) -> None:
        if self._conversation is None:
            self._launch_for_calls(step.routine)
        three, hundredths = self._three_numbers(step, numbers), round(seconds * 100)
        self._send(step.routine, step.needs, *three, hundredths, "".join(board), "".join(dirt))

    def _as_python_gives(self, step: Signature, done: Done) -> Done:
        if step.own == MAIN_BLOCK:  # the program has ended
            self.stop()
        return super()._as_python_gives(step, done._replace(output=self._decoded(done.output)))

    def _take(self, event: Event, console: Console | None) -> None:
        match event:
            case CrtCall("write", [text]):
                event = CrtCall("write", [self._decoded(text).replace("\r\n", "\n")])
            case CrtCall(name) if console and CALLS[name].answers:
                return self._send(self._encoded(name, performed(event, console)))
        return super()._take(event, console)

    def _fault(self, failed: Failed) -> Fault:
        """Its words are the trace of the calls."""
        lines = list(map(int, _TRACED_LINE.findall(failed.words.partition(HARNESS)[0])))
        if failed.kind in ("time", "output") and HARNESS in failed.words:
            lines.reverse()  # the loop's line, not that of a routine that it calls
        line = next(iter(lines), None)
        return run_time_fault(failed._replace(line=line, output=self._decoded(failed.output)))

    def _decoded(self, text: str) -> str:
        """Bytes that are no text in the source's encoding, such as #219, are read as DOS would."""
        content = text.encode("latin-1", "replace")
        if self._encoding == "utf-8":
            return decode(content, among=("cp866",))
        return content.decode(self._encoding, "replace")

    def _encoded(self, call: str, answer: object) -> object:
        """Typed text goes as hexadecimal bytes in the program's encoding. A key is one byte."""
        if call == "read_ln":
            return "" if answer is None else f"{answer}\n".encode(self._encoding, "replace").hex()
        if not isinstance(answer, str):
            return answer
        if ord(answer) < 0x100 and not answer.isprintable():  # a scan code
            return answer.encode("latin-1").hex()
        return answer.encode("cp866" if self._encoding == "utf-8" else self._encoding, "replace").hex()
