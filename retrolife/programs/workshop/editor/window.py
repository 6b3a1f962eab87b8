"""The editor's blue window: its frame, line numbers and scroll bar, and the mouse in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise

from retrolife.dos import cp866
from retrolife.dos.events import Mouse
from retrolife.dos.machine import Machine
from retrolife.formats.invisible import first_invisible, is_invisible
from retrolife.programs.workshop.editor.buffer import Place
from retrolife.programs.workshop.editor.editing import TAB_STOP, Editor, column_of, columns_of, offset_at
from retrolife.programs.workshop.editor.syntax import colours, left_open
from retrolife.ui import theme
from retrolife.ui.cells import Strip
from retrolife.ui.frames import Area
from retrolife.ui.keys import WHEEL_LINES, wheel_turn
from retrolife.ui.scroller import ScrollBar, draw_scroll_bar

SCROLL_EVERY = 60  # ms, while a drag is held past the edge
_DOUBLE_CLICK = 400  # ms
_SIDE_MARGIN = 4  # columns kept in view beside the cursor


def _made_visible(character: str) -> str:
    if not is_invisible(character):
        return character
    return "·" if character.isspace() else "¤"


def source_strip(line: str, attributes: bytes) -> Strip:
    """A line as it is shown: tabs become spaces, and what CP866 lacks a question mark."""
    if first_invisible(line):
        marked = zip(line, attributes, strict=True)
        attributes = bytes(theme.ERROR_BAR if is_invisible(mark) else colour for mark, colour in marked)
        line = "".join(map(_made_visible, line))
    if "\t" in line:
        widths = [end - start for start, end in pairwise(columns_of(line))]
        attributes = b"".join(
            bytes([colour]) * width for colour, width in zip(attributes, widths, strict=True)
        )
    return Strip(cp866.encode(line.expandtabs(TAB_STOP)), attributes)


@dataclass
class Window:
    editor: Editor
    top: int = 0
    left: int = 0
    _text: Area = Area()  # noqa: RUF009
    _inside: Area = Area()  # noqa: RUF009
    _followed: object = None  # what the view last scrolled for; the wheel may leave the cursor behind
    _jumped: bool = False
    _dialog_height: int = 0
    _scroll_bar: ScrollBar = field(default_factory=ScrollBar)
    _pointer: Mouse | None = None  # while the button is held in the text
    _last_click: tuple[int, Place] | None = None

    def centre(self) -> None:
        """After a jump, have the next drawing show what lies round the cursor."""
        self._jumped = True

    @contextmanager
    def above_dialog(self, height: int) -> Iterator[None]:
        """Keep the cursor's line above a dialog in the middle of the screen."""
        self._dialog_height = height
        try:
            yield
        finally:
            self._dialog_height = 0

    def rows(self) -> dict[int, Area]:
        """Where the text of each line in view was last drawn, by the line's number counted from 1."""
        text = self._text
        shown = range(min(text.height, len(self.editor.lines) - self.top))
        return {self.top + row + 1: text._replace(top=text.top + row, height=1) for row in shown}

    def draw(self, pc: Machine, inside: Area, marked: int | None = None) -> None:
        """The scroll bar takes the column after `inside`. The number of the `marked` line is red."""
        editor, video = self.editor, pc.crt.video
        digits = max(3, len(str(len(editor.lines))))
        if self._inside.height:  # a bar that comes or goes above the text does not move it
            self.top = max(0, self.top + inside.top - self._inside.top)
        self._inside = inside
        self._scroll_bar.area = inside._replace(left=inside.left + inside.width, width=1)
        self._text = text = inside._replace(left=inside.left + digits + 1, width=inside.width - digits - 1)
        editor.page = max(1, text.height - 1)
        row, column = editor.cursor.row, column_of(editor.line, editor.cursor.offset)
        self._follow(row, column)
        if self._dialog_height:
            free = (pc.crt.mode.rows - self._dialog_height) // 2 + 1 - text.top
            self.top = max(self.top, row - max(0, free - 2))
        opening = left_open(editor.syntax, editor.lines[: self.top])
        for number, line in enumerate(editor.lines[self.top : self.top + text.height], self.top):
            at = text.top + number - self.top
            colour = theme.ERROR_BAR if number + 1 == marked else theme.LINE_NUMBER
            video.put(inside.left, at, f"{number + 1:{digits}}", colour)
            strip = source_strip(line, colours(editor.syntax, line, opening))
            strip.cut(self.left, text.width).put(video, text.left, at)
            self._paint_selection(pc, number, at)
            if len(strip.characters) > self.left + text.width:
                video.put(text.left + text.width - 1, at, "►", theme.LINE_NUMBER)
            if self.left and line.strip():
                video.put(text.left - 1, at, "◄", theme.LINE_NUMBER)
            opening = left_open(editor.syntax, [line], opening)
        draw_scroll_bar(pc, self._scroll_bar.area, row, len(editor.lines) - 1)
        pc.crt.cursor_shown = self.top <= row < self.top + text.height
        pc.crt.goto_xy(text.left + column - self.left, text.top + row - self.top)

    def take(self, mouse: Mouse, now: int) -> None:
        editor = self.editor
        if step := WHEEL_LINES * wheel_turn(mouse):
            self.top = max(0, min(self.top + step, len(editor.lines) - self._text.height))
        elif (row := self._scroll_bar.take(mouse, editor.cursor.row, editor.end.row)) is not None:
            editor.move(Place(row, 0))
            if mouse.action == "drag":  # the text moves with the thumb at once
                self.top = max(0, len(editor.lines) - self._text.height) * row // max(1, editor.end.row)
        elif self._inside.clicked(mouse):
            place, last = self._place(mouse), self._last_click
            editor.move(place)
            if last and last[1] == place and now - last[0] <= _DOUBLE_CLICK:
                editor.select_word()
            self._pointer, self._last_click = mouse, (now, place)
        elif mouse.action == "drag" and self._pointer:
            self._pointer = mouse
            self.drag_on()
        else:
            self.let_go()

    @property
    def is_scrolling(self) -> bool:
        """A drag is held past the top or the bottom, with more text that way: `drag_on` is due."""
        if not self._pointer or 0 <= self._pointer.row - self._text.top < self._text.height:
            return False
        return self.editor.cursor.row != (0 if self._pointer.row < self._text.top else self.editor.end.row)

    def drag_on(self) -> None:
        if self._pointer:
            self.editor.move(self._place(self._pointer), selecting=True)

    def let_go(self) -> None:
        """A key ends a drag too, since the release may go to a dialog, or be lost outside the terminal."""
        self._pointer = None

    def _place(self, mouse: Mouse) -> Place:
        row = max(0, min(self.top + mouse.row - self._text.top, self.editor.end.row))
        return Place(
            row, offset_at(self.editor.lines[row], max(0, self.left + mouse.column - self._text.left))
        )

    def _follow(self, row: int, column: int) -> None:
        height, width = self._text.height, self._text.width
        if self._jumped:
            self._jumped, self._followed, self.left = False, None, 0
            if not self.top + 2 <= row < self.top + height - 2:
                self.top = max(0, row - height // 3)
        if self._followed != (situation := (self.editor.cursor, self.editor.line, self._text)):
            self._followed = situation
            self.top = max(0, min(self.top, row), row - height + 1)
            if column < width - 1:
                self.left = 0
            else:
                self.left = max(min(self.left, column - _SIDE_MARGIN), column + _SIDE_MARGIN - width)

    def _paint_selection(self, pc: Machine, number: int, at: int) -> None:
        (start, end), line = self.editor.selection, self.editor.lines[number]
        if start != end and start.row <= number <= end.row:
            first = column_of(line, start.offset) - self.left if number == start.row else 0
            last = column_of(line, end.offset) - self.left if number == end.row else self._text.width
            first, last = max(0, first), min(last, self._text.width)
            pc.crt.video.paint(self._text.left + first, at, last - first, theme.SOURCE_SELECTED)
