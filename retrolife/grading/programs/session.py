"""One run of a whole program on a Crt, with a typist at the keyboard."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, cast

from retrolife.assignment.checking import opened
from retrolife.child.server import Channel, answer, perform
from retrolife.dialects.runner import Fault
from retrolife.dialects.source import Source
from retrolife.dos import cp866
from retrolife.dos.backend import Backend
from retrolife.dos.crt import Crt
from retrolife.dos.keyboard import EXTENDED, NAMED, Key
from retrolife.grading.programs.typist import GaveUp, Typist, View
from retrolife.grading.programs.workplace import Workplace

_POLLS = 3  # a program that polls may draw after the poll, or empty the keyboard's buffer first
_POLLS_WHILE_RUNNING = 100  # on an unchanged screen; a key that came sooner might stop the run
_MOST_CALLS = 1_000_000  # enough to draw each cell of each generation by itself
_MOST_WAITS = 30_000
_MOST_LINES = 300
_LATELY = 5  # seconds
_ASKS_FOR_FILE = re.compile(r"(?i)file|файл")


@dataclass
class Session:
    """What was seen of one run."""

    typist: Typist
    files: dict[str, bytes] = field(default_factory=dict)
    fault: Fault | None = None
    compiled: bool = True
    ended: bool = False  # by itself
    was_cut_short: bool = False  # by the clock, while it was drawing
    lines_typed: int = 0  # answers to questions that we could not understand

    def look_at(self, place: Workplace) -> None:
        """Keep the first run's files: a program may begin again, and write over them."""
        files = place.written()
        begun = {name: content for name, content in self.files.items() if content.count(b"\n") > 1}
        if not all(files.get(name, content).startswith(content) for name, content in begun.items()):
            raise GaveUp
        self.files = files

    def next_key(self, view: View, place: Workplace) -> Key:
        if not self.typist.is_drawing:
            self.look_at(place)
        name = self.typist.next_key(view)
        return NAMED.get(name) or Key(ord(name))


def run_on_crt(source: Source, place: Workplace, typist: Typist) -> Session:
    session = Session(typist)
    console = _Console(session, place)
    with opened(source, "en", place.meanwhile, place, place.modules) as runner:
        try:
            runner.run(console.perform)
            session.ended = True
        except Fault as fault:
            session.fault, session.compiled = fault, runner.has_started
            session.was_cut_short = fault.kind in ("time", "output") and console.is_drawing
        except GaveUp:
            pass
    with suppress(GaveUp):
        session.look_at(place)
    return session


class _Console:
    """Time does not pass here: a Delay is over at once."""

    def __init__(self, session: Session, place: Workplace) -> None:
        self._session, self._place = session, place
        self._crt = Crt(cast(Backend, None))  # it never waits
        self._last_call = -float("inf")
        self._unread = ""
        self._calls = self._waits = self._polls = 0
        self._polled: View | None = None

    @property
    def is_drawing(self) -> bool:
        """Within the limit on output."""
        return monotonic() - self._last_call < _LATELY and self._calls <= _MOST_CALLS

    def perform(self, channel: Channel, name: str, arguments: list[Any]) -> None:
        self._last_call = monotonic()
        self._calls += 1 + (len(str(arguments)) // 40 if name == "write" else 0)
        self._waits += name in ("key_pressed", "delay")
        if self._calls > _MOST_CALLS:
            raise Fault("output")
        if self._waits > _MOST_WAITS:
            raise GaveUp
        match name:
            case "read_key":
                self._unread = self._unread or self._press()
                answer(channel, self._unread[0])
                self._unread = self._unread[1:]
            case "key_pressed":
                if not self._unread and self._is_waiting():
                    self._session.typist.may_have_interrupted = True
                    self._unread = self._press()
                answer(channel, bool(self._unread))
            case "read_ln":
                answer(channel, self._line())
            case "delay":
                answer(channel, None)
            case _:
                perform(self._crt, channel, name, arguments)

    def _view(self) -> View:
        video = self._crt.video
        characters = cp866.decode(bytes(video.characters))
        return View(video.mode.columns, characters, bytes(video.attributes), self._crt.cursor)

    def _is_waiting(self) -> bool:
        typist, view = self._session.typist, self._view()
        in_generator = typist.found_generator and typist.is_drawing
        self._polls = self._polls + 1 if in_generator or view == self._polled else 0
        self._polled = view
        is_undisturbed_run = not (typist.is_drawing or typist.may_have_interrupted)
        return self._polls >= (_POLLS_WHILE_RUNNING if is_undisturbed_run else _POLLS)

    def _press(self) -> str:
        self._polls = 0
        key = self._session.next_key(self._view(), self._place)
        return "\0" + chr(key.scan) if key.code == EXTENDED else chr(key.code)

    def _line(self) -> str:
        """A file's name if the screen asks for one, and otherwise just Enter."""
        session, view = self._session, self._view()
        session.look_at(self._place)
        session.lines_typed += 1
        if session.lines_typed > _MOST_LINES:
            raise GaveUp
        row = self._crt.cursor.row
        prompt = view.characters[max(row - 2, 0) * view.width : row * view.width]
        line = "LIFE" if _ASKS_FOR_FILE.search(prompt) else ""
        self._crt.write(line + "\r\n")
        self._unread = ""
        return line
