"""Reading run-length encoded patterns."""

import re
from functools import lru_cache

from retrolife.content import prose
from retrolife.formats.patterns.file import PatternFile
from retrolife.formats.patterns.text import (
    LARGEST_PATTERN_SIDE,
    MOST_COMMENTS,
    TOO_LARGE,
    Canvas,
    PatternText,
    Remarks,
    require_life,
)
from retrolife.language import Text

_HEADER_START = re.compile(r"^[ \t]*+(?:[xy]|rule)[ \t]*+=", re.MULTILINE | re.IGNORECASE)
_FIELD = re.compile(
    r"[ \t,;]*+(?:rule[ \t]*+=[ \t]*+(?P<rule>conway'?s life|[^\s,;/:]*+"
    r"(?:[ \t]*+/[ \t]*+[^\s,;/:]*+)*+(?::\S*+)?+)"
    r"|[a-z]{1,12}+[ \t]*+=[ \t]*+[-+]?\d++(?![^\s,;]))[ \t,;]*+(?:\n(?=[ \t]*+rule))?",
    re.IGNORECASE,
)
_COMMENT_LINE = re.compile(r"^[ \t]*+#.*", re.MULTILINE)
_RULE_LINE = re.compile(r"#r[ \t]++(\S.*)|#[rR][ \t]*+([BbSs]?\d*+/[BbSs]?\d*+(?::\S++)?)\s*+$")
_ROW = re.compile(r"([^$]*+)(?:\$|\Z)")
_RUN = re.compile(r"\d++[bo]|b++|o++")
_TWO_STATES = str.maketrans(".BDxyACE", "bbbooooo", " \t\n")
_LONGEST_ROW = 16 * LARGEST_PATTERN_SIDE  # characters; and as many rows, empty ones included
_MOST_DIGITS = 18


def find_header(text: str) -> re.Match[str] | None:
    """The `x =` line, unless it lies in the text that follows a closing `!`."""
    header = _HEADER_START.search(text)
    closed = header and re.compile(r"^[ \t]*+[\dbo$]++!", re.MULTILINE).search(text, 0, header.start())
    return None if closed else header


def is_bare_rle(text: str) -> bool:
    """Whether text without a header is RLE and not a picture."""
    cells = re.sub(r"(?m)^[ \t]*+[#!].*", "", text[: 4 * _LONGEST_ROW])
    before, closed, after = cells.partition("!")
    if "$" in before:
        return True
    ends_here = closed and (not before[-1:].isspace() or not after.strip())
    return not re.search("[.*OX]", before) and bool(ends_here or re.search("[0-9b]", before))


def read_rle(source: PatternText, header: re.Match[str] | None) -> PatternFile:
    text, remarks = source.text, Remarks()
    first = header or re.search(r"(?m)^[ \t]*+[^\s#!]", text)
    top = first.start() if first else 0
    start, history = _read_header(source, top) if header else (top, False)
    for line in source.marked_lines(r"\S", 0, top):
        if re.fullmatch(r"[\dbo$.*O ]*[$.*][\dbo$.*O ]*", line[1][:200]):
            raise source.refusal(line.start(1), prose("patterns.rle.cells_above"))
        history |= _read_comment(source, line, remarks)
    # Comments among the cells are blanked, so that positions stay true.
    comments = list(source.marked_lines("#", start))
    blanked = _COMMENT_LINE.sub(lambda line: " " * len(line[0]), text) if comments else text
    stop = blanked.find("!", start) if "!" in blanked[start:] else len(text)
    for line in comments:
        if line.start() < stop:
            history |= _read_comment(source, line, remarks)
    _check_cells(source, blanked, start, stop, history)
    for words in text[stop + 1 :].strip().split("\n", MOST_COMMENTS)[:MOST_COMMENTS]:
        if words.strip():
            remarks.add(words.strip())
    pattern = _draw(source, blanked, start, stop).placed().pattern
    warning = _early_end(source, text[top:start], blanked[start:]) if stop == len(text) else None
    return PatternFile(pattern, remarks.name, tuple(remarks.comments), warning=warning)


