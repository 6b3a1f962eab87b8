"""Fitting words to a width."""

from functools import lru_cache
from textwrap import TextWrapper


@lru_cache(maxsize=256)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """Lines no longer than `width`. A line break in the text is kept."""
    wrapper = TextWrapper(max(1, width), break_on_hyphens=False)
    return tuple(line for paragraph in text.split("\n") for line in wrapper.wrap(paragraph) or [""])


def shortened(text: str, width: int, *, keep_end: bool = False) -> str:
    """Text that is too long, such as a file's name, with the cut marked."""
    if len(text) <= width:
        return text
    kept = max(0, width - 3)
    return "..." + text[len(text) - kept :] if keep_end else text[:kept] + "..."
