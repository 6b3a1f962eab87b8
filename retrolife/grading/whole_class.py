"""A row for every pupil of a class."""

from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager

from retrolife.child.launcher import Launcher
from retrolife.grading.programs.pool import mark_programs
from retrolife.grading.programs.reading import fingerprint
from retrolife.grading.programs.result import Marked
from retrolife.grading.roster.names import legible, russian_order, stem
from retrolife.grading.roster.pupils import HandedIn, Work, is_part_of_a_work
from retrolife.grading.roster.tree import File
from retrolife.grading.scoring import Part, Row, Scale
from retrolife.grading.sorting import lesson_mark, sort_out
from retrolife.grading.versions import NOBODYS, SOURCE_NAME, with_copies_joined
from retrolife.language import Text

Progress = Callable[[int], AbstractContextManager[Callable[[int], None]]]  # given the number of programs

_NOT_RUN = Text(
    "Not run: there is no sandbox, and --trust was not given.",
    "Программа не запускалась: нет песочницы, а параметр --trust не указан.",
)
_LESSON_MARKS = "marks"
_PROGRAM: list[Part] = ["program"]
_PATTERNS = (".cells", ".rle", ".lif")


def works_in(handed_in: HandedIn, place: str) -> tuple[list[Work], list[File]]:
    """The pupils' works, and the loose files that are taken for the teacher's own."""
    works = [work for work in handed_in.works if not _is_the_teachers(work)]
    left_out = [file for work in handed_in.works if _is_the_teachers(work) for file in work.files]
    for file in handed_in.notes:
        if SOURCE_NAME.fullmatch(file.name):  # task.py is somebody's program, whatever its name suggests
            works.append(Work(stem(file.base_name), file.name, True, [file]))
        else:
            left_out.append(file)
    if any(work.loose for work in works) and all(
        NOBODYS.fullmatch(work.pupil) or is_part_of_a_work(work.pupil) for work in works
    ):  # one pupil's own folder
        files = [file for work in works for file in work.files]
        problems = [each for work in works for each in work.problems]
        works = [Work(handed_in.title, legible(place), False, files, problems)]
    return _with_shared_marks(with_copies_joined(works)), left_out


def _is_the_teachers(work: Work) -> bool:
    """Whether it is a start that was set."""
    is_start = is_part_of_a_work(work.pupil) and all(file.name.endswith(_PATTERNS) for file in work.files)
    return work.loose and not work.problems and is_start


def _with_shared_marks(works: list[Work]) -> list[Work]:
    """A `marks` folder beside the pupils is the classroom computer's, and each mark in it names its pupil."""

    def spelling(name: str) -> str:
        return " ".join(name.casefold().replace("ё", "е").split())

    named = {spelling(work.pupil): work for work in works}
    for shared in [work for work in works if work.pupil == _LESSON_MARKS and not work.loose]:
        files, shared.files = shared.files, []
        for file in files:
            pupil = mark.pupil if (mark := lesson_mark(file)) and mark.pupil else shared.pupil
            if spelling(pupil) not in named:
                works.append(named.setdefault(spelling(pupil), Work(pupil, shared.place, False)))
            named[spelling(pupil)].files.append(file)
        if files and not (shared.files or shared.problems):
            works.remove(shared)
    return sorted(works, key=lambda work: russian_order(work.pupil))


def grade_class(
    works: list[Work],
    choose_launcher: Callable[[], Launcher | None],
    scale: Scale,
    required: Collection[Part],
    progress: Progress,
) -> list[Row]:
    """With no launcher, nothing is run."""
    rows = [Row(work.pupil, sort_out(work), scale, required) for work in works]
    programs = [program for row in rows for program in row.work.programs.values()]
    marks = iter([Marked.not_at_all(_NOT_RUN)] * len(programs))
    if programs and (launcher := choose_launcher()):
        with progress(len(programs)) as report:
            marks = iter(mark_programs(programs, launcher, report))
    for row in rows:
        row.take_best({name: next(marks) for name in row.work.programs})
    if not required and _was_a_program_set(rows):
        for row in rows:
            row.required = _PROGRAM
    _note_likeness(rows)
    return rows


def _was_a_program_set(rows: list[Row]) -> bool:
    """One keen pupil's program must not sink a class that was asked for LIFE files or lessons."""
    handed_in = [row for row in rows if row.shares]
    return 2 * sum(row.marked is not None for row in handed_in) >= max(len(handed_in), 1)


def _note_likeness(rows: list[Row]) -> None:
    alike: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row.source and (shape := fingerprint(row.source)):
            alike[shape].append(row)
    for group in alike.values():
        for row in group:
            row.same_as = [other.pupil for other in group if other is not row]
