"""Where a tape's frames go: into a film, or to a terminal."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Protocol

from retrolife import pictures
from retrolife.content import prose
from retrolife.dos.backend import Backend
from retrolife.dos.keyboard import BREAK, ESC, SPACE, Key, engraving
from retrolife.dos.video import Frame, Size
from retrolife.drivers.screen import Screen
from retrolife.errors import Refusal
from retrolife.pictures.cast import TerminalShot, terminal_asciicast

_MOST_SHOTS = 20_000
_MOST_BEHIND = 250  # ms; a longer hold-up is not made up by hurrying


class Spectator(Protocol):
    def see(self, frame: Frame, after: int) -> float:
        """`after` ms have passed since the last frame. Gives the real seconds spent watching."""


def _with_pixels(picture: pictures.Picture, change: Callable[[bytes], bytes]) -> pictures.Picture:
    """A film keeps its graphics screens compressed, or a minute of a game would take gigabytes."""
    if not isinstance(picture, Frame) or not picture.graphics:
        return picture
    return picture._replace(graphics=replace(picture.graphics, colours=change(picture.graphics.colours)))


class Film:
    """With `last`, it forgets all but so many of the latest pictures, and is never too long."""

    def __init__(self, last: int | None = None) -> None:
        self._last = last
        self._shots: list[pictures.Shot] = []
        self._terminal_shots: list[TerminalShot] = []

    def see_terminal(self, screen: Screen, after: int) -> None:
        """An outside program's screen has more than its frame, and an asciicast keeps it all."""
        shots = self._terminal_shots
        if shots:
            shots[-1] = shots[-1]._replace(milliseconds=shots[-1].milliseconds + after)
        if screen.cells and (not shots or shots[-1][:2] != (screen.cells, screen.cursor)):
            if shots and not shots[-1].milliseconds:
                shots.pop()
            self._make_room(shots)
            shots.append(TerminalShot(screen.cells, screen.cursor, 0))

    def see(self, frame: Frame, after: int) -> float:
        shots = self._shots
        picture = _with_pixels(frame._replace(tone=0), partial(zlib.compress, level=1))
        if shots:
            shots[-1] = pictures.Shot(shots[-1].picture, shots[-1].milliseconds + after)
            if not shots[-1].milliseconds:
                shots.pop()
        if not shots or shots[-1].picture != picture:
            self._make_room(shots)
            shots.append(pictures.Shot(picture, 0))
        return 0

    def _make_room(self, shots: list[pictures.Shot] | list[TerminalShot]) -> None:
        if len(shots) == self._last:
            del shots[0]
        if len(shots) == _MOST_SHOTS:
            raise Refusal(prose("tapes.output.too_long"), most=_MOST_SHOTS)

    def encoded(self, name: str) -> Iterator[bytes]:
        """As large as its largest screen."""
        if not self._shots:
            raise Refusal(prose("tapes.output.nothing"))
        shots = (pictures.Shot(_with_pixels(frame, zlib.decompress), time) for frame, time in self._shots)
        if name.lower().endswith(".cast"):
            if self._terminal_shots:
                return terminal_asciicast(self._terminal_shots)
            windows = [pictures.window_for(shot.picture) for shot in self._shots]
            return pictures.asciicast(shots, Size(*map(max, zip(*windows, strict=True))))
        sizes = [pictures.size_of(shot.picture) for shot in self._shots]
        width, height = map(max, zip(*sizes, strict=True))
        pictures.check_gif_size(len(sizes), width, height)
        return pictures.gif(shots, (width, height))


class TerminalOutput:
    """Space holds the show; Esc, Q and Ctrl+C stop it."""

    def __init__(self, terminal: Backend) -> None:
        self._terminal = terminal
        self._due = terminal.now()
        self.cramped: Size | None = None  # a mode that the window could not show whole

    def see(self, frame: Frame, after: int) -> float:
        terminal, began = self._terminal, monotonic()
        self._due = max(self._due, terminal.now() - _MOST_BEHIND) + after
        self._watch()
        terminal.show(frame._replace(wants_mouse=False))
        self._watch()  # a terminal paints while it waits
        needed = Size(frame.mode.columns, frame.mode.rows - len(frame.spare_rows))
        if not frame.graphics and not terminal.window().holds(needed):
            self.cramped = frame.mode
        return monotonic() - began

    def _watch(self) -> None:
        paused = False
        while (event := self._terminal.wait(None if paused else self._due)) is not None:
            if event in (ESC, BREAK) or (isinstance(event, Key) and engraving(event.character) == "Q"):
                raise KeyboardInterrupt
            paused ^= event == SPACE
