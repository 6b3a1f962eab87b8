"""Crt's calls by name, with plain values, so that the machine may be in another process."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from retrolife.dos.crt import Crt
from retrolife.dos.video import MODE_40X25, MODE_80X25, MODE_80X50

Perform = Callable[..., Any]  # given a call's name and its arguments

CO40, CO80, FONT_8X8 = 1, 3, 256  # the BIOS's numbers for the modes
MODES = {CO40: MODE_40X25, CO80: MODE_80X25, CO80 + FONT_8X8: MODE_80X50}


def _read_character(crt: Crt) -> str:
    code = crt.read_key()
    is_scan_code = len(crt.last_read) == 2
    return chr(code) if is_scan_code else bytes([code]).decode("cp866")


CALLS: dict[str, Callable[..., Any]] = {
    "text_mode": lambda crt, mode: crt.text_mode(MODES[mode]),
    "clr_scr": Crt.clr_scr,
    "clr_eol": Crt.clr_eol,
    "ins_line": Crt.ins_line,
    "del_line": Crt.del_line,
    "window": Crt.window,
    "show_cursor": lambda crt, shown: setattr(crt, "cursor_shown", bool(shown)),
    "goto_xy": Crt.goto_xy,
    "where_x": Crt.where_x,
    "where_y": Crt.where_y,
    "write": lambda crt, text: crt.write(text.replace("\n", "\r\n")),  # as in any text file of DOS
    "text_color": Crt.text_color,
    "text_background": Crt.text_background,
    "norm_video": Crt.norm_video,
    "read_key": _read_character,
    "key_pressed": Crt.key_pressed,
    "read_ln": Crt.read_ln,
    "delay": Crt.delay,
}
# The caller waits for an answer to these, and to no others.
ANSWERED = frozenset({"where_x", "where_y", "read_key", "key_pressed", "read_ln", "delay"})

_of_thread: ContextVar[Perform | None] = ContextVar("crt", default=None)
_of_process: Perform | None = None


def performing_on(crt: Crt) -> Perform:
    return lambda name, *arguments: CALLS[name](crt, *arguments)


def current() -> Perform | None:
    return _of_thread.get() or _of_process


def attach_process(perform: Perform | None) -> None:
    """For a program that has a process to itself."""
    global _of_process
    _of_process = perform


@contextmanager
def attached(perform: Perform) -> Iterator[None]:
    """Send this thread's calls to `perform`. Under tests, each machine has a thread of its own."""
    before = _of_thread.set(perform)
    try:
        yield
    finally:
        _of_thread.reset(before)


class ScreenOutput(io.TextIOBase):
    """Stands for sys.stdout."""

    encoding = "utf-8"

    def __init__(self, perform: Perform) -> None:
        self._perform = perform

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        self._perform("write", "" + text)
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Programs call this to choose an encoding, which the screen does not need."""


class KeyboardInput(io.TextIOBase):
    """Stands for sys.stdin."""

    encoding = "utf-8"

    def __init__(self, perform: Perform) -> None:
        self._perform = perform

    def readable(self) -> bool:
        return True

    def readline(self, _: int | None = -1, /) -> str:  # type: ignore[override]
        return f"{self._perform('read_ln')}\n"
