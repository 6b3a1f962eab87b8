"""The ways in which a command ends early."""

import errno

from retrolife.language import Text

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


def is_out_of_memory(error: BaseException) -> bool:
    if isinstance(error, OSError) and error.errno:
        return error.errno == errno.ENOMEM
    if isinstance(error, ImportError | OSError | RuntimeError):
        return any(words in str(error).lower() for words in _NO_MEMORY)
    return isinstance(error, MemoryError)
