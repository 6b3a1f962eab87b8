"""The calls of Windows that read and write a console."""

import _thread
import ctypes
import msvcrt
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from ctypes import wintypes
from functools import cache

from retrolife.backends.terminal.output.pens import TRUE_COLOUR
from retrolife.backends.windows import clipboard
from retrolife.backends.windows.records import LEFT_CTRL, KeyRecord, MouseRecord, Record
from retrolife.content import prose
from retrolife.dos.video import Size
from retrolife.errors import Refusal, Terminated

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateEventW.restype = _kernel.GetConsoleWindow.restype = wintypes.HANDLE

_KEY_EVENT, _MOUSE_EVENT = 1, 2
_WINDOW_INPUT, _MOUSE_INPUT, _QUICK_EDIT, _EXTENDED_FLAGS = 0x08, 0x10, 0x40, 0x80
_PROCESSED_OUTPUT, _WRAP_AT_EDGE, _VT_OUTPUT, _NO_AUTO_RETURN = 1, 2, 4, 8
_CTRL_C_EVENT, _CTRL_BREAK_EVENT = 0, 1  # the others are closing the window, logging off and shutting down
_CTRL_C = KeyRecord(ord("C"), "\x03", LEFT_CTRL)
_BREAK_KEY = 3  # its record, where there is one, only repeats the control event
_TIME_TO_CLOSE = 5  # seconds that Windows gives a program whose window is closed
_READ_SIZE = 1024  # records


class _KeyEvent(ctypes.Structure):
    _fields_ = (
        ("is_down", wintypes.BOOL),
        ("repeats", wintypes.WORD),
        ("virtual_key", wintypes.WORD),
        ("scan", wintypes.WORD),
        ("character", wintypes.WORD),
        ("held", wintypes.DWORD),
    )


class _MouseEvent(ctypes.Structure):
    _fields_ = (
        ("place", wintypes._COORD),
        ("buttons", wintypes.DWORD),
        ("held", wintypes.DWORD),
        ("flags", wintypes.DWORD),
    )


class _Event(ctypes.Union):
    _fields_ = (("key", _KeyEvent), ("mouse", _MouseEvent))


class _InputRecord(ctypes.Structure):
    _fields_ = (("kind", wintypes.WORD), ("event", _Event))


class _BufferInfo(ctypes.Structure):
    _fields_ = (
        ("size", wintypes._COORD),
        ("cursor", wintypes._COORD),
        ("attributes", wintypes.WORD),
        ("window", wintypes.SMALL_RECT),
        ("largest_window", wintypes._COORD),
    )


class ConsoleDisplay:
    """A Display. TERM means nothing here, and the code page does not matter to the wide calls."""

    def __init__(self) -> None:
        self.colours_allowed = not os.environ.get("NO_COLOR")
        self.colours = TRUE_COLOUR if self.colours_allowed else 0
        # The fonts of the plain console lack braille. Behind Windows Terminal there is no such window.
        window_class, window = ctypes.create_unicode_buffer(64), wintypes.HANDLE(_kernel.GetConsoleWindow())
        ctypes.WinDLL("user32").GetClassNameW(window, window_class, len(window_class))
        self.has_braille = window_class.value == "PseudoConsoleWindow"

    def can_encode(self, character: str) -> bool:
        return True


def is_console(descriptor: int) -> bool:
    """Whether it is a console. `isatty` says yes of NUL too."""
    try:
        return _mode(_handle(descriptor)) is not None
    except OSError:
        return False


