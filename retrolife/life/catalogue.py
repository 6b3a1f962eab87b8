"""Finding a shape by its English or Russian name."""

from difflib import get_close_matches

from retrolife.life.shapes import ARTICLE, CLASSICS, Shape

SHAPES = ARTICLE + CLASSICS


def _spelling(name: str) -> str:
    return "".join(letter for letter in name.casefold().replace("ё", "е") if letter not in " -_")


_BY_SPELLING = {
    _spelling(name): (name, shape) for shape in SHAPES for name in (shape.name, shape.russian, *shape.aliases)
}


def find(name: str) -> Shape | None:
    """Case, spaces, hyphens and ё make no difference."""
    found = _BY_SPELLING.get(_spelling(name))
    return found[1] if found else None


def shape(name: str) -> Shape:
    """A shape that the caller knows to be in the catalogue."""
    return _BY_SPELLING[_spelling(name)][1]


def nearest(name: str) -> list[str]:
    """Up to three catalogue names that look like a mistyped one."""
    wanted = _spelling(name)
    close = get_close_matches(wanted, _BY_SPELLING, cutoff=0.7)
    containing = [spelling for spelling in _BY_SPELLING if len(wanted) > 2 and wanted in spelling]
    return [_BY_SPELLING[spelling][0] for spelling in list(dict.fromkeys(close + containing))[:3]]
