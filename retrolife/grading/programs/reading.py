"""What a source's text tells a marker without being run."""

import re
from functools import cache
from hashlib import sha256

from retrolife.assignment.steps import STEPS
from retrolife.assignment.templates import starter
from retrolife.dialects.dialect import Dialect
from retrolife.dialects.source import Source

# These tell one program from another, as keywords do.
_STANDARD_NAMES = {"boolean", "char", "integer", "true", "false"}
_DIRECTIVE = re.compile(r"\{\$[^{}]*\}")  # a compiler's, which is no comment
_FEWEST_TO_COMPARE = 150  # tokens; short programs are alike by chance


def workshop_headings(source: Source) -> int:
    """How many steps it has under the workshop's name, with the workshop's number of parameters."""
    dialect = source.dialect
    return len(dialect.routines(source.text) & _steps_routines(dialect))


@cache
def _steps_routines(dialect: Dialect) -> set[tuple[str, int]]:
    return dialect.routines("\n".join(map(dialect.heading, STEPS)))


def is_untouched(source: Source) -> bool:
    """Whether it is empty, or the workshop's starter, but for comments."""
    return source.dialect.words(source.text) in _untouched(source.dialect)


@cache
def _untouched(dialect: Dialect) -> list[list[str]]:
    return [[], dialect.words(starter(dialect, "en")), dialect.words(starter(dialect, "ru"))]


def fingerprint(source: Source) -> str | None:
    """Equal for sources that differ only in names, comments and layout. None if it is too short to tell."""
    dialect, shape = source.dialect, _DIRECTIVE.findall(source.text)
    kept = dialect.lexer.keywords | _STANDARD_NAMES
    numbers: dict[str, int] = {}
    for word in dialect.words(source.text):
        if word in dialect.routine_words:  # a local name may be changed in one routine and kept in another
            numbers = {}
        is_name = word.isidentifier() and word not in kept
        shape.append(f"#{numbers.setdefault(word, len(numbers))}" if is_name else word.replace('"', "'"))
    return sha256(" ".join(shape).encode()).hexdigest() if len(shape) >= _FEWEST_TO_COMPARE else None
