"""The sixteen VGA colours. An attribute is blink (bit 7), background (bits 4-6) and foreground (bits 0-3)."""

BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, LIGHT_GRAY = range(8)
DARK_GRAY, LIGHT_BLUE, LIGHT_GREEN, LIGHT_CYAN, LIGHT_RED, LIGHT_MAGENTA, YELLOW, WHITE = range(8, 16)
BLINK = 0x80
NORMAL = 0x07
# DOS counts blue, green, red; ANSI counts red, green, blue. The table converts either way.
ANSI_ORDER = (0, 4, 2, 6, 1, 5, 3, 7)

NAMES = (
    *("Black", "Blue", "Green", "Cyan", "Red", "Magenta", "Brown", "LightGray"),
    *("DarkGray", "LightBlue", "LightGreen", "LightCyan", "LightRed", "LightMagenta", "Yellow", "White"),
)

Colour = tuple[int, int, int]  # red, green and blue, from 0 to 255
Palette = tuple[Colour, ...]

RGB: Palette = tuple(
    (colour >> 16, colour >> 8 & 0xFF, colour & 0xFF)
    for colour in (
        *(0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA, 0xAA5500, 0xAAAAAA),
        *(0x555555, 0x5555FF, 0x55FF55, 0x55FFFF, 0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF),
    )
)


def nearest(colour: Colour, palette: Palette = RGB) -> int:
    """Its number in the palette."""
    distances = [sum((a - b) ** 2 for a, b in zip(colour, other, strict=True)) for other in palette]
    return distances.index(min(distances))


def attribute(foreground: int, background: int) -> int:
    return (background & 7) << 4 | foreground


def foreground(attribute: int) -> int:
    return attribute & 15


def background(attribute: int) -> int:
    return attribute >> 4 & 7


def ansi(colour: int) -> int:
    """What to add to 30 for an SGR foreground, or to 40 for a background."""
    return ANSI_ORDER[colour & 7] + (60 if colour > 7 else 0)