def _early_end(source: PatternText, header: str, cells: str) -> Text | None:
    """A warning if cells that have no closing `!` fall short of the header's size."""
    stated = dict(re.findall(r"\b([xy])[ \t]*+=[ \t]*+\+?(\d{1,18})", header.lower()))
    width, height = (int(stated.get(side, 0)) for side in "xy")
    rows = cells.translate(_TWO_STATES).split("$")
    reached = sum(_count(row[len(row.rstrip("0123456789")) :]) for row in rows[:-1]) + bool(rows[-1])
    if reached >= height and any(sum(map(_length, _RUN.findall(row))) >= width for row in rows):
        return None
    return prose("patterns.rle.ends_early", name=source.name, size=f"{width}x{height}")


def _read_header(source: PatternText, position: int) -> tuple[int, bool]:
    """Where the cells begin, and whether the rule has marked states. The stated size is not trusted."""
    history = False
    for _ in range(8):
        field = _FIELD.match(source.text, position)
        if not field:
            break
        if field["rule"]:
            history = require_life(source, field.start("rule"), field["rule"])
        position = field.end()
    if rest := re.compile(r"[ \t]*+(?=[^\n!=#]*+=)").match(source.text, position):
        raise source.refusal(rest.end(), prose("patterns.rle.bad_header"))
    return position, history


def _read_comment(source: PatternText, line: re.Match[str], remarks: Remarks) -> bool:
    """True if it names LifeHistory or LifeSuper as the rule."""
    if rule := _RULE_LINE.match(line[1]):
        return require_life(source, line.start(1), rule[1] or rule[2])
    if not re.match(r"#CXRLE|#[PR](?![^\s\d-])[-\d\s]*+$|#Life 1", line[1]):  # positions are not kept
        remarks.add(line[1])
    return False


def _check_cells(source: PatternText, text: str, start: int, stop: int, history: bool) -> None:
    def search(fault: str) -> re.Match[str] | None:
        return re.compile(fault).search(text, start, stop)

    if stray := search(r"[^0-9boxy$.A-E \t\n]" if history else r"[^0-9boxy$.A \t\n]"):
        if history and stray[0] == "F":
            raise source.refusal(stray.start(), prose("patterns.rle.boundary"))
        if history and "G" <= stray[0] <= "X":
            raise source.refusal(stray.start(), prose("patterns.rle.other_state"), state=stray[0])
        raise source.stray(stray.start())
    if state := search("[xy][A-E]"):  # one of 256 states, not two cells
        raise source.stray(state.start())
    # A count may be split by a line break, but not by a space alone.
    last = start + len(text[start:stop].rstrip()) - 1
    if count := search(r"[0-9][ \t]++[0-9]") or search(r"[^0-9\s]\s*+(0)[0\s]*+(?![0-9])"):
        raise source.refusal(count.start(count.lastindex or 0), prose("patterns.rle.bad_count"))
    if zero := re.compile(r"\s*+(0)[0\s]*+(?![0-9])").match(text, start, stop):
        raise source.refusal(zero.start(1), prose("patterns.rle.bad_count"))
    if last >= start and text[last].isdigit():
        raise source.refusal(last, prose("patterns.rle.bad_count"))


@lru_cache(1024)
def _length(run: str) -> int:
    return len(run) if run[0] in "bo" else _count(run[:-1])


def _count(digits: str) -> int:
    return int(digits.lstrip("0")[:_MOST_DIGITS] or "1")


@lru_cache(1024)
def _bits(run: str) -> str:
    return ("1" if run[-1] == "o" else "0") * _length(run)


def _draw(source: PatternText, text: str, start: int, stop: int) -> Canvas:
    canvas, y = Canvas(source), 0
    for index, found in enumerate(_ROW.finditer(text, start, stop)):
        row = found[1].translate(_TWO_STATES)
        position = found.end(1) - len(found[1].lstrip())
        if max(index, len(row)) > _LONGEST_ROW or re.search(rf"\d{{{_MOST_DIGITS}}}", row):
            raise source.refusal(position, TOO_LARGE)
        runs = _RUN.findall(row, 0, row.rfind("o") + 1)
        if runs:
            first = next(place for place, run in enumerate(runs) if run[-1] == "o")
            if sum(map(_length, runs[first:])) > LARGEST_PATTERN_SIDE:
                raise source.refusal(position, TOO_LARGE)
            canvas.put(sum(map(_length, runs[:first])), y, "".join(map(_bits, runs[first:])), position)
        y += _count(row[len(row.rstrip("0123456789")) :])
    return canvas
