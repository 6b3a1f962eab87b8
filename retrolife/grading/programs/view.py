"""The screen as a typist sees it."""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

from retrolife.life.pattern import Cell

Result = TypeVar("Result")


class View(NamedTuple):
    """The screen when the program asks for a key."""

    width: int
    characters: str
    attributes: bytes
    cursor: tuple[int, int] | None

    def changed_from(self, other: "View") -> set[Cell]:
        cells = zip(self.characters, self.attributes, other.characters, other.attributes, strict=False)
        return {
            (place % self.width, place // self.width)
            for place, cell in enumerate(cells)
            if cell[:2] != cell[2:]
        }


Keys = Generator[str, View, Result]  # it yields a key's name, and is sent the screen that follows
