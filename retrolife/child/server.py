"""The machine's end of the pipe."""

import json
from collections.abc import Callable
from typing import Any, Protocol

from retrolife.dos.calls import ANSWERED, CALLS
from retrolife.dos.crt import Crt
from retrolife.errors import Refusal
from retrolife.language import Text, printable

GLANCE = 0.05  # seconds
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
    while (line := channel.receive(GLANCE)) != b"":
        if line:
            name, *arguments = message_in(line)
            perform(crt, channel, name, arguments)
        meanwhile()


def message_in(line: bytes) -> list[Any]:
    """A name, and whatever follows it."""
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        message = None
    if not (isinstance(message, list) and message and isinstance(message[0], str)):
        raise _no_call(line.decode(errors="replace"))
    return message


def perform(crt: Crt, channel: Channel, name: str, arguments: list[Any]) -> None:
    try:
        if not all(isinstance(argument, str if name == "write" else int) for argument in arguments):
            raise TypeError
        result = CALLS[name](crt, *arguments)
    except (ValueError, TypeError, KeyError):
        raise _no_call(json.dumps([name, *arguments])) from None
    if name in ANSWERED:
        answer(channel, result)


def answer(channel: Channel, value: object) -> None:
    channel.send(json.dumps(value).encode() + b"\n")


def _no_call(line: str) -> Refusal:
    return Refusal(_NO_CALL, line=printable(line[:60].strip()))
