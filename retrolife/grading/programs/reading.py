"""What a source's text tells a marker without being run."""

import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256

from retrolife.assignment.own_steps import own_steps
from retrolife.assignment.steps import STEP_NAMED, STEPS
from retrolife.assignment.templates import solution, starter
from retrolife.dialects.dialect import Dialect
from retrolife.dialects.signature import MAIN_BLOCK
from retrolife.dialects.source import Source
from retrolife.grading.programs.routines import routines_in

# These tell one program from another, as keywords do.
_STANDARD_NAMES = {"boolean", "char", "integer", "true", "false"}
_DIRECTIVE = re.compile(r"\{\$[^{}]*\}")  # a compiler's, which is no comment
_FEWEST_TO_COMPARE = 150  # tokens; short programs are alike by chance

MOST_HEADINGS = 7  # with as many, a source was meant for the workshop


def workshop_headings(source: Source) -> int:
    """How many steps it has under the workshop's name, with the workshop's number of parameters."""
    dialect = source.dialect
    ours = {(step.title(dialect).lower(), parameter_count(step.name, dialect)) for step in STEPS}
    return len(dialect.routines(source.text) & ours)


@cache
def parameter_count(step: str, dialect: Dialect) -> int:
    ((_, count),) = dialect.routines(STEP_NAMED[step].heading(dialect))
    return count


def titles_in(source: Source) -> dict[str, str]:
    """The name by which the workshop's check would call each step: ours, or the article's."""
    steps = (STEP_NAMED[name] if one.own == MAIN_BLOCK else one for name, one in own_steps(source).items())
    return {step.name: step.title(source.dialect) for step in steps}


def is_untouched(source: Source) -> bool:
    """Whether it is empty, or the workshop's starter, but for comments."""
    return source.dialect.words(source.text) in _untouched(source.dialect)


@cache
def _untouched(dialect: Dialect) -> list[list[str]]:
    return [[], dialect.words(starter(dialect, "en")), dialect.words(starter(dialect, "ru"))]


def is_our_answer(source: Source) -> bool:
    """Whether it has each of the answer's routines, but for names, comments, layout and messages."""
    return _routine_shapes(source) >= _answers_shapes(source.dialect)


@cache
def _answers_shapes(dialect: Dialect) -> set[str]:
    return _routine_shapes(Source(dialect.usual_file, solution(dialect, "en")))


def _routine_shapes(source: Source) -> set[str]:
    routines = (routine.words for routine in routines_in(source).values())
    worded = ([word[0] if word[0] in "'\"" and len(word) > 3 else word for word in one] for one in routines)
    return {" ".join(_shape(words, source.dialect)) for words in worded}


def fingerprint(source: Source) -> str | None:
    """Equal for sources that differ only in names, comments and layout. None if it is too short to tell."""
    shape = [*_DIRECTIVE.findall(source.text), *_shape(source.dialect.words(source.text), source.dialect)]
    return sha256(" ".join(shape).encode()).hexdigest() if len(shape) >= _FEWEST_TO_COMPARE else None


def _shape(words: list[str], dialect: Dialect) -> Iterator[str]:
    """The words, with a number in place of each name."""
    kept = dialect.lexer.keywords | _STANDARD_NAMES
    numbers: dict[str, int] = {}
    for word in words:
        if word in dialect.routine_words:  # a local name may be changed in one routine and kept in another
            numbers = {}
        is_name = word.isidentifier() and word not in kept
        yield f"#{numbers.setdefault(word, len(numbers))}" if is_name else word.replace('"', "'")
