"""Where the pupils lie in a tree: which folders wrap them, which are one pupil's, and what is in doubt."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from unicodedata import normalize

from retrolife.errors import Refusal
from retrolife.grading.programs import reading
from retrolife.grading.roster.class_list import ClassList
from retrolife.grading.roster.files import File, Kind
from retrolife.grading.roster.names import (
    CLASS_NAME,
    COPY_NUMBER,
    Sender,
    calls_itself,
    folded,
    is_nobodys,
    is_person,
    listed,
    says,
    sender_of,
    stem,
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
    """How many pupils' work a folder holds, by the names in it."""

    ONE = 0
    CANNOT_TELL = 1
    LIKELY_MANY = 2
    MANY = 3


@dataclass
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
    def has_work(self) -> bool:
        """Whether it holds something that can be marked, or that cannot be looked into."""
        return any(each.problems or any(file.is_work for file in each.files) for each in self.tree.walk())


@dataclass
class Layout:
    class_list: ClassList
    parts: list[Part] = field(default_factory=list)
    left_out: list[File] = field(default_factory=list)  # the teacher's own
    _repeats: set[str] = field(default_factory=set)  # those of the zips that hold several pupils

    def add(self, top: Folder) -> None:
        """Find the parts in a folder or zip that the teacher has named."""
        holds, parts = self._holds(top), list(_parts_of(top))
        whole = Part(top.title, top.name, top, sender_of(os.path.basename(top.name)))
        is_listed = bool(whole.sender or self.class_list.matches(top.title))
        if all(part.is_loose and _is_note(part) for part in parts):
            self.left_out += top.files
            self.parts.append(replace(whole, tree=Folder(top.name)))
        elif holds == Holds.ONE or (holds < Holds.MANY and is_listed):
            runs = [
                part for part in parts if part.is_loose and _has(part, "run") and not is_nobodys(part.title)
            ]
            if len(runs) > 1 and not _is_hand_in(top, parts):
                whole.doubts.append(_one_or_many(runs))
            self.parts.append(whole)
        elif holds == Holds.CANNOT_TELL and len(self.class_list.pupils) == 1:
            self.parts.append(replace(whole, title=next(iter(self.class_list.pupils))))
        else:
            self._add_class(top, holds)

    def _add_class(self, folder: Folder, holds: Holds) -> None:
        self._repeats |= folder.repeats
        parts = list(_parts_of(folder))
        inner = _only_folder(parts)
        is_wrapper = inner is not None and self._wraps(folder, inner)
        doubted = [
            part for part in parts if part.is_loose and _has(part, "source") and is_nobodys(part.title)
        ]
        if holds == Holds.CANNOT_TELL:
            doubted = [part for part in parts if part.has_work and part.title != "marks"]
        if len({part.title for part in doubted}) > 1:
            doubt = _one_or_many(doubted)
            for part in doubted:
                part.doubts.append(doubt)
        for part in parts:
            if part is inner and is_wrapper:
                self._add_class(part.tree, self._holds_alone(part))
            elif part is not inner and self._is_group(part):
                self._add_class(part.tree, Holds.MANY)
            elif not self._is_somebodys(part) and _is_the_teachers(part, is_wrapper):
                self.left_out += part.tree.all_files()
            else:
                self.parts.append(part)
                if repeats := self._repeats & {part.place, *(file.name for file in part.tree.all_files())}:
                    part.doubts.append(says("repeated", names=listed(map(os.path.basename, sorted(repeats)))))

    def _wraps(self, parent: Folder, inner: Part) -> bool:
        """Whether the only folder in another holds pupils, and is not a pupil itself."""
        if inner.sender or self.class_list.matches(inner.title):
            return False
        holds = self._holds(inner.tree)
        if is_person(inner.title):
            return holds == Holds.MANY
        is_packed = parent.is_zip and not inner.tree.is_zip
        if is_nobodys(inner.title) or inner.title == parent.title or is_packed:
            return holds > Holds.ONE
        return holds >= Holds.LIKELY_MANY and self._holds_alone(inner) != Holds.LIKELY_MANY

    def _holds_alone(self, inner: Part) -> Holds:
        """Under a name that may be a pupil's, several plain names may be the pupil's own files."""
        holds, named = self._holds(inner.tree), _named(list(_parts_of(inner.tree)))
        if holds != Holds.LIKELY_MANY or is_nobodys(inner.title) or len(named) < 2:
            return holds
        return Holds.CANNOT_TELL if all(part.is_loose for part in named.values()) else Holds.MANY

    def _is_group(self, part: Part) -> bool:
        """Whether a folder beside others holds pupils, as `8А` and `late` do."""
        if part.is_loose or self._is_somebodys(part):
            return False
        is_a_class = CLASS_NAME.search(part.title) and is_nobodys(part.title)
        return self._holds(part.tree) >= (Holds.LIKELY_MANY if is_a_class else Holds.MANY)

    def _is_somebodys(self, part: Part) -> bool:
        return bool(part.sender or self.class_list.matches(part.title) or is_person(part.title))

    def _holds(self, folder: Folder, *, under_a_name: bool = False) -> Holds:
        under_a_name = under_a_name or is_person(folder.title)
        parts = list(_parts_of(folder))
        people = {part.title for part in parts if self._is_somebodys(part)}
        if _is_hand_in(folder, parts):
            return Holds.ONE
        if len(people) > 1 or any(part.sender or self.class_list.matches(part.title) for part in parts):
            return Holds.MANY
        named, inner = _named(parts), _only_folder(parts)
        if inner:
            holds = self._holds(inner.tree, under_a_name=under_a_name)
            if holds == Holds.MANY or not named or (under_a_name and not people):
                return holds
        elif any(map(self._is_group, parts)):
            return Holds.MANY
        return _by_count([part for part in parts if part.has_work], named, under_a_name)


