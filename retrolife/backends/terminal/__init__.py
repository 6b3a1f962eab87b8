"""The machine on a real terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from retrolife.dos.backend import Backend
from retrolife.errors import Refusal
from retrolife.language import Text

_NOT_A_TERMINAL = Text(
    "this command needs a terminal, and standard {stream} is not one.\n"
    "Without a terminal, use 'retrolife run PATTERN' or 'retrolife play TAPE'.",
    "этой команде нужен терминал, а стандартный {stream} перенаправлен.\n"
    "Без терминала работают 'retrolife run ФИГУРА' и 'retrolife play ЛЕНТА'.",
)


@contextmanager
def open_terminal(*, plain: bool = False) -> Iterator[Backend]:
    """Take over the terminal, and give it back as it was. `plain` asks it no questions."""
    for stream, name in ((sys.stdin, Text("input", "ввод")), (sys.stdout, Text("output", "вывод"))):
        if stream is None or not stream.isatty():
            raise Refusal(_NOT_A_TERMINAL, stream=name)

    from retrolife.backends.terminal.backend import TerminalBackend
    from retrolife.backends.terminal.model import Model

    if sys.platform == "win32":
        from retrolife.backends.terminal.line.polled import PolledLine as Line
    else:
        from retrolife.backends.terminal.line.posix import PosixLine as Line

    driven = os.environ.get("RETROLIFE_REPORT_VIEWPORT") == "1"  # by a tape, on a pty
    sys.stdout.flush()
    model = Model()
    with Line.opened(model) as line:
        backend = TerminalBackend(line, model, asks=not (plain or driven), reports_viewport=driven)
        try:
            backend.take_over()
            yield backend
        finally:
            backend.give_back()
