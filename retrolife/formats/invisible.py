"""Characters that look like a space or like nothing, as come with text pasted from a page or a document."""

from unicodedata import category

from retrolife.language import Text

_NAMES = {
    "\xa0": Text("no-break space", "неразрывный пробел"),
    "\xad": Text("soft hyphen", "мягкий перенос"),
    "\u2009": Text("thin space", "тонкий пробел"),
    "\u200b": Text("zero-width space", "пробел нулевой ширины"),
    "\u202f": Text("narrow no-break space", "узкий неразрывный пробел"),
    "\ufeff": Text("byte order mark", "метка порядка байтов"),
    **dict.fromkeys("\u200c\u200d\u2060", Text("joining mark", "знак соединения")),
    **dict.fromkeys("\u200e\u200f", Text("direction mark", "знак направления письма")),
    **dict.fromkeys("\u2028\u2029", Text("line separator", "разделитель строк")),
}
_SPACE, _MARK = Text("special space", "особый пробел"), Text("formatting mark", "знак форматирования")
_MISTAKE = Text(
    "This line has an invisible character: {name}. Delete it, or type an ordinary space in its place.",
    "В этой строке есть невидимый символ: {name}. Удалите его или замените обычным пробелом.",
)


def is_invisible(character: str) -> bool:
    return not character.isascii() and category(character) in ("Zs", "Zl", "Zp", "Cf")


def first_invisible(text: str) -> str:
    """Empty if there is none."""
    return "" if text.isprintable() else next(filter(is_invisible, text), "")


def invisible_name(character: str) -> Text:
    name = _NAMES.get(character) or (_SPACE if character.isspace() else _MARK)
    return name + f" U+{ord(character):04X}"


def invisible_mistake(character: str) -> Text:
    """What every compiler's complaint about it means."""
    return _MISTAKE.format(name=invisible_name(character))
