"""`python -m tests.grading.fairness [DIALECT] [EVERY]` grades each EVERYth mutant in three ways.

They are: with our names; renamed and re-encoded by a seed; and by keys alone. A score must stay within a step
of the first, and a renamed mutant that is wrong must not get the top grade.
"""

import random
import re
import sys
from collections import Counter

from retrolife.child.launcher import Launcher
from retrolife.child.limits import Limits
from retrolife.dialects.source import Source, decode_source
from retrolife.grading.programs.marking import Program, mark_program
from retrolife.grading.programs.playing import by_runs
from retrolife.grading.programs.task import Task
from retrolife.grading.programs.workplace import Workplace
from tests.assignment.mutation import NAMES, mutants

OWN_NAMES = {
    "python": """near empty_line empty_col new_gen transform out period evolve start_gen empty_gen
        ROWS COLUMNS gen i j ii jj n new centred top bottom left right h w i1 j1 sign_end count rows
        earlier x y code cell""",
    "pascal": """near emptyline emptycol newgen transform outgen period evolve startgen nsmax ncscr s0
        tstr tgen fout gen gen1 gen2 i j ii jj n top bottom left right h w i1 j1 signend count countp
        xc yc""",
}
ENCODINGS = {
    "python": ("utf-8", "utf-8-sig", "cp1251"),
    "pascal": ("utf-8", "utf-8-sig", "cp1251", "cp866", "koi8-r", "utf-16"),
}
HASTY = Launcher(Limits(call=0.5, run=2))  # many mutants loop for ever
SIGNS = {"right": "+", "wrong": "X", "missing": "-", "unseen": "?"}


def disguised(source, seed):
    """With other names, a Russian header, and other line ends in another encoding."""
    chance, dialect, text = random.Random(seed), source.dialect, source.text
    letters = "абвгдежзикл" if dialect.name == "python" and chance.random() < 0.5 else "abcdefghklm"
    names = {
        name: f"{''.join(chance.choices(letters, k=5))}{number}"
        for number, name in enumerate(OWN_NAMES[dialect.name].split())
    }
    for word, start, _ in reversed(dialect.tokens(text)):
        if word in names:
            text = text[:start] + names[word] + text[start + len(word) :]
    text = text.replace("Generation", "Поколение")
    text = re.sub(r"(?<=['\"])LIFE(?=['\"])", chance.choice(["LIFE", "Life", "life"]), text)
    encoding = chance.choice(ENCODINGS[dialect.name])
    if encoding == "cp1251" and dialect.name == "python":
        text = "# coding: cp1251\n" + text
    return decode_source(source.name, text.replace("\n", chance.choice(["\n", "\r\n"])).encode(encoding))


def by_keys(source, launcher=HASTY):
    with launcher.scratch() as folder, Workplace(launcher, folder, {}, lambda: None) as place:
        return by_runs(source, place, Task(), Task().steps)


def signs(result):
    return "".join(SIGNS[seen] for seen in result.abilities.values())


def against(ours, other):
    if other.status == "unmarked":
        return "no grade"
    if abs(ours.right - other.right) > 1:
        return "MORE THAN A STEP APART"
    return "the same" if ours.right == other.right else "top grade" if other.right == 9 else "a step apart"


if __name__ == "__main__":
    every = next((int(word) for word in sys.argv[1:] if word.isdecimal()), 1)
    counts = Counter()
    for dialect in [name for name in NAMES if name in sys.argv] or NAMES:
        for number, (step, place, text) in list(enumerate(mutants(dialect)))[::every]:
            source = Source(NAMES[dialect], text)
            ours = mark_program(Program(source), HASTY)
            if ours.does_not_load:
                continue
            renamed, keyed = mark_program(Program(disguised(source, number)), HASTY), by_keys(source)
            outcomes = {
                "our names": "no grade" if ours.status == "unmarked" else f"{ours.right} of 9",
                "renamed": against(ours, renamed).replace("top grade", "TOP GRADE"),
                "by keys": against(ours, keyed),
            }
            counts.update((dialect, *outcome) for outcome in outcomes.items())
            print(
                dialect,
                step,
                place,
                *map(signs, (ours, renamed, keyed)),
                *outcomes.values(),
                sep=" | ",
                flush=True,
            )
    print(
        *(f"{dialect}, {way}: {count} {what}" for (dialect, way, what), count in sorted(counts.items())),
        sep="\n",
    )
    sys.exit(any(what.isupper() for _, _, what in counts))
