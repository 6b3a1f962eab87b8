"""CP866 on a terminal whose encoding lacks part of it."""

from collections.abc import Callable

from retrolife.dos.cp866 import GLYPHS

_RUSSIAN, _LATIN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєїў", "abvgdeejziyklmnoprstufhc4ww'y'euaeiu"
_LOOK_ALIKES = {
    **dict(zip(_RUSSIAN + _RUSSIAN.upper(), _LATIN + _LATIN.upper(), strict=True)),
    **dict(zip("►◄▲▼↑↓→←↕↔№¤√°☺☻○◙◘", "><^v^v><|-N$vo@@o@#", strict=True)),
    **dict(zip("♂♀♪♫‼¶§↨∟⌂", "o+dd!PS|L^", strict=True)),
    **dict(zip("▀▄░▒", '"_.:', strict=True)),
    **dict.fromkeys("·∙", "."),
    **dict.fromkeys("•♦☼♥♣♠", "*"),
    **dict.fromkeys("█▓▌▐■▬", "#"),
    **dict.fromkeys("│║", "|"),
    "─": "-",
    "═": "=",
}


def glyphs(can_encode: Callable[[str], bool]) -> str:
    """One character, one column wide, for each byte of video memory."""
    return "".join(glyph if can_encode(glyph) else _look_alike(glyph) for glyph in GLYPHS)


def _look_alike(glyph: str) -> str:
    return _LOOK_ALIKES.get(glyph) or ("+" if "─" <= glyph <= "╬" else "?")
