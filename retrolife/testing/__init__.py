"""Drive retrolife's programs, or any terminal program, from a test, with no sleeps.

    from retrolife.testing import start

    def test_a_cell_is_set():
        with start("edit --pure") as program:
            program.press("Right", "Enter")
            assert program.at(3, 2) == "*"
            assert program.cursor == (3, 2)

Positions are (column, row), counted from 1. Time is virtual: it passes only in `advance` and `wait_for`,
and by a millisecond before each input. Every call returns once the program waits again, and raises
whatever the program raised. `spawn` gives the same driver for another program, on a pty and in real time.
"""

import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Literal

from retrolife.cli.tape_host import TapeHost
from retrolife.dos.video import Size
from retrolife.drivers.headless import HeadlessDriver, ScriptDriver
from retrolife.drivers.protocol import NO_PTY, Settings
from retrolife.testing.arguments import terminal_size
from retrolife.testing.driver import Driver
from retrolife.testing.driver import __tracebackhide__ as __tracebackhide__  # pytest asks each module

__all__ = ["Driver", "script", "spawn", "start"]


def start(
    command: str | Sequence[str] = "edit",
    *,
    size: tuple[int, int] = (80, 50),
    language: Literal["en", "ru"] | None = None,
    seed: int = 0,
    folder: str | PathLike[str] | None = None,
    limit: float = 60,
) -> Driver:
    """Start a command line, without the word `retrolife`, and run it to its first screen.

    `size` is the window's columns and rows. `language` acts as --lang does; without it the locale is
    English. The program is confined to `folder`, by default a scratch folder that `close` removes.
    A single call that keeps the program busy for `limit` real seconds raises TimeoutError.
    """
    arguments = shlex.split(command) if isinstance(command, str) else command
    settings = Settings(Size(*size), language, seed)
    return Driver(partial(HeadlessDriver, TapeHost), arguments, settings, folder, limit)


def script(
    path: str | PathLike[str],
    *,
    size: tuple[int, int] = (80, 50),
    language: Literal["en", "ru"] | None = None,
    folder: str | PathLike[str] | None = None,
    limit: float = 60,
) -> Driver:
    """Start a Pascal program, or a Python one that is written on `retrolife.crt`, with `start`'s options.

    It has a process of its own, which works in `folder`; only Pascal is confined to it. An error ends it with
    `exit_status` 1, or Pascal's number for it, and its words are in `output` and on the screen.
    """
    make = partial(ScriptDriver, str(Path(path).absolute()), TapeHost)
    Path(path).open("rb").close()  # a file that cannot be read is the test's mistake, not the program's
    return Driver(make, (), Settings(Size(*size), language), folder, limit)


def spawn(
    argv: str | Sequence[str | PathLike[str]],
    *,
    size: tuple[int, int] = (80, 25),
    env: Mapping[str, str] | None = None,
    folder: str | PathLike[str] | None = None,
    encoding: Literal["utf-8", "cp866"] | None = None,
    quiet: int = 1000,
    limit: float = 60,
    scratch_home: bool = False,
) -> Driver:
    """Start any program on a pty, and run it to its first screen. A string is split as a shell would.

    `env` is added to the environment. The program works in `folder`, but is not confined to it; without
    one it gets a scratch folder, and an argument that names a file here is given by its full path.
    A program that is not seen to wait for a key is taken to rest after `quiet` milliseconds.
    With `scratch_home`, its HOME is an empty folder, the driver's `home`, that `close` removes.
    """
    if sys.platform == "win32":
        raise NotImplementedError(NO_PTY.format(what="spawn").en)
    from retrolife.drivers.pty import CommandDriver  # pyte is slow to import

    words = shlex.split(argv) if isinstance(argv, str) else [os.fspath(word) for word in argv]
    if not words:
        raise ValueError("spawn needs a program's name")
    if encoding not in (None, "utf-8", "cp866"):
        raise ValueError(f"the encoding is 'utf-8' or 'cp866', not {encoding!r}")
    name, *arguments = words
    settings = Settings(
        terminal_size(size),
        quiet_time=quiet,
        encoding=encoding,
        environment=dict(env or {}),
        scratch_home=scratch_home,
    )
    in_folder = shutil.which(Path(folder, name)) if folder and os.sep in name else None
    if not (program := in_folder or shutil.which(name, path=settings.environment.get("PATH"))):
        where = "" if os.sep in name else " on the PATH"
        raise FileNotFoundError(f"there is no executable {name!r}{where}")
    if folder and not os.path.isdir(folder):
        raise NotADirectoryError(f"there is no folder {os.fspath(folder)!r}")
    command = [os.path.abspath(program), *arguments]
    return Driver(
        partial(CommandDriver, command, origin=None if folder else Path()), (), settings, folder, limit
    )
