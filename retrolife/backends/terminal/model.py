"""What kind of terminal this is, according to blessed. Every use of blessed's private names is here."""

import os
import sys

import blessed
from blessed._capabilities import TermcapResponse
from blessed.keyboard import resolve_sequence

from retrolife.backends.terminal.output.pens import TRUE_COLOUR
from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.language import printable


class _QuietTerminal(blessed.Terminal):
    """Left to itself, blessed sends queries and waits ten seconds for answers, losing the keys typed."""

    def __init__(self) -> None:
        no_color = os.environ.pop("NO_COLOR", None)  # or blessed forgets the function keys too
        try:
            super().__init__(_xtgettcap_data=TermcapResponse(supported=False))
        finally:
            if no_color is not None:
                os.environ["NO_COLOR"] = no_color

    def detect_term_program(self, *_: object, **__: object) -> str:
        return ""

    def _Terminal__init__capabilities(self) -> None:
        """Skipped: it compiles patterns for measuring styled text, which delays the first frame."""


class Model:
    def __init__(self) -> None:
        kind = os.environ.get("TERM", "")
        self.terminal = terminal = _QuietTerminal()
        if kind in ("dumb", "vt52"):  # blessed takes both for xterm
            raise Refusal(prose("terminal.unfit.cannot_draw"), kind=printable(kind))
        self.encoding = sys.stdout.encoding
        self.colours_allowed = not os.environ.get("NO_COLOR")
        is_xterm = kind.startswith("xterm") and "XTERM_VERSION" in os.environ  # its TERM owns up to only 8
        colours = TRUE_COLOUR if is_xterm else terminal.number_of_colors
        self.colours = colours if self.colours_allowed else 0
        self.has_braille = self.can_encode("⣿") and not kind.startswith("linux")  # console fonts lack it
        # These would print an OSC 52, or the end of a long one. STY is GNU screen's.
        self.takes_copies = not (kind.startswith(("linux", "vt")) or "STY" in os.environ)
        self.enter_screen, self.leave_screen = str(terminal.enter_fullscreen), str(terminal.exit_fullscreen)

    def can_encode(self, character: str) -> bool:
        return bool(character.encode(self.encoding, "ignore"))

    def key_name(self, sequence: str) -> str | None:
        """Blessed's name for a whole escape sequence. Its codes will not do: Alt+F9 has the code of F9."""
        try:
            keystroke = resolve_sequence(sequence, self.terminal._keymap, self.terminal._keycodes, final=True)
        except KeyError:  # it reads F13 and up from terminfo, but has no names for them
            return None
        return keystroke.name if str(keystroke) == sequence else None
