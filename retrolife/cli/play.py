"""`retrolife play`"""

import os
import sys
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import partial

import click

from retrolife.backends.terminal import open_terminal
from retrolife.cli.bilingual import UsageError
from retrolife.cli.host import FAILED, Host
from retrolife.cli.options import FILE_NAME, subcommand
from retrolife.cli.tape_host import TapeHost
from retrolife.content import prose
from retrolife.drivers.headless import HeadlessDriver, ScriptDriver
from retrolife.drivers.protocol import NO_PTY, DriverMaker
from retrolife.errors import Refusal
from retrolife.language import joined, printable
from retrolife.tapes.batch import TapeJob, TapeVerdict, film_names, in_parallel, mistaken
from retrolife.tapes.finding import read_all
from retrolife.tapes.junit import JUNIT, junit_xml
from retrolife.tapes.lexer import listing
from retrolife.tapes.outputs import Spectator, TerminalOutput
from retrolife.tapes.parser import LARGEST_TAPE
from retrolife.tapes.report import total
from retrolife.tapes.runner import TapeResult, TapeRunner
from retrolife.tapes.script import Tape


@subcommand()
@click.argument("tapes", nargs=-1, required=True, type=FILE_NAME)
@click.option("--pty", is_flag=True)
@click.option("--exec", "programs", multiple=True)
@click.option("--script", "scripts", multiple=True, type=FILE_NAME)
@click.option("--show", is_flag=True)
@click.option("--update", is_flag=True)
@click.option("--print", "only_print", is_flag=True)
@click.option("-j", "--jobs", type=click.IntRange(1, 61), default=1)
@click.option("--junit", type=FILE_NAME)
@click.option("--failures", type=FILE_NAME)
@click.option("--record", is_flag=True)
@click.option("--fixture", "fixtures", multiple=True, type=FILE_NAME)
@click.option("--scratch-home", is_flag=True)
def command(
    host: Host,
    tapes: tuple[str, ...],
    pty: bool,
    programs: tuple[str, ...],
    scripts: tuple[str, ...],
    show: bool,
    update: bool,
    only_print: bool,
    jobs: int,
    junit: str | None,
    failures: str | None,
    record: bool,
    fixtures: tuple[str, ...],
    scratch_home: bool,
) -> int:
    if host.disk.confined:
        raise Refusal(prose("misuse.play.nested"))
    if record:
        others = (pty, scripts, show, update, only_print, jobs > 1, junit, failures)
        if len(tapes) != 1 or len(programs) != 1 or any(others):
            raise UsageError(prose("misuse.play.record_alone"))
        return _record(host, tapes[0], programs[0], fixtures, scratch_home)
    if fixtures:
        raise UsageError(prose("misuse.play.fixture_alone"))
    if scratch_home:
        raise UsageError(prose("misuse.play.home_alone"))
    if show and jobs > 1:
        raise UsageError(prose("misuse.play.show_and_jobs"))
    if junit == "-":
        raise UsageError(prose("misuse.play.junit_to_output"))
    if pty and programs:
        raise UsageError(prose("misuse.play.pty_and_exec"))
    if pty and scripts:
        raise UsageError(prose("misuse.play.pty_and_script"))
    can_update = not (pty or (programs + scripts)[1:])
    if update and not can_update:
        raise UsageError(prose("misuse.play.cannot_update"))
    whole_keyboard = only_print or (bool(programs) and not scripts)
    read, mistakes = read_all(host.disk, tapes, whole_keyboard=whole_keyboard)
    if mistakes:
        _report(host, junit, [mistaken(name, refusal, host.language) for name, refusal in mistakes])
        raise Refusal(joined("\n", [refusal.text for _, refusal in mistakes]))
    if only_print:
        host.write(listing(host.disk.read(name, LARGEST_TAPE)) for name, _ in read)
        return 0
    drivers = _drivers(host, pty, programs, scripts)
    plays = [
        (TapeJob(name, tape.name, program, make, host.language, whole_keyboard, update, can_update), tape)
        for name, tape in read
        for program, make in drivers
    ]
    if failures:
        films = film_names(failures, [(job.name, job.program if drivers[1:] else "") for job, _ in plays])
        plays = [(replace(job, film=film), tape) for (job, tape), film in zip(plays, films, strict=True)]
    verdicts = []
    with closing(_verdicts(plays, jobs, show=show)) as coming:
        for verdict in coming:
            verdicts.append(verdict)
            host.say("\n".join(verdict.lines))
    failed = sum(verdict.failure is not None for verdict in verdicts)
    host.say(total(len(verdicts), failed))
    _report(host, junit, verdicts)
    return FAILED if failed else 0


def _verdicts(
    plays: list[tuple[TapeJob, Tape]], processes: int, *, show: bool
) -> Generator[TapeVerdict, None, None]:
    if processes > 1 and plays[1:]:
        yield from in_parallel([job for job, _ in plays], processes)
    else:
        yield from (job.play(tape, _show if show else TapeRunner.play) for job, tape in plays)


def _report(host: Host, name: str | None, verdicts: list[TapeVerdict]) -> None:
    if name:
        host.disk.make_folder(os.path.dirname(name) or os.curdir)
        host.disk.save(name, junit_xml(verdicts), backup=False, kind=JUNIT)


def _record(host: Host, tape: str, program: str, fixtures: tuple[str, ...], scratch_home: bool) -> int:
    if sys.platform == "win32":
        raise Refusal(NO_PTY, what="play --record")
    from retrolife.tapes.record.outside import record  # pyte is slow to import

    record(host.disk, tape, program, fixtures, host.warn, scratch_home=scratch_home)
    return 0


def _drivers(
    host: Host, pty: bool, programs: tuple[str, ...], scripts: tuple[str, ...]
) -> list[tuple[str, DriverMaker]]:
    """What makes each driver, with the title that its results get."""
    drivers: list[tuple[str, DriverMaker]] = []
    if pty or programs:
        if sys.platform == "win32":
            raise Refusal(NO_PTY, what="--pty" if pty else "--exec")
        from retrolife.drivers.pty import CommandDriver, RetrolifeDriver, resolved  # pyte is slow to import

        if pty:
            return [("", RetrolifeDriver)]
        for program in programs:
            make = partial(CommandDriver, resolved(program), origin=host.disk.folder)
            drivers.append((printable(program), make))
    for name in scripts:
        host.disk.read(name, 1)  # refuses a file that cannot be read, before any tape is played
        drivers.append((printable(name), partial(ScriptDriver, str(host.disk.path(name)), TapeHost)))
    return drivers or [("", partial(HeadlessDriver, TapeHost))]


def _show(runner: TapeRunner, *outputs: Spectator) -> TapeResult:
    with open_terminal() as terminal:
        output = TerminalOutput(terminal)
        outcome = runner.play(output, *outputs)
        if output.cramped:
            outcome.notes.append(prose("results.play.cramped", mode=output.cramped, window=terminal.window()))
    return outcome
