"""Marking a whole class's LIFE files: a row for every pupil of the roster, and for every file named."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import BinaryIO

from retrolife.content import prose
from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.formats.life_file.reader import NotARun
from retrolife.grading.roster.files import File
from retrolife.grading.roster.names import says
from retrolife.grading.roster.pupils import Work
from retrolife.grading.roster.tree import legible
from retrolife.language import Text, joined, printable
from retrolife.life.board import Board
from retrolife.marking.mistakes import Mistake
from retrolife.marking.run_file import Mark, Start, mark_file

Pupils = dict[str, list[Mark]]

_BACKUP = re.compile(r"(.+?)(?:\.\d+)?\.bak")
_MOST_LISTED = 4


def runs_among(files: Mapping[str, File]) -> dict[str, File]:
    """The runs, less the backup of any that is there itself."""
    runs = {name: file for name, file in files.items() if file.kind == "run"}
    originals = {name.casefold() for name in runs if not _BACKUP.fullmatch(name.casefold())}
    originals |= {os.path.splitext(name)[0] for name in originals}
    return {
        name: file
        for name, file in runs.items()
        if not ((backup := _BACKUP.fullmatch(name.casefold())) and backup[1] in originals)
    }


@dataclass
class Marker:
    """Marks LIFE files against the starts that were set."""

    starts: Sequence[Start] = ()
    board: Board | None = None
    progress: Callable[[int], None] = lambda _: None  # is given a count of files
    _files_seen: int = 0

    def pupils(self, works: Iterable[Work]) -> Pupils:
        return {work.pupil: self._of_work(work) for work in works}

    def named_files(self, disk: Disk, names: Iterable[str], piped: bytes | None) -> Pupils:
        """A mark for each, even if it is no run. `piped` is the content of the name `-`.

        Files side by side stand under their folder's name if no start comes twice, or else under their own.
        """
        by_folder = defaultdict(list)
        for name in names:
            if name == "-" and piped is not None:
                mark = self.file(name, partial(BytesIO, piped))
            else:
                mark = self.file(legible(name), partial(disk.open, name))
            by_folder[os.path.dirname(mark.file) or os.curdir].append(mark)
        pupils: Pupils = {}
        for folder, marks in by_folder.items():
            meant = [mark.start for mark in marks if mark.start is not None or len(self.starts) < 2]
            is_one_pupil = meant and len(set(meant)) == len(meant)
            pupils |= {folder: marks} if is_one_pupil else {mark.file: [mark] for mark in marks}
        short = {os.path.basename(path): marks for path, marks in pupils.items()}
        return short if len(short) == len(pupils) and "" not in short else pupils

    def file(self, name: str, opener: Callable[[], BinaryIO]) -> Mark:
        """Its mark, which says why if it cannot be read as a run."""
        self._files_seen += 1
        self.progress(self._files_seen)
        try:
            return mark_file(opener(), name, self.starts, self.board)
        except Refusal as refusal:
            is_empty = isinstance(refusal, NotARun) and refusal.kind == "empty"
            return self._unreadable(name, prose("marking.empty_file") if is_empty else refusal.text)

    def _of_work(self, work: Work) -> list[Mark]:
        """Never empty: the runs, what could not be looked into, and each start that has no file."""
        marks = [self.file(file.name, file.open) for file in runs_among(work.files).values()]
        is_short = not marks or bool(self._absent(marks))
        problems = [each for each in work.problems if is_short or each.kind not in ("link", "archive")]
        marks += [self._unreadable(problem.name, problem.why) for problem in problems]
        instead = None if marks else Text(" ", " ") + _handed_in_instead(work)

        def missing(words: Text, start: str | None) -> Mark:
            mistake = Mistake("missing", 0, words + (instead or ""))
            return Mark(work.place or work.pupil, [mistake], start, instead=instead)

        marks += [
            missing(prose("marking.no_run_of", name=printable(name)), name) for name in self._absent(marks)
        ]
        return marks or [missing(prose("marking.no_run"), None)]

    def _absent(self, marks: list[Mark]) -> list[str]:
        return [name for name, _ in self.starts if all(mark.start != name for mark in marks)]

    def _unreadable(self, name: str, why: Text) -> Mark:
        start = self.starts[0].name if len(self.starts) == 1 else None
        return Mark(name, [Mistake("unreadable", 0, why)], start)


def _handed_in_instead(work: Work) -> Text:
    files = list(work.files.items())
    if not files:
        return says("empty_folder" if work.place else "nothing")
    shown = [joined(" - ", [printable(name), file.description]) for name, file in files[:_MOST_LISTED]]
    if len(files) > _MOST_LISTED:
        shown.append(Text("...", "..."))
    words = says("handed_in", files=joined("; ", shown))
    if any(file.kind in ("source", "foreign source") for _, file in files):
        words += Text(" ", " ") + says("check_runs_nothing")
    return words
