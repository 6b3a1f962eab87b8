"""The Backend for a page: when to send a frame, and what each message means."""

from collections.abc import Callable
from time import monotonic

from retrolife.backends.browser.keys import key_event
from retrolife.backends.browser.port import Message, Port
from retrolife.dos.events import GLANCE, Event, Mouse, Paste
from retrolife.dos.unsaved import has_unsaved_work
from retrolife.dos.video import SQUARE_LETTER, Frame, Position, Size
from retrolife.dos.viewport import Viewport, viewport
from retrolife.language import Language

_SEND_EVERY = 1 / 120  # seconds, while the program only polls


class BrowserBackend:
    """A message that is not input goes to `obey`, which may make an event of it, or raise."""

    is_real_time = True

    def __init__(
        self,
        port: Port,
        window: Size,
        obey: Callable[[Message], Event | None],
        language: Callable[[], Language],
    ) -> None:
        self._port, self._window, self._obey, self._language = port, window, obey, language
        self._frame: Frame | None = None
        self._view: Viewport | None = None  # of a frame that is larger than the window
        self._sent: tuple[Frame, Language, bool] | None = None
        self.pending: list[Event] = []  # for a program that is about to start
        self._copies, self._copied = 0, ""
        self._started = self._sent_at = monotonic()

    def show(self, frame: Frame) -> None:
        self._frame = frame

    def wait(self, until: int | None) -> Event | None:
        if self.pending:
            return self.pending.pop(0)
        only_polls = until is not None and until <= self.now()
        is_new_tone = self._frame and self._sent and self._frame.tone != self._sent[0].tone
        if not only_polls or is_new_tone or monotonic() >= self._sent_at + _SEND_EVERY:
            self._send_frame()
        while True:
            left = None if until is None else max(0, until - self.now())
            message = self._port.receive(left)
            if message and (event := self._event(message)):
                return event
            if not message and until is not None and (until == GLANCE or self.now() >= until):
                return None

    def now(self) -> int:
        return int((monotonic() - self._started) * 1000)

    def window(self) -> Size:
        return self._window

    def dots(self) -> Size:
        return SQUARE_LETTER

    def copy(self, text: str) -> None:
        self._copies, self._copied = self._copies + 1, text
        self._port.send("copied", text=text, number=self._copies)

    def _send_frame(self) -> None:
        if not self._frame or (state := (self._frame, self._language(), has_unsaved_work())) == self._sent:
            return
        frame, language, unsaved = self._sent = state
        frame, self._sent_at = self._in_window(frame), monotonic()
        screen = frame.graphics
        self._port.send(
            "frame",
            columns=frame.mode.columns,
            rows=frame.mode.rows,
            characters=frame.characters,
            attributes=frame.attributes,
            text="\n".join(line.rstrip() for line in frame.lines()),
            cursor=frame.cursor and tuple(frame.cursor),
            wideRows=frame.wide_rows,
            image=frame.pixels and (frame.pixels.width, frame.pixels.height, frame.pixels.colours),
            graphics=screen and (screen.width, screen.height, screen.colours, screen.palette),
            bells=frame.bells,
            tone=frame.tone,
            takesAllKeys=not frame.check_break,
            unsaved=unsaved,
            language=language,
        )

    def _in_window(self, frame: Frame) -> Frame:
        if self._window.holds(frame.mode):
            self._view = None
            return frame
        view = self._view = viewport(frame, self._window, self._view)._replace(left=0, top=0, cell_width=1)
        characters, attributes = zip(*(view.row_bytes(frame, row) for row in view.rows), strict=True)
        return frame._replace(
            mode=Size(len(view.columns), len(view.rows)),
            characters=b"".join(characters),
            attributes=b"".join(attributes),
            cursor=frame.cursor and view.in_window(frame.cursor),
            wide_rows=sum(row <= frame.wide_rows for row in view.rows),
        )

    def _event(self, message: Message) -> Event | None:
        match message:
            case {"kind": "key", "name": name, "letter": letter}:
                return key_event(name, letter, in_text_editor=not (self._frame and self._frame.check_break))
            case {"kind": "paste", "text": text, "copies": copies}:
                # The latest copy may not have reached the system's clipboard, or not yet.
                text = self._copied if copies < self._copies else text
                return Paste(text) if text else None
            case {"kind": "mouse", "action": action, "column": column, "row": row}:
                place = self._view.in_frame(Position(column, row)) if self._view else Position(column, row)
                return Mouse(action, *place) if place and self._frame and self._frame.wants_mouse else None
        return self._obey(message)
