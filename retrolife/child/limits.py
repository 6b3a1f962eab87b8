"""Every limit on a pupil's program. A launcher holds them, and tells them to each child."""

from typing import Literal, NamedTuple

LimitKind = Literal["input", "exit", "time", "output", "memory", "file", "crash"]

# All that a program in Python may read of our package, when it is marked.
FOR_PYTHON = (
    *("__init__.py", "__pycache__", "crt.py", "graph.py", "errors.py", "language.py", "own_imports.py"),
    *(
        "backends",
        "child",
        "dialects",
        "dos",
        "content/__init__.py",
        "content/__pycache__",
        "content/terminal.toml",
    ),
)

_MIB = 1 << 20


class Limits(NamedTuple):
    """Times are in seconds, and sizes in bytes. Output is in calls of Crt, as `output_of` counts them."""

    call: float = 2.0  # of processor time, for one call of a step
    run: float = 10.0  # for a whole program, between its looks at the keyboard
    compiling: float = 30.0
    on_terminal: float = 20.0  # of processor time, for the whole of a run on a terminal
    marking: float = 600.0  # by the clock, for all the runs of one program in a class
    memory: int = 512 * _MIB  # 0 for no limit
    file: int = 16 * _MIB
    files: int = 200  # that are kept of one run
    flood: int = 30_000  # output without a look at the keyboard; a step that draws is stopped there
    output: int = 1_000_000  # of a run that nobody watches; enough to draw each cell of each generation alone
    # The sandbox keeps these too, whatever the child does.
    lifetime: int = 60  # of processor time
    address_space: int = 1024 * _MIB
    scratch: int = 48 * _MIB  # also the most that a run may read of the files beside it, and leave there


def output_of(name: str, *arguments: object) -> int:
    """How much a call of Crt counts for: a long `write` counts again for each row of 40."""
    return 1 + len(str(arguments[0])) // 40 if name == "write" else 1
