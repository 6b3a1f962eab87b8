"""What the editing keys do to a buffer."""

import re
from bisect import bisect_right
from itertools import accumulate

from retrolife.dos.keyboard import Key, Shifted
from retrolife.formats.invisible import first_invisible
from retrolife.programs.workshop.editor.buffer import Buffer, Place
from retrolife.programs.workshop.editor.syntax import Syntax, brackets_opened, code_of

TAB_STOP = 8  # as both DOS and Python count
_WORD = re.compile(r"\w+")
# What one key deletes: a word or a run of signs, and the spaces after it. The second reads a line backwards.
_WORD_AHEAD, _WORD_BEHIND = re.compile(r"(?:\w+|[^\w\s]+)?\s*"), re.compile(r"\s*(?:\w+|[^\w\s]+)?")


def column_of(line: str, offset: int) -> int:
    return len(line[:offset].expandtabs(TAB_STOP))


def columns_of(line: str) -> list[int]:
    """Where each character begins, and where the last one ends."""
    return list(
        accumulate(line, lambda at, mark: at + (TAB_STOP - at % TAB_STOP if mark == "\t" else 1), initial=0)
    )


def offset_at(line: str, column: int) -> int:
    """The character that is shown in a column."""
    return bisect_right(columns_of(line), column) - 1


def _indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


