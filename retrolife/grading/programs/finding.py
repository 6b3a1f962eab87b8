"""Which routine plays which step, and the source with the workshop's names in place of the pupil's."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from retrolife.assignment.verdict import Verdict
from retrolife.dialects.outline import Declaration, reached
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.source import Source
from retrolife.grading.programs.reading import MOST_HEADINGS, parameter_count, titles_in, workshop_headings
from retrolife.grading.programs.routines import Routine, board_type, routines_in
from retrolife.language import Text, printable

_KEYS, _FILES = {"read_key", "readkey"}, {"open", "assign", "rewrite"}
_TEXT_FILE = re.compile(r"[;r] (\w+) : text(?:file)? ;")  # after `var`, or after another variable


class _Role(NamedTuple):
    python: str  # a pattern for a routine's shape
    pascal: str
    caller: str = ""  # the step that usually calls it
    clue: Callable[[Routine, set[str]], int] = lambda routine, reach: 0  # given every word that it reaches


def _indexes_rows(routine: Routine, _: set[str]) -> int:
    number, board = routine.parameters
    return f" {board} [ {number} " in " ".join(routine.words)


# The easiest to tell come first, and each takes the likeliest of the routines that are left.
_ROLES = {
    "start_gen": _Role(r":\??", "B:"),
    "transform": _Role("[b?]:4", "[bB]BNNN:"),
    "out": _Role(r"[b?][n?]{3}:\??", "[bB][nN]{2}n:"),
    "evolve": _Role(r"[b?]:\?", "[bB]:n", clue=lambda _, reach: len(reach)),
    "new_gen": _Role(r"[b?]:\??", "[bB]B:", "evolve", lambda _, reach: len(reach & {"2", "3"})),
    "period": _Role(r"[b?][n?]{2}:\??", "[bB][nN]{2}N:", "evolve", lambda _, reach: bool(reach & _FILES)),
    "near": _Role(r"[n?]{2}[b?]:\??", "[nN]{2}[bB]:n", "new_gen"),
    "empty_line": _Role(r"[n?][b?]:\??", "[nN][bB]:t", "transform", _indexes_rows),
    "empty_col": _Role(r"[n?][b?]:\??", "[nN][bB]:t", "transform"),
}


def find_steps(source: Source) -> dict[str, Routine]:
    """By the step's name. A routine must have the step's shape; its callers and words choose among those."""
    left = routines_in(source)
    outline = {name: Declaration(0, set(routine.words)) for name, routine in left.items()}
    reach = {name: reached(outline, [name]) for name in left}
    found: dict[str, Routine] = {}

    def fits(step: str, routine: Routine) -> bool:
        return bool(re.fullmatch(getattr(_ROLES[step], source.dialect.name), routine.shape))

    def likelihood(step: str, routine: Routine) -> tuple[bool, int]:
        caller = found.get(_ROLES[step].caller)
        return bool(caller and routine.name in caller.words), _ROLES[step].clue(routine, reach[routine.name])

    is_for_the_workshop = workshop_headings(source) >= MOST_HEADINGS
    for step, title in titles_in(source).items():
        named = left.get(title.lower())
        if named and (is_for_the_workshop or len(named.parameters) == parameter_count(step, source.dialect)):
            found[step] = left.pop(named.name)
    for step in [step for step in _ROLES if step not in found]:
        fitting = [one for one in left.values() if fits(step, one) and _can_be(step, reach[one.name], found)]
        if fitting:
            found[step] = left.pop(max(fitting, key=lambda routine: likelihood(step, routine)).name)
    return found


def _can_be(step: str, reach: set[str], found: Mapping[str, Routine]) -> bool:
    """A shape with one parameter or none says too little alone."""
    if step == "start_gen":
        return bool(reach & _KEYS) and not reach & _FILES
    if step == "evolve":
        return bool(reach & _FILES) or sum(one.name in reach for one in found.values()) > 1
    return True


def with_our_names(source: Source, found: Mapping[str, Routine]) -> Source:
    """Every line keeps its number. Whatever else had one of those names is put aside."""
    dialect, ours = source.dialect, titles_in(source)
    names = {routine.name: ours[step] for step, routine in found.items()}
    taken = list(ours.values())
    if dialect is PASCAL:
        files = _TEXT_FILE.findall(" ".join(dialect.words(source.text)))
        for own, title in ((board_type(source.text), "tGen"), (next(iter(files), None), "Fout")):
            if own and title.lower() not in files:
                names[own] = title
                taken.append(title)
    aside = {title.lower(): f"{title}_" for title in taken}
    return source.with_text(_renamed(source, aside | names))


def with_own_names(verdict: Verdict, source: Source, found: Mapping[str, Routine]) -> Verdict:
    """The calls that it quotes are as the pupil would write them."""
    titles = titles_in(source)
    own = {titles[step]: printable(routine.title) for step, routine in found.items()}

    def restored(words: Text) -> Text:
        return Text(
            *(
                re.sub(r"\w+(?=\()", lambda name: own.get(name[0], name[0]), one)
                for one in (words.en, words.ru)
            )
        )

    example = verdict.example
    if example and example.call:
        example = replace(example, call=restored(example.call))
    return replace(verdict, message=restored(verdict.message), example=example)


def _renamed(source: Source, names: Mapping[str, str]) -> str:
    text, pieces, done = source.text, [], 0
    for before, (word, start, _) in pairwise(source.dialect.tokens(text)):
        if word in names:
            new = names[word]
        elif before.word.lower() in ("f", "rf", "fr") and word[0] in "'\"":  # the fields of an f-string
            new = re.sub(
                r"\w+(?=[^{}]*\})", lambda name: names.get(name[0], name[0]), text[start : start + len(word)]
            )
        else:
            continue
        pieces += [text[done:start], new]
        done = start + len(word)
    return "".join([*pieces, text[done:]])
