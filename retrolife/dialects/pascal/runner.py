"""The parent's side of a program that the built-in compiler runs."""

from collections.abc import Sequence

from retrolife.child import protocol
from retrolife.child.conversation import Conversation
from retrolife.child.fault import Fault, reported
from retrolife.dialects.pascal.dialect import CHILD, FILE
from retrolife.dialects.pascal.errors import run_time_fault
from retrolife.dialects.pascal.fitting import FittingRunner, Misfit
from retrolife.dialects.pascal.reading import Program, read
from retrolife.dialects.served import ServedRunner
from retrolife.dialects.signature import Rows, Signature
from retrolife.language import Text, printable


class PascalRunner(FittingRunner, ServedRunner):
    child_module, code_file, compiler = CHILD, FILE, "built-in"

    needs_later_pascal = False  # says the latest error in the source

    def load(self) -> None:
        self._fit()
        self.clear_life()
        seconds = self._limits.call
        self._ask(protocol.Load([], [], seconds), seconds)

    def compile(self) -> None:
        self._compile(self.source.text)

    def clear_life(self) -> None:
        self.forget()
        super().clear_life()

    def _open(self) -> Conversation:
        """One child compiles as often as it is asked to, and then runs."""
        return self._conversation or super()._open()

    def _compile(self, text: str, included: str = "") -> list[object]:
        self._open()
        return self._ask(protocol.Compile(text, included), self._limits.compiling).values

    def _read(self) -> Program | None:
        return read(self.source.text, nests_by_default=False)

    def _misfit_in(self, text: str, included: str) -> Misfit | None:
        try:
            answer = self._compile(text, included)
        except Fault as fault:
            if fault.kind != "source":
                raise
            return Misfit(None)
        match answer:
            case [int(line), bool(lacks_fout)]:
                return Misfit(line, lacks_fout)
            case [list(lines)]:
                for line in lines:
                    self._note_no_result(line)
        return None

    def _request(
        self, step: Signature, board: Rows, numbers: Sequence[int], dirt: Rows, seconds: float
    ) -> None:
        given = [tuple(self._three_numbers(step, numbers))]
        has_screen, may_pause = step.needs == "console", step.needs == "own-life"
        self._send(
            protocol.Call(step.routine, list(board), given, False, seconds, has_screen, may_pause, list(dirt))
        )

    def _fault(self, failed: protocol.Failed) -> Fault:
        """The compiler's words come in both languages, a line for each."""
        if failed.kind != "source":
            return run_time_fault(failed)
        english, _, russian = failed.words.partition("\n")
        fault = reported(failed, lambda _: Text(printable(english), printable(russian)))
        fault.lacks = "PascalABC.NET" if failed.error == "abc" else failed.absent
        self.needs_later_pascal = failed.error in ("free_pascal", "no_unit")
        return fault
