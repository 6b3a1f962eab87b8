"""The machine's end of the pipe."""

import json
from collections.abc import Callable
from typing import Protocol

from retrolife.dos.calls import ANSWERED, CALLS
from retrolife.dos.crt import Crt
from retrolife.errors import Refusal
from retrolife.language import Text, printable

_GLANCE = 0.05  # seconds
_NO_CALL = Text(
    "the program sent something that is not a call of Crt: {line}",
    "программа прислала то, что не похоже на вызов Crt: {line}",
)


class Channel(Protocol):
    def receive(self, timeout: float) -> bytes | None:
        """The next line; None after the time-out, in seconds; nothing once the program has ended."""

    def send(self, line: bytes) -> None: ...


def serve(crt: Crt, channel: Channel, meanwhile: Callable[[], None] = lambda: None) -> None:
    """Perform a program's calls until it ends. `meanwhile` is called after each, and while it computes."""
    while (line := channel.receive(_GLANCE)) != b"":
        if line:
            _perform(crt, channel, line)
        meanwhile()


def _perform(crt: Crt, channel: Channel, line: bytes) -> None:
    try:
        name, *arguments = json.loads(line)
        if not all(isinstance(argument, str if name == "write" else int) for argument in arguments):
            raise TypeError
        answer = CALLS[name](crt, *arguments)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Refusal(_NO_CALL, line=printable(line[:60].decode(errors="replace").strip())) from None
    if name in ANSWERED:
        channel.send(json.dumps(answer).encode() + b"\n")
