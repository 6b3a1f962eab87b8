"""`python -m tests.gallery [PREFIX...]` remakes the goldens and pictures in screens/, and its index."""

import subprocess
import sys
from itertools import groupby, takewhile
from pathlib import Path

from retrolife.tapes.checks.expectations import FileEquals
from retrolife.tapes.parser import read_tape
from retrolife.tapes.script import Check, Golden, Screenshot

SCREENS = Path(__file__).parents[1] / "screens"
INDEX = SCREENS / "README.md"

_FIRST_PARTS = ("demo", "editor", "playback", "run", "viewer", "lessons", "hand", "kaleidoscope")
_PREFACE = """\
# Screens

Every screen of retrolife, and its regression suite. The folder is flat: a screen is `PART-WHAT.tape`,
the `PART-WHAT.golden` that it is compared with, and the `PART-WHAT.png` below. Files that tapes bring in
are in `fixtures/`.

This page is generated from each tape's opening comment, whose first line is the title. To add a screen,
write its [tape](../docs/tester/tapes.md), ending in `Golden` and `Screenshot`, then run this and look at the
picture:

    python -m tests.gallery PART-WHAT

With no name it remakes every golden and picture. pytest plays all the tapes headless, and about half of
those that do not depend on timing through a pty. It fails on a file that no tape names, and on a stale
picture.
"""


def tapes():
    return sorted(SCREENS.glob("*.tape"))


def goldens(tape):
    return [step.action.name for step in tape.steps if isinstance(step.action, Golden)]


def pictures(tape):
    return tape.films + [step.action.name for step in tape.steps if isinstance(step.action, Screenshot)]


def named_files(tape):
    checks = [step.action.expectation for step in tape.steps if isinstance(step.action, Check)]
    models = [check.model for check in checks if isinstance(check, FileEquals)]
    return [*goldens(tape), *pictures(tape), *models, *(item.source for item in tape.fixtures if item.source)]


def opening_comment(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.lstrip("# ") for line in takewhile(lambda line: line.startswith("#"), lines)]


def index():
    def part(path):
        return path.stem.partition("-")[0]

    def order(path):
        return (*_FIRST_PARTS, part(path)).index(part(path)), part(path), path.stem

    blocks = [_PREFACE.rstrip()]
    for name, paths in groupby(sorted(tapes(), key=order), part):
        blocks.append(f"## {name.capitalize()}")
        for path in paths:
            title, *story = opening_comment(path) or [path.stem]
            blocks.append(f"### {title.rstrip('.')}")
            blocks.append(" ".join([*filter(None, story), f"[{path.name}]({path.name})"]))
            shown = [name for name in pictures(read_tape(str(path))) if name.endswith((".png", ".gif"))]
            blocks += [f"![{Path(name).stem}]({name})" for name in shown]
    return "\n\n".join(blocks) + "\n"


def main(prefixes):
    chosen = [path.name for path in tapes() if path.name.startswith(tuple(prefixes) or "")]
    if not chosen:
        sys.exit(f"No tape in screens/ begins with {' or '.join(prefixes)}.")
    status = subprocess.call([sys.executable, "-m", "retrolife", "play", "--update", *chosen], cwd=SCREENS)
    if status != 2:
        INDEX.write_text(index(), encoding="utf-8", newline="\n")
    sys.exit(status)


if __name__ == "__main__":
    main(sys.argv[1:])
