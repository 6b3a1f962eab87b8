"""Splits the bytes from a terminal into keys, mouse reports, pastes and answers, in linear time."""

import codecs
import os
import re
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from retrolife.backends.terminal.keys import EDITOR_SEQUENCES, alt_key, character_key, sequence_key, with_alt
from retrolife.dos.events import Mouse, Paste
from retrolife.dos.keyboard import ESC, Key

LONGEST_PASTE = 4 * 1024 * 1024  # bytes; the rest is read and dropped
_ESC_DELAY = 0.035  # seconds in which an Esc may turn out to begin a sequence
_SEQUENCE_DELAY = 2.0  # for the rest of what is surely a sequence or a paste

_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_SEQUENCE = re.compile(
    rb"""\x1b(?:
        \[M[\x00\x20-\xff]{3}                         # a mouse report of the old kind
      | \[\[[A-E] | \[\d\d?\$                         # the Linux console's F1-F5; rxvt's Shift
      | \[(?![M\[])[0-?]{0,256}[ -/]{0,2}[@-~]        # CSI
      | O(?:1;)?\d?[@-~]                              # SS3
      | [\]P_][^\x00-\x1f]{2,256}(?:\x07|\x1b\\)      # a string: the answer to another program's query
    )""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(
    rb"\x1b\x1b?(?:\[M[\x00\x20-\xff]{0,2}|\[\[|\[[0-?]{0,256}[ -/]{0,2}|O(?:1;)?\d?|[\xc2-\xf4])?\Z"
)
_BROKEN = re.compile(rb"\x1b\[[0-?]+")
_NOT_A_KEY = re.compile(rb"\x1b(?:[\]P_]|\[(?:[M<?]|200~|(?!1;)[\d;]+[Rt]))")  # a report, an answer, a paste
_MOUSE = re.compile(r"\x1b\[<(\d+);(\d+);(\d+)([Mm])")
_ANSWER = re.compile(r"\x1b\[(?:\?([\d;]*)(c)|(?!1;)(\d+;\d+)(R)|([\d;]+)(t))")  # CSI 1;2R is Shift+F3
_MODIFIER_BITS = 4 | 8 | 16
_RELEASED = 3


class Answer(NamedTuple):
    """To a query: the final letter of the sequence, and its numbers."""

    letter: str
    numbers: tuple[int, ...]


Input = Key | Mouse | Paste | Answer


class Decoder:
    """Turns bytes into inputs. Mouse positions are the window's, not yet the frame's."""

    def __init__(self, encoding: str, blessed_name: Callable[[str], str | None]) -> None:
        self.inputs: deque[Input] = deque()
        self.in_text_editor = False
        self._encoding = encoding
        self._characters = codecs.getincrementaldecoder(encoding)("ignore")
        self._blessed_name = blessed_name
        self._held = b""
        self._paste: bytearray | None = None
        self._after_cr = False
        chosen = os.environ.get("ESCDELAY", "")
        self._esc_delay = int(chosen[:6]) / 1000 if chosen.isdecimal() else _ESC_DELAY

    @property
    def patience(self) -> float | None:
        """Seconds of silence after which to call `give_up`; None when nothing is half read."""
        if self._paste is not None or _BROKEN.match(self._held):
            return _SEQUENCE_DELAY
        return self._esc_delay if self._held else None

    def feed(self, data: bytes) -> None:
        self._split(self._held + data, more_may_come=True)

    def give_up(self) -> None:
        self._split(self._held, more_may_come=False)

    def _split(self, data: bytes, *, more_may_come: bool) -> None:
        self._held, place = b"", 0
        while place < len(data):
            if self._paste is not None:
                place = self._take_pasted(self._paste, data, place)
            elif data[place] != ESC.code:
                place = self._take_typed(data, place)
            elif sequence := _SEQUENCE.match(data, place):
                self._take_sequence(sequence[0])
                place = sequence.end()
            elif more_may_come and _UNFINISHED.match(data, place):
                self._held, place = data[place:], len(data)
            elif broken := _BROKEN.match(data, place):
                place = broken.end()
            else:
                place = self._take_escape(data, place)
        if self._paste is not None and not more_may_come:
            self._end_paste(self._paste)

    def _take_typed(self, data: bytes, place: int) -> int:
        end = data.find(ESC.code, place)
        end = len(data) if end < 0 else end
        for character in self._characters.decode(data[place:end]):
            if not (character == "\n" and self._after_cr):
                self._add(character_key(character))
            self._after_cr = character == "\r"
        return end

    def _take_escape(self, data: bytes, place: int) -> int:
        """Esc with another key close behind it is Alt. Before anything else it is the Esc key."""
        place += 1
        if (sequence := _SEQUENCE.match(data, place)) and not _NOT_A_KEY.match(data, place):
            self._add(with_alt(sequence_key(sequence[0].decode("latin-1"), self._blessed_name)))
            return sequence.end()
        if place == len(data) or data[place] == ESC.code:
            self._add(ESC)
            return place
        following = data[place : place + 4].decode(self._encoding, "surrogateescape")[0]
        self._add(alt_key(following))
        self._after_cr = following == "\r"
        return place + len(following.encode(self._encoding, "surrogateescape"))

    def _take_sequence(self, data: bytes) -> None:
        sequence = data.decode("latin-1")
        if data == _PASTE_START:
            self._paste = bytearray()
        elif data.startswith(b"\x1b[M"):
            self._add(_mouse(*(byte - 32 for byte in data[3:])))
        elif report := _MOUSE.fullmatch(sequence):
            *digits, ending = report.groups()
            button, column, row = map(int, digits)
            self._add(_mouse(_RELEASED if ending == "m" and not button & 3 else button, column, row))
        elif answer := _ANSWER.fullmatch(sequence):
            numbers, letter = (group for group in answer.groups() if group is not None)
            self._add(Answer(letter, tuple(int(number or 0) for number in numbers.split(";"))))
        elif self.in_text_editor and sequence in EDITOR_SEQUENCES:
            self._add(EDITOR_SEQUENCES[sequence])
        else:
            self._add(sequence_key(sequence, self._blessed_name))

    def _take_pasted(self, paste: bytearray, data: bytes, place: int) -> int:
        end = data.find(_PASTE_END, place)
        if end >= 0:
            paste += data[place:end]
            self._end_paste(paste)
            return end + len(_PASTE_END)
        last_escape = data.rfind(ESC.code, place)
        if last_escape >= 0 and _PASTE_END.startswith(data[last_escape:]):
            self._held = data[last_escape:]
        paste += data[place : len(data) - len(self._held)]
        del paste[LONGEST_PASTE:]
        return len(data)

    def _end_paste(self, paste: bytearray) -> None:
        text = paste[:LONGEST_PASTE].decode(self._encoding, "replace")
        self._add(Paste(text.replace("\r\n", "\n").replace("\r", "\n")))
        self._paste, self._held = None, b""

    def _add(self, item: Input | None) -> None:
        self._after_cr = False
        if item is not None:
            self.inputs.append(item)


def _mouse(button: int, column: int, row: int) -> Mouse | None:
    match button & ~_MODIFIER_BITS:
        case 0:
            return Mouse("press", column, row)
        case 3:
            return Mouse("release", column, row)
        case 32:
            return Mouse("drag", column, row)
        case 64:
            return Mouse("wheel-up", column, row)
        case 65:
            return Mouse("wheel-down", column, row)
    return None
