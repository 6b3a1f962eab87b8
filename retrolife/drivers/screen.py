"""A screen as a tape sees it. On a pty, that is only the part of the frame that the window shows."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Self

from retrolife.dos import cp866
from retrolife.dos.video import Frame, Pixels, Position, Size


@dataclass(frozen=True)
class Screen:
    mode: Size
    lines: list[str]  # each as wide as the mode
    attributes: bytes
    cursor: Position | None
    pixels: Pixels | None = None
    in_view: tuple[Container[int], Container[int]] | None = None  # columns and rows; None for everything

    @classmethod
    def of(cls, frame: Frame) -> Self:
        return cls(frame.mode, frame.lines(), frame.attributes, frame.cursor, frame.pixels)

    @property
    def text(self) -> str:
        return "\n".join(line.rstrip() for line in self.lines)

    def frame(self) -> Frame:
        characters, focus = cp866.encode("".join(self.lines)), self.cursor or Position(1, 1)
        return Frame(self.mode, characters, self.attributes, self.cursor, focus=focus, pixels=self.pixels)

    def has(self, position: Position) -> bool:
        return self.mode.holds(Size(*position))

    def shows(self, position: Position) -> bool:
        return not self.in_view or (position.column in self.in_view[0] and position.row in self.in_view[1])

    def character(self, position: Position) -> str:
        return self.lines[position.row - 1][position.column - 1]

    def attribute(self, position: Position) -> int:
        return self.attributes[(position.row - 1) * self.mode.columns + position.column - 1]

    def positions(self) -> list[Position]:
        columns, rows = self.mode
        return [Position(column, row) for row in range(1, rows + 1) for column in range(1, columns + 1)]
