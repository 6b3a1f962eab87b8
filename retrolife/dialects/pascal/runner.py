"""The parent's side of a Pascal program: compiling it, and speaking to it in its own encoding."""

import codecs
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from retrolife.assignment.steps import STEP_NAMED, STEPS
from retrolife.assignment.verdict import STEP_NAMES, Rows
from retrolife.child.launcher import Child
from retrolife.child.server import GLANCE, Channel, answer
from retrolife.dialects import runner
from retrolife.dialects.pascal.errors import compiler_fault, run_time_fault
from retrolife.dialects.pascal.harness import as_python_gives, harness
from retrolife.dialects.pascal.reading import Program
from retrolife.dialects.runner import LARGEST_LIFE, Fault, Runner, Screen, quoted
from retrolife.errors import Refusal
from retrolife.language import Text

_SOURCE, _HARNESS, _PROGRAM = "pupil.pas", "harness.inc", "pupil.exe"
# Checks of ranges, input and output and the stack; lines in errors; goto; our link before any `uses`.
_FPC = (
    "fpc",
    "-Crit",
    "-gl",
    "-Sg",
    "-O-",
    "-v0ew",
    "-l-",
    "-Fu.",
    "-FaRetrolifeLink",
    f"-o{_PROGRAM}",
    _SOURCE,
)
_COMPILE_SECONDS = 30
_MESSAGE = re.compile(r"(?:(\S+?)\((\d+)(?:,(\d+))?\) )?(Error|Fatal|Warning): (.*)")
_TRACED_LINE = re.compile(rf"line (\d+) of \S*{_SOURCE}")
_CODE_PAGE = re.compile(r"\{\$codepage[^}\n]*\}", re.IGNORECASE)  # it would have the bytes converted
_TITLES = {step.title("pascal").lower(): step.name for step in STEPS}

_NO_FPC = Text(
    "Pascal needs the Free Pascal compiler, fpc, which is not installed. On Debian or Ubuntu: "
    "sudo apt install fp-compiler. On macOS: brew install fpc. For Windows, see freepascal.org.",
    "Для Паскаля нужен компилятор Free Pascal (fpc), а он не установлен. В Debian и Ubuntu: sudo apt install "
    "fp-compiler. В macOS: brew install fpc. Для Windows он есть на freepascal.org.",
)
_BROKEN_FPC = Text(
    "fpc does not work on this computer: {words}", "fpc на этом компьютере не работает: {words}"
)
_SLOW_FPC = Text(
    "fpc did not finish in {seconds} s. The computer may be too busy; try again.",
    "fpc не закончил работу за {seconds} с. Возможно, компьютер перегружен; попробуйте ещё раз.",
)
_NO_PROGRAM = Text(
    "The file must be a whole program, ending in begin ... end.",
    "В файле должна быть целая программа, с главной частью begin ... end.",
)
_NO_BOARD_TYPE = Text(
    "The steps need a type tGen: array[1..21] of a string type that holds 40 characters.",
    "Шагам нужен тип tGen: array[1..21] из строк, вмещающих 40 символов.",
)
_NO_FOUT = Text(
    "This step needs a global variable Fout: text.", "Этому шагу нужна глобальная переменная Fout: text."
)
_HEADING = Text("The heading must be: {heading}", "Заголовок должен быть таким: {heading}")


class _Message(NamedTuple):
    file: str
    line: int | None
    column: int | None
    is_error: bool
    words: str


