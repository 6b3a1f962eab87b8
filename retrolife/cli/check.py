"""`retrolife check`"""

import os

from retrolife.cli.bilingual import argument, option
from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, PATTERN, board_option, subcommand
from retrolife.cli.report_files import earlier_reports
from retrolife.cli.reports import ReportOptions, report_options
from retrolife.formats.life_file.writer import LARGEST_FILE
from retrolife.grading.class_folder import Marker, Pupils
from retrolife.grading.reports.runs import AT_WORK, marks_of, runs_report
from retrolife.grading.roster.names import free_name, says
from retrolife.grading.roster.pupils import roster
from retrolife.grading.roster.tree import holds_files
from retrolife.language import Text, joined, printable
from retrolife.life.board import Board
from retrolife.marking.coverage import FIVE_STARTS
from retrolife.marking.run_file import Start, five_starts

_FAILED, _BAD_INPUT = 1, 2

class_list_option = option(
    "--pupils",
    "class_list",
    metavar=Text("LIST", "СПИСОК"),
    type=FILE_NAME,
    help=Text(
        "The class list, as text, CSV or XLSX. It settles whose work is whose, and gives a row to whoever "
        "handed in nothing.",
        "Список класса: текст, CSV или XLSX. По нему определяется, где чья работа, а в таблицу попадают и "
        "те, кто ничего не сдал.",
    ),
)


@subcommand(
    "check LIFE",
    "check class --pattern glider",
    "check class.zip --five-starts -o marks.csv",
    about=Text(
        "Mark the LIFE files that pupils' programs wrote.\n\n"
        "Each run is worked out again from its generation 0. A wrong one gets its first wrong "
        "generation and, where the file shows it, the cause. In a folder or a zip, each folder, zip "
        "or single file is a pupil.",
        "Проверить файлы LIFE, записанные программами учеников.\n\n"
        "Каждая игра вычисляется заново, начиная с поколения 0. Если есть ошибка, указывается первое "
        "неверное поколение и причина, когда её видно по файлу. Внутри папки или архива zip каждая "
        "папка, архив или отдельный файл считается работой одного ученика.",
    ),
)
@argument(
    "names", metavar=Text("FILE_OR_FOLDER...", "ФАЙЛ_ИЛИ_ПАПКА..."), nargs=-1, required=True, type=FILE_NAME
)
@option(
    "--pattern",
    "patterns",
    metavar=PATTERN,
    multiple=True,
    type=FILE_NAME,
    help=Text(
        "The start that was set. Repeat it for a table of pupils by starts.",
        "Фигура, которая была задана. Если указать несколько, получится таблица по ученикам и фигурам.",
    ),
)
@option(
    "--five-starts",
    "with_five",
    is_flag=True,
    help=Text(
        "Set the starts that show births and every ending on 40x21: {names}.",
        "Заданы пять фигур, на которых видны рождения и все исходы игры на поле 40x21: {names}.",
    ).format(names=", ".join(FIVE_STARTS)),
)
@board_option(
    Text(
        "The pupils' board. By default the file's width, and 21 rows.",
        "Поле в программах учеников. По умолчанию ширина берётся из файла, а строк 21.",
    )
)
@class_list_option
@report_options("file")
def command(
    host: Host,
    names: tuple[str, ...],
    patterns: tuple[str, ...],
    with_five: bool,
    board: Board | None,
    class_list: str | None,
    report: ReportOptions,
) -> int:
    starts = five_starts() if with_five else []
    for given in patterns:
        pattern = host.read_pattern(given).pattern
        if all(pattern != start.pattern for start in starts):
            short = os.path.basename(given)
            starts.append(Start(given if short in dict(starts) else short, pattern))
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
        return _BAD_INPUT
    return 0 if all(mark.ok for mark in marks_of(pupils)) else _FAILED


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
        host.warn(joined(": ", ["retrolife", remark]))
    taken = dict.fromkeys(pupils, 1)
    return pupils | {free_name(name, taken): marks for name, marks in singles.items()}
