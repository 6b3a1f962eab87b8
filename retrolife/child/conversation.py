"""The parent's end of the pipe: what a child does, as a stream of events."""

from collections.abc import Callable, Iterator
from math import inf
from time import monotonic

from retrolife.child.changes import NO_KEY_FOR_NOW
from retrolife.child.drawing import changes, draw, painted
from retrolife.child.launcher import Child
from retrolife.child.limits import output_of
from retrolife.child.protocol import (
    Answer,
    CrtCall,
    Drawn,
    Event,
    Garbled,
    Painted,
    Request,
    event_in,
    line_of,
    pauses,
)
from retrolife.child.stopwatch import Stopwatch
from retrolife.dos.calls import CALLS
from retrolife.dos.screen import Console

_GLANCE = 0.05  # seconds


class Conversation:
    """`meanwhile` is called while the child works, and may raise to cancel."""

    def __init__(self, child: Child, meanwhile: Callable[[], None] = lambda: None) -> None:
        self.child, self._meanwhile = child, meanwhile
        self._stopwatch = Stopwatch()
        self._console: Console | None = None  # the last that was served

    def send(self, request: Request) -> None:
        self.child.send(line_of(request))

    def lines(self, patience: float = inf) -> Iterator[bytes]:
        """Until the child ends, or TimeoutError. Time that the caller takes over a line is not counted."""
        self._stopwatch.restart()
        glanced = monotonic()
        while (line := self.child.receive(_GLANCE)) != b"":
            if self._stopwatch.read() > patience:
                raise TimeoutError
            if line is None or monotonic() - glanced >= _GLANCE:
                self._meanwhile()
                glanced = monotonic()
            if line:
                yield line
            self._stopwatch.resume()

    def events(self, patience: float = inf) -> Iterator[Event]:
        """As `lines`. The patience begins again after each event that pauses the child.

        The speaker falls silent when the caller stops listening, for whatever reason.
        """
        try:
            for line in self.lines(patience):
                yield (event := event_in(line))
                if pauses(event):
                    self._stopwatch.restart()
        finally:
            if self._console:
                self._console.sound(0)

    def serve(self, event: Event, console: Console) -> None:
        """Show what was drawn, or perform a call and answer it. Any other event is Garbled here."""
        self._console = console
        if isinstance(event, Drawn | Painted):
            console.count_output(event.output if isinstance(event, Drawn) else 1)
            draw(console, event)
        elif isinstance(event, CrtCall):
            echoes = event.name == "read_ln"
            before = bytes(console.surface.pixels) if echoes and console.surface else b""
            result = performed(event, console)
            if echoes:
                self.send(changes(console))
                for piece in painted(console.surface, before) if console.surface else ():
                    self.send(piece)
            if event.name == "key_pressed" and not result and console.surface and console.is_real_time:
                result = NO_KEY_FOR_NOW
            if CALLS[event.name].answers:
                self.send(Answer(result))
        else:
            raise Garbled(type(event).__name__)


def performed(call: CrtCall, console: Console) -> object:
    console.count_output(output_of(call.name, *call.arguments))
    try:
        return CALLS[call.name].perform(console, *call.arguments)
    except KeyError:  # there is no such mode
        raise Garbled(call.name) from None
