"""The video memory of a graphics mode, and the BIOS's way of writing text on it."""

from retrolife.dos.character_generator import MEDIUM, SHORT, TALL, glyph
from retrolife.dos.colours import RGB, background, foreground
from retrolife.dos.video import Pixels, Position, Size

_CELL_WIDTH = 8


class Surface:
    """A program draws straight into `pixels` and `palette`. Whoever shows it looks for the changes."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels = bytearray(width * height)  # a colour from 0 to 15 for each, row by row
        self.palette = list(RGB)  # red, green and blue, from 0 to 255, for each colour
        self.shows_text = True  # what is written goes on the picture, as it does through the BIOS
        self._cell_height = TALL if height >= 400 else MEDIUM if height >= 300 else SHORT

    @classmethod
    def of(cls, picture: Pixels) -> "Surface":
        surface = cls(picture.width, picture.height)
        surface.pixels[:], surface.palette[:] = picture.colours, picture.palette
        return surface

    def picture(self) -> Pixels:
        """A still copy."""
        return Pixels(self.width, self.height, bytes(self.pixels), palette=tuple(self.palette))

    @property
    def text_size(self) -> Size:
        return Size(self.width // _CELL_WIDTH, self.height // self._cell_height)

    def write_cells(self, place: Position, characters: bytes, attribute: int) -> None:
        """Along one row, which must hold them all."""
        colours = bytes.maketrans(b"01", bytes([background(attribute), foreground(attribute)]))
        shapes = [glyph(character, self._cell_height) for character in characters]
        for line, span in enumerate(self._lines(place, len(characters), 1)):
            self.pixels[span] = "".join(f"{shape[line]:08b}" for shape in shapes).encode().translate(colours)

    def scroll_cells(self, corner: Position, size: Size, rows: int, attribute: int) -> None:
        """Move a block of cells so many rows up, or down if negative, and blank the rows that this frees."""
        spans, distance = self._lines(corner, *size), rows * self._cell_height
        lines = dict(enumerate(self.pixels[span] for span in spans))
        blank = bytes([background(attribute)]) * (size.columns * _CELL_WIDTH)
        for number, span in enumerate(spans):
            self.pixels[span] = lines.get(number + distance, blank)

    def _lines(self, corner: Position, columns: int, rows: int) -> list[slice]:
        """Where each scan line of a block of cells lies."""
        first = (corner.row - 1) * self._cell_height * self.width + (corner.column - 1) * _CELL_WIDTH
        starts = range(first, first + rows * self._cell_height * self.width, self.width)
        return [slice(start, start + columns * _CELL_WIDTH) for start in starts]
