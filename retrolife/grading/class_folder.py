"""Marking a whole class: which files are runs, and a row for every pupil."""

import os
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.formats.guessing import BARE_ROWS, EMPTY, PATTERN, PROSE, SOURCE
from retrolife.formats.life_file.reader import NotARun, open_life
from retrolife.grading.roster.names import legible, russian_order, stem
from retrolife.grading.roster.pupils import HandedIn, Work, holds_files, open_class
from retrolife.grading.roster.tree import File
from retrolife.language import Text, joined, printable
from retrolife.life import catalogue
from retrolife.life.board import Board
from retrolife.marking import advice
from retrolife.marking.mistakes import Mistake
from retrolife.marking.run_file import Mark, Start, mark_file, mark_run

Pupils = dict[str, list[Mark]]

_BACKUP = re.compile(r"(.+?)(?:\.\d+)?\.bak")
_NOBODYS_NAME = re.compile(r"(?i)(life|жизнь|out|output|run|main|prog|program|start)?[\W\d_]*")
_SOURCES = ("py", "pyw", "pas", "pp", "dpr", "lpr", "bas", "c", "cpp")
_MOST_LISTED = 4


def mark_class(
    disk: Disk,
    names: Sequence[str],
    starts: Sequence[Start],
    board: Board | None,
    progress: Callable[[int], None],
    piped: bytes | None = None,
    reports: Collection[Path] = (),
) -> Pupils:
    """Each folder, zip or single file in a named folder or zip is a pupil.

    `progress` is given a count of files. `piped` is the content of the name `-`. `reports` are the teacher's
    earlier ones, which are not to be taken for a pupil.
    """
    marker = Marker(starts, board, progress)
    pupils: Pupils = {}
    named_files: dict[str, list[Mark]] = {}
    for name in dict.fromkeys(map(os.path.normpath, names)):
        if name == "-" and piped is not None:
            mark = marker.named(name, partial(mark_file, BytesIO(piped)))
        elif holds_files(disk, name):
            with open_class(disk, name, follows_links=True, passed_over=reports) as handed_in:
                for path, marks in _rows(marker, handed_in, legible(name)):
                    _add(pupils, path, marks)
            continue
        else:
            mark = marker.named(legible(name), partial(_mark_on_disk, disk, name))
        named_files.setdefault(os.path.dirname(mark.file), []).append(mark)
    for folder, marks in named_files.items():
        for mark in marks:
            _add(pupils, (folder or os.curdir) if _is_one_pupil(marks, starts) else mark.file, [mark])
    return _by_short_names(pupils)


def _mark_on_disk(disk: Disk, path: str, name: str, starts: Sequence[Start], board: Board | None) -> Mark:
    if disk.path(path).is_file():
        return mark_file(disk.open(path), name, starts, board)
    with open_life(disk, path, board) as life:  # a pipe
        return mark_run(life, name, starts, board)


def _rows(marker: "Marker", handed_in: HandedIn, name: str) -> list[tuple[str, list[Mark]]]:
    """Each pupil's marks, under a path that ends in the pupil's name."""
    rows: list[tuple[str, list[Mark]]] = []
    loose_runs = marker.runs(handed_in.notes)[0]
    without_runs: list[Work] = []
    for work in handed_in.works:
        if not work.loose:
            rows.append((os.path.join(os.path.dirname(work.place), work.pupil), marker.work(work)))
            continue
        marks, others = marker.runs(work.files)
        loose_runs += marks
        if work.problems or (not marks and not all(_is_the_teachers(file, kind) for file, kind in others)):
            without_runs.append(work)
    if not rows and _is_own_folder(loose_runs, without_runs, marker.starts):
        files = [file for work in without_runs for file in work.files]
        problems = [problem for work in without_runs for problem in work.problems]
        whole = Work(handed_in.title, name, False, files, problems)
        return [(os.path.join(os.path.dirname(name), whole.pupil), marker.work(whole, loose_runs))]
    rows += [(mark.file, [mark]) for mark in loose_runs]
    rows += [(work.place, marker.work(work)) for work in without_runs]
    return sorted(rows, key=lambda row: russian_order(os.path.basename(row[0])))


def _is_the_teachers(file: File, kind: Text) -> bool:
    """Whether it is the start that was set. A .txt may be a pasted program."""
    return kind == PATTERN and not file.name.lower().endswith(".txt")


def _is_own_folder(runs: list[Mark], others: list[Work], starts: Sequence[Start]) -> bool:
    """Whether a folder without subfolders is one pupil's. In a class's, files bear the pupils' names."""
    if not runs:
        return len(others) < 2 or all(_is_nobodys(work.pupil) for work in others)
    return _is_one_pupil(runs, starts) and (
        all(_is_nobodys(work.pupil) for work in others)
        or all(_is_nobodys(stem(os.path.basename(mark.file))) for mark in runs)
    )


