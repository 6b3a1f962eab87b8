"""What a terminal sends, as the inputs that make our emulator send the same."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from retrolife.dos.events import Mouse, Paste
from retrolife.drivers.emulator.keys import key_sequence
from retrolife.drivers.inputs import Input, Silent, terminal_key, typing_key

_NAMES = (
    *("Enter", "Tab", "Escape", "Space", "Backspace", "Up", "Down", "Left", "Right", "Home", "End"),
    *("PageUp", "PageDown", "Insert", "Delete", *(f"F{number}" for number in range(1, 13))),
)
_CONTROLLED = (*"ABCDEFGHIJKLMNOPQRSTUVWXYZ\\]^_", "Space")
_HELD = ["".join(held) for count in range(4) for held in combinations(("Ctrl+", "Alt+", "Shift+"), count)]
# How xterm, rxvt and the Linux console differ from what the emulator sends.
_OTHER_SPELLINGS = {"\x1b[H": "Home", "\x1b[F": "End", "\x1b[7~": "Home", "\x1b[8~": "End"}
_OTHER_SPELLINGS |= {f"\x1b[1{number}~": f"F{number}" for number in range(1, 5)}
_OTHER_SPELLINGS |= {f"\x1b[[{letter}": f"F{number}" for number, letter in enumerate("ABCDE", 1)}

_PASTE_START = "\x1b[200~"
_PIECE = re.compile(
    r"\x1b\[200~(?P<pasted>.*?)\x1b\[201~|\x1b\[<(?P<mouse>\d+;\d+;\d+)[Mm]"
    r"|\x1b\[\[[A-E]|\x1b\[[0-?]*[@-~]|\x1bO[A-Z]|\x1b[^\x1b]|.",
    re.DOTALL,
)
_UNFINISHED = re.compile(r"\x1b(\[[0-?]*|\[\[|O)?\Z")
_ACTIONS: dict[int, Literal["press", "drag", "wheel-up", "wheel-down"]] = {
    0: "press",
    32: "drag",
    64: "wheel-up",
    65: "wheel-down",
}


def _names_by_sequence() -> dict[str, str]:
    """Of the names that give one sequence, the simplest is kept."""
    names = dict(_OTHER_SPELLINGS)
    for held in _HELD:
        for name in (*_NAMES, *_CONTROLLED) if held in ("Ctrl+", "Ctrl+Alt+") else _NAMES:
            key = terminal_key(held + name) or Silent(name)
            for mode in (False, True):
                names.setdefault(key_sequence(key, application_cursor=mode) or "", held + name)
    return names


_NAMED = _names_by_sequence()


class Keyboard:
    def __init__(self) -> None:
        self._held = ""

    def feed(self, text: str) -> Iterator[tuple[Input, str | None]]:
        """Each input, and a key's name. Empty text tells that no more is coming, so that Esc is just Esc."""
        whole, self._held = self._held + text, ""
        start = whole.rfind(_PASTE_START)
        if start >= 0 and "\x1b[201~" not in whole[start:]:
            whole, self._held = whole[:start], whole[start:]
        elif text and (rest := _UNFINISHED.search(whole)):
            whole, self._held = whole[: rest.start()], rest[0]
        for piece in _PIECE.finditer(whole):
            yield from _inputs(piece)


def _inputs(piece: re.Match[str]) -> Iterator[tuple[Input, str | None]]:
    """Nothing for a sequence that no tape can send."""
    sent = piece[0]
    if piece["pasted"]:
        yield Paste(piece["pasted"].replace("\r", "\n")), None
    elif piece["mouse"]:
        button, column, row = map(int, piece["mouse"].split(";"))
        if action := _ACTIONS.get(button):
            yield Mouse("release" if sent[-1] == "m" else action, column, row), None
    elif len(sent) == 1 and (sent.isprintable() or sent not in _NAMED):
        yield typing_key(sent) or Silent(sent), sent
    else:
        with_alt = f"Alt+{'Shift+' * sent[1].isupper()}{sent[1]}" if len(sent) == 2 and sent[1] > " " else ""
        if key := terminal_key(name := _NAMED.get(sent, with_alt)):
            yield key, name
