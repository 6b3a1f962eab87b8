"""Whose work is whose. Everything in a class's folder or zip belongs to some pupil, or is the teacher's note.

with open_class(disk, "class.zip") as handed_in:
    for work in handed_in.works:
        print(work.pupil, [file.name for file in work.files], work.problems)
"""

import os
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unicodedata import normalize

from retrolife.dos.disk import Disk
from retrolife.grading.roster.names import is_note, russian_order, stem
from retrolife.grading.roster.tree import File, Folder, Limits, Problem, TreeReader, head_of, is_zip
from retrolife.life import catalogue

LIMITS = Limits()

_PARTS_OF_A_PROJECT = {"src", "bin", "obj", "lib", "build", "backup", "old", "out", "runs", "tests"}


@dataclass
class Work:
    """All that one pupil handed in. With neither files nor problems, it is an empty folder."""

    pupil: str
    place: str  # the folder, zip or file, named as `File.name` is
    loose: bool  # only files that lie in the class's own folder, grouped by their name less the extension
    files: list[File] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    copies: list[str] = field(default_factory=list)  # the folders, zips or files, if several were joined

    def name_of(self, whole_name: str) -> str:
        """A file's name within the pupil's own folder, or else within the class's."""
        for folder in (self.place, os.path.dirname(self.place)):
            if whole_name.startswith(folder + "/"):
                return whole_name[len(folder) + 1 :]
        return whole_name


class HandedIn(NamedTuple):
    works: list[Work]  # in Russian order
    notes: list[File]  # loose files that by their names are the teacher's: README, marks.csv
    title: str  # of the folder or zip that was named


@contextmanager
def open_class(
    disk: Disk,
    name: str,
    limits: Limits = LIMITS,
    *,
    follows_links: bool = False,
    passed_over: Collection[Path] = (),
) -> Iterator[HandedIn]:
    """Files out of zips last as long as the `with`. A link in a zip is never followed.

    `passed_over` are files that are nobody's work, such as the teacher's earlier reports.
    """
    with ExitStack() as stack:

        @cache
        def scratch() -> Path:
            return Path(stack.enter_context(TemporaryDirectory(prefix="retrolife-class-")))

        top = TreeReader(disk, name, scratch, limits, follows_links=follows_links).read()
        for folder in top.walk():
            folder.files = [file for file in folder.files if file.path not in passed_over]
        yield _by_pupil(_unwrapped(top), top.title)


def holds_files(disk: Disk, name: str) -> bool:
    """Whether a name is a folder or a zip."""
    return disk.is_folder(name) or is_zip(name, head_of(disk.path(name)))


def _unwrapped(folder: Folder) -> Folder:
    """Zipping a folder wraps it in its own name, and unpacking that often wraps it once more."""
    while len(folder.folders) == 1 and not folder.problems:
        inner = folder.folders[0]
        has_pupils = len(inner.folders) > 1 and not any(
            is_part_of_a_work(each.title) for each in inner.folders
        )
        is_wrapper = (folder.is_zip and not inner.is_zip) or inner.title == folder.title or has_pupils
        if not is_wrapper or not all(is_note(file.base_name) for file in folder.files):
            break
        folder = Folder(inner.name, inner.is_zip, folder.files + inner.files, inner.folders, inner.problems)
    return folder


def is_part_of_a_work(title: str) -> bool:
    return title.casefold() in _PARTS_OF_A_PROJECT or catalogue.find(title) is not None


def _by_pupil(top: Folder, title: str) -> HandedIn:
    works: dict[str, Work] = {}
    for folder in top.folders:
        work = works.setdefault(folder.title, Work(folder.title, folder.name, loose=False))
        for inner in folder.walk():
            work.files += inner.files
            work.problems += inner.problems

    def owner(name: str) -> Work:
        pupil = stem(normalize("NFC", os.path.basename(name)))
        return works.setdefault(pupil, Work(pupil, name, loose=True))

    notes = []
    for file in top.files:
        if is_note(file.base_name) and stem(file.base_name) not in works:
            notes.append(file)
        else:
            owner(file.name).files.append(file)
    for problem in top.problems:
        owner(problem.name).problems.append(problem)
    for work in works.values():
        work.files.sort(
            key=lambda file: (russian_order(os.path.dirname(file.name)), russian_order(file.name))
        )
    return HandedIn(sorted(works.values(), key=lambda work: russian_order(work.pupil)), notes, title)
