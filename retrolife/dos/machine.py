"""Everything a program may touch."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from retrolife.dos.backend import Backend
from retrolife.dos.crt import Crt
from retrolife.dos.disk import Disk
from retrolife.dos.events import Event
from retrolife.language import Language, Text, in_language

if TYPE_CHECKING:
    from random import Random


class Machine:
    def __init__(self, backend: Backend, disk: Disk, language: Language = "en", seed: int = 0) -> None:
        self.crt = Crt(backend)
        self.disk = disk
        self.language = language
        self.seed = seed
        self.parting_words: list[Text] = []  # printed once the terminal is given back
        self._drawing: list[Callable[[], None]] = []

    @cached_property
    def random(self) -> "Random":
        from random import Random

        return Random(self.seed)

    def say(self, words: Text | str) -> str:
        return in_language(words, self.language)

    def switch_language(self) -> None:
        self.language = "en" if self.language == "ru" else "ru"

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
        """Draw, then wait for an event; None once the clock reads `until`."""
        for draw in self._drawing:
            draw()
        return self.crt.read_event(until)
