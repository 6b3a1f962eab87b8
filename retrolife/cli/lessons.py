"""`retrolife lessons`"""

from collections.abc import Sequence

import click

from retrolife.assignment.misprints import misprints_report
from retrolife.assignment.steps import STEP_NAMES
from retrolife.cli.host import BAD_INPUT, Host
from retrolife.cli.options import output_option, screen_options, subcommand
from retrolife.content import prose
from retrolife.course import all_lessons, find_lesson
from retrolife.course.lesson import Lesson
from retrolife.course.marks import class_marks, pupil_marks
from retrolife.course.progress import Progress, Unreadable, whole_class
from retrolife.course.worksheet import key_report, worksheet_report
from retrolife.errors import Refusal
from retrolife.language import Text, printable
from retrolife.paper.report import Report

_WIDTH = 78  # of plain text
_PAGE_ENDINGS = (".html", ".htm")
_FOREIGN_ENDINGS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".ods", ".csv", ".png")


def _put_out(host: Host, paper: Report, output: str | None) -> None:
    if output is None or output == "-":
        for line in paper.lines(_WIDTH):
            host.say(line)
    elif output.lower().endswith(_PAGE_ENDINGS):
        host.save(output, paper.page())
        host.say(prose("results.lessons.saved", name=printable(output)) + prose("results.lessons.print_it"))
    else:
        host.save(output, "".join(f"{line}\n" for line in paper.lines(_WIDTH)).encode())
        host.say(prose("results.lessons.saved", name=printable(output)))


def _marks(host: Host, chosen: Sequence[Lesson], output: str | None) -> int:
    """Print what can be read. Marks that cannot be read are never shown as none."""
    troubles: list[Text] = []
    steps = STEP_NAMES if chosen == all_lessons() else ()
    with_times = not host.disk.confined  # a tape must play the same at any hour
    if host.pupil is None:
        pupils = whole_class(host.disk, troubles, with_checks=bool(steps))
        found = bool(pupils)
        paper = class_marks(pupils, chosen, host.language, steps, with_times)
    else:
        progress = Progress(host.disk, host.pupil)
        troubles = progress.troubles
        found = progress.answered(*chosen) > 0 or any(map(progress.has_step, steps))
        paper = pupil_marks(progress, chosen, host.language, steps, with_times)
    for trouble in troubles:
        host.complain(trouble)
    incomplete = any(isinstance(trouble, Unreadable) for trouble in troubles)
    if found or not incomplete:
        _put_out(host, paper, output)
    return BAD_INPUT if incomplete else 0


def _reset(host: Host, chosen: Sequence[Lesson]) -> Text:
    progress = Progress(host.disk, host.pupil or "")
    folder = progress.reset(chosen, workshop=chosen == all_lessons())
    words = prose("reports.lessons.reset") if folder else prose("reports.lessons.nothing_to_reset")
    return words.format(name=progress.name, folder=printable(folder or ""))


@subcommand()
@click.argument("lesson_id", required=False)
@click.option("--pupil")
@click.option("--worksheet", is_flag=True)
@click.option("--answers", is_flag=True)
@click.option("--assignment", is_flag=True)
@click.option("--pascal", is_flag=True)
@click.option("--misprints", is_flag=True)
@click.option("--marks", is_flag=True)
@click.option("--reset", is_flag=True)
@output_option()
@screen_options
def command(
    host: Host, lesson_id: str | None, pupil: str | None, pascal: bool, output: str | None, **jobs: bool
) -> int:
    host.name_pupil(pupil)
    job, *others = [name for name, is_asked in jobs.items() if is_asked] or ["course"]
    if others:
        raise Refusal(prose("reports.lessons.only_one"))
    if pascal and job != "assignment":
        raise Refusal(prose("reports.lessons.pascal_alone"))
    if lesson_id is not None and job in ("assignment", "misprints"):
        raise Refusal(prose("reports.lessons.takes_no_id"))
    if output is not None and job == "reset":
        raise Refusal(prose("reports.lessons.reset_writes_nothing"))
    if output and output.lower().endswith(_FOREIGN_ENDINGS):
        raise Refusal(prose("reports.lessons.foreign"), name=printable(output))
    chosen, language = all_lessons() if lesson_id is None else (find_lesson(lesson_id),), host.language
    if job == "marks":
        return _marks(host, chosen, output)
    if job == "reset":
        host.say(_reset(host, chosen))
    elif job == "answers":
        _put_out(host, key_report(chosen, language), output)
    elif job == "assignment":
        from retrolife.assignment.handout import assignment_report  # slow: it imports the workshop
        from retrolife.dialects.pascal.dialect import PASCAL
        from retrolife.dialects.python.dialect import PYTHON

        _put_out(host, assignment_report(PASCAL if pascal else PYTHON, language), output)
    elif job == "misprints":
        _put_out(host, misprints_report(language), output)
    elif job == "worksheet" or output is not None or not host.has_screen:
        _put_out(host, worksheet_report(chosen, language, printable(pupil or "")), output)
    else:
        from retrolife.programs.lessons import lessons

        with host.machine() as pc:
            lessons(pc, lesson_id)
    return 0
