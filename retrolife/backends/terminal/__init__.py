"""The machine on a real terminal, or on Windows in its console. Each system imports only its own part."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from retrolife.backends.terminal.output.display import Display
from retrolife.content import prose
from retrolife.dos.backend import Backend
from retrolife.errors import Refusal
from retrolife.language import Text


@contextmanager
def open_terminal(*, plain: bool = False) -> Iterator[Backend]:
    """Take over the terminal, and give it back as it was. `plain` asks it no questions."""
    for stream, name in ((sys.stdin, Text("input", "ввод")), (sys.stdout, Text("output", "вывод"))):
        if not is_terminal(stream):
            raise Refusal(prose("terminal.unfit.not_a_terminal"), stream=name)
    sys.stdout.flush()
    with ExitStack() as stack:
        if sys.platform == "win32":
            from retrolife.backends.windows.backend import ConsoleBackend
            from retrolife.backends.windows.console import Console

            backend = ConsoleBackend(Console(), present_display())
        else:
            from retrolife.backends.terminal.backend import TerminalBackend
            from retrolife.backends.terminal.line.posix import PosixLine
            from retrolife.backends.terminal.model import Model

            driven = os.environ.get("RETROLIFE_REPORT_VIEWPORT") == "1"  # by a tape, on a pty
            model = Model()
            line = stack.enter_context(PosixLine.opened())
            backend = TerminalBackend(line, model, asks=not (plain or driven), reports_viewport=driven)
        stack.callback(backend.give_back)
        backend.take_over()
        yield backend


def is_terminal(stream: Any) -> bool:
    """Whether it is a terminal by its descriptor, since IDLE's streams claim to be terminals."""
    try:
        descriptor = stream.fileno()
    except (AttributeError, OSError, ValueError):
        return False
    if sys.platform == "win32":
        from retrolife.backends.windows.console import is_console

        return is_console(descriptor)
    return os.isatty(descriptor)


def present_display() -> Display:
    if sys.platform == "win32":
        from retrolife.backends.windows.console import ConsoleDisplay

        return ConsoleDisplay()
    from retrolife.backends.terminal.model import Model

    return Model()
