"""Code page 866: what each byte of video memory looks like."""

import codecs

# Python's codec leaves the bytes under 20h and 7Fh as controls; the VGA font draws them.
GLYPHS = (
    " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
    + bytes(range(0x20, 0x7F)).decode("cp866")
    + "⌂"
    + bytes(range(0x80, 0xFF)).decode("cp866")
    + " "
)

_LOOK_ALIKES = {"–": "-", "—": "-", "«": '"', "»": '"', "“": '"', "”": '"', "’": "'", "×": "x", "\xa0": " "}
_BYTES = {ord(glyph): byte for byte, glyph in enumerate(GLYPHS)} | {ord(" "): 0x20}
_BYTES |= {ord(absent): ord(near) for absent, near in _LOOK_ALIKES.items()}
# For str.translate: the BIOS draws a control code that it does not obey.
CONTROLS_AS_GLYPHS = {code: GLYPHS[code] for code in (*range(0x20), 0x7F)}


def encode(text: str) -> bytes:
    """A byte for each character. A control code, or anything the code page lacks, becomes `?`."""
    return codecs.charmap_encode(text, "replace", _BYTES)[0]


def decode(characters: bytes) -> str:
    """Glyphs only, never a control code."""
    return codecs.charmap_decode(characters, "strict", GLYPHS)[0]


def _right_half(glyph: str) -> str:
    if glyph in "█▀▄░▒▓":
        return glyph
    return "─" if glyph in "─┌└├┬┴┼╟╨╥╙╓╫" else "═" if glyph in "═╔╚╠╦╩╬╞╧╤╘╒╪" else " "


# For bytes.translate: what follows a character when a 40-column cell takes two narrow ones.
RIGHT_HALF = encode("".join(map(_right_half, GLYPHS)))
