"""The ways in which a command ends early."""

import errno
import os
import signal
import sys
from typing import NoReturn

from retrolife.language import Text

SIGNALLED = 128  # an exit status, with the signal's number added, as a shell reports it

# How the loader, threads and Pillow say it, in errors of other kinds than MemoryError.
_NO_MEMORY = (
    *("failed to map segment", "cannot map zero-fill pages", "cannot allocate memory"),
    *("can't start new thread", "can't allocate", "out of memory"),
)


class Refusal(Exception):
    """Bad input or a failed save. The text names the file, the line, the cause and the way out.

    The command line prints it and exits with status 2; a program shows it in a dialog.
    """

    def __init__(self, text: Text, **values: object) -> None:
        self.text = text.format(**values) if values else text
        super().__init__(self.text.en)


class Terminated(BaseException):
    """A signal, or the terminal's going away, ends the program."""

    def __init__(self, signal_number: int) -> None:
        self.signal_number = signal_number


def shell_status(status: int | None) -> int | None:
    """`subprocess` gives a death by a signal as a negative number; a shell adds the signal to 128."""
    return SIGNALLED - status if status and status < 0 else status


def handle_ending_signals(handler: "signal._HANDLER") -> None:
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # nohup is obeyed
            signal.signal(number, handler)


def terminate(signal_number: int, _: object) -> NoReturn:
    handle_ending_signals(signal.SIG_IGN)  # a second signal must not cut the tidying short
    raise Terminated(signal_number)


def print_own_traceback(error: BaseException) -> None:
    """A user's program's traceback, without the lines that are retrolife's."""
    from traceback import TracebackException

    report = TracebackException.from_exception(error)
    ours = (os.path.dirname(__file__) + os.sep, "<frozen runpy>")
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    print(*report.format(), sep="", end="", file=sys.stderr, flush=True)


def is_out_of_memory(error: BaseException) -> bool:
    if isinstance(error, OSError) and error.errno:
        return error.errno == errno.ENOMEM
    if isinstance(error, ImportError | OSError | RuntimeError):
        return any(words in str(error).lower() for words in _NO_MEMORY)
    return isinstance(error, MemoryError)
