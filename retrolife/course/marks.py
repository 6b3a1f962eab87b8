"""The marks as a table: one pupil's, or the whole class's."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from retrolife.content import prose
from retrolife.course.lesson import Lesson
from retrolife.course.progress import Progress
from retrolife.language import Language, Text, joined
from retrolife.paper.blocks import Block, Entry, Heading, Only, Paragraph, Table, Title
from retrolife.paper.layout import Field
from retrolife.paper.report import Report

_STYLE = Path(__file__).with_suffix(".css")
_MARKS_OF = Text("Marks: {name}", "Отметки: {name}")
_CLASS_MARKS = Text("The class's marks", "Отметки класса")
_COLUMNS = (Text("Lesson", "Урок"), Text("Answered", "Отвечено"), Text("Wrong tries", "Ошибок"))
_PUPIL, _IN_ALL, _QUESTIONS = Text("Pupil", "Ученик"), Text("In all", "Всего"), Text("Questions", "Вопросов")
_NO_MARKS = Text("Nobody has a mark yet.", "Отметок пока ни у кого нет.")
_WORKSHOP = Text("Workshop", "Мастерская")


def score(progress: Progress, *lessons: Lesson) -> str:
    return f"{progress.answered(*lessons)}/{sum(len(lesson.questions) for lesson in lessons)}"


def pupil_marks(
    progress: Progress, lessons: Sequence[Lesson], language: Language, steps: Sequence[str], with_times: bool
) -> Report:
    """A row for each lesson. The workshop's `steps` follow the total, once one of them is passed."""
    rows: list[Sequence[Field]] = [_COLUMNS]
    rows += ([lesson.title, score(progress, lesson), progress.wrong_tries(lesson)] for lesson in lessons)
    rows.append([_IN_ALL, score(progress, *lessons), progress.wrong_tries(*lessons)])
    if passed := sum(map(progress.has_step, steps)):
        rows.append([_WORKSHOP, f"{passed}/{len(steps)}", None])
    title = _MARKS_OF.format(name=progress.name)(language)
    blocks: list[Block] = [Title(title), Table(rows, "table.pupil")]
    blocks += _at_work([progress], steps, with_times)
    return Report(language, blocks, title, _STYLE)


def class_marks(
    pupils: Sequence[Progress],
    lessons: Sequence[Lesson],
    language: Language,
    steps: Sequence[str],
    with_times: bool,
) -> Report:
    """Pupils by lessons. The workshop's `steps` have a last column, once somebody has passed one."""
    asked = [len(lesson.questions) for lesson in lessons]
    totals = [_IN_ALL]
    rows: list[list[Field]] = [[_QUESTIONS, *asked, sum(asked)]]
    for progress in pupils:
        answered = (progress.answered(lesson) or "." for lesson in lessons)
        rows.append([progress.name, *answered, progress.answered(*lessons)])
    passed = [sum(map(progress.has_step, steps)) for progress in pupils]
    if any(passed):
        totals.append(_WORKSHOP)
        for row, count in zip(rows, [len(steps), *passed], strict=True):
            row.append(count or ".")
    blocks: list[Block] = [Only("page", [Title(_CLASS_MARKS)])]
    if pupils:
        titles = [_PUPIL, *(lesson.title for lesson in lessons), *totals]
        blocks.append(Only("page", [Table([titles, *rows], "table.class")]))
        blocks.append(Only("text", [Table([[_PUPIL, *map(_short, lessons), *totals], *rows], is_tight=True)]))
        blocks += _at_work(pupils, steps, with_times)
    else:
        blocks.append(Paragraph(_NO_MARKS))
    return Report(language, blocks, _CLASS_MARKS(language), _STYLE)


def _at_work(pupils: Sequence[Progress], steps: Sequence[str], with_times: bool) -> Iterator[Block]:
    """Those who have begun the workshop and not finished it. Whoever has failed most often comes first."""
    standings = [
        (progress.name, standing)
        for progress in pupils
        if (standing := progress.standing(steps)).step in steps
        and (standing.since or any(map(progress.has_step, steps)))
    ]
    if standings:
        yield Heading(prose("reports.standing.heading"))
    for name, standing in sorted(standings, key=lambda each: -each[1].failures):
        number = steps.index(standing.step) + 1
        facts = [prose("reports.standing.step", name=name, number=number, step=standing.step)]
        if with_times and standing.since:
            facts.append(prose("reports.standing.since", time=_time(standing.since)))
        said = []
        if standing.failure:
            facts.append(prose("reports.standing.failures", count=standing.failures))
            said.append(Paragraph(standing.failure))
        yield Entry(joined(", ", facts), said)


def _time(moment: float) -> Text:
    when = datetime.fromtimestamp(moment)
    return Text(f"{when:%Y-%m-%d %H:%M}", f"{when:%d.%m.%Y %H:%M}")


def _short(lesson: Lesson) -> str:
    """An id's first letter and its number: `t3` for task-3."""
    return lesson.id[0] + lesson.id[-1] if "-" in lesson.id else lesson.id
