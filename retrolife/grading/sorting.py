"""Sorting out one pupil's files: the program to mark, the LIFE files and the lesson marks."""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from retrolife.classroom.class_files.names import russian_order, stem
from retrolife.classroom.class_files.pupils import Work
from retrolife.classroom.class_files.tree import File
from retrolife.classroom.course import LESSONS
from retrolife.classroom.course.progress import VERSION
from retrolife.classroom.marking.class_folder import Marker
from retrolife.classroom.marking.run_file import Mark
from retrolife.classroom.workshop.source import LARGEST, Source, decode_source
from retrolife.errors import Refusal
from retrolife.formats.guessing import SOURCE
from retrolife.grading.excerpts import LARGEST_RUN, Excerpts, excerpts_of
from retrolife.grading.programs import reading
from retrolife.grading.programs.marking import Program
from retrolife.language import Text, joined, printable

QUESTIONS = {(lesson.id, question.id) for lesson in LESSONS for question in lesson.questions}

SOURCES = (".py", ".pyw", ".pas", ".pp")
_COMPANIONS = (*SOURCES, ".inc", ".txt", ".dat", ".json", ".cells", ".rle")
_MOST_COMPANIONS, _LARGEST_COMPANION = 40, 1 << 18
_MOST_LISTED = 5
_LESSON_MARK = re.compile(r"(?:^|[\\/])[0-9a-f]{16}[\\/](reset-\d+[\\/])?[^\\/]+\.json$")
_DRAFT = re.compile(
    r"(?i)(?<![^\W\d_])(draft|old|backup|bak|copy|te?mp|test|try|chernovik|черновик|стар(ый|ая|ое|ые)|копия|проба|тест)"
    r"[sи]?(?![^\W\d_])"
)
_FINAL = re.compile(r"(?i)final|итог|финал|оконч|готов|чистов|сдать")
_ABOUT_LIFE = re.compile(r"(?i)life|поколени|generation")

_TOOK = Text(
    "Marked {name}: {why}. Not marked: {others}.", "Проверен файл {name}: {why}. Не проверялись: {others}."
)
# In the order of `_Candidate.merits`.
_WHY = (
    Text("the others do not look like the Game of Life", 'остальные не похожи на игру "Жизнь"'),
    Text("by their names the others are drafts", "остальные, судя по именам, черновики"),
    Text("by its name it is the final version", "судя по имени, это окончательный вариант"),
    Text("it reads the keyboard, as program 2 does", "он работает с клавиатурой, как программа 2"),
    Text("it is the newest", "он самый новый"),
    Text("it is the last by name", "он последний по алфавиту"),
)
_DRAFT_RUNS = Text("Left out as drafts: {names}.", "Черновики не учитывались: {names}.")
_NOTHING = Text("Nothing was handed in.", "Ничего не сдано.")
_NOTHING_TO_MARK = Text(
    "There is no program (.py, .pas), LIFE file or lesson mark among: {names}.",
    "Нет ни программы (.py, .pas), ни файла LIFE, ни отметок за уроки. Сдано: {names}.",
)
_OTHER_SOURCE = Text(
    "{name} looks like a program, but only .py and .pas files are run.",
    "Файл {name} похож на программу, но запускаются только файлы .py и .pas.",
)
_ONLY_UNITS = Text("There is a unit, but no program.", "Сдан модуль (unit), а самой программы нет.")
_BAD_MARKS = Text(
    "Lesson marks that cannot be read, and are not counted: {count}.",
    "Отметок за уроки, которые не удалось прочитать и учесть: {count}.",
)


@dataclass
class Sorted:
    program: Program | None = None
    program_name: str = ""  # within the pupil's own folder
    runs: list[Mark] = field(default_factory=list)
    excerpts: dict[str, Excerpts] = field(default_factory=dict)  # by the names of the wrong runs
    answers: int | None = None  # to the lessons' questions; None with no marks
    obstacles: list[Text] = field(default_factory=list)  # what was handed in, and could not be marked
    notes: list[Text] = field(default_factory=list)


class LessonMark(NamedTuple):
    pupil: str
    question: tuple[str, str]


