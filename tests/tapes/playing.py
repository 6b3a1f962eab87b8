"""Playing a tape from a test."""

import sys
from functools import partial

from retrolife.cli.tape_host import TapeHost
from retrolife.drivers.headless import HeadlessDriver
from retrolife.tapes.parser import read_tape
from retrolife.tapes.report import tape_lines
from retrolife.tapes.runner import TapeRunner

HEADLESS = partial(HeadlessDriver, TapeHost)


def on_pty(scratch, settings):
    from retrolife.drivers.pty import RetrolifeDriver

    return RetrolifeDriver(scratch, settings)


def other(*command, **options):
    from retrolife.drivers.pty import CommandDriver

    return partial(CommandDriver, command, **options)


def python(source, *arguments):
    return other(sys.executable, "-c", source, *arguments)


def played(path, make=HEADLESS, language="en", whole_keyboard=False, **options):
    """The outcome, with what `play` would print as its `report`."""
    outcome = TapeRunner(read_tape(str(path), whole_keyboard=whole_keyboard), make, **options).play()
    outcome.report = "\n".join(tape_lines(path.name, path.name, outcome, language))
    return outcome


def tape_in(folder, lines, name="a.tape"):
    """`lines` are separated by line feeds or by ` ; `."""
    (folder / name).write_text(lines.replace(" ; ", "\n") + "\n", encoding="utf-8")
    return folder / name
