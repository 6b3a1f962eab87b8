"""`retrolife grade`"""

import os
from functools import partial

import click

from retrolife.child.launcher import Launcher
from retrolife.child.sandbox import Sandbox, why_no_sandbox
from retrolife.cli.bilingual import argument, option
from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, subcommand
from retrolife.cli.report_files import earlier_reports
from retrolife.cli.reports import ReportOptions, report_options
from retrolife.errors import Refusal
from retrolife.grading.reports.grades import grades_report
from retrolife.grading.reports.runs import AT_WORK
from retrolife.grading.reports.wording import summary
from retrolife.grading.roster.pupils import holds_files, open_class
from retrolife.grading.scoring import USUAL_SCALE, WEIGHTS, Part, Scale
from retrolife.grading.whole_class import grade_class, works_in
from retrolife.language import Text, printable

_NOT_THERE = Text("{name}: there is no such folder or zip.", "{name}: нет такой папки или архива.")
_NOT_A_CLASS = Text(
    "{name}: is neither a folder nor a zip. Name the folder that holds the class's work.",
    "{name}: это не папка и не архив zip. Укажите папку с работами класса.",
)
_NOBODY = Text("{name}: there is no pupil's work in it.", "{name}: здесь нет ни одной работы.")
_NOTHING_RUN = Text(
    "retrolife: there is no sandbox: {why}. No program is run. --trust would run them with your own rights.",
    "retrolife: нет песочницы: {why}. Программы не запускаются. С параметром --trust они будут запущены с "
    "вашими правами.",
)
_RUN_ON_TRUST = Text(
    "retrolife: there is no sandbox: {why}. The programs are run with your own rights.",
    "retrolife: нет песочницы: {why}. Программы запускаются с вашими правами.",
)
_TAKEN_FOR_NOTES = Text(
    "retrolife: not taken for pupils' work: {names}", "retrolife: не считаются работами учеников: {names}"
)


@subcommand(
    "grade class",
    "grade class.zip -o marks.xlsx",
    "grade class --scale 5=90,4=70,3=40,2=0 -o report.html",
    about=Text(
        "Mark a class's programs, files and lessons, and suggest grades.\n\n"
        "CLASS is a folder or a zip, with a folder, a zip or a single file for each pupil. Their programs "
        "are run in a sandbox.",
        "Проверить работы класса и предложить оценки.\n\n"
        "КЛАСС - это папка или архив zip, где у каждого ученика своя папка, архив или один файл. Программы "
        "учеников запускаются в песочнице.",
    ),
)
@argument("name", metavar=Text("CLASS", "КЛАСС"), type=FILE_NAME)
@option(
    "--scale",
    metavar=Text("GRADE=SCORE,...", "ОЦЕНКА=БАЛЛ,..."),
    default=USUAL_SCALE,
    show_default=True,
    help=Text("Each grade's least score.", "Наименьший балл для каждой оценки."),
)
@option(
    "--require",
    "required",
    type=click.Choice(list(WEIGHTS)),
    multiple=True,
    help=Text(
        "Count this part as 0 where it was not handed in. May be repeated. Without it, the program is "
        "required if half the class or more handed one in.",
        "Ставить 0 за эту часть работы, если она не сдана. Можно указать несколько раз. Если не указано, "
        "программа обязательна, когда её сдала хотя бы половина класса.",
    ),
)
@option(
    "--trust",
    is_flag=True,
    help=Text(
        "Run the programs even where there is no sandbox.", "Запускать программы, даже если нет песочницы."
    ),
)
@report_options("pupil", documents=True)
def command(
    host: Host, name: str, scale: str, required: tuple[Part, ...], trust: bool, report: ReportOptions
) -> int:
    grades, shown = Scale.parse(scale), printable(name)
    if not (name and host.disk.exists(name)):
        raise Refusal(_NOT_THERE, name=shown)
    if not holds_files(host.disk, name):
        raise Refusal(_NOT_A_CLASS, name=shown)
    reports = earlier_reports(host.disk, report.output, [name])
    with open_class(host.disk, name, passed_over=reports) as handed_in:
        works, left_out = works_in(handed_in, os.path.normpath(name))
        if not works:
            raise Refusal(_NOBODY, name=shown)
        if report.output != "-":
            for given in [name, *(file.name for work in works for file in work.files)]:
                host.disk.protect_input(given, output=report.output)
        if left_out:
            host.warn(_TAKEN_FOR_NOTES.format(names=", ".join(file.base_name for file in left_out)))
        rows = grade_class(
            works,
            partial(_launcher, host, trust),
            grades,
            list(dict.fromkeys(required)),
            partial(host.progress, AT_WORK),
        )
    report.put(host, grades_report(rows, handed_in.title, host.language))
    if report.output != "-":
        host.say(summary(rows))
    return 0 if all(row.ok for row in rows) else 1


def _launcher(host: Host, trust: bool) -> Launcher | None:
    why = why_no_sandbox()
    if why is None:
        return Sandbox()
    host.warn((_RUN_ON_TRUST if trust else _NOTHING_RUN).format(why=why))
    return Launcher() if trust else None
