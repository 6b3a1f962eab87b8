"""Everything a program may touch."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol

from retrolife.dos.backend import Backend
from retrolife.dos.crt import Crt
from retrolife.dos.disk import Disk
from retrolife.dos.events import Event, Mouse
from retrolife.dos.keyboard import Key
from retrolife.dos.video import Position
from retrolife.language import Language, Text, in_language

if TYPE_CHECKING:
    from random import Random

    from retrolife.child.launcher import Launcher


class Register(Protocol):
    """A computer that keeps a disk for each pupil. It asks who is there, and then starts `command` itself."""

    def admits(self, pc: "Machine", command: Sequence[str]) -> bool:
        """Whether the program may start now. If the pupil is not known, it asks."""

    def change_pupil(self, command: Sequence[str]) -> None: ...


class Rescued(NamedTuple):
    """Work that was unsaved when its program was ended, and the way back to it."""

    name: str  # of the rescue file
    command: Sequence[str]
    key: Key  # opens the draft, in that command


class Machine:
    def __init__(self, backend: Backend, disk: Disk, language: Language = "en", seed: int = 0) -> None:
        self.crt = Crt(backend)
        self.disk = disk
        self.language = language
        self.seed = seed
        self.parting_words: list[Text] = []  # printed once the terminal is given back
        self.pupil = ""  # whose marks and drafts these are
        self.register: Register | None = None
        self.launcher: Launcher | None = None  # for pupils' programs, where they are no ordinary processes
        self.is_recorded = False  # as a tape, whose replay will know nothing of earlier visits
        self.clipboard = ""
        self.rescued: list[Rescued] = []
        # Done while the program waits. Each is given the time, and says when it is next due, if ever.
        self.chores: list[Callable[[int], int | None]] = []
        self._drawing: list[Callable[[], None]] = []

    @cached_property
    def random(self) -> "Random":
        from random import Random

        return Random(self.seed)

    def say(self, words: Text | str) -> str:
        return in_language(words, self.language)

    def switch_language(self) -> None:
        self.language = "en" if self.language == "ru" else "ru"

    def copy(self, text: str) -> None:
        self.clipboard = text
        self.crt.backend.copy(text)

    @contextmanager
    def showing(self, draw: Callable[[], None], *, overlay: bool = False) -> Iterator[None]:
        """Have `wait` call `draw`, so the screen follows the state, the language and the window's size.

        A screen's `draw` begins by setting its mode. An overlay is drawn over what was showing before.
        """
        before = self._drawing
        self._drawing = [*before, draw] if overlay else [draw]
        try:
            yield
        finally:
            self._drawing = before

    def wait(self, until: int | None = None) -> Event | None:
        """Draw, then wait for an event; None once the clock reads `until`. A click on a button is its key."""
        for draw in self._drawing:
            draw()
        event = self._next_event(until)
        if isinstance(event, Mouse) and event.action == "press":
            return self.crt.buttons.get(Position(event.column, event.row), event)
        return event

    def _next_event(self, until: int | None) -> Event | None:
        while True:
            dues = [due for chore in self.chores if (due := chore(self.crt.now())) is not None]
            if not dues or (until is not None and until <= min(dues)):
                return self.crt.read_event(until)
            if (event := self.crt.read_event(min(dues))) is not None:
                return event
