"""Whose work is whose. Everything in a class's folder or zip belongs to some pupil, or is the teacher's own.

with roster(disk, ["class.zip"]) as found:
    for work in found.works:
        print(work.pupil, list(work.files), work.problems, work.doubts)
"""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from retrolife.dos.disk import Disk
from retrolife.dos.pupil import code_of
from retrolife.grading.roster.class_list import ClassList, read_class_list
from retrolife.grading.roster.files import File
from retrolife.grading.roster.layout import Layout
from retrolife.grading.roster.names import (
    COPY_NUMBER,
    free_name,
    is_nobodys,
    listed,
    russian_order,
    says,
    vocabulary,
    words,
)
from retrolife.grading.roster.parts import Part
from retrolife.grading.roster.tree import Folder, Limits, Problem, TreeReader
from retrolife.language import Text, printable

LIMITS = Limits()


@dataclass
class Work:
    """All that one pupil handed in, which may be nothing."""

    pupil: str
    place: str = ""  # its first folder, zip or file, named as `File.name` is
    files: dict[str, File] = field(default_factory=dict)  # by their names within the work
    problems: list[Problem] = field(default_factory=list)
    doubts: list[Text] = field(default_factory=list)  # of whose it is; with any, no grade is given
    notes: list[Text] = field(default_factory=list)
    has_copies: bool = False  # each name in `files` begins with its copy's, and the latest copy is last


class Roster(NamedTuple):
    works: list[Work]  # in Russian order, each under a name of its own
    left_out: list[File]  # the teacher's own: the task, a README, marks.csv
    title: str  # of the first folder or zip that was named

    def files(self) -> list[File]:
        return [file for work in self.works for file in work.files.values()]

    def remarks(self, *, with_doubts: bool) -> list[Text]:
        """What the teacher is told beside the report."""
        told = [doubt for work in self.works for doubt in work.doubts if with_doubts]
        if names := ", ".join(file.base_name for file in self.left_out):
            told.append(says("left_out", names=printable(names)))
        return list(dict.fromkeys(told))


class _Owner(NamedTuple):
    pupil: str
    id: str = ""  # that a school's site has given them
    folder: str = ""  # around them, if they have no id


@contextmanager
def roster(
    disk: Disk,
    names: Sequence[str],
    class_list: str | None = None,
    *,
    limits: Limits = LIMITS,
    follows_links: bool = False,
    passed_over: Collection[Path] = (),
) -> Iterator[Roster]:
    """The pupils in these folders and zips. Files out of zips last as long as the `with`.

    `class_list` names a file. `passed_over` are files that are nobody's work, such as earlier reports.
    """
    layout = Layout(ClassList())
    if class_list is not None:
        layout, passed_over = Layout(read_class_list(disk, class_list)), {*passed_over, disk.path(class_list)}
    with ExitStack() as stack:

        @cache
        def scratch() -> Path:
            return Path(stack.enter_context(TemporaryDirectory(prefix="retrolife-class-")))

        reader = TreeReader(disk, scratch, limits, follows_links, passed_over)
        tops = [reader.read(name) for name in names]
        for top in tops:
            layout.add(top)
        yield Roster(_works(layout.parts, layout.class_list), layout.left_out, tops[0].title if tops else "")


def _works(parts: list[Part], class_list: ClassList) -> list[Work]:
    groups: dict[_Owner, list[Part]] = defaultdict(list)
    for owner, part in _owners(parts):
        groups[owner].append(part)
    if class_list.pupils:
        groups = _by_list(groups, class_list)
    namesakes = Counter(owner.pupil for owner in groups)
    works, taken = [], dict[str, int]()
    for owner, own in groups.items():
        apart = owner.id or os.path.basename(owner.folder)
        name = f"{owner.pupil} ({apart})" if namesakes[owner.pupil] > 1 and apart else owner.pupil
        works.append(_joined(free_name(name, taken), own))
    strays = [work.pupil for work in works if work.doubts]
    for work in works:
        if strays and not work.place:
            work.notes.append(says("strays", names=listed(strays)))
    return sorted(works, key=lambda work: russian_order(work.pupil))


