"""What a pattern may be wrapped in: gzip, or a forum's code tags."""

import re
import zlib
from typing import BinaryIO

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.formats.decoding import LIVE_MARKS
from retrolife.formats.guessing import has_pattern_line
from retrolife.formats.patterns.text import PatternText

GZIP_SIGNATURE = b"\x1f\x8b"

_LONGEST_POST = 64 * 1024  # characters before the opening tag
_OPENING = re.compile(
    r"^(?![ \t]*+[#!])(?:.*?(?<!\w)(?P<tag>\[code(?:=[^]\n]{0,40}+)?\])|[ \t]*+(?P<fence>```)\w*+[ \t]*+$)",
    re.IGNORECASE | re.MULTILINE,
)
_CLOSING = re.compile(r"\[/code\]|```", re.IGNORECASE)
_ROW = re.compile(rf"^[ \t]*+(?=\.*+[{LIVE_MARKS}])[{LIVE_MARKS}.]++[ \t]*+$", re.MULTILINE)


def unpacked(file: BinaryIO, name: str, most: int) -> bytes:
    """No more than `most` bytes of a gzip file's content."""
    import gzip

    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as archive:
            return archive.read(most)
    except (OSError, EOFError, zlib.error):
        raise Refusal(prose("patterns.wrapper.damaged"), name=name) from None


def code_block(post: PatternText) -> PatternText:
    """What lies between [code] tags or Markdown's fences. Tags that follow a pattern are its comment."""
    text = post.text
    opening = _OPENING.search(text, 0, _LONGEST_POST)
    if not opening:
        return post
    start, before = opening.end(), text[: opening.start(opening.lastgroup or 0)]
    closing = _CLOSING.search(text, start)
    if has_pattern_line(before) or _ROW.search(before) or (before.strip() and not closing):
        return post
    after = text[closing.end() :][:_LONGEST_POST] if closing else ""
    if closing and (second := _OPENING.search(after)):
        start = closing.end() + second.start(second.lastgroup or 0)
        raise post.refusal(start, prose("patterns.wrapper.second_block"))
    place = text.count("\n", 0, start), start - text.rfind("\n", 0, start) - 1
    return PatternText(text[start : closing.start() if closing else None], post.name, place)
