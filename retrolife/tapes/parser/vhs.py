"""What a tape written for VHS says about its own video and shell. It is read, and passed over."""

import re

from retrolife.content import prose
from retrolife.language import Text, printable
from retrolife.tapes.lexer import Search, Words, refuse

SETTINGS = (
    *("FontFamily", "FontSize", "LetterSpacing", "LineHeight", "Theme", "CursorBlink", "Shell"),
    *("Width", "Height", "Padding", "Margin", "MarginFill", "WindowBar", "WindowBarSize", "BorderRadius"),
    *("Framerate", "PlaybackSpeed", "LoopOffset"),
)
OUTPUTS = (".mp4", ".webm", ".webp", ".ascii", ".txt", "/")
PROMPT = Search(re.compile("[>$#%]$", re.MULTILINE), "/[>$#%]$/", None)  # for a Wait that names nothing

_A_VALUE = Text("a value", "значение")
_STRING = re.compile(r"""(["'`])(.*?)\1(\S?)""")  # as VHS reads one, and what follows it


def advice(line: str) -> Text | str:
    """For a line with a mistake, if a string of it would end in a backslash."""
    for quote, text, sequel in _STRING.findall(line):
        if quote == '"' and not sequel and (len(text) - len(text.rstrip("\\"))) % 2:
            return prose("tapes.vhs.backslash", text=printable(text[-60:]))
    return ""


def skip_value(words: Words) -> bool:
    """Take a setting's value. False if it is a theme in braces that goes on in the next line."""
    if words.take_start(r"\{"):
        return skip_theme(words)
    if not words.take():
        refuse(_A_VALUE, "")
    words.accept("px", "em", "%")
    return True


def skip_theme(words: Words) -> bool:
    return words.take_start(r"[^}]*\}?").endswith("}")


def note(names: list[str]) -> Text:
    return prose("tapes.vhs.passed_over", names=printable(", ".join(dict.fromkeys(names))))