class Editor(Buffer):
    def __init__(self, text: str, syntax: Syntax) -> None:
        super().__init__(text)
        self.syntax = syntax
        self.page = 1  # lines, as the window last showed
        self._aim: tuple[Place, int] | None = None  # the column that Up and Down make for, from that place
        self.invisible_arrived = ""  # in what has just been pasted or typed

    @property
    def invisible_at_cursor(self) -> str:
        return first_invisible(self.line[self.cursor.offset :][:1])

    def move(self, place: Place, *, selecting: bool = False) -> None:
        super().move(place, selecting=selecting)
        self.invisible_arrived = ""

    def press(self, key: Key) -> None:
        name = Key(*key).name
        if key.character:
            self.type(key.character)
        elif (place := self._destination(name, isinstance(key, Shifted))) is not None:
            self.move(place, selecting=isinstance(key, Shifted))
        elif name == "Enter":
            self._break_line()
        elif name in ("Backspace", "Delete"):
            self._delete(back=name == "Backspace")
        elif name == "Ctrl+W":
            self.delete_word(back=True)
        elif name == "Tab" and not self.selected:
            unit = self._unit
            self.type(unit[column_of(self.line, self.cursor.offset) % len(unit) :])
        elif name in ("Tab", "Shift+Tab"):
            self.indent(1 if name == "Tab" else -1)

    def type(self, text: str) -> None:
        follows_space = self.line[: self.cursor.offset].endswith(" ")
        if text == " " and not follows_space and not self.selected:
            self.move(self.cursor)  # undo takes back a word at a time
        if not self.line and text.strip() and self._is_first_in_block():
            text = _indent_of(self.lines[self.cursor.row - 1]) + self._unit + text
        self.replace(*self.selection, text, typing=True)
        self._align(self.line)
        self.invisible_arrived = first_invisible(text)

    def paste(self, text: str) -> None:
        """Whole lines go in above the cursor's line when the cursor is in its indent."""
        start, end = self.selection
        if text.endswith("\n") and start == end and not self.line[: start.offset].strip():
            start = end = Place(start.row, 0)
        self.replace(start, end, text)
        self.invisible_arrived = first_invisible(text)

    def copy(self) -> str:
        """What is selected, or else the cursor's line."""
        return self.selected or self.line + "\n"

    def cut(self) -> str:
        text = self.copy()
        if not self.selected:
            self.select(Place(self.cursor.row, 0), min(Place(self.cursor.row + 1, 0), self.end))
        self.replace(*self.selection, "")
        return text

    def delete_line(self) -> None:
        """The cursor's. Unlike `cut`, it leaves the clipboard alone."""
        self.replace(Place(self.cursor.row, 0), min(Place(self.cursor.row + 1, 0), self.end), "")

    def delete_word(self, *, back: bool = False) -> None:
        """Or what is selected. At a line's edge, it joins the lines."""
        row, offset = self.cursor
        word = _WORD_BEHIND.match(self.line[:offset][::-1]) if back else _WORD_AHEAD.match(self.line, offset)
        if self.selected or not word or not word[0]:
            self._delete(back=back)
        else:
            start = offset - len(word[0]) if back else offset
            self.replace(Place(row, start), Place(row, start + len(word[0])), "")

    def select_all(self) -> None:
        self.select(Place(0, 0), self.end)

    def select_word(self) -> None:
        row, offset = self.cursor
        for word in _WORD.finditer(self.line):
            if word.start() <= offset <= word.end():
                self.select(Place(row, word.start()), Place(row, word.end()))

    def indent(self, levels: int) -> None:
        """Move the selected lines, or the cursor's, one level right or left."""
        (start, end), anchor, cursor = self.selection, self.anchor, self.cursor
        last = end.row - (end.row > start.row and not end.offset)
        old, unit = self.lines[start.row : last + 1], self._unit
        if levels > 0:
            new = [unit + line if line.strip() or len(old) == 1 else line for line in old]
        else:
            new = [self._dedented(_indent_of(line)) + line.lstrip(" \t") for line in old]

        def followed(place: Place) -> Place:
            if place.row > last or (anchor and not place.offset):
                return place
            number = place.row - start.row
            return Place(place.row, place.offset + len(new[number]) - len(old[number]))

        self.replace_lines(start.row, last, new, followed(cursor))
        if anchor:
            self.select(followed(anchor), followed(cursor))

    def go_to_line(self, number: int) -> None:
        """Counted from 1. The cursor stands after the indent."""
        self.move(Place(number - 1, 0))
        self.move(Place(self.cursor.row, len(_indent_of(self.line))))

    def find(self, wanted: str) -> bool:
        """Select the next occurrence, in either case, going on from the top after the last line."""
        pattern, (row, offset) = re.compile(re.escape(wanted), re.IGNORECASE), self.selection[1]
        for step in range(len(self.lines) + 1):
            number = (row + step) % len(self.lines)
            if found := pattern.search(self.lines[number], 0 if step else offset):
                self.select(Place(number, found.start()), Place(number, found.end()))
                return True
        return False

    @property
    def _unit(self) -> str:
        """One level of indent, as the file's first block has it."""
        for before, line in zip(self.lines, self.lines[1:], strict=False):
            indent = _indent_of(line)
            opens = not _indent_of(before) and self.syntax.indents_after.match(code_of(self.syntax, before))
            if opens and indent != line and indent in ("\t", "  ", "   ", "    "):
                return indent
        return " " * self.syntax.indent

    def _is_first_in_block(self) -> bool:
        """As on the empty line that the Pascal starter has between `begin` and `end`."""
        row = self.cursor.row
        return row > 0 and not self.selected and self.lines[row - 1].strip().lower() == "begin"

    def _dedented(self, indent: str) -> str:
        if indent.endswith("\t"):
            return indent[:-1]
        spaces = len(indent) - len(indent.rstrip(" "))
        return indent[: len(indent) - min(spaces, (spaces - 1) % len(self._unit.expandtabs(TAB_STOP)) + 1)]

    def _destination(self, name: str, selecting: bool) -> Place | None:
        row, offset = self.cursor
        rows = {"Up": -1, "Down": 1, "PageUp": -self.page, "PageDown": self.page}
        if name in rows:
            column = (
                self._aim[1] if self._aim and self._aim[0] == self.cursor else column_of(self.line, offset)
            )
            if row == (0 if rows[name] < 0 else self.end.row):
                return Place(0, 0) if rows[name] < 0 else self.end
            row = max(0, min(row + rows[name], self.end.row))
            self._aim = Place(row, offset_at(self.lines[row], column)), column
            return self._aim[0]
        match name:
            case "Left" | "Right" if self.selected and not selecting:
                return self.selection[name == "Right"]
            case "Left" | "Right":
                return self._neighbour(back=name == "Left")
            case "Home":
                indent = len(_indent_of(self.line))
                return Place(row, 0 if offset == indent else indent)
            case "End":
                return Place(row, len(self.line))
            case "Ctrl+Left" | "Ctrl+Right":
                return self._next_word(back=name == "Ctrl+Left")
            case "Ctrl+Home" | "Ctrl+PageUp":
                return Place(0, 0)
            case "Ctrl+End" | "Ctrl+PageDown":
                return self.end
        return None

    def _neighbour(self, *, back: bool) -> Place:
        row, offset = self.cursor
        if back and row and not offset:
            return Place(row - 1, len(self.lines[row - 1]))
        if back:
            return Place(row, max(0, offset - 1))
        return min(Place(row, offset + 1) if offset < len(self.line) else Place(row + 1, 0), self.end)

    def _next_word(self, *, back: bool) -> Place:
        row, offset = self.cursor
        stops = [0, *(word.start() for word in _WORD.finditer(self.line)), len(self.line)]
        onward = [stop for stop in stops if (stop < offset if back else stop > offset)]
        return Place(row, onward[-1 if back else 0]) if onward else self._neighbour(back=back)

    def _delete(self, *, back: bool) -> None:
        before = self.line[: self.cursor.offset]
        if self.selected:
            self.replace(*self.selection, "")
        elif back and before and before == _indent_of(before):
            self.replace(Place(self.cursor.row, 0), self.cursor, self._dedented(before), typing=True)
        else:
            start, end = sorted((self.cursor, self._neighbour(back=back)))
            self.replace(start, end, "", typing=True)

    def _break_line(self) -> None:
        if self.line.strip().isalpha() and not self.selected:
            self._align(self.line + " ")  # only now is `end` known to be the whole word
        start, end = self.selection
        before, after = self.lines[start.row][: start.offset], self.lines[end.row][end.offset :]
        indent, code = _indent_of(before), code_of(self.syntax, before)
        if (opened := brackets_opened(self.syntax, before)) < 0:
            indent = _indent_of(self.lines[self._bracket_start(start.row, opened)])
        if opened > 0 or self.syntax.indents_after.match(code):
            indent += self._unit
        elif self.syntax.dedents_after.match(code) and not after.strip():
            indent = self._dedented(indent)
        elif self.syntax.has_semicolons and code.endswith(";") and not opened:
            indent = _indent_of(self.lines[self._statement_start(start.row)])
        if before.strip():
            after = after.lstrip(" \t")
        lines = [before if before.strip() else "", indent + after]
        self.replace_lines(start.row, end.row, lines, Place(start.row + 1, len(indent)))

    def _bracket_start(self, row: int, opened: int) -> int:
        """The line that opened the brackets which this one closes."""
        for above in range(row - 1, -1, -1):
            if (opened := opened + brackets_opened(self.syntax, self.lines[above])) >= 0:
                return above
        return row

    def _statement_start(self, row: int) -> int:
        """In Pascal, a statement under `then`, `else` or `do` ends the one that those lines began."""
        if code_of(self.syntax, self.lines[row]).lower() == "end;":
            indent = _indent_of(self.lines[row])
            level = (above for above in range(row - 1, -1, -1) if _indent_of(self.lines[above]) == indent)
            row = next((above for above in level if self.lines[above].strip()), row)
        while row and re.search(r"(?i)\b(?:then|else|do)$", code_of(self.syntax, self.lines[row - 1])):
            row -= 1
        return row

    def _align(self, typed: str) -> None:
        for ending, beginning in self.syntax.aligned:
            if self.cursor.offset == len(self.line) and ending.match(typed.lstrip()):
                self._align_with_block(beginning)

    def _align_with_block(self, beginning: re.Pattern[str]) -> None:
        """Take a line such as `else:` or `end;` out of the block that it ends, unless that has been done."""
        row, depth = self.cursor.row, len(_indent_of(self.line))
        above = [line for line in self.lines[:row] if line.strip() and len(_indent_of(line)) <= depth]
        outer = next((line for line in reversed(above) if len(_indent_of(line)) < depth), None)
        if outer is None or not beginning.match(code_of(self.syntax, outer)):
            return
        if above[-1] is outer or not beginning.match(code_of(self.syntax, above[-1])):
            self.replace(Place(row, 0), self.cursor, _indent_of(outer) + self.line.lstrip(), typing=True)
