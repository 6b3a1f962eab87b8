"""The one table of Crt's calls, by name and with plain values, so that a program may run elsewhere."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from retrolife.dos.screen import Console, Screen
from retrolife.dos.surface import Surface
from retrolife.dos.video import MODE_40X25, MODE_80X25, MODE_80X50

Perform = Callable[..., Any]  # given a call's name and its arguments

CO40, CO80, FONT_8X8 = 1, 3, 256  # the BIOS's numbers for the modes
MODES = {CO40: MODE_40X25, CO80: MODE_80X25, CO80 + FONT_8X8: MODE_80X50}


class Call(NamedTuple):
    perform: Callable[..., Any]  # given a Screen, or a Console if it waits, and then the arguments
    parameters: tuple[type, ...] = ()
    answers: bool = False
    waits: bool = False  # for a key or for the clock; a program's time limit starts again after it


CALLS = {
    "text_mode": Call(lambda screen, mode: screen.text_mode(MODES[mode]), (int,)),
    "clr_scr": Call(Screen.clr_scr),
    "clr_eol": Call(Screen.clr_eol),
    "ins_line": Call(Screen.ins_line),
    "del_line": Call(Screen.del_line),
    "window": Call(Screen.window, (int, int, int, int)),
    "show_cursor": Call(Screen.show_cursor, (int,)),
    "goto_xy": Call(Screen.goto_xy, (int, int)),
    "where_x": Call(Screen.where_x, answers=True),
    "where_y": Call(Screen.where_y, answers=True),
    "write": Call(lambda screen, text: screen.write(text.replace("\n", "\r\n")), (str,)),  # as a text file
    "text_color": Call(Screen.text_color, (int,)),
    "text_background": Call(Screen.text_background, (int,)),
    "norm_video": Call(Screen.norm_video),
    "sound": Call(Screen.sound, (int,)),
    "read_key": Call(lambda console: console.read_character(), answers=True, waits=True),
    "key_pressed": Call(lambda console: console.key_pressed(), answers=True, waits=True),
    "read_ln": Call(lambda console: console.read_ln(), answers=True, waits=True),
    "delay": Call(lambda console, time: console.delay(time), (int,), answers=True, waits=True),
}
# These reach into a screen's memory, so they never go to another process.
MEMORY_CALLS = {
    "show_surface": Call(Screen.show_surface, (Surface,)),
    "read_video": Call(Screen.read_video),
    "write_video": Call(Screen.write_video, (bytes,)),
}
CALLS |= MEMORY_CALLS

_of_thread: ContextVar[Perform | None] = ContextVar("crt", default=None)
_of_process: Perform | None = None


def performing_on(console: Console) -> Perform:
    return lambda name, *arguments: CALLS[name].perform(console, *arguments)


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
