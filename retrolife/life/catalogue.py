"""Finding a shape by its English or Russian name."""

from difflib import get_close_matches

from retrolife.life.shapes import ARTICLE, CLASSICS, Shape

SHAPES = ARTICLE + CLASSICS


def _spelling(name: str) -> str:
    return "".join(letter for letter in name.casefold().replace("ё", "е") if letter not in " -_")


_BY_NAME = {name: shape for shape in SHAPES for name in (shape.name, shape.russian, *shape.aliases)}
_NAMES = {_spelling(name): name for name in _BY_NAME}  # by their spellings


def find(name: str) -> Shape | None:
    """The shape of this name, if there is one. Case, spaces, hyphens and ё make no difference."""
    listed = _NAMES.get(_spelling(name))
    return _BY_NAME[listed] if listed else None


def shape(name: str) -> Shape:
    """A shape that the caller knows to be in the catalogue."""
    return _BY_NAME[_NAMES[_spelling(name)]]


def nearest(name: str) -> list[str]:
    """Up to three catalogue names that look like a mistyped one."""
    wanted = _spelling(name)
    close = get_close_matches(wanted, _NAMES, cutoff=0.7)
    containing = [spelling for spelling in _NAMES if len(wanted) > 2 and wanted in spelling]
    return [_NAMES[spelling] for spelling in list(dict.fromkeys(close + containing))[:3]]
