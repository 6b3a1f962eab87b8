"""The sample programs, and the check's verdicts on them."""

import json
import shutil
from pathlib import Path

import pytest

from retrolife.assignment.checking import check
from retrolife.child.launcher import Launcher
from retrolife.child.limits import Limits
from retrolife.dialects.runner import Setup
from retrolife.dialects.source import decode_source

PUPILS = Path(__file__).parents[1] / "data/pupils"
FOR_FPC = "{$mode fpc}"
NOT_TURBO = (FOR_FPC, "SysUtils", "StringOfChar", "AssignFile", "{ a { b }")
MISTAKES = json.loads((PUPILS / "mistakes.json").read_text(encoding="utf-8"))


def skipped_without_its_compiler(source):
    if any(words in source.text for words in NOT_TURBO) and not shutil.which("fpc"):
        pytest.skip("needs fpc")
    return source


def sample(name, *changes):
    source = decode_source(name, (PUPILS / name).read_bytes())
    for old, new in changes:
        assert old in source.text
        source = source.with_text(source.text.replace(old, new, 1))
    return skipped_without_its_compiler(source)


def blamed(source):
    return [verdict for verdict in check(source) if verdict.status not in ("right", "waiting")]


def verdict_on(source, step, **limits):
    """Without the time that later steps would take."""
    verdicts = check(source, Setup(launcher=Launcher(Limits(**limits))))
    try:
        return next(verdict for verdict in verdicts if verdict.step == step)
    finally:
        verdicts.close()


def line_of(source, piece):
    return source.text[: source.text.index(piece)].count("\n") + 1