class PascalRunner(Runner):
    def load(self) -> None:
        text = self.source.text
        program = _read(text)
        if program is None:
            self._compile_as_written(text)
            raise Fault("error", _NO_PROGRAM)
        self.outline = {
            _renamed(name): one._replace(uses=[_renamed(used) for used in one.uses])
            for name, one in (program.outline | program.prepared_variables(_TITLES)).items()
        }
        start, call = program.main_start, program.after_preparations(_TITLES)
        joined = (
            f"{text[:start]}{{$I {_HARNESS}}}begin RetrolifeLink.Start;"
            f"{text[start + len('begin') : call]};RetrolifeCheck;{text[call:]}"
        )
        steps = {step for step in STEP_NAMES if step in self.outline}
        names, closes = program.main_uses("assign", "assignfile"), program.main_uses("close", "closefile")
        while errors := self._compile(joined, harness(steps, main_names_life=names, main_closes_life=closes)):
            step = self._misfit(errors[0], steps)
            self.unusable[step] = self._heading_fault(step, errors[0])
            steps.remove(step)
        self.clear_life()
        self._launch("load", runner.CALL_SECONDS)
        self._result(runner.CALL_SECONDS)

    def run(self, screen: Screen) -> None:
        text = self.source.text
        program = _read(text)
        after = program.main_start + len("begin") if program else 0
        if not program or self._compile(f"{text[:after]} RetrolifeLink.Start;{text[after:]}"):
            self._compile_as_written(text)
        self.has_started = True
        self._launch("run", runner.RUN_SECONDS)
        self._result(runner.RUN_SECONDS, screen)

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
                    return file.read(LARGEST_LIFE)
        return b""

    def files(self) -> list[str]:
        return sorted(path.name for path in self._scratch.iterdir())

    # Compiling

    @property
    def _encoding(self) -> str:
        """The program is compiled from its own bytes, so its strings are as long as they are under fpc."""
        name = codecs.lookup(self.source.encoding).name
        return "utf-8" if name.startswith("utf") else name

    def _compile(self, text: str, included: str = "") -> list[_Message]:
        """The errors."""
        for unit in ("crt.pas", "retrolifelink.pas"):
            if not (self._scratch / unit).exists():
                (self._scratch / unit).write_bytes(files(__package__).joinpath(unit).read_bytes())
        (self._scratch / _SOURCE).write_bytes(_CODE_PAGE.sub("", text).encode(self._encoding, "replace"))
        (self._scratch / _HARNESS).write_bytes(included.encode())
        try:
            compiler = self._start(self._launcher.program(_FPC, self._scratch))
        except FileNotFoundError:
            raise Refusal(_NO_FPC) from None
        messages, deadline = [], monotonic() + _COMPILE_SECONDS
        while (line := compiler.receive(GLANCE)) != b"":
            self.meanwhile()
            if monotonic() > deadline:
                raise Refusal(_SLOW_FPC, seconds=_COMPILE_SECONDS)
            if line and (found := _MESSAGE.match(line.decode(self._encoding, "replace").strip())):
                place = (int(number) if number else None for number in found.group(2, 3))
                messages.append(
                    _Message(
                        Path(found[1] or "").name, next(place), next(place), found[4] != "Warning", found[5]
                    )
                )
        failed, complaints = compiler.status, compiler.errors
        self.stop()
        self._note_unset_results(messages)
        errors = [message for message in messages if message.is_error]
        if failed and not any(map(_is_about_source, errors)):
            raise Refusal(_BROKEN_FPC, words=quoted(errors[0].words if errors else complaints.strip()))
        return errors if failed else []

    def _compile_as_written(self, text: str) -> None:
        """So that an error is the pupil's own, with its true column."""
        for error in self._compile(text):
            raise compiler_fault(error.words, min(error.line or 1, text.count("\n") + 1), error.column)

    def _note_unset_results(self, messages: list[_Message]) -> None:
        routines = sorted((one.line, name) for name, one in self.outline.items() if one.is_routine)
        for message in messages:
            if message.words.startswith("Function result does not seem to be set"):
                self.without_result.update(
                    [name for line, name in routines if line <= (message.line or 0)][-1:]
                )

    def _misfit(self, error: _Message, steps: set[str]) -> str:
        """The step whose call in the harness does not compile."""
        step = dict(enumerate(STEP_NAMES, 2)).get(error.line or 0)
        if error.file == _HARNESS and step in steps:
            return step
        self._compile_as_written(self.source.text)
        raise Fault("error", _NO_BOARD_TYPE if error.file == _HARNESS else _NO_PROGRAM)

    def _heading_fault(self, step: str, error: _Message) -> Fault:
        heading = _HEADING.format(heading=STEP_NAMED[step].heading("pascal"))
        return Fault("error", _NO_FOUT if '"Fout"' in error.words else heading, self.outline[step].line)

    # Speaking to it

    def _launch(self, purpose: str, seconds: float) -> Child:
        child = self._start(self._launcher.program([str(self._scratch / _PROGRAM)], self._scratch))
        child.send(f"{purpose}\n{round(seconds * 100)}\n".encode())
        return child

    def _request(self, step: str, board: Rows, numbers: Sequence[int], dirt: Rows, seconds: float) -> None:
        child = self._child
        if child is None:
            child = self._launch("load", runner.CALL_SECONDS)
            self._result(runner.CALL_SECONDS)
        indices = 2 if step == "near" else 1  # the numbers after these are counts
        three = [*(number + (place < indices) for place, number in enumerate(numbers)), 0, 0, 0][:3]
        lines = [step, *three, round(seconds * 100), "".join(board), "".join(dirt)]
        child.send("".join(f"{line}\n" for line in lines).encode())

    def _reply(self, step: str, result: list[Any]) -> list[Any]:
        output, *values = result or [""]
        self.left_life_open = step == "evolve" and values[1:2] == [True]
        return [*as_python_gives(step, values), self._decoded(output)]

    def _take(self, name: str, arguments: list[Any], screen: Screen | None) -> None:
        match name, arguments:
            case "fault", [kind, str(trace), done, output, *details]:
                lines = list(map(int, _TRACED_LINE.findall(trace.partition(_HARNESS)[0])))
                if kind in ("time", "output") and _HARNESS in trace:  # not the routine that the loop calls
                    lines.reverse()
                arguments = [kind, next(iter(lines), None), done, self._decoded(output), *details]
            case "write", [text]:
                arguments = [self._decoded(text).replace("\r\n", "\n")]
            case "read_key" | "read_ln", [] if screen and self._child:
                typed = _Typed(self._child, name, self._encoding)
                return super()._take(name, arguments, lambda _, *call: screen(typed, *call))
        return super()._take(name, arguments, screen)

    def _error(self, line: int | None, *details: Any) -> Fault:
        match details:
            case (int() | str() as code,):
                return run_time_fault(code, line)
        return Fault("crash")

    def _decoded(self, text: object) -> str:
        """Bytes that are no text in the source's encoding, such as #219, are read as DOS would."""
        content = str(text).encode("latin-1", "replace")
        try:
            return content.decode(self._encoding)
        except UnicodeDecodeError:
            return content.decode("cp866")


class _Typed(NamedTuple):
    """A Channel that gives typed text to the program as hexadecimal bytes in its encoding."""

    channel: Channel
    call: str
    encoding: str

    def receive(self, timeout: float) -> bytes | None:
        return self.channel.receive(timeout)

    def send(self, line: bytes) -> None:
        text = json.loads(line)
        if self.call == "read_ln":
            content = text.encode(self.encoding, "replace")
        elif ord(text) < 0x100 and not text.isprintable():  # a scan code
            content = text.encode("latin-1")
        else:  # a key is one byte
            content = text.encode("cp866" if self.encoding == "utf-8" else self.encoding, "replace")
        answer(self.channel, content.hex())


def _read(text: str) -> Program | None:
    try:
        return Program(text)
    except (IndexError, ValueError, RecursionError):
        return None


def _renamed(name: str) -> str:
    """A step's Pascal name becomes the step's; a name that only looks like a step's is put aside."""
    return _TITLES.get(name) or (name + "_" if name in STEP_NAMES else name)


def _is_about_source(error: _Message) -> bool:
    return error.file in (_SOURCE, _HARNESS) or "end of file" in error.words
