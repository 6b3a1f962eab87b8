"""Runs a module or a script in a console, puts records into that console, and reports what is written to it.

    python inside_console.py PORT MODULE-OR-SCRIPT [ARGUMENT...]

Wine's console garbles escape sequences, so the output is copied on its way there.
"""

import atexit
import ctypes
import msvcrt
import os
import runpy
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Client

from retrolife.backends.windows.console import Console

kernel = ctypes.WinDLL("kernel32")
keyboard, screen = (ctypes.c_void_p(msvcrt.get_osfhandle(os.dup(descriptor))) for descriptor in (0, 1))
test, sending = Client(("127.0.0.1", int(sys.argv[1]))), threading.Lock()


def tell(kind, value):
    with sending:
        test.send((kind, value))


def tell_modes():
    modes = [ctypes.c_ulong(), ctypes.c_ulong()]
    for handle, mode in zip((keyboard, screen), modes, strict=True):
        kernel.GetConsoleMode(handle, ctypes.byref(mode))
    tell("modes", [mode.value for mode in modes])


def put(records):
    assert kernel.WriteConsoleInputW(keyboard, records, len(records) // 20, ctypes.byref(ctypes.c_ulong()))


def resize(columns, rows):
    kernel.SetConsoleWindowInfo(screen, True, (ctypes.c_short * 4)(0, 0, 0, 0))
    assert kernel.SetConsoleScreenBufferSize(screen, rows << 16 | columns)
    assert kernel.SetConsoleWindowInfo(screen, True, (ctypes.c_short * 4)(0, 0, columns - 1, rows - 1))


def press_break():
    """Windows starts a thread at this routine. Wine's GenerateConsoleCtrlEvent knows only Ctrl+C."""
    ctypes.WinDLL("kernelbase").CtrlRoutine(1)


def close_window():
    """Windows ends the process when the routine returns."""
    ctypes.WinDLL("kernelbase").CtrlRoutine(2)
    kernel.ExitProcess(0xC000013A)


def obey():
    with suppress(EOFError, OSError):
        while True:
            name, *arguments = test.recv()
            globals()[name](*arguments)


def write(console, text, really=Console.write):
    tell("output", text)
    really(console, text)


Console.write = write
resize(80, 25)
tell_modes()
atexit.register(tell_modes)
threading.Thread(target=obey, daemon=True).start()
sys.stderr = open("errors.txt", "w", encoding="utf-8", buffering=1)  # noqa: SIM115
sys.argv = sys.argv[2:]
(runpy.run_path if sys.argv[0].endswith(".py") else runpy.run_module)(sys.argv[0], run_name="__main__")
