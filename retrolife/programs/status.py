"""The status line of a program that plays generations, fitted to the room that it has."""

from collections.abc import Iterable

from retrolife.language import Text
from retrolife.ui.labels import GENERATION

GAP = "  "
_BRIEF_GENERATION = Text("Gen {number}", "Пок. {number}")
_ROOMY = 50  # columns


def generation_label(number: int, room: int) -> Text:
    return (GENERATION if room >= _ROOMY else _BRIEF_GENERATION).format(number=number)


def with_phrases(line: str, phrases: Iterable[str], room: int) -> str:
    """The line, and after it each of the phrases that still fits whole."""
    for phrase in filter(None, phrases):
        if len(line + GAP + phrase) <= room:
            line += GAP + phrase
    return line
