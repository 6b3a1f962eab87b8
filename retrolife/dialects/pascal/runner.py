"""The parent's side of a Pascal program: fitting it with a harness, and speaking to it in its encoding."""

import codecs
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from retrolife.child.conversation import performed
from retrolife.child.fault import Fault
from retrolife.child.protocol import CrtCall, Done, Event, Failed
from retrolife.content import load
from retrolife.dialects.pascal.compiler import HARNESS, PROGRAM, SOURCE, Message, compiled
from retrolife.dialects.pascal.errors import compiler_fault, run_time_fault
from retrolife.dialects.pascal.harness import harness, results_in
from retrolife.dialects.pascal.reading import Program
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Rows, Signature
from retrolife.dos.calls import CALLS
from retrolife.dos.screen import Console
from retrolife.formats.decoding import decode
from retrolife.life.board import NARROW

_TRACED_LINE = re.compile(rf"line (\d+) of \S*{SOURCE}")


class PascalRunner(Runner):
    def load(self) -> None:
        text = self.source.text
        program = _read(text)
        if program is None:
            self._compile_as_written()
            raise _misfit("no_program")
        titles = {step.names.pascal.lower(): name for name, step in self._steps.items()}
        # A name that only looks like a step's is put aside.
        names = {name: name + "_" for name in self._steps} | titles
        self.outline = {
            names.get(name, name): one._replace(uses=[names.get(used, used) for used in one.uses])
            for name, one in (program.outline | program.prepared_variables(titles)).items()
        }
        start, call = program.main_start, program.after_preparations(titles)
        joined = (
            f"{text[:start]}{{$I {HARNESS}}}begin RetrolifeLink.Start;"
            f"{text[start + len('begin') : call]};RetrolifeCheck;{text[call:]}"
        )
        steps = [step for name, step in self._steps.items() if name in self.outline]
        harness_for = partial(
            harness,
            main_names_life=program.main_uses("assign", "assignfile"),
            main_closes_life=program.main_uses("close", "closefile"),
        )
        while error := self._compile(joined, harness_for(steps)):
            self._leave_out(error, steps)
        self.clear_life()
        self._launch_for_calls()

    def run(self, console: Console) -> None:
        text = self.source.text
        program = _read(text)
        after = program.main_start + len("begin") if program else 0
        if not program or self._compile(f"{text[:after]} RetrolifeLink.Start;{text[after:]}"):
            self._compile_as_written()
        self.has_started = True
        self._launch("run", self._limits.run)
        self._result(self._limits.run, console)

    def forget(self) -> None:
        self.stop()

    def clear_life(self) -> None:
        self.stop()
        (self._scratch / "LIFE").unlink(missing_ok=True)
        (self._scratch / "LIFE").touch()

    def life(self) -> bytes:
        names = [name for name in self.files() if name.upper() == "LIFE"] if self.has_started else ["LIFE"]
        for path in map(self._scratch.joinpath, names):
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
        return "utf-8" if name.startswith("utf") else name

    def _compile(self, text: str, included: str = "") -> Message | None:
        """The first error."""
        messages = compiled(text, included, self._encoding, self._setup, self._scratch)
        routines = sorted((one.line, name) for name, one in self.outline.items() if one.is_routine)
        for message in messages:
            if message.words.startswith("Function result does not seem to be set"):
                self.without_result.update([name for line, name in routines if line <= message.line][-1:])
        return next((message for message in messages if message.is_error), None)

    def _compile_as_written(self) -> None:
        """So that an error is the pupil's own, with its true column."""
        text = self.source.text
        if error := self._compile(text):
            raise compiler_fault(error.words, text, min(error.line or 1, text.count("\n") + 1), error.column)

    def _leave_out(self, error: Message, steps: list[Signature]) -> None:
        """The step whose call in the harness does not compile. Any other error is the whole source's."""
        step = dict(enumerate(steps, 2)).get(error.line)
        if error.file != HARNESS or step is None:
            self._compile_as_written()
            raise _misfit("no_board_type" if error.file == HARNESS else "no_program")
        cause = "no_fout" if '"Fout"' in error.words else "heading"
        fault = _misfit(cause, heading=self.dialect.heading(step))
        fault.line = self.outline[step.name].line
        self.unusable[step.name] = fault
        steps.remove(step)

    # Speaking to it. Pascal has no JSON, so it is sent plain lines.

    def _send(self, *lines: object) -> None:
        assert self._conversation
        self._conversation.child.send("".join(f"{line}\n" for line in lines).encode())

    def _launch(self, purpose: str, seconds: float) -> None:
        limits = self._limits
        self._start(self._setup.launcher.program([str(self._scratch / PROGRAM)], self._scratch))
        self._send(purpose, f"{round(seconds * 100)} {limits.flood} {limits.memory} {limits.file}")

    def _launch_for_calls(self) -> None:
        self._launch("load", self._limits.call)
        self._result(self._limits.call)

    def _request(
        self, step: Signature, board: Rows, numbers: Sequence[int], dirt: Rows, seconds: float
    ) -> None:
        if self._conversation is None:
            self._launch_for_calls()
        given = [number + value.is_index for number, value in zip(numbers, step.numbers, strict=False)]
        three, hundredths = [*given, 0, 0, 0][:3], round(seconds * 100)
        self._send(step.name, step.needs, *three, hundredths, "".join(board), "".join(dirt))

    def _as_python_gives(self, step: Signature, done: Done) -> Done:
        values, given = done.values[: -NARROW.rows], done.values[-NARROW.rows :]
        self.left_life_open = step.needs == "own-life" and values[-1:] == [True]
        return Done(results_in(step, values), given, self._decoded(done.output))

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
        if not isinstance(answer, str):
            return answer
        if call == "read_ln":
            return answer.encode(self._encoding, "replace").hex()
        if ord(answer) < 0x100 and not answer.isprintable():  # a scan code
            return answer.encode("latin-1").hex()
        return answer.encode("cp866" if self._encoding == "utf-8" else self._encoding, "replace").hex()


def _read(text: str) -> Program | None:
    try:
        return Program(text)
    except (IndexError, ValueError):
        return None


def _misfit(words: str, **values: object) -> Fault:
    return Fault("source", load("pascal_errors")[words].format(**values))
