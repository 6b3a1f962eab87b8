"""Reading Life 1.05, blocks of picture, and Life 1.06, a list of coordinates."""

import re

from retrolife.content import prose
from retrolife.formats.patterns.file import PatternFile
from retrolife.formats.patterns.plaintext import PictureLine, lines_of, row_bits
from retrolife.formats.patterns.text import Canvas, PatternText, Remarks, require_life

_PAIR = r"([-+]?[0-9]{1,18}+)[ \t,]++([-+]?[0-9]{1,18}+)"
_BLOCK = re.compile(r"#P(?![^\s\d+-])")
_CELL = re.compile(rf"^[ \t]*+(?:{_PAIR}[ \t]*+$|([^#!\n].*))", re.MULTILINE)


def _read_comment(source: PatternText, position: int, line: str, remarks: Remarks) -> None:
    if re.match(r"#[IB][ \t]", line):  # cells from elsewhere
        raise source.refusal(position, prose("patterns.life_105.xlife"), line=line)
    if rule := re.match(r"#[Rr](?:[ \t]|(?=[BbSs]?\d*+/))(.*)", line):
        if rule[1].strip() and not re.fullmatch(_PAIR, rule[1].strip()):
            require_life(source, position, rule[1])
    elif not re.match(r"(?i:#Life 1)|#N(?!\S)|#[PR]$", line):  # here #N means the normal rules
        remarks.add(line)


def read_life_105(source: PatternText) -> PatternFile:
    remarks, canvas = Remarks(), Canvas(source)
    rows: list[PictureLine] = []
    x = y = 0

    def draw_block() -> int:
        for below, (row, bits) in enumerate(zip(rows, row_bits(source, rows), strict=True)):
            canvas.put(x, y + below, bits, row.position)
        return y + len(rows)

    for line in lines_of(source):
        if not line.is_comment:
            rows.append(line)
        elif _BLOCK.match(line.marks):
            y, rows = draw_block(), []  # without coordinates, a block goes on below the last
            if corner := re.fullmatch(_PAIR, line.marks[2:].strip()):
                x, y = int(corner[1]), int(corner[2])
            elif line.marks != "#P":
                raise source.refusal(line.position, prose("patterns.life_105.bad_block"))
        else:
            _read_comment(source, line.position, line.marks, remarks)
    draw_block()
    return PatternFile(canvas.placed().pattern, remarks.name, tuple(remarks.comments))


def read_life_106(source: PatternText) -> PatternFile:
    remarks, canvas = Remarks(), Canvas(source)
    first = _CELL.search(source.text)
    for comment in source.marked_lines("#!"):
        if not _BLOCK.match(comment[1]):
            _read_comment(source, comment.start(1), comment[1].rstrip(), remarks)
        elif first and comment.start() > first.start():  # it would move the cells below it
            raise source.refusal(comment.start(1), prose("patterns.life_105.xlife"), line=comment[1])
    for cell in _CELL.finditer(source.text):
        x, y, other = cell.groups()
        if other:
            raise source.refusal(cell.start(3), prose("patterns.life_105.bad_cell"), line=other.rstrip())
        canvas.put(int(x), int(y), "1", cell.start(1))
    return PatternFile(canvas.placed().pattern, remarks.name, tuple(remarks.comments))
