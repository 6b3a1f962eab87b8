"""Finds the control sequences in a program's output, carries them out, and answers its queries.

pyte's own parser has no place for colons, intermediate bytes or strings, and prints what it does not know.
"""

import re
from collections.abc import Callable

from retrolife.drivers.emulator.display import ORIGIN, SIDE_MARGINS, XtermDisplay
from retrolife.drivers.emulator.rendition import number, restyled

_TOKEN = re.compile(
    r"""(?P<text>[^\x00-\x1f\x7f-\x9f]+)
      | \x1b\[(?P<csi>[\x00-\x17\x1c-?]*+[@-~])
      | \x1b(?P<string>\][^\x07\x18\x1a\x1b]*+|[PX^_][^\x18\x1a\x1b]*+)(?:[\x07\x18\x1a]|\x1b\\|(?=\x1b[^\\]))
      | (?P<unfinished>\x1b(?:\[[\x00-\x17\x1c-?]*+|[]PX^_][^\x1b]*+\x1b?|[ -/]*+)\Z)
      | \x1b(?P<escape>[ -/]*+[0-~])
      | (?P<control>.)""",
    re.VERBOSE | re.DOTALL,
)
_CSI = re.compile(r"([<-?]?)([0-;]*)([ -/]*[@-~])")
_CONTROL = re.compile(r"[\x00-\x1f]")
_LONGEST_UNFINISHED = 4096  # of a longer string, such as a picture, only the ends are kept
_PRINTER_OFF = "\x1b[4i"

# These move the cursor or change cells, and so call off a wrap that is due.
_CONTROLS: dict[str, Callable[[XtermDisplay], None]] = {
    "\b": XtermDisplay.backspace,
    "\r": XtermDisplay.carriage_return,
    **dict.fromkeys("\n\v\f", XtermDisplay.linefeed),
}
_ESCAPES: dict[str, Callable[[XtermDisplay], None]] = {
    "D": XtermDisplay.index,
    "E": lambda display: _new_line(display),
    "M": XtermDisplay.reverse_index,
    "8": XtermDisplay.restore_cursor,
    "c": XtermDisplay.reset,
    "#8": XtermDisplay.alignment_display,
}
_COUNTED: dict[str, Callable[[XtermDisplay, int], None]] = {
    "@": XtermDisplay.insert_characters,
    "A": XtermDisplay.cursor_up,
    **dict.fromkeys("Be", XtermDisplay.cursor_down),
    **dict.fromkeys("Ca", XtermDisplay.cursor_forward),
    "D": XtermDisplay.cursor_back,
    "E": XtermDisplay.cursor_down1,
    "F": XtermDisplay.cursor_up1,
    **dict.fromkeys("G`", XtermDisplay.cursor_to_column),
    "I": XtermDisplay.tab_forward,
    "L": XtermDisplay.insert_lines,
    "M": XtermDisplay.delete_lines,
    "P": XtermDisplay.delete_characters,
    "X": XtermDisplay.erase_characters,
    "Z": XtermDisplay.tab_back,
    "d": XtermDisplay.cursor_to_line,
}
_PAIRED: dict[str, Callable[[XtermDisplay, int, int], None]] = {
    **dict.fromkeys("Hf", XtermDisplay.cursor_position),
    **dict.fromkeys(("J", "?J"), lambda display, how, _: display.erase_in_display(how)),
    **dict.fromkeys(("K", "?K"), lambda display, how, _: display.erase_in_line(how)),
    "r": XtermDisplay.set_region,
}

_FIXED_ANSWERS = {
    ("c", 0): "\x1b[?62;22c",  # a VT220 with colour
    (">c", 0): "\x1b[>1;10;0c",  # so old a version that nothing more is assumed of it
    (">q", 0): "\x1bP>|retrolife\x1b\\",
    ("n", 5): "\x1b[0n",
}
_COLOUR_ANSWERS = {
    "10": "aaaa/aaaa/aaaa",
    "11": "0000/0000/0000",
    "12": "aaaa/aaaa/aaaa",
}  # ink, paper, cursor
_KNOWN_MODES = (1, 6, 7, 25, 47, 69, 1000, 1002, 1003, 1006, 1047, 1049, 2004)
_CELL_WIDTH, _CELL_HEIGHT = 9, 16


