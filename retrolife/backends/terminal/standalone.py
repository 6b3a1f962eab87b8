"""The machine for `python mine.py`: opened by the first call of `retrolife.crt`, and closed at exit."""

import _thread
import atexit
import io
import os
import shlex
import signal
import sys
import threading
from contextlib import ExitStack, redirect_stderr, redirect_stdout, suppress
from itertools import groupby
from types import TracebackType
from typing import Any, NoReturn

from retrolife.backends.terminal import is_terminal, open_terminal, present_display
from retrolife.backends.terminal.output.glyphs import glyphs
from retrolife.backends.terminal.output.graphics import graphics_rows
from retrolife.backends.terminal.output.painter import Row
from retrolife.backends.terminal.output.pens import change, pen
from retrolife.content import prose
from retrolife.dos import calls
from retrolife.dos.colours import NORMAL, background, foreground
from retrolife.dos.crt import Crt
from retrolife.dos.video import Frame, Size
from retrolife.dos.viewport import viewport
from retrolife.errors import SIGNALLED, Refusal, Terminated, handle_ending_signals, print_own_traceback
from retrolife.language import environment_language
from retrolife.own_imports import own_imports

_PAINT_EVERY = 0.04  # seconds
_PROMPT_ROWS = 2


def open_machine() -> calls.Perform:
    if hasattr(sys, "ps1") or not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        script = getattr(sys.modules["__main__"], "__file__", "life.py")
        words = [sys.executable.replace("pythonw", "python"), script]
        command = " ".join(f'"{word}"' for word in words) if os.name == "nt" else shlex.join(words)
        sys.exit(prose("terminal.unfit.for_crt", command=command)(environment_language()))
    try:
        return _Standalone().perform
    except Refusal as refusal:
        sys.exit(f"retrolife.crt: {refusal.text(environment_language())}")


class _Standalone:
    """A second thread paints and reads the keyboard while the program computes."""

    def __init__(self) -> None:
        self._lock, self._closed, self._errors = threading.RLock(), threading.Event(), io.StringIO()
        with ExitStack() as stack:
            self._crt = Crt(stack.enter_context(open_terminal()))
            self._crt.wants_mouse = False
            stack.enter_context(redirect_stdout(calls.ScreenOutput(self.perform)))
            stack.enter_context(redirect_stderr(self._errors))
            stack.callback(setattr, sys, "stdin", sys.stdin)
            sys.stdin = calls.KeyboardInput(self.perform)
            self._undo = stack.pop_all()
        calls.attach_process(self.perform)
        atexit.register(self._close)
        handle_ending_signals(_exit_as_signalled)
        if sys.excepthook is sys.__excepthook__:
            sys.excepthook = self._report
        threading.Thread(target=self._keep_painting, daemon=True).start()

    def perform(self, name: str, *arguments: int | str) -> Any:
        with self._lock:
            if self._closed.is_set():  # another thread of the program, after the end
                sys.exit()
            try:
                return calls.CALLS[name].perform(self._crt, *arguments)
            except Terminated as ending:
                _exit_as_signalled(ending.signal_number)

    def _keep_painting(self) -> None:
        while not self._closed.wait(_PAINT_EVERY):
            try:
                self.perform("delay", 0)
            except KeyboardInterrupt:
                _signal_program(signal.SIGINT)
            except SystemExit:  # the terminal is gone, or Ctrl+\
                if not self._closed.is_set():
                    _signal_program(signal.SIGTERM)
                return

    def _report(self, _: object, error: BaseException, __: TracebackType | None) -> None:
        self._close()
        with own_imports:
            print_own_traceback(error)

    def _close(self) -> None:
        if self._closed.is_set():
            return
        self._closed.set()
        # A thread of the program may be in read_key, which holds the lock for as long as it waits.
        held = self._lock.acquire(timeout=1)
        with suppress(OSError, Terminated), own_imports:
            window = self._crt.backend.window()
            self._undo.close()
            _print_in_colour(_last_screen(self._crt.frame(), window))
            print(self._errors.getvalue(), end="", file=sys.stderr, flush=True)
        if held:
            self._lock.release()


def _exit_as_signalled(signal_number: int, _: object = None) -> NoReturn:
    sys.exit(SIGNALLED + signal_number)


def _signal_program(number: signal.Signals) -> None:
    if sys.platform == "win32":
        _thread.interrupt_main(number)
    else:  # a real signal also ends time.sleep
        signal.pthread_kill(threading.main_thread().ident or 0, number)


def _print_in_colour(text: str) -> None:
    if sys.platform == "win32":  # the console has been put back as it was, and may show sequences as text
        from retrolife.backends.windows.console import Console

        console = Console()
        console.make_raw()
        console.restore(text.replace("\n", "\r\n"))
    else:
        print(text, end="", flush=True)


def _as_line(row: Row) -> str:
    line = ""
    for attribute, run in groupby(zip(row.characters, row.attributes, strict=True), key=lambda cell: cell[1]):
        line += change(None, row.font.pen(attribute)) + "".join(row.font.glyphs[shape] for shape, _ in run)
    return f"{line}\x1b[0m\n"


def _last_screen(frame: Frame, window: Size) -> str:
    """The frame as ordinary lines, to stay above the shell's prompt where DOS left it too."""
    display = present_display()
    if frame.graphics:
        area = Size(window.columns, max(1, window.rows - _PROMPT_ROWS))
        return "".join(map(_as_line, graphics_rows(frame.graphics, area, display)))
    view, shapes = viewport(frame, Size(window.columns, frame.mode.rows)), glyphs(display.can_encode)
    used = [row for row in view.rows if frame.line(row).strip()]
    rows = range(min(used, default=1), max(used, default=0) + 1)
    lines = []
    for row in rows if len(rows) < window.rows else used:
        cells = list(zip(*view.row_bytes(frame, row), strict=True))
        while cells and cells[-1][0] == ord(" ") and not background(cells[-1][1]):
            cells.pop()
        line = ""
        for attribute, run in groupby(cells, key=lambda cell: cell[1]):
            text = "".join(shapes[character] for character, _ in run)
            colours = pen(display.colours, foreground(attribute), background(attribute))
            line += text if attribute == NORMAL else f"{change(None, colours)}{text}\x1b[0m"
        lines.append(f"{line}\n")
    return "".join(lines)
