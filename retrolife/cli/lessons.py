"""`retrolife lessons`"""

from collections.abc import Iterable, Sequence

import click

from retrolife.classroom.course import LESSONS, find_lesson, marks_table, printouts
from retrolife.classroom.course.lesson import Lesson
from retrolife.classroom.course.progress import Progress, Unreadable, whole_class
from retrolife.classroom.workshop.verdict import STEP_NAMES
from retrolife.cli.host import Host
from retrolife.cli.options import screen_options, subcommand
from retrolife.language import Text, printable

_INCOMPLETE = 2  # the exit status of bad input

_RESET = Text(
    "{name}: the marks are reset. The old ones are kept in {folder}",
    "{name}: отметки сброшены. Прежние сохранены в {folder}",
)
_NOTHING_TO_RESET = Text("{name}: there are no marks to reset.", "{name}: сбрасывать нечего, отметок нет.")


def _marks(host: Host, chosen: Sequence[Lesson], pupil: str | None) -> int:
    """Print what can be read. Marks that cannot be read are never shown as none."""
    troubles: list[Text] = []
    steps = STEP_NAMES if chosen == LESSONS else ()
    if pupil is None:
        pupils = whole_class(host.disk, troubles)
        found, lines = bool(pupils), marks_table.class_marks(pupils, chosen, host.language, steps)
    else:
        progress = Progress(host.disk, pupil)
        troubles, lines = progress.troubles, marks_table.pupil_marks(progress, chosen, host.language, steps)
        found = progress.answered(*chosen) > 0 or any(map(progress.has_step, steps))
    for trouble in troubles:
        host.warn(f"retrolife: {trouble(host.language)}")
    incomplete = any(isinstance(trouble, Unreadable) for trouble in troubles)
    if found or not incomplete:
        for line in lines:
            host.say(line)
    return _INCOMPLETE if incomplete else 0


def _reset(host: Host, chosen: Sequence[Lesson], pupil: str) -> Iterable[str]:
    progress = Progress(host.disk, pupil)
    folder = progress.reset(chosen, workshop=chosen == LESSONS)
    words = _RESET if folder else _NOTHING_TO_RESET
    return [words.format(name=progress.name, folder=printable(folder or ""))(host.language)]


@subcommand(
    "lessons",
    "lessons task-3 --pupil pupil-1",
    "lessons --lang ru > worksheet.txt",
    "lessons --answers",
    "lessons --marks",
)
@click.argument("lesson_id", metavar="[ID]", required=False)
@click.option(
    "--pupil", metavar="NAME", help="Whose marks these are. Without it they are kept under no name."
)
@click.option("--worksheet", is_flag=True, help="Print the worksheet, as happens when the output is piped.")
@click.option("--answers", is_flag=True, help="Print the teacher's key.")
@click.option("--marks", is_flag=True, help="Print the marks of the whole class, or of --pupil.")
@click.option("--reset", is_flag=True, help="Reset one pupil's marks, for ID or for every lesson.")
@screen_options
def command(
    host: Host,
    lesson_id: str | None,
    pupil: str | None,
    worksheet: bool,
    answers: bool,
    marks: bool,
    reset: bool,
) -> int:
    """Take the article's course: predict, run, answer.

    ID is rules, example-1 to example-3, edge, or task-1 to task-9.
    """
    if worksheet + answers + marks + reset > 1:
        raise click.UsageError("Give only one of --worksheet, --answers, --marks and --reset.")
    chosen = LESSONS if lesson_id is None else (find_lesson(lesson_id),)
    if marks:
        return _marks(host, chosen, pupil)
    if reset:
        lines = _reset(host, chosen, pupil or "")
    elif answers:
        lines = printouts.answer_key(chosen, host.language)
    elif worksheet or not host.has_screen:
        lines = printouts.worksheet(chosen, host.language, printable(pupil or ""))
    else:
        from retrolife.programs.lessons import lessons

        with host.machine() as pc:
            lessons(pc, lesson_id, pupil)
        return 0
    for line in lines:
        host.say(line)
    return 0
