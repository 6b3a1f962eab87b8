"""`python -m tests.assignment.mutation [DIALECT] [STEP...]` changes the answer token by token.

A mutant that behaves differently for the oracle must have its own step blamed, and no other. One that behaves
alike must pass.
"""

import re
import sys
from collections import Counter
from functools import cache

from retrolife.assignment.checking import check
from retrolife.assignment.steps import STEPS
from retrolife.assignment.templates import solution
from retrolife.child.launcher import Launcher
from retrolife.child.limits import Limits
from retrolife.dialects.runner import Setup
from retrolife.dialects.source import Source, dialect_of
from tests.assignment.oracle import behaviour

NAMES = {"python": "life.py", "pascal": "life.pas"}
PAIRS = "< <=,> >=,+ -,+= -=,and or,i j,ii jj,x y,\"*\" \".\",'*' '.'"
OWN_PAIRS = {
    "python": '== !=,True False,ROWS COLUMNS,h w,top bottom,left right,"a" "w"',
    "pascal": "= <>,true false,NSmax NCscr,H W,Top Bottom,Left Right,Gen1 Gen2,append rewrite",
}
TOKEN = re.compile(r"""'[^'\n]*'|"[^"\n]*"|\w+|:=|[-+<>=!]=|<>|\S""")
STATEMENT = {"python": re.compile(r"(?m)^ +(\w.*[^:\n])$"), "pascal": re.compile(r"(?m)(\w[^;\n]*?);")}


def mutants(dialect):
    """The step, a description, and the whole program."""
    spelling = dialect_of(NAMES[dialect])
    text = solution(spelling, "en")
    pairs = [pair.split() for pair in f"{PAIRS},{OWN_PAIRS[dialect]}".split(",")]
    swaps = dict(pairs) | {second: first for first, second in pairs}
    for step in STEPS:
        start = text.index(step.heading(spelling)) + len(step.heading(spelling))
        start = text.index("begin", start) if dialect == "pascal" else start
        end = text.index("\n\n", start)
        changes = [
            (*found.span(1), "pass" * (dialect == "python"))
            for found in STATEMENT[dialect].finditer(text, start, end)
        ]
        for found in TOKEN.finditer(text, start, end):
            word = found[0]
            others = (
                [int(word) + 1, int(word) - 1] if word.isdecimal() else [swaps[word]] if word in swaps else []
            )
            changes += [(*found.span(), str(other)) for other in others]
        for begin, finish, new in changes:
            place = f"line {text.count(chr(10), 0, begin) + 1}: {text[begin:finish]!r} -> {new!r}"
            yield step.name, place, text[:begin] + new + text[finish:]


@cache
def original(dialect, step):
    found = behaviour(solution(dialect_of(NAMES[dialect]), "en"), dialect, step)
    assert found not in (None, "fails")
    return found


def outcome(dialect, step, text, setup=None):
    theirs = behaviour(text, dialect, step, seconds=3)
    if theirs is None:
        return "does not compile"
    blamed = [
        one.step
        for one in check(Source(NAMES[dialect], text), setup)
        if one.status not in ("right", "waiting")
    ]
    if theirs == original(dialect, step):
        return "FAILED THOUGH ALIKE" if blamed else "alike, and passed"
    return "caught" if blamed == [step] else f"BLAMED {blamed}" if blamed else "MISSED"


if __name__ == "__main__":
    hasty = Setup(launcher=Launcher(Limits(call=0.4)))  # many mutants loop for ever
    counts = Counter()
    steps = set(sys.argv[1:]) - set(NAMES)
    for dialect in [name for name in NAMES if name in sys.argv] or NAMES:
        for step, place, text in mutants(dialect):
            if steps and step not in steps:
                continue
            result = outcome(dialect, step, text, hasty)
            counts[dialect, result] += 1
            print(dialect, step, place, result, sep=" | ", flush=True)
    print(*(f"{dialect}: {count} {result}" for (dialect, result), count in sorted(counts.items())), sep="\n")
    sys.exit(any(result[0].isupper() for _, result in counts))
