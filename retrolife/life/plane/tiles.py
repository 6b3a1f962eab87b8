"""The plane as square tiles, of which only those with live cells exist.

A tile is one int, the top-left cell lowest, with room for a margin. Once the margin is filled from the
neighbours, the tile can run alone for as many generations as the margin is wide. Results are cached, so a
tile that has settled, or that carries a gun's stream, costs one look-up.
"""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import TypeVar

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.life.pattern import Cell, Pattern
from retrolife.life.plane.box import Box
from retrolife.life.rules import step

SIDE = 64
LEAP = 16  # the margin, and so the most generations in one go
STRIDE = SIDE + 2 * LEAP
ORIGIN = LEAP * STRIDE + LEAP  # the bit of a tile's own top-left cell
MOST_TILES = 20_000
LAST_GENERATION = 10_000_000

_CACHED = 4096
_TILES_AT_A_TIME = 32
_COUNT_BITS = 32

Result = TypeVar("Result")
Work = Generator[None, None, Result]  # yields every few milliseconds, so that a screen can read its keys


def finished(work: Work[Result]) -> Result:
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: Result = stop.value
        return result


@dataclass(frozen=True, slots=True)
class Plane:
    """One generation. It never changes, so keeping it costs no copy."""

    tiles: dict[Cell, int]
    generation: int = 0

    @staticmethod
    def of(pattern: Pattern) -> "Plane":
        """With the pattern's top-left corner at (0, 0)."""
        tiles: dict[Cell, int] = {}
        for y, row in enumerate(pattern.mirrored().rows):
            for x in range(0, row.bit_length(), SIDE):
                if part := row >> x & (1 << SIDE) - 1:
                    place = (x // SIDE, y // SIDE)
                    tiles[place] = tiles.get(place, 0) | part << ORIGIN + y % SIDE * STRIDE
        return Plane(tiles)

    def with_cells(self, cells: Iterable[Cell]) -> "Plane":
        tiles = self.tiles.copy()
        for x, y in cells:
            place = (x // SIDE, y // SIDE)
            tiles[place] = tiles.get(place, 0) | 1 << ORIGIN + y % SIDE * STRIDE + x % SIDE
        return Plane(tiles, self.generation)

    def without(self, other: "Plane") -> "Plane":
        left = ((place, tile & ~other.tiles.get(place, 0)) for place, tile in self.tiles.items())
        return Plane({place: tile for place, tile in left if tile}, self.generation)

    def holds(self, other: "Plane") -> bool:
        return all(self.tiles.get(place, 0) & tile == tile for place, tile in other.tiles.items())

    @property
    def population(self) -> int:
        return sum(map(int.bit_count, self.tiles.values()))

    @property
    def box(self) -> Box | None:
        if not self.tiles:
            return None
        outer = Box.of(self.tiles)
        return Box.around(
            _box_of(tile).moved(x * SIDE, y * SIDE)
            for (x, y), tile in self.tiles.items()
            if x in (outer.left, outer.right) or y in (outer.top, outer.bottom)
        )

    def cells(self) -> Iterator[Cell]:
        """The live cells, in reading order."""
        for top, places in groupby(sorted((y, x) for x, y in self.tiles), key=lambda place: place[0]):
            band = [(x * SIDE, marks(self.tiles[x, top])) for _, x in places]
            for y in range(SIDE):
                start = y * STRIDE
                for left, text in band:
                    found = start - 1
                    while (found := text.find("1", found + 1, start + SIDE)) >= 0:
                        yield left + found - start, top * SIDE + y

    def leap(self, generations: int) -> Work[tuple["Plane", list[int]]]:
        """Up to LEAP generations on, with the population of each."""
        padded = self.tiles.copy()
        for count, ((x, y), tile) in enumerate(self.tiles.items(), 1):
            for across, down, part in _spills(tile, generations):
                place = (x + across, y + down)
                padded[place] = padded.get(place, 0) | part
            if not count % (8 * _TILES_AT_A_TIME):
                yield
        tiles, counts = {}, 0
        while padded:
            if not len(padded) % _TILES_AT_A_TIME:
                yield
            place, tile = padded.popitem()
            tile, tile_counts = _evolved(tile, generations)
            counts += tile_counts
            if tile:
                tiles[place] = tile
                if len(tiles) > MOST_TILES:
                    raise Refusal(
                        prose("plane.too_large"), generation=self.generation, most=MOST_TILES, side=SIDE
                    )
        yield
        populations = [counts >> n * _COUNT_BITS & (1 << _COUNT_BITS) - 1 for n in range(generations)]
        return Plane(tiles, self.generation + generations), populations

    def after(self, generations: int) -> Work["Plane"]:
        plane, target = self, self.generation + generations
        while plane.tiles and plane.generation < target:
            plane, _ = yield from plane.leap(min(LEAP, target - plane.generation))
        return Plane(plane.tiles, target)


def marks(tile: int) -> str:
    """`0` and `1` from the tile's top-left cell to its last live one, STRIDE to a row."""
    return f"{tile >> ORIGIN:b}"[::-1]


def _mask(columns: range, rows: range) -> int:
    row = (1 << len(columns)) - 1 << columns.start
    return sum(row << ORIGIN + y * STRIDE for y in rows)


_INSIDE = _mask(range(SIDE), range(SIDE))


@cache
def _borders(depth: int) -> list[tuple[int, int, int]]:
    """For each neighbour, its direction and the cells within `depth` of it."""
    spans = {-1: range(depth), 0: range(SIDE), 1: range(SIDE - depth, SIDE)}
    return [(x, y, _mask(spans[x], spans[y])) for x in spans for y in spans if x or y]


@lru_cache(_CACHED)
def _spills(tile: int, depth: int) -> list[tuple[int, int, int]]:
    """What the tile puts into its neighbours' margins."""
    spills = []
    for across, down, border in _borders(depth):
        if part := tile & border:
            shift = (down * STRIDE + across) * SIDE
            spills.append((across, down, part >> shift if shift > 0 else part << -shift))
    return spills


@lru_cache(_CACHED)
def _evolved(padded: int, generations: int) -> tuple[int, int]:
    """The tile, and its populations on the way, packed so that one addition sums them all."""
    # Empty rows at the top are shifted out, but for those that the cells could grow into.
    skipped = max(0, (padded & -padded).bit_length() - 1 - generations * (STRIDE + 1))
    cells, inside, counts = padded >> skipped, _INSIDE >> skipped, 0
    for number in range(generations):
        cells = step(cells, STRIDE)
        counts |= (cells & inside).bit_count() << number * _COUNT_BITS
    return (cells & inside) << skipped, counts


@lru_cache(_CACHED)
def _box_of(tile: int) -> Box:
    tile >>= ORIGIN
    top, bottom = ((tile & -tile).bit_length() - 1) // STRIDE, (tile.bit_length() - 1) // STRIDE
    rows = SIDE
    while rows := rows // 2:
        tile = tile >> rows * STRIDE | tile & (1 << rows * STRIDE) - 1
    return Box((tile & -tile).bit_length() - 1, top, tile.bit_length() - 1, bottom)
