"""The marks as a table: one pupil's, or the whole class's."""

from collections.abc import Iterator, Sequence

from retrolife.course.lesson import Lesson
from retrolife.course.printouts import score
from retrolife.course.progress import Progress
from retrolife.language import Language, Text, in_language

MARKS_OF = Text("Marks: {name}", "Отметки: {name}")
_COLUMNS = Text("Lesson|Answered|Wrong tries|In all", "Урок|Отвечено|Ошибок|Всего")
_CLASS_COLUMNS = Text("Pupil|In all|Questions", "Ученик|Всего|Вопросов")
NO_MARKS = Text("Nobody has a mark yet.", "Отметок пока ни у кого нет.")
_WORKSHOP = Text("Workshop", "Мастерская")


def _steps(progress: Progress, steps: Sequence[str]) -> int:
    return sum(map(progress.has_step, steps))


def pupil_rows(
    progress: Progress, lessons: Sequence[Lesson], language: Language, steps: Sequence[str] = ()
) -> list[list[str]]:
    """The headings come first. The workshop's `steps` follow the total, once one of them is passed."""
    *headings, in_all = _COLUMNS(language).split("|")
    groups = [(lesson.title(language), [lesson]) for lesson in lessons] + [(in_all, list(lessons))]
    rows = [[title, score(progress, *group), str(progress.wrong_tries(*group))] for title, group in groups]
    if passed := _steps(progress, steps):
        rows.append([_WORKSHOP(language), f"{passed}/{len(steps)}", ""])
    return [headings, *rows]


def pupil_marks(
    progress: Progress, lessons: Sequence[Lesson], language: Language, steps: Sequence[str] = ()
) -> Iterator[str]:
    rows = pupil_rows(progress, lessons, language, steps)
    width = max(len(title) for title, _, _ in rows)
    yield MARKS_OF.format(name=progress.name)(language)
    for title, answered, wrong in rows:
        yield f"{title:<{width}}  {answered:>8}  {wrong:>11}".rstrip()


def class_rows(
    pupils: Sequence[Progress], lessons: Sequence[Lesson], language: Language, steps: Sequence[str] = ()
) -> list[list[str]]:
    """Pupils by lessons. A heading is an id's first letter and its number: `t3` is task-3.

    The workshop's `steps` have a last column, once somebody has passed one.
    """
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
    return rows


def class_marks(
    pupils: Sequence[Progress], lessons: Sequence[Lesson], language: Language, steps: Sequence[str] = ()
) -> Iterator[str]:
    if not pupils:
        yield NO_MARKS(language)
        return
    rows = class_rows(pupils, lessons, language, steps)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield " ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
