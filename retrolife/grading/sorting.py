"""Sorting out one pupil's files: the programs to mark, the LIFE files and the lesson marks."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field

from retrolife.course import all_lessons
from retrolife.errors import Refusal
from retrolife.grading.class_folder import Marker, runs_among
from retrolife.grading.excerpts import LARGEST_RUN, Excerpts, excerpts_of
from retrolife.grading.programs import reading
from retrolife.grading.programs.marking import Program
from retrolife.grading.roster.files import File
from retrolife.grading.roster.names import calls_itself, listed, says
from retrolife.grading.roster.pupils import Work
from retrolife.grading.versions import Version, Versions, as_sent
from retrolife.language import Text, printable
from retrolife.marking.run_file import Mark

_MARKED = ("source", "run", "lesson mark")
_DATA = (".inc", ".txt", ".dat", ".json", ".cells", ".rle")  # that a program may read
_MOST_COMPANIONS, _LARGEST_COMPANION = 40, 1 << 18
_TEAMS_VERSION = re.compile(r"(?<![^/])(Version|Версия) \d+/")


@dataclass
class Sorted:
    versions: Versions = field(default_factory=Versions)
    programs: dict[str, Program] = field(default_factory=dict)  # the versions to be marked, by name
    runs: list[Mark] = field(default_factory=list)
    excerpts: dict[str, Excerpts] = field(default_factory=dict)  # by the names of the wrong runs
    answers: int | None = None  # to the lessons' questions; None with no marks
    obstacles: list[Text] = field(default_factory=list)  # to marking all of it, or to knowing whose it is
    notes: list[Text] = field(default_factory=list)
    is_in_doubt: bool = False  # it may be somebody else's

    def note(self, message: str, names: list[str]) -> None:
        if names:
            self.notes.append(says(message, names=listed(names)))


def questions() -> set[tuple[str, str]]:
    """Every question that the lessons ask, with its lesson."""
    return {(lesson.id, question.id) for lesson in all_lessons() for question in lesson.questions}


def sort_out(work: Work) -> Sorted:
    obstacles = work.doubts + [problem.why for problem in work.problems]
    found = Sorted(obstacles=obstacles, notes=list(work.notes), is_in_doubt=bool(work.doubts))
    if not (work.files or work.problems):
        found.notes.insert(0, says("nothing"))
    _take_runs(found, work)
    _take_answers(found, [file for file in work.files.values() if file.kind == "lesson mark"])
    found.versions = Versions(_read_versions(found, work), work.pupil)
    for name, source in found.versions.to_mark:
        found.programs[name] = Program(source, _companions(name, work))
    if not found.programs:
        _account_for(found, {name: file for name, file in work.files.items() if file.kind not in _MARKED})
    return found


def _account_for(found: Sorted, others: dict[str, File]) -> None:
    """Where no program was found, it may be in any of the other files."""
    names = list(map(os.path.basename, others))
    if foreign := [name for name, file in others.items() if file.kind == "foreign source"]:
        found.obstacles.append(says("other_source", name=printable(os.path.basename(foreign[0]))))
    elif found.runs or found.answers or found.obstacles:
        found.note("not_looked_into", names)
    elif others:
        found.obstacles.append(says("nothing_to_mark", names=listed(names)))


def _take_runs(found: Sorted, work: Work) -> None:
    """Drafts are left out, and so is a run that a later copy of the work has too."""
    runs = runs_among(work.files)
    meant = [name for name in runs if not calls_itself("draft", name, work.pupil)] or list(runs)
    found.note("drafts", sorted(runs.keys() - set(meant)))
    latest = {}
    for name in meant:
        within_copy = name.split("/", 1)[-1] if work.has_copies else name
        latest[_TEAMS_VERSION.sub("", within_copy)] = name
    found.note("replaced", sorted(set(meant) - set(latest.values())))
    found.runs = [Marker().file(name, runs[name].open) for name in latest.values()]
    for mark in found.runs:
        if not mark.ok:
            with suppress(Refusal):
                found.excerpts[mark.file] = excerpts_of(mark, runs[mark.file].read(LARGEST_RUN))


def _take_answers(found: Sorted, files: list[File]) -> None:
    marks = [file.lesson_mark() for file in files if not re.search(r"reset-\d+$", os.path.dirname(file.name))]
    found.answers = len({mark.question for mark in marks if mark} & questions()) or None
    if None in marks:
        found.notes.append(says("bad_marks", count=marks.count(None)))


def _read_versions(found: Sorted, work: Work) -> list[Version]:
    versions, unread, untouched, has_units = [], [], [], False
    for name in [name for name, file in work.files.items() if file.kind == "source"]:
        try:
            source = work.files[name].source(name)
        except Refusal as refusal:
            unread.append(refusal.text)
            continue
        if reading.is_untouched(source):
            untouched.append(name)
        elif source.dialect.is_unit(source.text):
            has_units = True
        else:
            versions.append(Version(name, source))
    found.note("untouched", untouched)
    if versions:
        found.notes += unread
    elif unread:
        found.obstacles += unread
    elif has_units:
        found.obstacles.append(says("only_units"))
    return versions


def _companions(program: str, work: Work) -> dict[str, bytes]:
    """The sources and small data files beside a program, also under the names that they were sent with."""
    beside = [
        name
        for name, file in work.files.items()
        if os.path.dirname(name) == os.path.dirname(program)
        and name != program
        and (file.kind == "source" or (name.lower().endswith(_DATA) and file.kind != "run"))
        and file.size <= _LARGEST_COMPANION
        and not re.search(r"[\\:]", name)
    ]
    contents = {}
    for name in sorted(beside, key=lambda name: work.files[name].kind != "source")[:_MOST_COMPANIONS]:
        with suppress(Refusal):
            contents[os.path.basename(name)] = work.files[name].read(_LARGEST_COMPANION)
    return {as_sent(name): content for name, content in contents.items()} | contents
