"""`--record`: a backend that passes everything on, and writes down what it heard as a tape."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from retrolife.backends.headless import EVENT_TIME
from retrolife.content import prose
from retrolife.dos.backend import Backend
from retrolife.dos.disk import Disk
from retrolife.dos.events import Event, Resize
from retrolife.dos.keyboard import BREAK
from retrolife.dos.video import BRAILLE, Frame, Size
from retrolife.drivers.protocol import Settings
from retrolife.errors import Refusal
from retrolife.language import Language, Text, printable
from retrolife.tapes.lexer import name_word
from retrolife.tapes.record.fixtures import FixtureCollector
from retrolife.tapes.record.lines import RecordedEvent, event_lines, sleep_lines, time_word, window_word
from retrolife.tapes.script import VERSION

TITLE = "# Recorded by retrolife"
_ROUND = 50  # ms
_INTERRUPTED = 130

_REFUSED = Text("--record {name}: {cause}", "--record {name}: {cause}")
_NO_FOLDER = Text("there is no such folder.", "нет такой папки.")
_READ_ONLY = Text("permission denied.", "нет прав доступа.")


@contextmanager
def recording(
    backend: Backend,
    disk: Disk,
    name: str,
    arguments: list[str],
    language: Language,
    seed: int,
    tell: Callable[[Text], None],
) -> Iterator[Backend]:
    """The tape is written however the program ends. `tell` is given what to say afterwards."""
    arguments = _without_record(arguments)
    check_place(disk, name, arguments)
    with TemporaryDirectory(prefix="retrolife-") as staging:
        recorder, files = Recorder(backend), FixtureCollector(disk, Path(staging), arguments)
        size = window_word(recorder.window())
        settings = [f"Version {VERSION}", f"Size {size}", f"Language {language}", f"Seed {seed}"]
        for opened in disk.looked_at:
            files.look(opened)
        disk.on_look, disk.hides_parent = files.look, True
        try:
            yield recorder
        finally:
            if recorder.now() > (limit := Settings().time_limit) // 2:  # a pty replays in real time
                settings.append(f"TimeLimit {time_word(recorder.now() // 1000 * 1000 + limit)}")
            head = [TITLE, *(f"Set {setting}" for setting in settings)]
            body = [f"Run {' '.join(map(name_word, files.arguments))}", "", *recorder.lines(), ""]
            saved = save_tape(
                disk, name, lambda place: "\n".join(head + files.save(place) + body).encode(), tell
            )
            tell(prose("tapes.record.recorded", name=printable(saved)))
            for missed in list(files.out_of_reach)[:1]:
                tell(prose("tapes.record.out_of_reach", name=printable(missed)))


class Recorder:
    """The program is given the headless backend's clock, paced by the real one, so a replay is exact."""

    is_real_time = False

    def __init__(self, backend: Backend) -> None:
        self._backend, self._window = backend, backend.window()
        self._entries: list[RecordedEvent] = []
        self._now = self._last_event = 0
        self._lag = backend.now()  # of this clock behind the real one
        self._held: Event | None = None

    def lines(self) -> list[str]:
        interrupted = self._entries and self._entries[-1].event == BREAK
        ending = [f"Expect Exit {_INTERRUPTED}"] if interrupted else sleep_lines(self._now - self._last_event)
        return [*event_lines(self._entries), *ending]

    def show(self, frame: Frame) -> None:
        self._backend.show(frame)

    def wait(self, until: int | None) -> Event | None:
        due = None if until is None else max(until, self._now + EVENT_TIME)
        is_poll = until is not None and until <= self._now
        deadline = None if due is None else due + self._lag
        event = self._held or self._next_event(0 if is_poll else deadline)
        earliest = max(self._now, self._last_event + EVENT_TIME)
        if due is not None and (event is None or due <= earliest):  # in a replay the timer comes first
            self._held, self._now = event, due
            if is_poll:
                self._lag = self._backend.now() - due
            return None
        assert event is not None
        pause = self._backend.now() - self._lag - self._last_event
        moment = max(earliest, self._last_event + round(pause / _ROUND) * _ROUND + EVENT_TIME)
        self._note(event, moment if due is None else min(moment, due - 1), still=due is None)
        return event

    def now(self) -> int:
        return self._now

    def window(self) -> Size:
        return self._window

    def dots(self) -> Size:
        return min(self._backend.dots(), BRAILLE)  # a replay has no sixel

    def copy(self, text: str) -> None:
        self._backend.copy(text)

    def _next_event(self, until: int | None) -> Event | None:
        while (
            isinstance(event := self._backend.wait(until), Resize) and self._backend.window() == self._window
        ):
            pass
        return event

    def _note(self, event: Event, moment: int, *, still: bool) -> None:
        if isinstance(event, Resize):
            self._window = self._backend.window()
        noted = self._window if isinstance(event, Resize) else event
        self._entries.append(RecordedEvent(moment - self._last_event, noted, still))
        self._held, self._now, self._last_event = None, moment, moment
        self._lag = self._backend.now() - moment


def _without_record(arguments: list[str]) -> list[str]:
    kept, words = [], iter(arguments)
    for word in words:
        if word == "--record":
            next(words, None)
        elif not word.startswith("--record="):
            kept.append(word)
    return kept


def check_place(disk: Disk, name: str, arguments: list[str]) -> None:
    """Before the session, so that none is recorded in vain."""
    if cause := _objection(disk, name, arguments):
        raise Refusal(_REFUSED, name=printable(name), cause=cause)


def _objection(disk: Disk, name: str, arguments: list[str]) -> Text | None:
    path = disk.path(name)
    if "-" in arguments:
        return prose("tapes.record.piped")
    if name == "-" or name.endswith(("/", os.sep)) or os.path.isdir(path):
        return prose("tapes.record.not_a_file")
    if not os.path.isdir(path.parent):
        return _NO_FOLDER
    if path in map(disk.path, disk.looked_at) or name in arguments[1:]:
        return prose("tapes.recorder.in_use")
    if not os.access(path.parent, os.W_OK) or (os.path.exists(path) and not os.access(path, os.W_OK)):
        return _READ_ONLY
    if os.path.isfile(path) and not name.endswith(".tape"):
        head = Disk().read(str(path), len(TITLE))
        return None if head in (b"", TITLE.encode()) else prose("tapes.recorder.stranger")
    return None


def save_tape(disk: Disk, name: str, content: Callable[[str], bytes], tell: Callable[[Text], None]) -> str:
    """Gives where it is. If the chosen place fails after all, the user's own folder gets the tape."""
    try:
        disk.save(name, content(name))
    except Refusal as refusal:
        tell(refusal.text)
        disk.make_folder(disk.user_folder())
        name = disk.free_name(os.path.join(disk.user_folder(), "RESCUE-{}.tape"))
        disk.save(name, content(name))
    return name
