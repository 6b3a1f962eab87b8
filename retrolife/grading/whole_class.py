"""A row for every pupil of a class."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from pathlib import Path

from retrolife.classroom.class_files.names import russian_order, stem
from retrolife.classroom.class_files.pupils import HandedIn, Work, is_part_of_a_work
from retrolife.classroom.class_files.tree import File
from retrolife.classroom.workshop.source import Source, dialect_of
from retrolife.classroom.workshop.templates import starter
from retrolife.grading.programs.pool import mark_programs
from retrolife.grading.programs.reading import fingerprint
from retrolife.grading.programs.result import Marked
from retrolife.grading.scoring import Part, Row, Scale
from retrolife.grading.sorting import SOURCES, lesson_mark, sort_out
from retrolife.language import Text
from retrolife.remote.launcher import Launcher

Progress = Callable[[int], AbstractContextManager[Callable[[int], None]]]  # given the number of programs

_NOT_RUN = Text(
    "Not run: there is no sandbox, and --trust was not given.",
    "Программа не запускалась: нет песочницы, а параметр --trust не указан.",
)
_LESSON_MARKS = "marks"
_NOBODYS = re.compile(r"(?i)(life|жизнь|main|prog|program|программа|marks|task|задание)(?![^\W\d_]).*")
_PATTERNS = (".cells", ".rle", ".lif")


def works_in(handed_in: HandedIn, place: str, report: Path | None = None) -> tuple[list[Work], list[File]]:
    """The pupils' works, and the loose files that are taken for the teacher's own.

    `report` is where the grades will be saved, so that the last ones are not taken for a pupil.
    """
    works = [work for work in handed_in.works if not _is_the_teachers(work, report)]
    left_out = [file for work in handed_in.works if _is_the_teachers(work, report) for file in work.files]
    for file in handed_in.notes:
        if file.name.lower().endswith(SOURCES):  # task.py is somebody's program, whatever its name suggests
            works.append(Work(stem(file.base_name), file.name, True, [file]))
        else:
            left_out.append(file)
    if any(work.loose for work in works) and all(
        _NOBODYS.fullmatch(work.pupil) or is_part_of_a_work(work.pupil) for work in works
    ):  # one pupil's own folder
        files = [file for work in works for file in work.files]
        works = [
            Work(handed_in.title, place, False, files, [each for work in works for each in work.problems])
        ]
    return _with_shared_marks(works), left_out


def _is_the_teachers(work: Work, report: Path | None) -> bool:
    """A start that was set, or the last report."""
    is_start = is_part_of_a_work(work.pupil) and all(file.name.endswith(_PATTERNS) for file in work.files)
    is_report = all(str(file.path).removesuffix(".BAK") == str(report) for file in work.files)
    return work.loose and not work.problems and (is_start or is_report)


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
    rows = [Row(work.pupil, sort_out(work), None, scale, required) for work in works]
    programs = [(row, row.work.program) for row in rows if row.work.program]
    marks = [Marked.not_at_all(_NOT_RUN)] * len(programs)
    if programs and (launcher := choose_launcher()):
        with progress(len(programs)) as report:
            marks = mark_programs([program for _, program in programs], launcher, report)
    for (row, _), marked in zip(programs, marks, strict=True):
        row.marked = marked
    _note_likeness([(row, program.source) for row, program in programs])
    return rows


def _note_likeness(sources: list[tuple[Row, Source]]) -> None:
    alike: dict[str | None, list[Row]] = defaultdict(list)
    for row, source in sources:
        alike[fingerprint(source)].append(row)
    starters = {
        fingerprint(Source(name, starter(dialect_of(name), language)))
        for name in ("life.py", "life.pas")
        for language in ("en", "ru")
    }
    for shape, rows in alike.items():
        if shape is not None and shape not in starters:
            for row in rows:
                row.same_as = [other.pupil for other in rows if other is not row]
