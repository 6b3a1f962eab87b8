"""`retrolife workshop`"""

import json
from contextlib import closing, suppress
from time import sleep

import click

from retrolife.cli.bilingual import UsageError
from retrolife.cli.host import FAILED, Host
from retrolife.cli.options import FILE_NAME, screen_options, subcommand
from retrolife.content import prose
from retrolife.dialects.source import USUAL_FILE, Source, dialect_of, original_of, read_source
from retrolife.errors import Refusal
from retrolife.language import printable

_LOOK_EVERY = 0.25  # seconds


def _check(host: Host, source: Source, as_json: bool) -> int:
    from retrolife.assignment import report
    from retrolife.assignment.checking import check
    from retrolife.assignment.standing import note_check
    from retrolife.assignment.verdict import right_steps
    from retrolife.child.launcher import Launcher
    from retrolife.course.progress import Progress
    from retrolife.dialects.runner import Setup
    from retrolife.paper.report import WIDTH

    setup = Setup(host.language, host.launcher or Launcher(), host.disk.path(source.name).parent)
    verdicts = []
    with closing(check(source, setup)) as coming:
        for verdict in coming:
            verdicts.append(verdict)
            if as_json:
                host.say(json.dumps(report.as_json(verdict, host.language), ensure_ascii=False))
            else:
                host.say("\n".join(report.verdict_lines(verdict, source, host.language, WIDTH)))
            host.write([])  # a pipe's reader gets each verdict as it comes
    if not as_json:
        host.say("\n".join(report.summary_lines(verdicts, source, host.language, WIDTH)))
    progress = Progress(host.disk, host.pupil or "")
    note_check(progress, verdicts)
    try:
        progress.record_steps(right_steps(verdicts))
    except Refusal as refusal:  # the verdicts stand
        host.complain(refusal.text)
    return 0 if all(verdict.status == "right" for verdict in verdicts) else FAILED


def _watch(host: Host, source: Source, as_json: bool) -> int:
    """Until Ctrl+C. The status is the latest check's."""
    status = FAILED
    with suppress(KeyboardInterrupt):
        while True:
            status = _check(host, source, as_json)
            host.write([])
            watching = prose("results.workshop.watching", name=printable(source.name))
            host.warn(f"\n{watching(host.language)}\n")
            source = _changed(host, source)
    return status


def _changed(host: Host, checked: Source) -> Source:
    """The file once it differs and has settled. While an editor saves, it may be absent or half written."""
    seen = checked
    while True:
        sleep(_LOOK_EVERY)
        with suppress(Refusal):
            before, seen = seen, read_source(host.disk, checked.name)
            if before == seen != checked:
                return seen


@subcommand()
@click.argument("name", required=False, type=FILE_NAME)
@click.option("--check", is_flag=True)
@click.option("--json", "as_json", is_flag=True)
@click.option("--watch", is_flag=True)
@click.option("--run", is_flag=True)
@click.option("--solution", is_flag=True)
@click.option("--pupil")
@screen_options
def command(
    host: Host,
    name: str | None,
    check: bool,
    as_json: bool,
    watch: bool,
    run: bool,
    solution: bool,
    pupil: str | None,
) -> int:
    if check and solution:
        raise UsageError(prose("misuse.workshop.check_and_solution"))
    if run and (check or solution):
        raise UsageError(prose("misuse.workshop.run_alone"))
    if (as_json or watch) and not check:
        raise UsageError(prose("misuse.workshop.without_check"))
    host.name_pupil(pupil)
    file = USUAL_FILE if name is None else name
    dialect = dialect_of(original_of(host.disk, file))
    if solution:
        from retrolife.assignment import templates

        host.write([templates.solution(dialect, host.language).encode()])
        return 0
    if run:
        from retrolife.cli import workshop_run

        return workshop_run.run(host, read_source(host.disk, file))
    if check:
        source = read_source(host.disk, file)
        return (_watch if watch else _check)(host, source, as_json)
    from retrolife.programs.workshop import workshop

    with host.machine() as pc:
        workshop(pc, name)
    return 0
