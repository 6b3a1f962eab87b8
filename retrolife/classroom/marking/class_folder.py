"""Marking whole folders: which files are runs, and whose they are."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from retrolife.classroom.marking import advice
from retrolife.classroom.marking.mistakes import Mistake
from retrolife.classroom.marking.run_file import Mark, Start, mark_run
from retrolife.dos.disk import Disk, Entry
from retrolife.errors import Refusal
from retrolife.formats.guessing import BARE_ROWS, EMPTY, PROSE
from retrolife.formats.life_file.reader import LifeFile, NotARun, open_life
from retrolife.language import Text, printable
from retrolife.life.board import Board

Pupils = dict[str, list[Mark]]

_BACKUP = re.compile(r"(.+?)(?:\.\d+)?\.bak")
_PACKERS_OWN = "__MACOSX"


def mark_class(
    disk: Disk,
    names: Sequence[str],
    starts: Sequence[Start],
    board: Board | None,
    progress: Callable[[int], None],
    piped: bytes | None = None,
) -> Pupils:
    """Each subfolder of a named folder is a pupil, with everything under it.

    `progress` is given a count of files. `piped` is the content of the name `-`.
    """
    marker = _Marker(disk, starts, board, progress, piped)
    pupils: Pupils = {}
    named_files: dict[str, list[Mark]] = {}
    for name in dict.fromkeys(map(os.path.normpath, names)):
        if not disk.is_folder(name):
            named_files.setdefault(os.path.dirname(name), []).extend(marker.file(name, named=True))
            continue
        loose, subfolders = marker.folder(name)
        for subfolder in subfolders:
            _add(pupils, subfolder, marker.completed(subfolder, list(marker.tree(subfolder))))
        if not subfolders and (not loose or _is_one_pupil(loose, starts)):
            _add(pupils, name, marker.completed(name, loose))
        else:
            for mark in loose:
                _add(pupils, mark.file, [mark])
    for folder, marks in named_files.items():
        for mark in marks:
            _add(pupils, (folder or os.curdir) if _is_one_pupil(marks, starts) else mark.file, [mark])
    return _by_short_names(pupils)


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


def _in_counting_order(entry: Entry) -> list[str]:
    """pupil-2 comes before pupil-10."""
    return [
        part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", entry.name.casefold())
    ]


@dataclass
class _Marker:
    _disk: Disk
    _starts: Sequence[Start]
    _board: Board | None
    _progress: Callable[[int], None]
    _piped: bytes | None
    _files_seen: int = 0

    def file(self, name: str, *, named: bool) -> list[Mark]:
        """Nothing for a file that was only come across and is no run."""
        self._files_seen += 1
        self._progress(self._files_seen)
        try:
            with self._open(name) as life:
                return [mark_run(life, name, self._starts, self._board)]
        except NotARun as refusal:
            extension = os.path.basename(name).rpartition(".")[2]  # or the whole name, if it has none
            failed_run = extension.upper() == "LIFE" and refusal.kind in (EMPTY, PROSE, BARE_ROWS)
            why = advice.EMPTY_FILE if refusal.kind == EMPTY else refusal.text
            return [self._unreadable(name, why)] if named or failed_run else []
        except Refusal as refusal:
            return [self._unreadable(name, refusal.text)]

    def folder(self, name: str) -> tuple[list[Mark], list[str]]:
        """The marks of a folder's own files, and its subfolders. A marked file's backup is passed over."""
        try:
            entries = sorted(self._disk.entries(name), key=_in_counting_order)
        except Refusal as refusal:
            return [self._unreadable(name, refusal.text)], []
        marks, subfolders, marked = [], [], set()
        for entry in sorted(entries, key=lambda entry: entry.name.casefold().endswith(".bak")):
            path, folded = os.path.normpath(os.path.join(name, entry.name)), entry.name.casefold()
            backup = _BACKUP.fullmatch(folded)
            if entry.name.startswith(".") or entry.name == _PACKERS_OWN or (backup and backup[1] in marked):
                continue
            if entry.is_folder:
                subfolders.append(path)
            elif found := self.file(path, named=False):
                marks += found
                marked |= {folded, os.path.splitext(folded)[0]}
        return marks, subfolders

    def tree(self, name: str) -> Iterator[Mark]:
        waiting = [name]
        visited: set[Path] = {self._disk.path(os.path.dirname(name) or os.curdir)}  # a link may lead back
        while waiting:
            folder = waiting.pop()
            if (path := self._disk.path(folder)) not in visited:
                visited.add(path)
                marks, subfolders = self.folder(folder)
                yield from marks
                waiting += reversed(subfolders)

    def completed(self, folder: str, marks: list[Mark]) -> list[Mark]:
        """A pupil's marks, and one for each start that has no file."""
        if not marks and not self._starts:
            return [Mark(folder, [Mistake("missing", 0, advice.NO_RUN)])]
        present = {mark.start for mark in marks}
        return marks + [
            Mark(folder, [Mistake("missing", 0, advice.NO_RUN_OF.format(name=printable(name)))], name)
            for name, _ in self._starts
            if name not in present
        ]

    def _open(self, name: str) -> LifeFile:
        if name == "-" and self._piped is not None:
            return LifeFile.from_bytes(self._piped, name, self._board)
        return open_life(self._disk, name, self._board)

    def _unreadable(self, name: str, why: Text) -> Mark:
        start = self._starts[0].name if len(self._starts) == 1 else None
        return Mark(name, [Mistake("unreadable", 0, why)], start)
