"""Rectangles of cells, and whether two that move can ever meet."""

from collections.abc import Iterable
from typing import NamedTuple

from retrolife.life.pattern import Cell

REACH = 2  # cells that are farther apart than this have no neighbour in common


class Box(NamedTuple):
    """A rectangle of cells, with all four edges inside it."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def of(cells: Iterable[Cell]) -> "Box":
        xs, ys = zip(*cells, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @staticmethod
    def around(boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return Box(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    def moved(self, across: int, down: int) -> "Box":
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def grown(self, margin: int) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def cut_to(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def never_meets(self, other: "Box", *directions: Cell) -> bool:
        """Whether it stays out of reach however far it goes in one direction, or in any mixture of two.

        The places it can get to are convex, so if they miss `other`, a line parts the two. That line is
        level, upright, or along one of the directions.
        """
        near = other.grown(REACH)
        xs, ys = (
            (near.left - self.right, near.right - self.left),
            (near.top - self.bottom, near.bottom - self.top),
        )
        normals = [(1, 0), (0, 1), *((down, -across) for across, down in directions)]
        return any(
            all(nx * across + ny * down <= 0 for across, down in directions)
            and min(nx * x for x in xs) + min(ny * y for y in ys) > 0
            for x, y in normals
            for nx, ny in ((x, y), (-x, -y))
        )
