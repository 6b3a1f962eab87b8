"""`retrolife check`"""

import os

from retrolife.cli.bilingual import argument, option
from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, PATTERN, board_option, subcommand
from retrolife.cli.report_files import earlier_reports
from retrolife.cli.reports import ReportOptions, report_options
from retrolife.formats.life_file.writer import LARGEST_FILE
from retrolife.grading.class_folder import mark_class
from retrolife.grading.reports.runs import AT_WORK, marks_of, runs_report
from retrolife.language import Text, printable
from retrolife.life.board import Board
from retrolife.marking.coverage import FIVE_STARTS
from retrolife.marking.run_file import Start, five_starts

_FAILED, _BAD_INPUT = 1, 2
_NOT_THERE = Text(
    "retrolife: {name}: there is no such file or folder.", "retrolife: {name}: нет такого файла или папки."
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
@report_options("file")
def command(
    host: Host,
    names: tuple[str, ...],
    patterns: tuple[str, ...],
    with_five: bool,
    board: Board | None,
    report: ReportOptions,
) -> int:
    starts = five_starts() if with_five else []
    for given in patterns:
        pattern = host.read_pattern(given).pattern
        if all(pattern != start.pattern for start in starts):
            short = os.path.basename(given)
            starts.append(Start(given if short in dict(starts) else short, pattern))
    piped = host.read_input(LARGEST_FILE + 1) if "-" in names else None
    absent = [name for name in names if name != "-" and not (name and host.disk.exists(name))]
    present = [name for name in names if name not in absent]
    reports = earlier_reports(host.disk, report.output, filter(host.disk.is_folder, present))
    with host.progress(AT_WORK) as progress:
        pupils = mark_class(host.disk, present, starts, board, progress, piped, reports)
    if report.output != "-":
        for name in [*present, *patterns, *(mark.file for mark in marks_of(pupils))]:
            host.disk.protect_input(name, output=report.output)
    if pupils:
        report.put(host, runs_report(pupils, starts, host.language, translated=report.translated))
    for name in absent:
        host.disk.path(name)  # refuses with the cause if the working folder is gone
        host.warn(_NOT_THERE.format(name=printable(name)))
    return _BAD_INPUT if absent else 0 if all(mark.ok for mark in marks_of(pupils)) else _FAILED
