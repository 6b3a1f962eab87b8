"""The marks as a table: one pupil's, or the whole class's."""

from collections.abc import Iterator, Sequence

from retrolife.classroom.course.lesson import Lesson
from retrolife.classroom.course.printouts import score
from retrolife.classroom.course.progress import Progress
from retrolife.language import Language, Text, in_language

_MARKS_OF = Text("Marks: {name}", "Отметки: {name}")
_COLUMNS = Text("Lesson|Answered|Wrong tries|In all", "Урок|Отвечено|Ошибок|Всего")
_CLASS_COLUMNS = Text("Pupil|In all|Questions", "Ученик|Всего|Вопросов")
_NO_MARKS = Text("Nobody has a mark yet.", "Отметок пока ни у кого нет.")
_WORKSHOP = Text("Workshop", "Мастерская")


def _steps(progress: Progress, steps: Sequence[str]) -> int:
    return sum(map(progress.has_step, steps))


def pupil_marks(
    progress: Progress, lessons: Sequence[Lesson], language: Language, steps: Sequence[str] = ()
) -> Iterator[str]:
    """The workshop's `steps` follow the total, once one of them is passed."""
    *headings, in_all = _COLUMNS(language).split("|")
    rows = [(lesson.title(language), [lesson]) for lesson in lessons] + [(in_all, list(lessons))]
    row = f"{{:<{max(len(title) for title, _ in rows)}}}  {{:>8}}  {{:>11}}"
    yield from (_MARKS_OF.format(name=progress.name)(language), row.format(*headings))
    for title, counted in rows:
        yield row.format(title, score(progress, *counted), progress.wrong_tries(*counted))
    if passed := _steps(progress, steps):
        yield row.format(_WORKSHOP(language), f"{passed}/{len(steps)}", "").rstrip()


def class_marks(
    pupils: Sequence[Progress], lessons: Sequence[Lesson], language: Language, steps: Sequence[str] = ()
) -> Iterator[str]:
    """Pupils by lessons. A heading is an id's first letter and its number: `t3` is task-3.

    The workshop's `steps` have a last column, once somebody has passed one.
    """
    if not pupils:
        yield _NO_MARKS(language)
        return
    pupil, in_all, questions = _CLASS_COLUMNS(language).split("|")
    asked = [len(lesson.questions) for lesson in lessons]
    rows = [
        [
            pupil,
            *(lesson.id[0] + lesson.id[-1] if "-" in lesson.id else lesson.id for lesson in lessons),
            in_all,
        ],
        [questions, *map(str, asked), str(sum(asked))],
    ]
    for progress in pupils:
        answered = [str(progress.answered(lesson) or ".") for lesson in lessons]
        rows.append([in_language(progress.name, language), *answered, str(progress.answered(*lessons))])
    passed = [_steps(progress, steps) for progress in pupils]
    if any(passed):
        for row, cell in zip(rows, [_WORKSHOP(language), len(steps), *passed], strict=True):
            row.append(str(cell or "."))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield " ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
