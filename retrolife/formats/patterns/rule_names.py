"""Telling Conway's rule, in its many spellings, from every other."""

import re

from retrolife.formats.patterns.text import PatternText
from retrolife.language import Text

_LIFE = re.compile(
    r"(?:life|conway(?:'?s)?(?:life)?|b3[/_]?s(?:23|32)|s?(?:23|32)/b?3|s(?:23|32)b3)(history|super)?"
)
_OTHER_RULE = Text(
    "the rule is {rule}, and only Conway's Life (B3/S23) is played here",
    "правило {rule}, а здесь играют только по правилу Конвея (B3/S23)",
)
_BOUNDED = Text(
    "the rule {rule} asks for a bounded grid, such as a torus, and only the open plane is played here",
    "правило {rule} задаёт ограниченное поле, например тор, а здесь поле только открытое",
)


def require_life(source: PatternText, position: int, rule: str) -> bool:
    """Refuse any other rule by its name. True for LifeHistory and LifeSuper, whose cells have more states."""
    name, bounded, _ = "".join(rule[:200].lower().split()).partition(":")
    found = _LIFE.fullmatch(name)
    if not found or bounded:
        raise source.refusal(position, _BOUNDED if found else _OTHER_RULE, rule=rule.strip())
    return bool(found[1])