def _owners(parts: list[Part]) -> Iterator[tuple[_Owner, Part]]:
    """`Иванов (1)` is Иванов's, if the class has that name too. `life` and `life (1)` are two downloads."""
    owners = {_owner(part, part.title) for part in parts}
    by_code = {code_of(owner.pupil): owner for owner in sorted(owners)}
    for part in parts:
        unnumbered, unmarked = COPY_NUMBER.sub("", part.title), _without_labels(part.title)
        if part.is_marks:
            for pupil, dealt in _dealt_out(part):
                yield by_code.setdefault(code_of(pupil), _owner(part, pupil)), dealt
        elif part.sender or is_nobodys(unmarked) or _owner(part, unmarked) not in owners:
            yield _owner(part, part.title), part
        else:
            if unmarked != unnumbered:
                part.doubts.append(says("two_names", name=printable(part.title), pupil=printable(unmarked)))
            yield _owner(part, unmarked), part


def _owner(part: Part, title: str) -> _Owner:
    if part.sender and part.sender.id:
        return _Owner(part.sender.pupil, part.sender.id)
    return _Owner(part.sender.pupil if part.sender else title, folder=os.path.dirname(part.place))


def _without_labels(title: str) -> str:
    """`Иванов` for `Иванов_черновик (1)`. A word with a capital letter may be a surname, and stays."""
    title = COPY_NUMBER.sub("", title)
    for word in reversed(words(title)):
        if word.replace("ё", "е") not in vocabulary("draft", "final"):
            break
        title = title.rstrip(")").removesuffix(word).rstrip(" _-(")
    return title


def _dealt_out(marks: Part) -> Iterator[tuple[str, Part]]:
    """A `marks` folder beside the pupils is the classroom computer's, and each mark in it names its pupil."""
    around = os.path.dirname(marks.place)
    for file in marks.tree.all_files():
        pupil = mark.pupil if (mark := file.lesson_mark()) else ""
        yield pupil or marks.title, Part("", marks.place, Folder(around, files=[file]))
    if problems := marks.tree.all_problems():
        yield marks.title, Part("", marks.place, Folder(around, problems=problems))


def _by_list(groups: dict[_Owner, list[Part]], class_list: ClassList) -> dict[_Owner, list[Part]]:
    """Every listed pupil, and then the work that is not surely one of theirs."""
    matches = {owner: class_list.matches(owner.pupil) for owner in groups}
    senders = Counter(pupils[0] for owner, pupils in matches.items() if len(pupils) == 1 and owner.id)
    found: dict[_Owner, list[Part]] = {_Owner(pupil): [] for pupil in class_list.pupils}
    for owner, parts in groups.items():
        pupils = matches[owner]
        if len(pupils) == 1 and senders[pupils[0]] < 2:
            found[_Owner(pupils[0])] += [replace(part, doubts=[]) for part in parts]
        else:
            why = {0: "not_listed", 1: "namesakes"}.get(len(pupils), "whose")
            parts[0].doubts.append(says(why, name=printable(owner.pupil), pupils=listed(pupils)))
            found[owner] = parts
    return found


def _by_folder_and_name(file: File) -> list[tuple[list[str], str]]:
    return [russian_order(each) for each in os.path.split(file.name)]


def _joined(pupil: str, parts: list[Part]) -> Work:
    parts = sorted(parts, key=lambda part: (not part.title, russian_order(part.title), not part.is_loose))
    work, taken = Work(pupil, parts[0].place if parts else ""), dict[str, int]()
    plain = [part for part in parts if part.title and not part.sender]
    folders = [part.title for part in plain if not part.is_loose]
    work.has_copies = len(set(folders)) > 1 and len(set(map(_without_labels, folders))) == 1
    for part in parts:
        prefix = os.path.basename(part.place) if part.title and (len(folders) > 1 or part.is_loose) else ""
        prefix = part.sender.own_name if part.sender else prefix
        for file in sorted(part.tree.all_files(), key=_by_folder_and_name):
            within = (prefix + file.name.removeprefix(part.place)).lstrip("/") or file.base_name
            work.files[free_name(within, taken)] = file
        work.problems += part.tree.all_problems()
        work.doubts += [doubt for doubt in part.doubts if doubt not in work.doubts]
    if len({_owner(part, part.title) for part in plain}) > 1:
        work.notes.append(says("joined", names=listed(os.path.basename(part.place) for part in plain)))
    if any(part.sender and part.sender.is_late for part in parts):
        work.notes.append(says("late"))
    return work