class Console:
    """The console on standard input and output."""

    def __init__(self) -> None:
        self._input, self._output = _handle(0), _handle(1)
        self._input_mode, self._output_mode = _mode(self._input) or 0, _mode(self._output) or 0
        self._controls = control_events()

    def make_raw(self) -> None:
        """Every key becomes a record at once, Ctrl+C too. What has been typed already is kept."""
        wanted = _PROCESSED_OUTPUT | _WRAP_AT_EDGE | _VT_OUTPUT | _NO_AUTO_RETURN
        if not _kernel.SetConsoleMode(self._output, wanted):
            raise Refusal(prose("terminal.unfit.legacy_console"))
        self.take_mouse(False)
        self._controls.break_is_a_key = True

    def take_mouse(self, wanted: bool) -> None:
        """Take the mouse, or let it select text if the user has it so."""
        mouse = _MOUSE_INPUT if wanted else self._input_mode & _QUICK_EDIT
        _kernel.SetConsoleMode(self._input, _WINDOW_INPUT | _EXTENDED_FLAGS | mouse)

    def restore(self, last_words: str) -> None:
        try:
            with suppress(Terminated):  # the window is gone
                self.write(last_words)
        finally:
            self._controls.break_is_a_key = False
            _kernel.SetConsoleMode(self._input, self._input_mode)
            _kernel.SetConsoleMode(self._output, self._output_mode)

    def write(self, text: str) -> None:
        written = wintypes.DWORD()
        while text:
            _check(_kernel.WriteConsoleW(self._output, text, len(text), ctypes.byref(written), None))
            text = text[written.value :]

    def copy(self, text: str) -> None:
        clipboard.write(text)

    def copied(self) -> str:
        return clipboard.read()

    def size(self) -> Size:
        window = self._window()
        return Size(window.Right - window.Left + 1, window.Bottom - window.Top + 1)

    def read(self, timeout: float) -> list[Record]:
        """Wait for records. It may give none sooner: on a resize, for one."""
        handles = (wintypes.HANDLE * 2)(self._input, self._controls.alarm)
        _kernel.WaitForMultipleObjects(len(handles), handles, False, int(max(0, timeout) * 1000 + 0.999))
        records = list(self._waiting())
        if self._controls.break_pressed:
            self._controls.break_pressed = False
            records.append(_CTRL_C)
        return records

    def _waiting(self) -> Iterator[Record]:
        count = wintypes.DWORD()
        _check(_kernel.GetNumberOfConsoleInputEvents(self._input, ctypes.byref(count)))
        if not count.value:
            return
        buffer = (_InputRecord * min(count.value, _READ_SIZE))()
        _check(_kernel.ReadConsoleInputW(self._input, buffer, len(buffer), ctypes.byref(count)))
        for record in buffer[: count.value]:
            if record.kind == _KEY_EVENT and (key := record.event.key).virtual_key != _BREAK_KEY:
                character = chr(key.character) if key.character else ""
                yield KeyRecord(key.virtual_key, character, key.held, bool(key.is_down), key.repeats)
            elif record.kind == _MOUSE_EVENT:
                mouse, window = record.event.mouse, self._window()  # it counts in the buffer
                column, row = mouse.place.X - window.Left + 1, mouse.place.Y - window.Top + 1
                yield MouseRecord(column, row, mouse.buttons, mouse.flags)

    def _window(self) -> wintypes.SMALL_RECT:
        info = _BufferInfo()
        _check(_kernel.GetConsoleScreenBufferInfo(self._output, ctypes.byref(info)))
        window: wintypes.SMALL_RECT = info.window
        return window


class _ControlEvents:
    """Ctrl+Break and the closing of the window. Windows tells of them on a thread of its own."""

    def __init__(self) -> None:
        self.alarm = wintypes.HANDLE(_kernel.CreateEventW(None, False, False, None))  # ends a wait
        self.break_is_a_key = self.break_pressed = False
        # It is never removed: Windows would make that wait for a handler that is waiting for us.
        self.handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(self._handle)
        _kernel.SetConsoleCtrlHandler(self.handler, True)

    def _handle(self, event: int) -> bool:
        if event in (_CTRL_C_EVENT, _CTRL_BREAK_EVENT):
            if not self.break_is_a_key:
                return False  # Python makes a signal of it
            self.break_pressed = True
            _kernel.SetEvent(self.alarm)
            return True
        _thread.interrupt_main(signal.SIGTERM)
        _kernel.SetEvent(self.alarm)
        time.sleep(_TIME_TO_CLOSE)  # the process is ended as soon as this returns
        return True


@cache
def control_events() -> _ControlEvents:
    """From the first call on, closing the window is SIGTERM, with time to tidy up."""
    return _ControlEvents()


def _handle(descriptor: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))


def _mode(handle: wintypes.HANDLE) -> int | None:
    mode = wintypes.DWORD()
    return mode.value if _kernel.GetConsoleMode(handle, ctypes.byref(mode)) else None


def _check(succeeded: int) -> None:
    """A call fails when the console is gone."""
    if not succeeded:
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, signal.SIG_IGN)  # it may follow, and must not cut a rescue short
        raise Terminated(signal.SIGTERM)
