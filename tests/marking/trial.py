"""Faulty programs, really run on many starts: is the reason that marking names right, unknown or wrong?

python -m tests.marking.trial [STARTS [SEED]]
"""

import io
import shutil
import sys
from collections import Counter
from contextlib import chdir, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from retrolife.errors import Refusal
from retrolife.life.pattern import Pattern
from retrolife.marking.run_file import five_starts, mark_file
from tests.marking.faulty_pascal import FAULTY, build, write_life

PLAIN = (Path(__file__).parents[1] / "data" / "pupils" / "plain.py").read_text(encoding="utf-8")
MOST_GENERATIONS = 30  # then the program is stopped, as a pupil would stop it

ITSELF = "(ii != i or jj != j)"
RULE = 'n == 3 or (n == 2 and gen[i][j] == "*")'
ALIVE = 'gen[i][j] == "*"'
NEW = "new = empty_gen()"
ROWS = "range(i1, i1 + h)"
PRINT = 'print("".join(gen[i]), file=file)'
CENTRE = "(ROWS - h) // 2, (COLUMNS - w) // 2"
NO_SEARCH = ("period(gen, i1, h) >= 0", "gen in seen or seen.append(gen)")
SHORT_DOWN = ("range(i - 1, i + 2)", "range(i - 1, i + 1)")
SHORT_ACROSS = ("range(j - 1, j + 2)", "range(j - 1, j + 1)")

# The true reasons, and the edits. With no reason, the fault is one that marking does not know.
PYTHON = {
    "short range down": ("wrong-neighbours", [SHORT_DOWN]),
    "short range across": ("wrong-neighbours", [SHORT_ACROSS]),
    "both ranges short": ("wrong-neighbours", [SHORT_DOWN, SHORT_ACROSS]),
    "range starts late": ("wrong-neighbours", [("range(i - 1, i + 2)", "range(i, i + 2)")]),
    "skips a diagonal": ("wrong-neighbours", [(ITSELF, "ii - i != jj - j")]),
    "and for or": ("wrong-neighbours", [(ITSELF, "(ii != i and jj != j)")]),
    "skips its row": ("wrong-neighbours", [(ITSELF, "ii != i")]),
    "counts itself": ("counts-itself", [(ITSELF, "True")]),
    "shallow copy": ("in-place", [(NEW, "new = gen.copy()")]),
    "no births": ("no-births", [(RULE, f"n in (2, 3) and {ALIVE}")]),
    "born with two": ("other-rule", [(RULE, "n in (2, 3)")]),
    "only three": ("other-rule", [(RULE, "n == 3")]),
    "no crowding": ("other-rule", [(RULE, f"n == 3 or (n >= 2 and {ALIVE})")]),
    "born with six too": ("other-rule", [(RULE, RULE + f" or (n == 6 and not {ALIVE})")]),
    "numbers swapped": ("other-rule", [(RULE, f"n == 2 or (n == 3 and {ALIVE})")]),
    "and kills all": ("other-rule", [("n == 3 or", "n == 3 and")]),
    "no deaths": ("no-deaths other-rule", [(RULE, f"n == 3 or {ALIVE}")]),
    "only the colony's rows": ("no-growth", [(RULE, f"({RULE}) and '*' in ''.join(map(''.join, gen[i:]))")]),
    "never centred": ("not-moved board-edge", [(CENTRE, "top, left")]),
    "a row too many": ("extra-rows", [(ROWS, "range(i1, min(i1 + h + 1, ROWS))"), NO_SEARCH]),
    "a row too early": ("extra-rows", [(ROWS, "range(max(i1 - 1, 0), i1 + h)"), NO_SEARCH]),
    "no line ends": ("no-newline", [(PRINT, 'file.write("".join(gen[i]))'), NO_SEARCH]),
    "one line a generation": (
        "no-newline",
        [(PRINT, 'print("".join(gen[i]), end="\\n" * (i == i1 + h - 1), file=file)'), NO_SEARCH],
    ),
    "no line end after the header": ("no-newline", [("count, file=", 'count, end="", file='), NO_SEARCH]),
    "keeps the old file": ("not-emptied", [('open("LIFE", "w")', 'open("LIFE", "a")')]),
    "range too long": ("wrong-neighbours", [("range(i - 1, i + 2)", "range(i - 1, i + 3)")]),
    "count starts at one": ("other-rule", [("    n = 0\n", "    n = 1\n")]),
    "count reset in the loop": (
        "wrong-neighbours",
        [("        for jj in", "        n = 0\n        for jj in")],
    ),
    "counts its own row thrice": ("wrong-neighbours", [("gen[ii][jj] ==", "gen[i][jj] ==")]),
    "in place, backwards": (
        "in-place",
        [(NEW + "\n    for i in range(ROWS)", "new = gen\n    for i in reversed(range(ROWS))")],
    ),
    "one row many times": ("", [(NEW, 'new = [["."] * COLUMNS] * ROWS')]),
    "returns the old array": ("no-move", [("    return new\n", "    return gen\n")]),
    "crashes": ("", [("    return new\n", "")]),
    "two moves at once": ("two-moves", [("gen = new_gen(gen)", "gen = new_gen(new_gen(gen))")]),
    "last row not written": ("", [(ROWS, "range(i1, i1 + h - 1)"), NO_SEARCH]),
    "first row not written": ("", [(ROWS, "range(i1 + 1, i1 + h)"), NO_SEARCH]),
    "last column not copied": ("side-lost", [("for j in range(w)", "for j in range(w - 1)")]),
    "last row not copied": ("side-lost", [("for i in range(h)", "for i in range(h - 1)")]),
    "mirrored when copied": ("", [("gen[top + i][left + j]", "gen[top + i][right - j]")]),
    "centred from one": ("", [("(COLUMNS - w) // 2", "(COLUMNS - w) // 2 + 1")]),
    "always at the left": ("", [("(COLUMNS - w) // 2", "1")]),
    "rewrites the file": ("", [('"LIFE", "a"', '"LIFE", "w"')]),
    "compares with the last only": ("", [("in range(len(earlier)):", "in range(len(earlier))[-1:]:")]),
    "stops at an equal height": ("", [("earlier[count] == gen[i1:i1 + h]", "len(earlier[count]) == h")]),
    "counter never raised": ("", [("count += 1", "pass")]),
    "counter goes round": ("", [("count += 1", "count = 1 - count")]),
}
PASCAL_REASONS = {
    "only diagonal neighbours": "wrong-neighbours",
    "born with two": "other-rule",
    "takes itself off even when empty": "other-rule no-births",  # a birth then needs 4 neighbours
    "new array not cleared": "no-deaths",
    "steps from the uncentred array": "board-edge",
    "all 21 rows, too high": "board-edge",  # a tall colony then touches the top
    "left where it lies": "not-moved board-edge",
    "centred at the start only": "not-moved board-edge",
    "and no births, as the article prints it": "leading-space no-births",
}


