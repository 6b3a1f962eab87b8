"""Pupils' programs, right and wrong, and a class of plainly made-up pupils."""

import json
import shutil
import sys
import zipfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from retrolife.child.launcher import Launcher
from retrolife.child.sandbox import Sandbox, why_no_sandbox
from retrolife.content import prose
from retrolife.dialects.source import decode_source
from retrolife.grading.programs.marking import Program, mark_program
from retrolife.grading.programs.result import ProgramResult
from retrolife.grading.reports.wording import of_trial
from retrolife.language import Text

DATA = Path(__file__).parents[1] / "data"

needs_fpc = pytest.mark.skipif(not shutil.which("fpc"), reason="needs fpc")
needs_sandbox = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("bwrap"), reason="needs bubblewrap"
)


@cache
def best_launcher():
    return Launcher() if why_no_sandbox() else Sandbox()


def run_nothing(monkeypatch):
    """For tests of whose work is whose, which starting the programs would only slow."""
    unrun = replace(ProgramResult.not_at_all(prose("sandbox.not_run.python")), needs_sandbox=True)
    monkeypatch.setattr("retrolife.cli.confining.why_no_sandbox", lambda: Text("none here", "её нет"))
    monkeypatch.setattr("retrolife.grading.whole_class._mark_programs", lambda all_, *_: [unrun] * len(all_))


def source(name, *changes):
    """A sample's bytes. The changes are old, new, old, new..."""
    content = next(DATA.glob(f"[po][uw]*/{name}")).read_bytes()
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old.encode() in content, old
        content = content.replace(old.encode(), new.encode())
    return content


def program(name, *changes, colony=()):
    return Program(decode_source(name, source(name, *changes)), {"colony.py": source("colony.py", *colony)})


def marked(*arguments, **options):
    return mark_program(program(*arguments, **options), best_launcher())


def said(result):
    failures = [verdict.explanation for verdict in result.verdicts if verdict.status == "wrong"]
    return " ".join(words.en for words in [*failures, *map(of_trial, result.trials), *result.notes])


def run_of(cells, *changes):
    """A LIFE file, from a program that shares no code with retrolife."""
    names = {}
    exec(source("colony.py", *changes), names)
    return "".join(f"{line}\n" for lines in names["generations"](cells) for line in lines).encode()


def lesson_marks(pupil, questions, folder="marks/0123456789abcdef"):
    return {
        f"{folder}/{lesson}.{question}.1.json": json.dumps(
            {"version": 1, "pupil": pupil, "lesson": lesson, "question": question, "tries": 1}
        ).encode()
        for lesson, question in questions
    }


def lay_out(folder, files):
    """A value that is itself such a mapping becomes a zip, and None an empty folder."""
    for name, content in files.items():
        path = folder / name
        (path if content is None else path.parent).mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            with zipfile.ZipFile(path, "w") as archive:
                for inner, data in content.items():
                    archive.writestr(inner, data)
        elif content is not None:
            path.write_bytes(content)
    return folder


GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
NO_BIRTHS = ("n == 3 or (n == 2 and cell in cells)", "n in (2, 3) and cell in cells")
# own-way.pas as program 1, with a glider.
FIXED_START = (
    "TextMode(CO40); StartGen2(Gen2);",
    "for k:=1 to NSmax do Gen2[k]:=S0; Gen2[2][3]:='*'; Gen2[3][4]:='*'; "
    "Gen2[4][2]:='*'; Gen2[4][3]:='*'; Gen2[4][4]:='*';",
)
