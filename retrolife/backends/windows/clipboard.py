"""The clipboard of Windows, as text."""

import ctypes
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import wintypes

assert sys.platform == "win32"

_kernel, _user = ctypes.WinDLL("kernel32"), ctypes.WinDLL("user32")
_kernel.GlobalAlloc.restype = _kernel.GlobalLock.restype = _user.GetClipboardData.restype = wintypes.HANDLE

_UNICODE_TEXT, _MOVEABLE = 13, 2
_ATTEMPTS, _PAUSE = 10, 0.01  # seconds; another program may have it open for a moment


@contextmanager
def _opened() -> Iterator[bool]:
    for _ in range(_ATTEMPTS):
        if _user.OpenClipboard(None):
            try:
                yield True
            finally:
                _user.CloseClipboard()
            return
        time.sleep(_PAUSE)
    yield False


def write(text: str) -> None:
    content = (text.replace("\n", "\r\n") + "\0").encode("utf-16-le", "replace")
    with _opened() as is_open:
        if is_open:
            memory = wintypes.HANDLE(_kernel.GlobalAlloc(_MOVEABLE, ctypes.c_size_t(len(content))))
            ctypes.memmove(_kernel.GlobalLock(memory), content, len(content))
            _kernel.GlobalUnlock(memory)
            _user.EmptyClipboard()
            _user.SetClipboardData(_UNICODE_TEXT, memory)  # which now owns the memory


def read() -> str:
    with _opened() as is_open:
        if not (is_open and (memory := wintypes.HANDLE(_user.GetClipboardData(_UNICODE_TEXT)))):
            return ""
        text = ctypes.wstring_at(_kernel.GlobalLock(memory))
        _kernel.GlobalUnlock(memory)
        return text
