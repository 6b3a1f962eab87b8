"""The parts of a tree, and what their names alone show: one pupil's work, or several pupils'."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from unicodedata import normalize

from retrolife.errors import Refusal
from retrolife.grading.roster.files import Kind
from retrolife.grading.roster.names import (
    COPY_NUMBER,
    Sender,
    calls_itself,
    folded,
    is_nobodys,
    is_person,
    own_words,
    sender_of,
    stem,
    vocabulary,
)
from retrolife.grading.roster.tree import Folder
from retrolife.language import Text

_VAGUE = re.compile("[1-5a-z]")  # one of the five starts, or one of the first pupils
# A row too many is better than a pupil too few: `Петров.xlsx` and `Отчёт Петрова.docx` are a pupil's.
_NOTE = re.compile(
    r"(readme|read me|notes?|marks|grades|results|assignment|task"
    r"|задани[ея]|список|оценки|ведомость|заметки|результаты)(?![^\W\d_]).*"
    r"|(class|класс|\d\d?[ -]?[^\W\d_]\b).*\.(xlsx?|ods|html?)(\.\d+)?(\.bak)?"
    r"|.*\.(csv|jsonl?|md)(\.\d+)?(\.bak)?"
)


class Holds(IntEnum):
    """What the names in a folder show, from one pupil to surely several."""

    ONE = 0
    CANNOT_TELL = 1  # life.py, main.py, cells.py
    NAMED_FILES = 2  # kim.py, lee.py
    NAMED_FOLDERS = 3  # kim/, lee/
    PEOPLE = 4  # Иванов, Петров


@dataclass(eq=False)
class Part:
    """A folder, a zip or a single file, which is all one pupil's."""

    title: str  # whose it says it is
    place: str
    tree: Folder  # a single file lies alone in the folder around it
    sender: Sender | None = None
    doubts: list[Text] = field(default_factory=list)  # that the class list can settle

    @property
    def is_loose(self) -> bool:
        return self.place != self.tree.name

    @cached_property
    def parts(self) -> list["Part"]:
        """What lies in it."""
        if self.is_loose:
            return []
        around = self.tree.name
        return [
            *(part_of(inner.name, inner) for inner in self.tree.folders),
            *(part_of(file.name, Folder(around, files=[file])) for file in self.tree.files),
            *(part_of(each.name, Folder("", problems=[each])) for each in self.tree.problems),
        ]

    @cached_property
    def has_work(self) -> bool:
        """Whether it holds something that can be marked, or that cannot be looked into."""
        return any(each.problems or any(file.is_work for file in each.files) for each in self.tree.walk())

    def has(self, kind: Kind) -> bool:
        return any(file.kind == kind for file in self.tree.all_files())

    @property
    def is_marks(self) -> bool:
        return self.title == "marks" and self.has("lesson mark")

    @property
    def is_named(self) -> bool:
        """Whether its title may be a pupil's name."""
        return not (is_nobodys(self.title) or (self.is_loose and _VAGUE.fullmatch(self.title)))


def part_of(place: str, tree: Folder) -> Part:
    name = normalize("NFC", os.path.basename(place))
    title, sender = tree.title if place == tree.name else stem(name), sender_of(name)
    if sender and not sender.id and place == tree.name and not tree.is_zip:  # Classroom names only files
        sender = None
    return Part(title, place, tree, sender)


def is_hand_in(folder: Part) -> bool:
    """Whether the page packed it. It says so, or else has marks, beside files that bear nobody's name."""
    marks = [file.lesson_mark() for part in folder.parts if part.is_marks for file in part.tree.all_files()]
    if folder.tree.is_hand_in or not marks:
        return folder.tree.is_hand_in
    pupils = {folded(mark.pupil) for mark in marks if mark and mark.pupil}
    if any(is_person(part.title) or folded(part.title) in pupils for part in folder.parts):
        return False
    folders = sum(part.is_named and not part.is_loose for part in folder.parts)
    has_life = any(part.is_loose and part.has_work and not part.is_named for part in folder.parts)
    return folders < 2 if has_life else folder.tree.is_zip and not folders and len(pupils) < 2


def by_count(parts: list[Part]) -> Holds:
    """Where names prove nothing: one program, under at most one name, is one pupil's."""
    work = [part for part in parts if part.has_work]
    named = [part for part in parts if part.is_named and (part.has_work or is_person(part.title) or not work)]
    loose = [part for part in work if part.is_loose]
    if not all(part.is_loose for part in named):
        return Holds.NAMED_FOLDERS
    if work and not loose:  # life.zip and work.zip, or src and tests
        usual = vocabulary("project")
        is_a_project = all(not part.tree.is_zip and folded(part.title) in usual for part in work)
        return Holds.ONE if is_a_project else Holds.CANNOT_TELL
    sources = [part for part in work if part.has("source") and (part.is_loose or part.tree.is_zip)]
    helpers = _helpers(sources) if len(sources) > 1 else set()
    programs, names = ({part.title for part in each} - helpers for each in (sources, named))
    nameless = {part.title for part in work if not part.is_marks} - names
    if len(names) > max(1, 3 * len(nameless)):
        return Holds.NAMED_FILES
    are_downloads = any(COPY_NUMBER.search(title) for title in nameless)
    return Holds.CANNOT_TELL if len(programs) > 1 or len(names) > 1 or are_downloads else Holds.ONE


def _helpers(sources: list[Part]) -> set[str]:
    """The titles of the modules that the other sources import, and of their drafts and tests."""
    meant = [part for part in sources if not calls_itself("draft", part.title, "")]
    imported: set[str] = set()
    for file in (file for part in meant if part.is_loose for file in part.tree.files):
        with suppress(Refusal):
            source = file.source(file.name)
            imported |= set(map(folded, source.dialect.imports(source.text)))
    their_words = {word for part in meant for word in own_words(part.title)}
    drafts = {part.title for part in sources if their_words.issuperset(own_words(part.title))}
    modules = {part.title for part in sources if folded(part.title) in imported and not is_person(part.title)}
    return drafts - {part.title for part in meant} | modules


def is_note(part: Part) -> bool:
    """Whether it is a README, a sheet, our report, or the start. A .txt may be a pasted program."""
    name = folded(os.path.basename(part.place))
    is_usual = part.has("report") or (part.has("pattern") and not name.endswith(".txt"))
    return not part.has_work and ((is_usual and not is_person(part.title)) or bool(_NOTE.fullmatch(name)))
