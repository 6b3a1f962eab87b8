"""Sorting out one pupil's files: the program to mark, the LIFE files and the lesson marks."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from retrolife.course import LESSONS
from retrolife.course.progress import VERSION
from retrolife.dialects.source import LARGEST, decode_source
from retrolife.errors import Refusal
from retrolife.formats.guessing import SOURCE
from retrolife.grading.class_folder import Marker
from retrolife.grading.excerpts import LARGEST_RUN, Excerpts, excerpts_of
from retrolife.grading.programs import reading
from retrolife.grading.programs.marking import Program
from retrolife.grading.roster.pupils import Work
from retrolife.grading.roster.tree import File
from retrolife.grading.versions import DRAFT, SOURCE_NAME, Version, Versions, listed
from retrolife.language import Text, printable
from retrolife.marking.run_file import Mark

QUESTIONS = {(lesson.id, question.id) for lesson in LESSONS for question in lesson.questions}

_COMPANIONS = (".py", ".pyw", ".pas", ".pp", ".inc", ".txt", ".dat", ".json", ".cells", ".rle")
_MOST_COMPANIONS, _LARGEST_COMPANION = 40, 1 << 18
_LESSON_MARK = re.compile(r"(?:^|[\\/])[0-9a-f]{16}[\\/](reset-\d+[\\/])?[^\\/]+\.json$")

_JOINED = Text(
    "Taken for one pupil's: {names}. If these are namesakes, rename them.",
    "Считаются работой одного ученика: {names}. Если это однофамильцы, переименуйте файлы.",
)
_UNTOUCHED = Text(
    "Left out as empty, or as the untouched starter: {names}.",
    "Пустые файлы и нетронутые заготовки не учитывались: {names}.",
)
_NOT_LOOKED_INTO = Text("Not looked into: {names}.", "Не проверялись: {names}.")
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
    versions: Versions = field(default_factory=lambda: Versions([]))
    programs: dict[str, Program] = field(default_factory=dict)  # the versions to be marked, by name
    runs: list[Mark] = field(default_factory=list)
    excerpts: dict[str, Excerpts] = field(default_factory=dict)  # by the names of the wrong runs
    answers: int | None = None  # to the lessons' questions; None with no marks
    obstacles: list[Text] = field(default_factory=list)  # what was handed in, and could not be marked
    notes: list[Text] = field(default_factory=list)


class LessonMark(NamedTuple):
    pupil: str
    question: tuple[str, str]


def sort_out(work: Work) -> Sorted:
    found = Sorted(obstacles=[problem.why for problem in work.problems])
    if work.copies:
        found.notes.append(_JOINED.format(names=listed(work.copies)))
    lesson_files = [file for file in work.files if _LESSON_MARK.search(file.name)]
    sources = [file for file in work.files if SOURCE_NAME.fullmatch(file.name)]
    apart = {file.name for file in lesson_files + sources}
    runs, others = Marker([]).runs([file for file in work.files if file.name not in apart])
    _take_runs(found, work, runs)
    _take_answers(found, lesson_files)
    found.versions = Versions(_read_versions(found, work, sources))
    for name, file, source in found.versions.to_mark():
        found.programs[name] = Program(source, _companions(file, sources + [file for file, _ in others]))
    if not found.programs:
        _account_for(
            found, [file.base_name for file, _ in others], [f for f, kind in others if kind == SOURCE]
        )
    if not (work.files or work.problems):
        found.notes.append(_NOTHING)
    return found


def _account_for(found: Sorted, others: list[str], foreign_sources: list[File]) -> None:
    """Where no program was found, it may be in any of the other files."""
    if foreign_sources:
        found.obstacles.append(_OTHER_SOURCE.format(name=printable(foreign_sources[0].base_name)))
    elif others and (found.runs or found.answers or found.obstacles):
        found.notes.append(_NOT_LOOKED_INTO.format(names=listed(others)))
    elif others:
        found.obstacles.append(_NOTHING_TO_MARK.format(names=listed(others)))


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
                found.excerpts[work.name_of(mark.file)] = excerpts_of(
                    mark, files[mark.file].read(LARGEST_RUN)
                )
    runs = [mark._replace(file=work.name_of(mark.file)) for mark in runs]
    found.runs = [mark for mark in runs if not DRAFT.search(mark.file)] or runs
    if drafts := [mark.file for mark in runs if mark not in found.runs]:
        found.notes.append(_DRAFT_RUNS.format(names=listed(drafts)))


def _take_answers(found: Sorted, files: list[File]) -> None:
    marks = [lesson_mark(file) for file in files if not re.search(r"reset-\d+$", os.path.dirname(file.name))]
    found.answers = len({mark.question for mark in marks if mark} & QUESTIONS) or None
    if None in marks:
        found.notes.append(_BAD_MARKS.format(count=marks.count(None)))


def _read_versions(found: Sorted, work: Work, sources: list[File]) -> list[Version]:
    versions, unread, untouched, has_units = [], [], [], False
    for file in sources:
        name = work.name_of(file.name)
        try:
            source = decode_source(SOURCE_NAME.sub(r"\1", name), file.read(LARGEST + 1))
        except Refusal as refusal:
            unread.append(refusal.text)
            continue
        if reading.is_untouched(source):
            untouched.append(name)
        elif reading.is_unit(source):
            has_units = True
        else:
            versions.append(Version(name, file, source))
    if untouched:
        found.notes.append(_UNTOUCHED.format(names=listed(untouched)))
    if versions:
        found.notes += unread
    else:
        found.obstacles += unread or [_ONLY_UNITS] * has_units
    return versions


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
