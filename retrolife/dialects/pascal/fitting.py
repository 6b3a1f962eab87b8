"""What both of Pascal's runners do to call a program's steps: they compile it with a harness in it."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from retrolife.child.fault import Fault
from retrolife.child.protocol import Done
from retrolife.content import load
from retrolife.dialects.pascal.harness import HARNESS, harness, results_in
from retrolife.dialects.pascal.reading import Program
from retrolife.dialects.runner import Runner
from retrolife.dialects.signature import Signature
from retrolife.life.board import NARROW


class Misfit(NamedTuple):
    """Why a source with a harness does not compile."""

    line: int | None  # of the harness; None if the error is elsewhere
    lacks_fout: bool = False


class FittingRunner(Runner):
    @abstractmethod
    def _read(self) -> Program | None: ...

    @abstractmethod
    def _misfit_in(self, text: str, included: str) -> Misfit | None:
        """Compile this in place of the source. It also fills `without_result`."""

    def _fit(self) -> None:
        """Fill in the outline, and compile the program to stop before its main work for our calls."""
        text, program = self.source.text, self._read()
        if program is None:
            self.compile()
            raise _fault("no_program")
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
        while misfit := self._misfit_in(joined, harness_for(steps)):
            self._leave_out(misfit, steps)

    def _leave_out(self, misfit: Misfit, steps: list[Signature]) -> None:
        """The step whose call in the harness does not compile. Any other error is the whole source's."""
        step = dict(enumerate(steps, 2)).get(misfit.line or 0)
        if step is None:
            self.compile()  # as it is written, so that an error is the pupil's own, with its true column
            raise _fault("no_board_type" if misfit.line else "no_program")
        fault = _fault("no_fout" if misfit.lacks_fout else "heading", heading=self.dialect.heading(step))
        fault.line = self.outline[step.name].line
        self.unusable[step.name] = fault
        steps.remove(step)

    def _note_no_result(self, line: int) -> None:
        """Of the function that has this line."""
        routines = sorted((one.line, name) for name, one in self.outline.items() if one.is_routine)
        self.without_result.update([name for first, name in routines if first <= line][-1:])

    def _three_numbers(self, step: Signature, numbers: Sequence[int]) -> list[int]:
        """As the harness takes them. With none, it asks about every place."""
        given = [number + value.is_index for number, value in zip(numbers, step.numbers, strict=False)]
        return [*given, 0, 0, 0][:3]

    def _as_python_gives(self, step: Signature, done: Done) -> Done:
        values, given = done.values[: -NARROW.rows], done.values[-NARROW.rows :]
        self.left_life_open = step.needs == "own-life" and values[-1:] == [True]
        return Done(results_in(step, values), given, done.output)


def _fault(words: str, **values: object) -> Fault:
    return Fault("source", load("pascal_errors")[words].format(**values))
