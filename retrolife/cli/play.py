"""`retrolife play`"""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from retrolife.backends.terminal import open_terminal
from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, subcommand
from retrolife.cli.tape_host import TapeHost
from retrolife.drivers.headless import HeadlessDriver, ScriptDriver
from retrolife.drivers.protocol import DriverMaker
from retrolife.errors import Refusal
from retrolife.language import Text, joined, printable
from retrolife.tapes.lexer import listing
from retrolife.tapes.outputs import TerminalOutput
from retrolife.tapes.parser import LARGEST_TAPE, read_tape
from retrolife.tapes.report import tape_lines, total
from retrolife.tapes.runner import Runner, TapeResult
from retrolife.tapes.script import Tape

_FAILED = 1
_SHIPPED = Path(__file__).parents[1] / "tapes" / "shipped"

_NESTED = Text("a script cannot run `play`.", "сценарий не может запускать `play`.")
_NO_TAPES = Text("{name}: this folder has no .tape files.", "{name}: в этой папке нет файлов .tape.")
_NO_PTY = Text(
    "--pty and --exec need a pty, which Windows lacks. WSL has one.",
    "для --pty и --exec нужен pty, а в Windows его нет. Он есть в WSL.",
)
_CRAMPED = Text(
    "this window showed only a part of the {mode} screen. Enlarge it, or put Set Size {window} in the tape",
    "окно вместило лишь часть экрана {mode}. Увеличьте его или впишите в ленту Set Size {window}",
)


@subcommand(
    "play blinker.tape",
    "play screens --pty",
    "play generator --exec pupil-1/life --exec pupil-2/life",
    "play generator --script mine.py",
    "play demo.tape --show",
)
@click.argument("tapes", metavar="TAPE...", nargs=-1, required=True, type=FILE_NAME)
@click.option("--pty", is_flag=True, help="Drive the installed program through a real pty.")
@click.option(
    "--exec", "programs", metavar="COMMAND", multiple=True, help="Drive another program instead. Repeatable."
)
@click.option(
    "--script",
    "scripts",
    metavar="FILE.py",
    multiple=True,
    type=FILE_NAME,
    help="Drive a Python program written on retrolife.crt instead. Repeatable.",
)
@click.option("--show", is_flag=True, help="Play on this terminal at a human pace. Space holds, Esc stops.")
@click.option(
    "--update", is_flag=True, help="Write the goldens, and replace existing pictures. Not with --pty."
)
@click.option("--print", "only_print", is_flag=True, help="Print the tapes instead of playing them.")
def command(
    host: Host,
    tapes: tuple[str, ...],
    pty: bool,
    programs: tuple[str, ...],
    scripts: tuple[str, ...],
    show: bool,
    update: bool,
    only_print: bool,
) -> int:
    """Play scripted keystrokes, and check what they expect.

    TAPE is a file, a folder of .tape files, or `generator`: the shipped test of program 2's keys and limits.
    """

    if host.disk.confined:
        raise Refusal(_NESTED)
    if pty and programs:
        raise click.UsageError("--pty drives retrolife and --exec another program. Choose one.")
    if pty and scripts:
        raise click.UsageError("--pty drives retrolife and --script another program. Choose one.")
    can_update = not (pty or (programs + scripts)[1:])
    if update and not can_update:
        raise click.UsageError(
            "--update needs one whole screen to copy: not --pty, and at most one --exec or --script."
        )
    names = [name for given in tapes for name in _tape_names(host, given)]
    read = _read_all(names, whole_keyboard=only_print or (bool(programs) and not scripts))
    if only_print:
        host.write(listing(host.disk.read(name, LARGEST_TAPE)) for name in names)
        return 0
    drivers, outcomes = _drivers(host, pty, programs, scripts), []
    for tape in read:
        for program, make in drivers:
            runner = Runner(tape, make, update=update, can_update=can_update)
            outcomes.append(_show(runner) if show else runner.play())
            title = f"{program}  {tape.name}" if program else tape.name
            for line in tape_lines(title, tape.name, outcomes[-1], host.language):
                host.say(line)
    host.say(total(outcomes))
    return _FAILED if any(outcome.failure for outcome in outcomes) else 0


def _tape_names(host: Host, given: str) -> Iterator[str]:
    shipped = {path.stem: str(path) for path in _SHIPPED.glob("*.tape")}
    inside = host.disk.entries(given) if host.disk.is_folder(given) else []
    names = [entry.name for entry in inside if entry.name.endswith(".tape") and not entry.is_folder]
    if names:
        yield from (os.path.join(given, name) for name in names)
    elif given in shipped and not _is_text(host, given):
        yield shipped[given]
    elif host.disk.is_folder(given):
        raise Refusal(_NO_TAPES, name=printable(given))
    else:
        yield given


def _is_text(host: Host, name: str) -> bool:
    """A pupil's compiled program may well be called `generator` too."""
    return os.path.isfile(host.disk.path(name)) and b"\0" not in host.disk.read(name, 64)


def _read_all(names: list[str], *, whole_keyboard: bool) -> list[Tape]:
    tapes, mistakes = [], []
    for name in names:
        try:
            tapes.append(read_tape(name, whole_keyboard=whole_keyboard))
        except Refusal as refusal:
            mistakes.append(refusal.text)
        else:
            if Path(name).parent == _SHIPPED:
                tapes[-1].name = Path(name).stem
    if mistakes:
        raise Refusal(joined("\n", mistakes))
    return tapes


def _drivers(
    host: Host, pty: bool, programs: tuple[str, ...], scripts: tuple[str, ...]
) -> list[tuple[str, DriverMaker]]:
    """Each with the title that its results get."""
    drivers: list[tuple[str, DriverMaker]] = []
    if pty or programs:
        if sys.platform == "win32":
            raise Refusal(_NO_PTY)
        from retrolife.drivers.pty import CommandDriver, RetrolifeDriver, resolved  # pyte is slow to import

        if pty:
            return [("", RetrolifeDriver)]
        for program in programs:
            drivers.append(
                (printable(program), partial(CommandDriver, resolved(program), origin=host.disk.folder))
            )
    for name in scripts:
        host.disk.read(name, 1)  # refuses a file that cannot be read, before any tape is played
        drivers.append((printable(name), partial(ScriptDriver, str(host.disk.path(name)), TapeHost)))
    return drivers or [("", partial(HeadlessDriver, TapeHost))]


def _show(runner: Runner) -> TapeResult:
    with open_terminal() as terminal:
        output = TerminalOutput(terminal)
        outcome = runner.play(output)
        if output.cramped:
            outcome.notes.append(_CRAMPED.format(mode=output.cramped, window=terminal.window()))
    return outcome
