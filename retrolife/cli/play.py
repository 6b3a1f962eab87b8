"""`retrolife play`"""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, subcommand
from retrolife.errors import Refusal
from retrolife.language import Text, joined, printable

if TYPE_CHECKING:
    from retrolife.tapes.runner import Outcome, StageMaker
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
    "play demo.tape --show",
)
@click.argument("tapes", metavar="TAPE...", nargs=-1, required=True, type=FILE_NAME)
@click.option("--pty", is_flag=True, help="Drive the installed program through a real pty.")
@click.option(
    "--exec", "programs", metavar="COMMAND", multiple=True, help="Drive another program instead. Repeatable."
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
    show: bool,
    update: bool,
    only_print: bool,
) -> int:
    """Play scripted keystrokes, and check what they expect.

    TAPE is a file, a folder of .tape files, or `generator`: the shipped test of program 2's keys and limits.
    """
    from retrolife.tapes.listing import listing
    from retrolife.tapes.parser import LARGEST_TAPE
    from retrolife.tapes.report import tape_lines, total

    if host.disk.confined:
        raise Refusal(_NESTED)
    if pty and programs:
        raise click.UsageError("--pty drives retrolife and --exec another program. Choose one.")
    can_update = not (pty or programs[1:])
    if update and not can_update:
        raise click.UsageError("--update needs one whole screen to copy: not --pty, and at most one --exec.")
    names = [name for given in tapes for name in _tape_names(host, given)]
    read = _read_all(names)
    if only_print:
        host.write(listing(host.disk.read(name, LARGEST_TAPE)) for name in names)
        return 0
    stages, outcomes = _stages(pty, programs), []
    for tape in read:
        for program, make in stages:
            outcomes.append(_play(tape, make, show=show, update=update, can_update=can_update))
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


def _read_all(names: list[str]) -> list["Tape"]:
    from retrolife.tapes.parser import read_tape

    tapes, mistakes = [], []
    for name in names:
        try:
            tapes.append(read_tape(name))
        except Refusal as refusal:
            mistakes.append(refusal.text)
        else:
            if Path(name).parent == _SHIPPED:
                tapes[-1].name = Path(name).stem
    if mistakes:
        raise Refusal(joined("\n", mistakes))
    return tapes


def _stages(pty: bool, programs: tuple[str, ...]) -> list[tuple[str, "StageMaker"]]:
    if not (pty or programs):
        from retrolife.cli.tape_host import TapeHost
        from retrolife.drivers.headless import HeadlessStage

        return [("", partial(HeadlessStage, TapeHost))]
    if sys.platform == "win32":
        raise Refusal(_NO_PTY)
    from retrolife.drivers.pty import ForeignStage, OwnStage, resolved

    if pty:
        return [("", OwnStage)]
    return [(printable(program), partial(ForeignStage, resolved(program))) for program in programs]


def _play(tape: "Tape", make: "StageMaker", *, show: bool, update: bool, can_update: bool) -> "Outcome":
    from retrolife.tapes.outputs import Projector
    from retrolife.tapes.runner import play

    if not show:
        return play(tape, make, update=update, can_update=can_update)
    from retrolife.backends.terminal import open_terminal

    with open_terminal() as terminal:
        projector = Projector(terminal)
        outcome = play(tape, make, update=update, can_update=can_update, watching=projector)
        if projector.cramped:
            outcome.notes.append(_CRAMPED.format(mode=projector.cramped, window=terminal.window()))
    return outcome