class _Candidate(NamedTuple):
    file: File
    source: Source

    def merits(self, latest: float) -> tuple[object, ...]:
        name, source = self.source.name, self.source
        return (
            bool(_ABOUT_LIFE.search(source.text) or reading.workshop_headings(source)),
            not _DRAFT.search(name),
            bool(_FINAL.search(name)),
            reading.reads_keys(source),
            -((latest - self.file.modified) // 60),  # files that were copied together are equally new
            russian_order(stem(name)),
        )


def sort_out(work: Work) -> Sorted:
    found = Sorted(obstacles=[problem.why for problem in work.problems])
    lesson_files = [file for file in work.files if _LESSON_MARK.search(file.name)]
    sources = [file for file in work.files if file.name.lower().endswith(SOURCES)]
    apart = {file.name for file in lesson_files + sources}
    runs, others = Marker([]).runs([file for file in work.files if file.name not in apart])
    _take_runs(found, work, runs)
    _take_answers(found, lesson_files)
    _take_program(found, work, sources, [file for file, _ in others])
    if not sources:
        programs = [file for file, kind in others if kind == SOURCE]
        found.obstacles += [_OTHER_SOURCE.format(name=printable(file.base_name)) for file in programs[:1]]
    if not (found.program or found.runs or found.answers is not None or found.obstacles):
        if work.files:
            found.obstacles.append(_NOTHING_TO_MARK.format(names=_listed(f.base_name for f in work.files)))
        else:
            found.notes.append(_NOTHING)
    return found


def lesson_mark(file: File) -> LessonMark | None:
    with suppress(Refusal, ValueError, RecursionError):
        match json.loads(file.read(1 << 16)):
            case {
                "version": int(version),
                "pupil": str(pupil),
                "lesson": str(lesson),
                "question": str(asked),
            }:
                return LessonMark(pupil, (lesson, asked)) if version <= VERSION else None
    return None


def _take_runs(found: Sorted, work: Work, runs: list[Mark]) -> None:
    files = {file.name: file for file in work.files}
    for mark in runs:
        if not mark.ok:
            with suppress(Refusal):
                found.excerpts[_short(mark.file, work)] = excerpts_of(
                    mark, files[mark.file].read(LARGEST_RUN)
                )
    runs = [mark._replace(file=_short(mark.file, work)) for mark in runs]
    found.runs = [mark for mark in runs if not _DRAFT.search(mark.file)] or runs
    if drafts := [mark.file for mark in runs if mark not in found.runs]:
        found.notes.append(_DRAFT_RUNS.format(names=_listed(drafts)))


def _take_answers(found: Sorted, files: list[File]) -> None:
    marks = [lesson_mark(file) for file in files if not re.search(r"reset-\d+$", os.path.dirname(file.name))]
    found.answers = len({mark.question for mark in marks if mark} & QUESTIONS) or None
    if None in marks:
        found.notes.append(_BAD_MARKS.format(count=marks.count(None)))


def _take_program(found: Sorted, work: Work, sources: list[File], others: list[File]) -> None:
    candidates, unread = [], []
    for file in sources:
        try:
            source = decode_source(_short(file.name, work), file.read(LARGEST + 1))
        except Refusal as refusal:
            unread.append(refusal.text)
            continue
        if not reading.is_unit(source):
            candidates.append(_Candidate(file, source))
    (found.notes if candidates else found.obstacles).extend(unread)
    if not candidates:
        found.obstacles += [_ONLY_UNITS] if sources and not unread else []
        return
    imported = {
        name.lower()
        for file, source in candidates
        for name in reading.imports(source) - {stem(file.base_name), "retrolife"}
    }
    whole = [each for each in candidates if stem(each.file.base_name).lower() not in imported]
    candidates = whole or candidates
    latest = max(file.modified for file, _ in candidates)
    ranked = sorted(((each.merits(latest), each) for each in candidates), key=lambda pair: pair[0])
    (merits, taken), rest = ranked[-1], ranked[:-1]
    found.program_name = taken.source.name
    found.program = Program(taken.source, _companions(taken.file, sources + others))
    if rest:
        differing = (
            why for why, its, next_best in zip(_WHY, merits, rest[-1][0], strict=True) if its != next_best
        )
        names = _listed(each.source.name for _, each in reversed(rest))
        found.notes.append(
            _TOOK.format(name=printable(found.program_name), why=next(differing, _WHY[-1]), others=names)
        )


def _companions(program: File, files: list[File]) -> dict[str, bytes]:
    beside = [
        file
        for file in files
        if os.path.dirname(file.name) == os.path.dirname(program.name)
        and file.name != program.name
        and file.name.lower().endswith(_COMPANIONS)
        and file.size <= _LARGEST_COMPANION
        and not re.search(r"[\\/:]", file.base_name)
    ]
    contents = {}
    for file in beside[:_MOST_COMPANIONS]:
        with suppress(Refusal):
            contents[file.base_name] = file.read(_LARGEST_COMPANION)
    return contents


def _short(name: str, work: Work) -> str:
    inside = name.removeprefix(work.place)
    return inside[1:] if inside != name and inside[:1] in ("/", os.sep) else os.path.basename(name)


def _listed(names: Iterable[str]) -> Text:
    every = list(map(printable, names))
    return joined(", ", every[:_MOST_LISTED] + ["..."] * (len(every) > _MOST_LISTED))
