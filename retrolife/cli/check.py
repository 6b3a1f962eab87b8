"""`retrolife check`"""

import os

import click

from retrolife.cli.host import BAD_INPUT, FAILED, Host
from retrolife.cli.options import FILE_NAME, board_option, subcommand
from retrolife.cli.reports import ReportOptions, class_list_option, earlier_reports, report_options
from retrolife.cli.starts import read_starts
from retrolife.formats.life_file.writer import LARGEST_FILE
from retrolife.grading.class_folder import Marker, Pupils
from retrolife.grading.reports.runs import AT_WORK, marks_of, runs_report
from retrolife.grading.roster.names import free_name, says
from retrolife.grading.roster.pupils import roster
from retrolife.grading.roster.tree import holds_files
from retrolife.language import printable
from retrolife.life.board import Board
from retrolife.marking.coverage import FIVE_STARTS
from retrolife.marking.run_file import five_starts


@subcommand(five_starts=", ".join(FIVE_STARTS))
@click.argument("names", nargs=-1, required=True, type=FILE_NAME)
@click.option("--pattern", "patterns", multiple=True, type=FILE_NAME)
@click.option("--five-starts", "with_five", is_flag=True)
@board_option()
@class_list_option
@report_options()
def command(
    host: Host,
    names: tuple[str, ...],
    patterns: tuple[str, ...],
    with_five: bool,
    board: Board | None,
    class_list: str | None,
    report: ReportOptions,
) -> int:
    starts = read_starts(host, patterns, five_starts() if with_five else [])
    absent = [name for name in names if name != "-" and not (name and host.disk.exists(name))]
    present = list(dict.fromkeys(os.path.normpath(name) for name in names if name not in absent))
    pupils = _marked(host, present, Marker(starts, board), class_list, report.output)
    if report.output != "-":
        for name in [*present, *patterns, *(mark.file for mark in marks_of(pupils))]:
            host.disk.protect_input(name, output=report.output)
    if pupils:
        report.put(host, runs_report(pupils, starts, host.language, translated=report.translated))
    for name in absent:
        host.disk.path(name)  # refuses with the cause if the working folder is gone
        host.warn(says("no_such_name", name=printable(name)))
    if absent:
        return BAD_INPUT
    return 0 if all(mark.ok for mark in marks_of(pupils)) else FAILED


def _marked(host: Host, names: list[str], marker: Marker, class_list: str | None, output: str) -> Pupils:
    """The roster's pupils, and then the single files. With a class list, those too are the roster's."""
    disk, piped = host.disk, host.read_input(LARGEST_FILE + 1) if "-" in names else None
    classes = [name for name in names if name != "-" and (class_list or holds_files(disk, name))]
    reports = earlier_reports(disk, output, filter(disk.is_folder, classes))
    if class_list:
        disk.protect_input(class_list, output=output)
    with (
        roster(disk, classes, class_list, follows_links=True, passed_over=reports) as found,
        host.progress(AT_WORK) as marker.progress,
    ):
        pupils = marker.pupils(found.works)
        singles = marker.named_files(disk, [name for name in names if name not in classes], piped)
    for remark in found.remarks(with_doubts=True):
        host.complain(remark)
    taken = dict.fromkeys(pupils, 1)
    return pupils | {free_name(name, taken): marks for name, marks in singles.items()}
