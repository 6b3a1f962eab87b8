"""The file that a pupil starts from, and the teacher's answer, which is the same file filled in."""

from pathlib import Path

from retrolife.assignment.steps import STEPS
from retrolife.content import load
from retrolife.dialects.dialect import Dialect
from retrolife.language import Language

# A step's comment, its empty body, and what parts it from the next.
_LAYOUT = {"python": ("# {}", "    pass", "\n\n\n"), "pascal": ("{{ {} }}", "begin\n\nend;", "\n\n")}


def starter(dialect: Dialect, language: Language) -> str:
    return _program(dialect, language, solved=False)


def solution(dialect: Dialect, language: Language) -> str:
    return _program(dialect, language, solved=True)


def _program(dialect: Dialect, language: Language, *, solved: bool) -> str:
    """The dialect's file holds the opening, the nine bodies and the main part, between lines of `%%`."""
    stored = (Path(__file__).parent / "answers" / f"{dialect.name}.txt").read_text(encoding="utf-8")
    opening, *bodies, main = stored.split("\n%%\n")
    comment, empty, gap = _LAYOUT[dialect.name]
    parts = []
    for number, (step, body) in enumerate(zip(STEPS, bodies, strict=True), 1):
        job = comment.format(f"{number}. {step.job(language)}")
        parts.append("\n".join([job, step.heading(dialect), body if solved else empty]))
    text = gap.join([opening, *parts, main])
    for name, words in load("starter").items():
        text = text.replace(f"${name}", words(language))
    return text