def _is_nobodys(name: str) -> bool:
    return bool(_NOBODYS_NAME.fullmatch(name) or catalogue.find(name))


def _add(pupils: Pupils, path: str, marks: list[Mark]) -> None:
    kept = pupils.setdefault(path, [])
    kept += [mark for mark in marks if mark not in kept]


def _is_one_pupil(marks: list[Mark], starts: Sequence[Start]) -> bool:
    """Files side by side are one pupil's if no start comes twice; otherwise they are a class's."""
    meant = [mark.start for mark in marks if mark.start is not None or len(starts) < 2]
    return bool(meant) and len(set(meant)) == len(meant)


def _by_short_names(pupils: Pupils) -> Pupils:
    short = {os.path.basename(path): marks for path, marks in pupils.items()}
    return short if len(short) == len(pupils) and "" not in short else pupils


@dataclass
class Marker:
    """Marks the LIFE files among what was handed in."""

    starts: Sequence[Start]
    board: Board | None = None
    progress: Callable[[int], None] = lambda _: None
    _files_seen: int = 0

    def work(self, work: Work, marked: Sequence[Mark] = ()) -> list[Mark]:
        """Never empty: the runs, what could not be looked into, and each start that has no file."""
        marks, others = self.runs(work.files)
        marks = [*marked, *marks]
        absent = [name for name, _ in self.starts if all(mark.start != name for mark in marks)]
        is_short = bool(absent) or not marks
        problems = [each for each in work.problems if is_short or each.kind not in ("link", "archive")]
        instead = None if marks or problems else _handed_in_instead(others)
        marks += [self._unreadable(problem.name, problem.why) for problem in problems]
        if not marks and not self.starts:
            return [
                Mark(work.place, [Mistake("missing", 0, advice.NO_RUN + (instead or ""))], instead=instead)
            ]
        return marks + [
            Mark(
                work.place,
                [Mistake("missing", 0, advice.NO_RUN_OF.format(name=printable(name)) + (instead or ""))],
                name,
                instead=instead,
            )
            for name in absent
            if all(mark.start != name for mark in marks)
        ]

    def runs(self, files: Sequence[File]) -> tuple[list[Mark], list[tuple[File, Text]]]:
        """The marks of the runs, and what each other file is. A marked file's backup is passed over."""
        marks, others, marked = [], [], set()
        for file in sorted(files, key=lambda file: file.name.casefold().endswith(".bak")):
            folded = file.name.casefold()
            if (backup := _BACKUP.fullmatch(folded)) and backup[1] in marked:
                continue
            mark, kind = self._tried(file.name, partial(_mark_opened, file.open))
            extension = file.base_name.rpartition(".")[2]  # or the whole name, if it has none
            if kind and not (extension.upper() == "LIFE" and kind in (EMPTY, PROSE, BARE_ROWS)):
                # A program that sets its start, or has a line `x = 2`, looks like a pattern.
                others.append((file, SOURCE if extension.lower() in _SOURCES else kind))
            else:
                marks.append(mark)
                marked |= {folded, os.path.splitext(folded)[0]}
        return marks, others

    def named(self, name: str, marking: Callable[..., Mark]) -> Mark:
        """A file that the teacher named has a mark even if it is no run."""
        return self._tried(name, marking)[0]

    def _tried(self, name: str, marking: Callable[..., Mark]) -> tuple[Mark, Text | None]:
        """The mark, and what the file is if it is no run."""
        self._files_seen += 1
        self.progress(self._files_seen)
        try:
            return marking(name, self.starts, self.board), None
        except NotARun as refusal:
            why = advice.EMPTY_FILE if refusal.kind == EMPTY else refusal.text
            return self._unreadable(name, why), refusal.kind
        except Refusal as refusal:
            return self._unreadable(name, refusal.text), None

    def _unreadable(self, name: str, why: Text) -> Mark:
        start = self.starts[0].name if len(self.starts) == 1 else None
        return Mark(name, [Mistake("unreadable", 0, why)], start)


def _mark_opened(
    opener: Callable[[], BinaryIO], name: str, starts: Sequence[Start], board: Board | None
) -> Mark:
    return mark_file(opener(), name, starts, board)


def _handed_in_instead(others: list[tuple[File, Text]]) -> Text:
    if not others:
        return advice.NOTHING_HANDED_IN
    listed = [
        joined(" - ", [printable(file.base_name), advice.DOCUMENT if _is_document(file) else kind])
        for file, kind in others[:_MOST_LISTED]
    ]
    words = advice.HANDED_IN.format(files=joined("; ", [*listed, *["..."] * (len(others) > _MOST_LISTED)]))
    return words + advice.NOT_RUN if any(kind == SOURCE for _, kind in others) else words


def _is_document(file: File) -> bool:
    """These are zips inside, but unpacking them would not help."""
    return file.name.lower().endswith((".docx", ".odt", ".pages"))
