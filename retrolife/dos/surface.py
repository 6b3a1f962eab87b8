"""The video memory of a graphics mode."""

from retrolife.dos.colours import RGB


class Surface:
    """A program draws straight into `pixels` and `palette`. Whoever shows it looks for the changes."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels = bytearray(width * height)  # a colour from 0 to 15 for each, row by row
        self.palette = list(RGB)  # red, green and blue, from 0 to 255, for each colour
        self.shows_text = True  # what is written goes on the picture, as it does through the BIOS
