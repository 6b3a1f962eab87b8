"""`retrolife grade`"""

import os
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from retrolife.cli.confining import marking_launcher, warn_of_unrun
from retrolife.cli.host import FAILED, Host
from retrolife.cli.options import FILE_NAME, subcommand
from retrolife.cli.reports import ReportOptions, class_list_option, earlier_reports, report_options
from retrolife.cli.starts import read_starts
from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.grading.programs.task import Task, drawable
from retrolife.grading.reports.columns import has_corrections
from retrolife.grading.reports.grades import grades_report
from retrolife.grading.reports.runs import AT_WORK
from retrolife.grading.reports.signs import LARGEST_REPORT, is_report
from retrolife.grading.reports.wording import summary
from retrolife.grading.roster.names import says
from retrolife.grading.roster.pupils import roster
from retrolife.grading.roster.tree import holds_files, legible
from retrolife.grading.scoring import USUAL_SCALE, WEIGHTS, Part, Row, Scale
from retrolife.grading.whole_class import grade_class
from retrolife.language import printable


def _keep_corrections(host: Host, name: str) -> None:
    """An ordinary backup would last only until the next run."""
    content = host.disk.read(name, LARGEST_REPORT)
    if is_report(content) and has_corrections(content):
        kept = host.disk.keep_version(name, content)
        host.complain(prose("reports.sheet.kept", name=printable(name), kept=printable(kept)))


@subcommand()
@click.argument("name", type=FILE_NAME)
@click.option("--scale", default=USUAL_SCALE, show_default=True)
@click.option("--require", "required", type=click.Choice(list(WEIGHTS)), multiple=True)
@click.option("--program-1", "is_program_1", is_flag=True)
@click.option("--pattern", "patterns", multiple=True, type=FILE_NAME)
@click.option("--trust", is_flag=True)
@class_list_option
@report_options(documents=True)
def command(host: Host, report: ReportOptions, **options: Any) -> int:
    rows, title = graded(host, report.output, **options)
    if report.form == "xlsx" and host.disk.path(report.output).is_file():
        _keep_corrections(host, report.output)
    report.put(host, grades_report(rows, title, host.language))
    if report.output != "-":
        host.say(summary(rows))
    return 0 if all(row.ok for row in rows) else FAILED


def graded(
    host: Host,
    output: str,
    name: str,
    scale: str,
    required: Sequence[Part],
    is_program_1: bool,
    patterns: Sequence[str],
    trust: bool,
    class_list: str | None,
) -> tuple[list[Row], str]:
    """The class's rows and its name. The page calls this too, and makes every report of one marking."""
    grades, shown = Scale.parse(scale), printable(name)
    if not (name and host.disk.exists(name)):
        raise Refusal(says("no_such_class", name=shown))
    if not holds_files(host.disk, name):
        raise Refusal(says("not_a_class", name=shown))
    task = Task(drawable(read_starts(host, patterns)), is_program_1)
    reports = earlier_reports(host.disk, output, [name])
    top = legible(os.path.normpath(name))
    with roster(host.disk, [os.path.normpath(name)], class_list, passed_over=reports) as found:
        if not any(work.files or work.problems or work.place not in ("", top) for work in found.works):
            raise Refusal(says("nobody", name=shown))
        if output != "-":
            for given in [name, class_list or name, *patterns, *(file.name for file in found.files())]:
                host.disk.protect_input(given, output=output)
        for remark in found.remarks(with_doubts=output != "-"):
            host.complain(remark)
        rows = grade_class(
            found.works,
            lambda: host.sandbox or marking_launcher(host, trust),
            grades,
            list(dict.fromkeys(required)),
            partial(host.progress, AT_WORK),
            task,
        )
    warn_of_unrun(host, rows)
    return rows, found.title
