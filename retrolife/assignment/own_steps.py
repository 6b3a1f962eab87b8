"""The nine steps as one source has them: under its own names, and on its own board. Nothing is run."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from retrolife.assignment.steps import STEP_NAMED, STEPS, Step
from retrolife.dialects.outline import Declaration, reached
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.pascal.reading import read
from retrolife.dialects.signature import MAIN_BLOCK
from retrolife.dialects.source import Source
from retrolife.life.board import NARROW, WIDE, Board

_LIFE_IN_QUOTES = re.compile(r"""(?i)(['"])life\1""")
_BLANK = re.compile(r" begin( ;)* end$|\) : pass$")
_READING_KEYS = {"readkey", "read_key"}
_FEWEST_CALLED = 3  # of the steps that `evolve` rests on; a main block with fewer is only trying them out

# These are matched in a source's words, joined by spaces.
_CONSTANTS = re.compile(r" (\w+(?: , \w+){0,5})(?: : \w+)? :?= (\w+(?: , \w+){0,5})")
_BOUND = re.compile(r"(?: (?:to|[<>*]|[<>] =|range \(|[01] ,|'\.' ,) )(\w+)|(?<= )(\w+)(?= -)")
_RULED_LINE = re.compile(r"""['"][^.]['"] \*""")  # such as "-" * 80
_EMPTY_ROW = re.compile(r"""['"](\.{30,})['"]""")
_SLIP = 2  # by which a width may be wrong, and still tell which board was meant


@lru_cache(maxsize=4)
def own_steps(source: Source) -> Mapping[str, Step]:
    """By their names in JSON."""
    board, written = board_of_source(source), _written(source)
    own = {step.name: _own_name(step, source, written) for step in STEPS}
    if source.dialect is PASCAL and "evolve" not in written and _plays_in_main_block(source, own):
        own["evolve"] = MAIN_BLOCK
    return {step.name: replace(step, own=own[step.name], board=board) for step in STEPS}


def fixed_start(source: Source) -> str | None:
    """Program 1's routine, if the source has that and no generator."""
    dialect, written, step = source.dialect, _written(source), own_steps(source)["start_gen"]
    title = dialect.spelt(step.aliases[-1])
    return title if title.lower() in written and step.title(dialect).lower() not in written else None


def board_of_source(source: Source) -> Board:
    """The one whose width its loops and comparisons mostly use, as a number or by any constant's name."""
    words = " " + " ".join(source.dialect.words(source.text))
    constants: dict[str, str] = {}
    for names, values in _CONSTANTS.findall(words):
        for name, value in zip(names.split(" , ")[::-1], values.split(" , ")[::-1], strict=False):
            constants.setdefault(name, constants.get(value, value))
    bounds = (
        constants.get(one or other, one or other) for one, other in _BOUND.findall(_RULED_LINE.sub("", words))
    )
    votes = _boards_meant([int(bound[:9]) for bound in bounds if bound.isdecimal()])
    votes = votes or _boards_meant(list(map(len, _EMPTY_ROW.findall(words))))
    return WIDE if votes[WIDE] > 2 * votes[NARROW] else NARROW


def with_life_in_capitals(source: Source) -> Source:
    """To DOS and Windows, Life and LIFE are one file. Lines and columns stay as they are."""
    return source.with_text(_LIFE_IN_QUOTES.sub(r"\1LIFE\1", source.text))


def _boards_meant(widths: list[int]) -> Counter[Board]:
    return Counter(one for width in widths for one in (NARROW, WIDE) if abs(width - one.columns) <= _SLIP)


def _written(source: Source) -> dict[str, Declaration]:
    """The routines that have something in their bodies."""
    routines = source.dialect.bodies(source.text).items()
    words = {name: [token.word for token in tokens] for name, tokens in routines}
    return {name: Declaration(0, uses) for name, uses in words.items() if not _BLANK.search(" ".join(uses))}


def _own_name(step: Step, source: Source, written: Mapping[str, Declaration]) -> str:
    """The first of its names that is written, or else declared. StartGen1 counts only if it reads keys."""
    titles = [source.dialect.spelt(name) for name in (step.names, *step.aliases)]
    if step.needs == "console" and _READING_KEYS.isdisjoint(reached(written, [titles[-1].lower()])):
        titles.pop()
    declared = source.dialect.bodies(source.text)
    found = (title for among in (written, declared) for title in titles if title.lower() in among)
    return next(found, titles[0])


def _plays_in_main_block(source: Source, own: Mapping[str, str]) -> bool:
    program = read(source.text, nests_by_default=False) or read(source.text, nests_by_default=True)
    used = reached(program.outline, program.main.uses) if program else ()
    return sum(own[name].lower() in used for name in STEP_NAMED["evolve"].rests_on) >= _FEWEST_CALLED
