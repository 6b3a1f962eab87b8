"""The one table of the nine steps: their names, what each is given and gives, and what it needs."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from retrolife.assignment import examples
from retrolife.content import load
from retrolife.dialects.dialect import Dialect
from retrolife.dialects.pascal.reading import read
from retrolife.dialects.signature import MAIN_BLOCK, Name, Signature, Value
from retrolife.dialects.source import Source
from retrolife.language import Text
from retrolife.life.board import NARROW
from retrolife.paper.figure import Figure

_GEN = Value("board", Name("gen", "Gen"))
_GEN1, _GEN2 = Value("board", Name("gen", "Gen1")), Value("board", Name("gen", "Gen2"))
_I, _J = Value("row", Name("i", "i")), Value("column", Name("j", "j"))
_I1, _H = Value("row", Name("i1", "I1")), Value("number", Name("h", "H"))
_COUNT, _TWIN = Value("number", Name("count", "Count")), Value("number", Name("twin", "CountP"))
_SIGN_END = Value("number", Name("sign_end", "SignEnd"))
_NUMBER, _TRUTH = Value("number"), Value("truth")

# The other fields that tasks and verdicts may have.
_NAMES = {
    **{value.name.python: value.name for value in (_GEN, _I1, _H, _COUNT, _SIGN_END)},
    "w": Name("w", "W"),
    "top_formula": Name("i1 = (21 - h) // 2", "I1 = (21 - H) div 2 + 1"),
    "left_formula": Name("j1 = (40 - w) // 2", "J1 = (40 - W) div 2 + 1"),
}


@dataclass(frozen=True)
class Step(Signature):
    rests_on: tuple[str, ...] = ()  # besides each step that its code uses
    pictured: Callable[[Signature, Dialect], Figure] = field(kw_only=True)

    @property
    def _words(self) -> dict[str, Any]:
        words: dict[str, Any] = load("steps")[self.name]
        return words

    @property
    def job(self) -> Text:
        """What it does, in one line."""
        job: Text = self._words["job"]
        return job

    def title(self, dialect: Dialect) -> str:
        return dialect.title(self)

    def heading(self, dialect: Dialect) -> str:
        return dialect.heading(self)

    def call(self, dialect: Dialect, *numbers: int) -> Text:
        return examples.called(self, dialect, *numbers)

    def task(self, dialect: Dialect) -> Text:
        return in_dialect(self._words["task"] + "\n" + self._words[dialect.name]["task"], dialect)

    def hints(self, dialect: Dialect) -> list[Text]:
        return [
            in_dialect(hint, dialect) for hint in (*self._words["hints"], self._words[dialect.name]["hint"])
        ]

    def example(self, dialect: Dialect) -> Figure:
        return self.pictured(self, dialect)

    def line_in(self, source: Source) -> int | None:
        if self.own == MAIN_BLOCK and (program := read(source.text, nests_by_default=False)):
            return program.main.line
        return source.dialect.line_of(self, source.text)


STEPS = (
    Step(Name("near", "Near"), (_I, _J, _GEN), (_NUMBER,), asks_places=True, pictured=examples.near),
    Step(Name("empty_line", "EmptyLine"), (_I, _GEN), (_TRUTH,), asks_places=True, pictured=examples.empty),
    Step(Name("empty_col", "EmptyCol"), (_J, _GEN), (_TRUTH,), asks_places=True, pictured=examples.empty),
    Step(Name("new_gen", "NewGen"), (_GEN1,), (_GEN2,), pictured=examples.new_gen),
    Step(Name("transform", "Transform"), (_GEN2,), (_GEN1, _I1, _H, _SIGN_END), pictured=examples.transform),
    Step(
        Name("out", "OutGen"),
        (_GEN, _I1, _H, _COUNT),
        (),
        needs="open-life",
        aliases=(Name("out", "Out"),),
        pictured=examples.out,
    ),
    Step(
        Name("period", "Period"),
        (_GEN, _I1, _H),
        (_TWIN,),
        needs="open-life",
        rests_on=("out",),
        pictured=examples.period,
    ),
    Step(
        Name("evolve", "Evolve"),
        (_GEN2,),
        (_NUMBER,),
        needs="own-life",
        rests_on=("new_gen", "transform", "out", "period"),
        pictured=examples.evolve,
    ),
    Step(
        Name("start_gen", "StartGen"),
        (),
        (_GEN,),
        needs="console",
        aliases=(Name("start_gen2", "StartGen2"), Name("start_gen1", "StartGen1")),
        pictured=examples.start_gen,
    ),
)
STEP_NAMED = {step.name: step for step in STEPS}
STEP_NAMES = tuple(STEP_NAMED)
_FIRST_STEPS = STEPS[:4]


def has_steps(source: Source) -> bool:
    """Whether it is the Life program: by its file's name, by two steps, or by the heading of an early one.

    One name alone is too little, since any program may have an `Out` or a `Transform`.
    """
    dialect = source.dialect
    if os.path.basename(source.name).lower() == dialect.usual_file:
        return True
    routines = {(name.lower(), count) for name, count in dialect.routines(source.text)}
    titles = {dialect.spelt(name).lower() for step in STEPS for name in (step.names, *step.aliases)}
    headings = dialect.routines("\n".join(step.heading(dialect) for step in _FIRST_STEPS))
    return len(titles.intersection(name for name, _ in routines)) > 1 or bool(routines & headings)


def in_dialect(words: Text, dialect: Dialect, **values: object) -> Text:
    """The words, with the names of the steps and of their parameters, and the board's ends, filled in."""
    first = dialect.first
    ends = {"first": first, "last_row": NARROW.rows - 1 + first, "last_column": NARROW.columns - 1 + first}
    names = _NAMES | {step.name: step.names for step in STEPS}
    return words.format(**{key: dialect.spelt(name) for key, name in names.items()} | ends | values)
