"""The child's end of the pipe, and the screen that it draws on."""

import atexit
import os
import sys
import threading
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Any, NoReturn

from retrolife.child.changes import NO_KEY_FOR_NOW
from retrolife.child.drawing import changes, draw, painted
from retrolife.child.limits import output_of
from retrolife.child.protocol import (
    Answer,
    Aside,
    CrtCall,
    Done,
    Drawn,
    Event,
    Failed,
    Leave,
    Painted,
    Request,
    line_of,
    request_in,
)
from retrolife.dos import calls
from retrolife.dos.screen import Screen
from retrolife.dos.surface import Surface
from retrolife.dos.video import MODE_80X25, Size

_FRAME = 0.015  # seconds for which changes may be held back
_AT_ONCE = 16  # so many go out singly after a rest, so that a last word before a long silence is seen
# Seconds for which a picture may be held back while the program computes. It is long enough for a game to
# draw all of its next frame, which then goes out whole.
_PICTURE = 0.06
_BETWEEN_POLLS = 0.02  # seconds; or `repeat PutPixel(...) until KeyPressed` would send a frame for each pixel

_holding_back: set["OwnScreen"] = set()


def _send_what_is_held_back() -> None:
    while _holding_back:
        _holding_back.pop().send_all()


class Pipe:
    """When the parent is gone, the process ends."""

    def __init__(self, read_line: Callable[[], bytes], write: Callable[[bytes], object]) -> None:
        self._read_line, self._write = read_line, write
        self.leave: Callable[[], NoReturn] = lambda: os._exit(0)  # wherever `Leave` is received
        self.aside: Callable[[Aside], None] = lambda _: None  # likewise; the wait then goes on

    def send(self, event: Event) -> None:
        if isinstance(event, Done | Failed):
            _send_what_is_held_back()
        try:
            self._write(line_of(event))
        except (OSError, ValueError):
            os._exit(1)

    def receive(self) -> Request:
        while True:
            try:
                request = request_in(self._read_line())
            except (OSError, ValueError):
                os._exit(1)
            if not isinstance(request, Aside):
                return self.leave() if isinstance(request, Leave) else request
            self.aside(request)


def file_pipe(requests: int | str, events: int | str) -> Pipe:
    """Over two files or descriptors, which stay open."""
    incoming, outgoing = open(requests, "rb"), open(events, "wb")  # noqa: SIM115

    def write(line: bytes) -> None:
        outgoing.write(line)
        outgoing.flush()

    return Pipe(incoming.readline, write)


def standard_pipe() -> Pipe:
    """Take standard input and output for the messages, out of reach of whatever else the program does."""
    pipe = file_pipe(os.dup(0), os.dup(1))
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return pipe


def attach(perform: calls.Perform, send_changes: Callable[[], None]) -> None:
    """Send this process's Crt calls, `print` and `input` to `perform`. Its last changes go as it ends."""
    calls.attach_process(perform)
    sys.stdout, sys.stdin = calls.ScreenOutput(perform), calls.KeyboardInput(perform)
    end_at_once = os._exit

    def send_last_changes() -> None:
        send_changes()
        _send_what_is_held_back()

    def end(status: int) -> NoReturn:
        send_last_changes()
        end_at_once(status)

    os._exit = end
    atexit.register(send_last_changes)


class OwnScreen:
    """Performs Crt's calls in this process. Only those that wait go to the parent, after what was drawn."""

    def __init__(self, pipe: Pipe, mode: Size = MODE_80X25, *, is_watched: bool = False) -> None:
        self._pipe, self._is_watched, self._lock = pipe, is_watched, threading.RLock()
        self._screen, self._parents = Screen(mode), Screen(mode)
        self._output = 0  # that the parent has not had
        self._called_at = self._sent_at = 0.0
        self._at_once = 0
        self._has_sent = False  # since the last wait
        self._next_poll = 0.0

    def perform(self, name: str, *arguments: Any) -> Any:
        call = calls.CALLS[name]
        with self._lock:
            if name == "key_pressed":
                return monotonic() >= self._next_poll and bool(self._ask(CrtCall(name, [])))
            if call.waits:
                return self._ask(CrtCall(name, list(arguments)))
            self._output += output_of(name, *arguments)
            result = call.perform(self._screen, *arguments)
            if self._is_watched and self._is_time_to_send():
                send = self.send_all if name == "sound" else self.send_changes
                send()
            return result

    def send_changes(self) -> None:
        """Cheap to call often: a picture that is not yet due goes before the next wait, or at the end."""
        if self._screen.surface and monotonic() - self._sent_at < _PICTURE:
            _holding_back.add(self)
        else:
            self.send_all()

    def send_all(self) -> None:
        """From any thread. One that waits for a key holds the screen, and has sent everything."""
        if (self._output or self._screen.surface) and self._lock.acquire(timeout=1):
            try:
                _holding_back.discard(self)
                for change in self._changes():
                    draw(self._parents, change)
                    self._pipe.send(change)
                    self._has_sent = True
                self._sent_at = monotonic()
            finally:
                self._lock.release()

    def _changes(self) -> Iterator[Drawn | Painted]:
        """Each is to be made on the parent's screen before the next is asked for."""
        screen, surface, known = self._screen, self._screen.surface, self._parents.surface
        if self._output or _settings(surface) != _settings(known):
            drawn = changes(screen, self._parents.video, screen.bells, self._output)
            self._output = screen.bells = 0
            yield drawn
        if surface and self._parents.surface:
            yield from painted(surface, self._parents.surface.pixels)

    def _is_time_to_send(self) -> bool:
        now = monotonic()
        self._at_once = _AT_ONCE if now - self._called_at > _FRAME else self._at_once - 1
        self._called_at = now
        return self._at_once > 0 or now - self._sent_at > _FRAME

    def _ask(self, call: CrtCall) -> object:
        self.send_all()
        self._pipe.send(call)
        while isinstance(reply := self._pipe.receive(), Drawn | Painted):
            draw(self._screen, reply)
            draw(self._parents, reply)
        assert isinstance(reply, Answer)
        self._called_at, self._sent_at = 0.0, monotonic()
        goes_on = call.name == "key_pressed" and reply.value is NO_KEY_FOR_NOW and self._has_sent
        self._next_poll, self._has_sent = monotonic() + _BETWEEN_POLLS if goes_on else 0.0, False
        return reply.value


def _settings(surface: Surface | None) -> object:
    return surface and (surface.palette, surface.shows_text)