def starts(count, seed):
    random = Random(seed)
    found = [start.pattern for start in five_starts()]
    while len(found) < count:
        side = random.randint(3, 6)
        cells = {(random.randrange(side), random.randrange(side)) for _ in range(random.randint(3, 3 * side))}
        found.append(Pattern.from_cells(cells))
    return found[:count]


def run_python(edits, patterns, folder):
    """The file that the edited program leaves after a run from each of the patterns."""
    source = PLAIN.replace("from retrolife.crt import *", "")
    for old, new in [
        *edits,
        ("    while True:\n        gen,", f"    for _ in range({MOST_GENERATIONS}):\n        gen,"),
    ]:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    with chdir(folder):
        Path("LIFE").write_bytes(b"")
        for pattern in patterns:
            program = {"__name__": "pupil", "seen": []}
            exec(source, program)
            board = program["empty_gen"]()
            for x, y in pattern.cells():
                board[y + 2][x + 2] = "*"
            with suppress(IndexError, TypeError):
                program["evolve"](board)
        return Path("LIFE").read_bytes()


def judged(written, truth):
    try:
        mark = mark_file(io.BytesIO(written), "LIFE")
    except Refusal:
        return "unknown"
    named = [set(mistake.reasons) for mistake in mark.mistakes if mistake.reasons]
    if any(not reasons & set(truth.split()) for reasons in named):
        return "wrong"
    if not named:
        return "does not show" if mark.ok else "unknown"
    return "right" if all(len(reasons) == 1 for reasons in named) else "among several"


def python_trial(name, patterns, folder):
    truth, edits = PYTHON[name]
    for before, pattern in zip([patterns[-1], *patterns], patterns, strict=False):
        yield judged(
            run_python(edits, [before, pattern] if truth == "not-emptied" else [pattern], folder), truth
        )


def pascal_trial(fault, patterns, folder):
    build(FAULTY[fault], folder)
    for pattern in patterns:
        yield judged(write_life(folder, pattern, 40), PASCAL_REASONS.get(fault[1], fault[0]))


def main(count=25, seed=1):
    patterns, total = starts(count, seed), Counter()
    trials = [(python_trial, name) for name in PYTHON]
    trials += [(pascal_trial, fault) for fault in FAULTY if shutil.which("fpc")]
    for trial, name in trials:
        with TemporaryDirectory() as folder:
            results = list(trial(name, patterns, Path(folder)))
        total.update(results)
        wrong = ["/".join(p.picture()) for p, each in zip(patterns, results, strict=True) if each == "wrong"]
        print(name, dict(Counter(results)), *wrong, flush=True)
    print(len(trials), "programs:", dict(total))
    return bool(total["wrong"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
