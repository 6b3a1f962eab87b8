"""The VGA's two steps from a pixel to its colour: the palette names a register, which holds the colour."""

Rgb = tuple[int, int, int]
_REGISTERS = 64


def _ega_colour(number: int) -> Rgb:
    """The bits of the number are rgbRGB: a capital gives two thirds of its colour, a small letter one."""
    red, green, blue = (0xAA * (number >> bit & 1) + 0x55 * (number >> bit + 3 & 1) for bit in (2, 1, 0))
    return red, green, blue


class Palette:
    def __init__(self, entries: tuple[int, ...]) -> None:
        self._first_entries = entries
        self.shown = [(0, 0, 0)] * 16  # every page has this very list as its palette
        self.reset()

    def reset(self) -> None:
        self.entries = list(self._first_entries)
        self._registers = [_ega_colour(number) for number in range(_REGISTERS)]
        self._show()

    def set_entry(self, colour: int, register: int) -> None:
        self.entries[colour] = register % _REGISTERS
        self._show()

    def set_register(self, register: int, red: int, green: int, blue: int) -> None:
        """The card keeps six bits of each."""
        if 0 <= register < _REGISTERS:
            red, green, blue = (round(level % 64 * 255 / 63) for level in (red, green, blue))
            self._registers[register] = red, green, blue
            self._show()

    def _show(self) -> None:
        self.shown[: len(self.entries)] = [self._registers[entry] for entry in self.entries]
