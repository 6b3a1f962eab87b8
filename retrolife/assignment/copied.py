"""The article's misprints that a pupil has copied, told by their very tokens."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from retrolife.assignment.own_steps import fixed_start
from retrolife.content import prose
from retrolife.dialects.lexer import Token
from retrolife.dialects.source import Source
from retrolife.language import Text

# What a judge has seen of a step that is wrong as a misprint would make it.
Symptom = Literal["no-neighbours", "no-births", "not-copied", "space", "star", "pages", "no-twin"]


class Misprint(NamedTuple):
    key: str  # of its words in content/misprints.toml
    line: int
    symptom: Symptom | None  # None if it does no harm, or does not compile

    @property
    def words(self) -> Text:
        """That the article is at fault, and what it should be."""
        return prose("misprints.at_fault", line=self.line) + prose(f"misprints.copied.{self.key}")


class _Listing(NamedTuple):
    """The patterns are matched in words joined by spaces, in lower case and with Pascal's quotes."""

    key: str
    routine: str | None  # that has it; None for any part of the source
    printed: str
    symptom: Symptom | None = None
    unless: str = "(?!)"  # the pupil has made up for it elsewhere in the routine


_COUNT = r"(?:near \( [^()]{1,40} \)|\w+)"
_TWO_OR_THREE = (
    rf"\( \( {_COUNT} = 2 \) or \( {_COUNT} = 3 \) \)",
    rf"\( {_COUNT} = = 2 or {_COUNT} = = 3 \)",
    rf"(?:\( )?{_COUNT} in [\[(] 2 , 3",
)
_TO_THE_START = r"(?:begin )?(?:\w+ :?= 2 (?:; )?\w+ :?= 2|\w+ , \w+ = 2 , 2)"
_LISTINGS = (
    _Listing("near", "near", r"ii < - (?:nsmax|rows|21)", "no-neighbours"),
    _Listing("empty_col", "emptycol", r"emptyline :="),
    _Listing(
        "births",
        "newgen",
        rf"= '\*' (?:\) )?and (?:{'|'.join(_TWO_OR_THREE)})",
        "no-births",
        unless=r" 3 .* 3 | else | elif |(?:'\*'.*?){3}",
    ),
    _Listing("copying", "transform", r"\| gen1 \["),
    _Listing(
        "copying",
        "transform",
        r"jmin (?:to jmax do (?:; |begin (?:; )?)?end|to jmax do ;|, jmax \+ 1 \) : pass)",
        "not-copied",
        unless=r" \] :?= \w+ \[ ",
    ),
    _Listing("period", "period", r"gen \[ i \] \+ j - 1 \]"),
    _Listing("period", "period", r"gen \[ i \+ j - 1 \]", "no-twin", unless=r" i1 .* i1 "),
    _Listing("blank_row", None, r"(\w+) :?= ' ' (?:; )?for .{1,40} \1 (?::?= \1 \+|\+ =) '\.'", "space"),
    _Listing("star", None, r"\] :?= '\.' (?:; )?write \( '\*' \)", "star"),
    _Listing("pages", None, rf"81 : {_TO_THE_START}", "pages"),
    _Listing("dash", None, r"'стрелки —"),
    _Listing("clearing", "startgen1", r"gen2 \[ \w+ \] := s0", unless=r"^ \w+ (?!\( var gen :)"),
)
_COLUMNS = _Listing("columns", None, r"ncscr := 40")  # it is right in program 2
_LONGEST_ROUTINE = 5000  # characters that are searched for `unless`, which takes more than linear time
_FIND_NO_BLAME = ("dash", "columns")  # an error on their lines would be there without them


def misprints_in(source: Source) -> list[Misprint]:
    """In the order of their lines. The source need not compile."""
    dialect, found = source.dialect, []
    bodies = {name.replace("_", ""): tokens for name, tokens in dialect.bodies(source.text).items()}
    for one in (*_LISTINGS, _COLUMNS) if fixed_start(source) else _LISTINGS:
        tokens = bodies.get(one.routine, []) if one.routine else dialect.tokens(source.text)
        found += [Misprint(one.key, line, one.symptom) for line in _lines(one, tokens)]
    return sorted(found, key=lambda misprint: misprint.line)


def behind(source: Source, symptom: Symptom | None) -> Text | None:
    """The cause of a step's failure, if that is a misprint."""
    if not symptom:
        return None
    if copied := [one for one in misprints_in(source) if one.symptom == symptom]:
        return copied[0].words
    if symptom == "pages":  # no other slip gives just this, however the codes are written
        return prose("misprints.at_fault_somewhere") + prose("misprints.copied.pages")
    return None


def behind_error(source: Source, line: int | None) -> Text | None:
    """The cause of a compiler's error, if that is a misprint."""
    breaking = (one for one in misprints_in(source) if not one.symptom and one.key not in _FIND_NO_BLAME)
    return next((one.words for one in breaking if one.line == line), None)


def _lines(listing: _Listing, tokens: Sequence[Token]) -> Iterator[int]:
    """Those on which its matches begin."""
    words = [token.word.lower().replace('"', "'") for token in tokens]
    text, starts = f" {' '.join(words)} ", list(accumulate((len(word) + 1 for word in words), initial=1))
    matches = list(re.finditer(rf"(?<= ){listing.printed}", text))
    if matches and not re.search(listing.unless, text[:_LONGEST_ROUTINE]):
        yield from (tokens[bisect_right(starts, match.start()) - 1].line for match in matches)
