"""What both of Pascal's runners do to call a program's steps: they compile it with a harness in it."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from retrolife.child.fault import Fault
from retrolife.child.protocol import Done
from retrolife.content import load
from retrolife.dialects.outline import with_step_names
from retrolife.dialects.pascal.harness import HARNESS, harness, results_in
from retrolife.dialects.pascal.main_block import Edit, MainBlock
from retrolife.dialects.pascal.reading import Program
from retrolife.dialects.runner import UNSET, Runner
from retrolife.dialects.signature import MAIN_BLOCK, Signature
from retrolife.life.board import NARROW


class Misfit(NamedTuple):
    """Why a source with a harness does not compile."""

    line: int | None  # of the harness; None if the error is elsewhere
    lacks_fout: bool = False


class FittingRunner(Runner):
    main_block: MainBlock | None = None  # if that is one of the steps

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
        titles = {self.dialect.title(step).lower(): name for name, step in self._steps.items()}
        generators = (step for step in self._steps.values() if step.needs == "console")
        starts = [name.pascal.lower() for step in generators for name in (step.names, *step.aliases)]
        outline = program.outline | program.prepared_variables(titles)
        start, call = program.main_start, program.after_preparations([*titles, *starts])
        edits: list[Edit] = [
            (slice(start, start + len("begin")), f"{{$I {HARNESS}}}begin RetrolifeLink.Start;"),
            (slice(call, call), ";RetrolifeCheck;"),
        ]
        main_edits = []
        if MAIN_BLOCK in titles:
            self.main_block = main = MainBlock(program, starts, titles)
            outline |= {MAIN_BLOCK: main.declaration, **main.helpers}
            main_edits = main.edits(text)
        self.outline = with_step_names(outline, titles)
        steps = [step for name, step in self._steps.items() if name in self.outline]
        harness_for = partial(
            harness,
            main_names_life=program.main_uses("assign", "assignfile"),
            main_closes_life=program.main_uses("close", "closefile"),
        )
        while misfit := self._misfit_in(_edited(text, edits + main_edits), harness_for(steps)):
            if main_edits and misfit.line is None:
                main_edits = []
                self.unusable[titles[MAIN_BLOCK]] = _fault("main_block")
            else:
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
        if step.own == MAIN_BLOCK:  # it gives the sign of the end only if it has one, and does not halt
            self.left_life_open = bool(done.values) and done.values[-1] is True
            return Done(done.values[:-1] or [UNSET], None, done.output)
        values, given = done.values[: -NARROW.rows], done.values[-NARROW.rows :]
        self.left_life_open = step.needs == "own-life" and values[-1:] == [True]
        return Done(results_in(step, values), given, done.output)


def _edited(text: str, edits: list[Edit]) -> str:
    """Of two that begin at one place, the first comes first."""
    for place, new in sorted(edits, key=lambda edit: edit[0].start)[::-1]:
        text = text[: place.start] + new + text[place.stop :]
    return text


def _fault(words: str, **values: object) -> Fault:
    return Fault("source", load("pascal_errors")[words].format(**values))
