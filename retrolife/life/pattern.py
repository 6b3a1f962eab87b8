"""A colony's shape, apart from where it lies."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_

from retrolife.life.rules import step

Cell = tuple[int, int]  # (x, y), counted from 0


@dataclass(frozen=True, slots=True)
class Pattern:
    """Live cells cut to their bounding box. A row is `width` bits, and its highest bit is the left cell."""

    width: int = 0
    rows: tuple[int, ...] = ()

    @staticmethod
    def from_rows(rows: Iterable[int]) -> "Pattern":
        """From rows of bits that are aligned at their low end, with any empty margin."""
        return Placed.from_rows(rows, 0).pattern

    @staticmethod
    def from_cells(cells: Iterable[Cell]) -> "Pattern":
        return Placed.from_cells(cells).pattern

    @staticmethod
    def from_picture(picture: str) -> "Pattern":
        """From our own notation: `*` and `.`, with `/` or white space between the rows."""
        lines = picture.replace("/", " ").split()
        return Pattern.from_cells(
            (x, y) for y, line in enumerate(lines) for x, mark in enumerate(line) if mark == "*"
        )

    def __bool__(self) -> bool:
        return bool(self.rows)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def population(self) -> int:
        return sum(row.bit_count() for row in self.rows)

    def picture(self, alive: str = "*", dead: str = ".") -> list[str]:
        marks = str.maketrans("10", alive + dead)
        return [f"{row:0{self.width}b}".translate(marks) for row in self.rows]

    def cells(self) -> Iterator[Cell]:
        for y, row in enumerate(self.rows):
            while row:
                length = row.bit_length()
                yield self.width - length, y
                row ^= 1 << (length - 1)

    def mirrored(self) -> "Pattern":
        """Left and right swapped."""
        return Pattern(self.width, tuple(int(line[::-1], 2) for line in self.picture("1", "0")))

    def flipped(self) -> "Pattern":
        """Top and bottom swapped."""
        return Pattern(self.width, self.rows[::-1])

    def turned(self) -> "Pattern":
        """A quarter turn clockwise."""
        columns = zip(*reversed(self.picture("1", "0")), strict=True)
        return Pattern(self.height, tuple(int("".join(column), 2) for column in columns))

    def orientations(self) -> list["Pattern"]:
        """The eight turns and reflections, itself first. A symmetric pattern appears more than once."""
        turned = self.turned()
        halves = [self, self.mirrored(), turned, turned.mirrored()]
        return halves + [half.flipped() for half in halves]


@dataclass(frozen=True, slots=True)
class Placed:
    """A pattern with the position of its box's top-left corner."""

    pattern: Pattern = Pattern()
    left: int = 0
    top: int = 0

    @staticmethod
    def from_rows(rows: Iterable[int], width: int) -> "Placed":
        """From rows of `width` bits whose top-left cell is (0, 0)."""
        listed = list(rows)
        used = reduce(or_, listed, 0)
        if not used:
            return Placed()
        filled = [y for y, row in enumerate(listed) if row]
        margin = (used & -used).bit_length() - 1
        kept = tuple(row >> margin for row in listed[filled[0] : filled[-1] + 1])
        return Placed(Pattern(used.bit_length() - margin, kept), width - used.bit_length(), filled[0])

    @staticmethod
    def from_cells(cells: Iterable[Cell]) -> "Placed":
        listed = list(cells)
        if not listed:
            return Placed()
        xs, ys = zip(*listed, strict=True)
        left, right, top = min(xs), max(xs), min(ys)
        rows = [0] * (max(ys) - top + 1)
        for x, y in listed:
            rows[y - top] |= 1 << (right - x)
        return Placed(Pattern(right - left + 1, tuple(rows)), left, top)

    def cells(self) -> frozenset[Cell]:
        return frozenset((self.left + x, self.top + y) for x, y in self.pattern.cells())

    def stepped(self) -> "Placed":
        """The next generation on an endless plane."""
        stride = self.pattern.width + 2
        packed = 0
        for row in self.pattern.rows:
            packed = (packed | row << 1) << stride
        after = Placed.from_rows(unpacked(step(packed, stride), stride, self.pattern.height + 2), stride)
        return Placed(after.pattern, self.left + after.left - 1, self.top + after.top - 1)


def unpacked(cells: int, stride: int, height: int) -> list[int]:
    """The rows of a board held in one int, the top one (the highest bits) first."""
    row_mask = (1 << stride) - 1
    return [cells >> shift & row_mask for shift in range((height - 1) * stride, -1, -stride)]