class Interpreter:
    def __init__(self, display: XtermDisplay) -> None:
        self.display = display
        self._unfinished = ""
        self._printing = False
        self._answers: list[str] = []

    def feed(self, text: str) -> str:
        """Gives the answers to the queries in the text. A sequence may be cut anywhere between two calls."""
        text, self._unfinished, self._answers = self._unfinished + text, "", []
        for token in _TOKEN.finditer(text):
            kind = token.lastgroup
            if kind == "unfinished":
                self._unfinished = token[0][:-1][:_LONGEST_UNFINISHED] + token[0][-1]
            elif self._printing:
                self._printing = token[0] != _PRINTER_OFF
            elif kind == "text":
                self.display.draw(token[0])
            elif kind == "csi":
                self._csi(token[kind])
            elif kind == "control":
                self._control(token[0])
            elif kind == "escape":
                self._escape(token[kind])
            else:
                self._string(token["string"])
        return "".join(self._answers)

    def _control(self, code: str) -> None:
        display = self.display
        if code in _CONTROLS:
            display.wrap_due = False
            _CONTROLS[code](display)
        elif code == "\t":
            display.tab_forward(1)
        elif code in "\x0e\x0f":
            display.charset = int(code == "\x0e")

    def _escape(self, code: str) -> None:
        display = self.display
        if code in _ESCAPES:
            display.wrap_due = False
            _ESCAPES[code](display)
        elif code[0] in "()":
            display.define_charset(code[1:], code[0])
        elif code == "7":
            display.save_cursor()
        elif code == "H":
            display.set_tab_stop()
        elif code in ("l", "m"):
            display.lock_rows_above(code == "l")

    def _csi(self, body: str) -> None:
        if not (parts := _CSI.fullmatch(body)):
            for code in _CONTROL.findall(body):  # a control acts even in the middle of a sequence
                self._control(code)
            if not (parts := _CSI.fullmatch(_CONTROL.sub("", body))):
                return
        display, name = self.display, parts[1] + parts[3]
        if name == "m":
            display.style = restyled(display.style, parts[2])
        elif ":" not in parts[2]:
            numbers = [number(digits) for digits in parts[2].split(";")]
            first, second, *_ = *numbers, 0
            if name in _PAIRED:
                display.wrap_due = False
                _PAIRED[name](display, first, second)
            elif name in _COUNTED:
                display.wrap_due = False
                _COUNTED[name](display, first or 1)
            else:
                self._other_csi(name, numbers)

    def _other_csi(self, name: str, numbers: list[int]) -> None:
        display = self.display
        first, second, *_ = *numbers, 0
        match name:
            case "?h" | "?l":
                for mode in numbers:
                    display.switch(mode, name == "?h")
            case "h" | "l":  # pyte files private modes under 32 times their number
                (display.set_mode if name == "h" else display.reset_mode)(*(n for n in numbers if n < 32))
            case "S":
                display.scroll(first or 1)
            case "T" if len(numbers) == 1:
                display.scroll(-(first or 1))
            case "b":
                display.repeat(first or 1)
            case "g":
                display.clear_tab_stop(first)
            case "s" if display.has_mode(SIDE_MARGINS):
                display.wrap_due = False
                display.set_sides(first, second)
            case "s":
                display.save_cursor()
            case "u":
                display.restore_cursor()
            case "!p":
                display.soft_reset()
            case "i":
                self._printing = first == 5
            case _:
                self._answers.append(self._answer(name, first))

    def _answer(self, name: str, asked: int) -> str:
        display = self.display
        match name, asked:
            case "n" | "?n", 6:
                top, left = (
                    (display.region.start, display.sides.start) if display.has_mode(ORIGIN) else (0, 0)
                )
                return f"\x1b[{name[:-1]}{display.cursor.y - top + 1};{display.cursor.x - left + 1}R"
            case "?$p", _:
                return f"\x1b[?{asked};{2 - display.has_mode(asked) if asked in _KNOWN_MODES else 0}$y"
            case "$p", _:
                return f"\x1b[{asked};{2 - (asked in display.mode) if asked in (4, 20) else 0}$y"
            case "t", 14:
                return f"\x1b[4;{display.lines * _CELL_HEIGHT};{display.columns * _CELL_WIDTH}t"
            case "t", 16:
                return f"\x1b[6;{_CELL_HEIGHT};{_CELL_WIDTH}t"
            case "t", 18 | 19:
                return f"\x1b[{asked - 10};{display.lines};{display.columns}t"
        return _FIXED_ANSWERS.get((name, asked), "")

    def _string(self, body: str) -> None:
        code, _, rest = body[1:].partition(";")
        if body[0] == "]" and code in ("0", "2"):
            self.display.set_title(rest)
        elif body[0] == "]" and rest == "?" and code in _COLOUR_ANSWERS:
            self._answers.append(f"\x1b]{code};rgb:{_COLOUR_ANSWERS[code]}\x1b\\")


def _new_line(display: XtermDisplay) -> None:
    display.index()
    display.carriage_return()
