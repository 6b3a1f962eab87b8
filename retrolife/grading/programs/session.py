"""One run of a whole program on a Crt, with a typist at the keyboard."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from math import inf
from time import monotonic

from retrolife.child.fault import Fault, stopped
from retrolife.child.scripted import POLLS, ScriptedConsole
from retrolife.dialects.opening import opened
from retrolife.dialects.source import Source
from retrolife.grading.programs.typist import GaveUp, Typist
from retrolife.grading.programs.view import View
from retrolife.grading.programs.workplace import Workplace

_POLLS_WHILE_RUNNING = 100  # on an unchanged screen; a key that came sooner might stop the run
_MOST_WAITS = 30_000
_MOST_LINES = 300
_PATIENCE = 1.5  # times the limit on a run, so that a program which hangs is first stopped at its line
_LATELY = 5  # seconds
_HEADER = re.compile(rb"(?m)^[^\d\n]{0,80}\d.{0,80}\n\s{0,4}[.*]{10}")  # a number, and a row under it
_ASKS_FOR_FILE = re.compile(r"(?i)file|файл")


@dataclass
class Session:
    """What was seen of one run."""

    typist: Typist
    old_files: Mapping[str, bytes]  # that an earlier run left
    files: dict[str, bytes] = field(default_factory=dict)
    fault: Fault | None = None
    compiled: bool = True
    ended: bool = False  # by itself
    was_cut_short: bool = False  # by the clock, while it was drawing
    ran_away: bool = False  # it was stopped for writing too many generations
    stood_still: bool = False  # it was stopped, having long written nothing
    lines_typed: int = 0  # answers to questions that we could not understand

    @property
    def keeps_old_files(self) -> bool:
        return any(self.files.get(name, b"").startswith(old) for name, old in self.old_files.items())

    def new_files(self, place: Workplace) -> dict[str, bytes]:
        return dict(place.written().items() - self.old_files.items())

    def look_at(self, place: Workplace) -> None:
        """Keep the first run's files: a program may begin again, and write over them."""
        files = self.new_files(place)
        begun = {name: content for name, content in self.files.items() if content.count(b"\n") > 1}
        if not all(files.get(name, content).startswith(content) for name, content in begun.items()):
            raise GaveUp
        self.files = files

    def cut_after(self, generations: int) -> None:
        """Forget what came later, since how far a run gets before it is stopped depends on the computer."""
        for name, content in self.files.items():
            if header := next(islice(_HEADER.finditer(content), generations, None), None):
                self.files[name] = content[: header.start()]
                self.ran_away, self.ended, self.fault = True, False, None

    def next_key(self, view: View, place: Workplace) -> str:
        if not self.typist.is_drawing:
            self.look_at(place)
        return self.typist.next_key(view)


def run_on_crt(source: Source, place: Workplace, session: Session, most_generations: int) -> None:
    """It is stopped once a file has `most_generations`, or when for long it only draws."""
    progress, since, patience = (0, 0), monotonic(), _PATIENCE * place.setup.launcher.limits.run

    def meanwhile() -> None:
        nonlocal progress, since
        place.setup.meanwhile()
        written = max((len(_HEADER.findall(file)) for file in session.new_files(place).values()), default=0)
        if progress != (written, session.typist.pressed):
            progress, since = (written, session.typist.pressed), monotonic()
        session.stood_still = console.is_drawing and monotonic() - since > patience
        if written > most_generations or session.stood_still:
            place.end_child()
            raise GaveUp

    console = _Console(session, place)
    with opened(source, replace(place.setup, meanwhile=meanwhile)) as runner:
        try:
            runner.run(console)
            session.ended = True
        except Fault as fault:
            session.fault, session.compiled = fault, runner.has_started
            place.faults.append(fault)
            session.was_cut_short = fault.kind in ("time", "output") and console.is_drawing
        except GaveUp:
            pass
    with suppress(GaveUp):
        session.look_at(place)
    session.cut_after(most_generations)


class _Console(ScriptedConsole):
    """The typist's. It gives up on a program that draws or waits without end."""

    def __init__(self, session: Session, place: Workplace) -> None:
        super().__init__(lambda: session.next_key(self._view(), place))
        self._session, self._place = session, place
        self._output_left, self._last_call = place.setup.launcher.limits.output, -inf
        self._waits = 0
        self._polled: View | None = None

    @property
    def is_drawing(self) -> bool:
        """Within the limit on output."""
        return monotonic() - self._last_call < _LATELY and self._output_left >= 0

    def count_output(self, calls: int) -> None:
        self._output_left, self._last_call = self._output_left - calls, monotonic()
        if self._output_left < 0:
            raise stopped("output")

    def key_pressed(self) -> bool:
        self._count_wait()
        return super().key_pressed()

    def delay(self, milliseconds: int) -> None:
        self._count_wait()

    def has_waited(self) -> bool:
        """Outside the generator, only polls on an unchanged screen count."""
        typist, view = self._session.typist, self._view()
        if view != self._polled and not (typist.found_generator and typist.is_drawing):
            self.polls = 0
        self._polled = view
        is_undisturbed_run = not (typist.is_drawing or typist.may_have_interrupted)
        if self.polls < (_POLLS_WHILE_RUNNING if is_undisturbed_run else POLLS):
            return False
        typist.may_have_interrupted = True
        return True

    def read_ln(self) -> str:
        """A file's name if the screen asks for one, and otherwise just Enter."""
        session, row, width = self._session, self.cursor.row, self.mode.columns
        session.look_at(self._place)
        session.lines_typed += 1
        if session.lines_typed > _MOST_LINES:
            raise GaveUp
        line = "LIFE" if _ASKS_FOR_FILE.search(self.text[max(row - 2, 0) * width : row * width]) else ""
        self.write(line + "\r\n")
        self.unread = ""
        return line

    def _count_wait(self) -> None:
        self._waits += 1
        if self._waits > _MOST_WAITS:
            raise GaveUp

    def _view(self) -> View:
        return View(self.mode.columns, self.text, bytes(self.video.attributes), self.cursor)