def _is_hand_in(folder: Folder, parts: list[Part]) -> bool:
    """Whether the page packed it: it says so, or has marks beside a `life.py` and nothing under a name."""
    has_marks = any(part.title == "marks" and _has(part, "lesson mark") for part in parts)
    has_life = any(part.is_loose and part.has_work and is_nobodys(part.title) for part in parts)
    has_pupils = any(part.sender or is_person(part.title) for part in parts)
    return folder.is_hand_in or (has_marks and has_life and not has_pupils)


def _by_count(work: list[Part], named: dict[str, Part], under_a_name: bool) -> Holds:
    """Where names prove nothing: one program, under at most one name, is one pupil's."""
    loose = [part for part in work if part.is_loose]
    if not all(part.is_loose for part in named.values()) or (work and not loose):
        return Holds.LIKELY_MANY
    sources = [part for part in loose if _has(part, "source")]
    helpers = _helpers(sources)
    programs, names = {part.title for part in sources} - helpers, named.keys() - helpers
    nameless = {part.title for part in work} - names
    if under_a_name:
        return Holds.CANNOT_TELL if len(programs) > 1 else Holds.ONE
    if len(names) > 3 * len(nameless):
        return Holds.LIKELY_MANY
    are_downloads = any(COPY_NUMBER.search(title) for title in nameless)
    return Holds.CANNOT_TELL if len(programs) > 1 or len(names) > 1 or are_downloads else Holds.ONE


def _helpers(sources: list[Part]) -> set[str]:
    """The titles of the drafts, and of the modules that the other sources import."""
    drafts = {part.title for part in sources if calls_itself("draft", part.title, "")}
    imported: set[str] = set()
    for file in (file for part in sources if part.title not in drafts for file in part.tree.files):
        with suppress(Refusal):
            imported |= set(map(folded, reading.imports(file.source(file.name))))
    titles = (part.title for part in sources if not is_person(part.title))
    return {title for title in titles if title in drafts or folded(title) in imported}


def _parts_of(folder: Folder) -> Iterator[Part]:
    trees = [(inner.name, inner) for inner in folder.folders]
    trees += [(file.name, Folder(folder.name, files=[file])) for file in folder.files]
    trees += [(each.name, Folder(os.path.dirname(each.name), problems=[each])) for each in folder.problems]
    for place, tree in trees:
        name = normalize("NFC", os.path.basename(place))
        yield Part(tree.title if place == tree.name else stem(name), place, tree, sender_of(name))


def _named(parts: list[Part]) -> dict[str, Part]:
    """By their titles, those that may bear a pupil's name."""
    has_any_work = any(part.has_work for part in parts)
    return {
        part.title: part
        for part in parts
        if not (is_nobodys(part.title) or (part.is_loose and _VAGUE.fullmatch(part.title)))
        and (part.has_work or is_person(part.title) or not has_any_work)
    }


def _only_folder(parts: list[Part]) -> Part | None:
    """The one folder, if all else beside it is papers."""
    rest = [part for part in parts if part.has_work or not (part.is_loose or is_nobodys(part.title))]
    return rest[0] if len(rest) == 1 and not rest[0].is_loose else None


def _is_the_teachers(part: Part, is_beside_the_class: bool) -> bool:
    if part.has_work:
        return False
    return is_beside_the_class or (part.is_loose and (is_nobodys(part.title) or _is_note(part)))


def _is_note(part: Part) -> bool:
    """Whether it is a README, a sheet, or the start that was set. A .txt may be a pasted program."""
    name = folded(os.path.basename(part.place))
    is_start = _has(part, "pattern") and not name.endswith(".txt") and not is_person(part.title)
    return not part.has_work and (is_start or bool(_NOTE.fullmatch(name)))


def _has(part: Part, kind: Kind) -> bool:
    return any(file.kind == kind for file in part.tree.all_files())


def _one_or_many(parts: list[Part]) -> Text:
    return says("one_or_many", names=listed(os.path.basename(part.place) for part in parts))
