"""In the child: an exception, as the message that tells of it."""

import errno
from traceback import walk_tb
from types import FrameType

from retrolife.child.protocol import Failed
from retrolife.dialects.python.own_work import NotOwnWork
from retrolife.dialects.serving import WantsKeyboard
from retrolife.errors import is_out_of_memory

FILE = "life.py"  # the program's name in its scratch folder, where no such file is written

_LONGEST_WORDS = 1000


class OutOfTime(BaseException):
    """A pupil's `except Exception` does not catch it."""


_KINDS = (
    (WantsKeyboard, "input"),
    (OutOfTime, "time"),
    (SystemExit, "exit"),
    (IndexError, "index"),
    (FileNotFoundError, "no-file"),
)


def failure(error: BaseException, path: str) -> Failed:
    """`path` is the pupil's file. The line is the innermost one there."""
    name = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename == path:
        return Failed("source", name, str(error.msg)[:_LONGEST_WORDS], error.lineno, error.offset)
    line, frame, libraries = None, None, [_top(type(error).__module__)]
    for frame, number in walk_tb(error.__traceback__):
        if frame.f_code.co_filename == path:
            line, libraries = number, libraries[:1]
        else:
            libraries.append(_top(frame.f_globals.get("__name__")))
    if refused := _refused(error):
        return Failed("source", NotOwnWork.__name__, str(refused)[:_LONGEST_WORDS], line)
    if (
        frame
        and frame.f_globals.get("__name__") in ("retrolife.crt", "retrolife.graph")
        and isinstance(error, TypeError | ValueError)
    ):
        name = ""  # it says in a pupil's words what was wrong with the call
    words = error.msg if isinstance(error, SyntaxError) else error
    return Failed(
        _kind_of(error),
        name,
        str(words)[:_LONGEST_WORDS],
        line,
        suggestion=_suggestion(error, frame),
        absent=error.name if isinstance(error, ModuleNotFoundError) else None,
        libraries=sorted(set(libraries)),
    )


def _refused(error: BaseException | None) -> NotOwnWork | None:
    """runpy raises an ImportError of its own for it."""
    while type(error) is ImportError:
        error = error.__context__
    return error if isinstance(error, NotOwnWork) else None


def _kind_of(error: BaseException) -> str:
    if is_out_of_memory(error):
        return "memory"
    if isinstance(error, OSError) and error.errno == errno.EFBIG:
        return "file"
    return next((kind for cause, kind in _KINDS if isinstance(error, cause)), "error")


def _top(module: object) -> str:
    return str(module).partition(".")[0]


def _suggestion(error: BaseException, frame: FrameType | None) -> str | None:
    """A name in reach that is spelt nearly as the unknown one."""
    if not (isinstance(error, NameError) and error.name and frame):
        return None
    from difflib import get_close_matches

    names = [*frame.f_builtins, *frame.f_globals, *frame.f_locals]
    known = {name.lower(): name for name in names if str(name).isidentifier()}
    return next((known[name] for name in get_close_matches(error.name.lower(), known, 1, 0.8)), None)
