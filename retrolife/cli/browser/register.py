"""Whose disk is in the machine: their name, their marks, and their work on its way in and out."""

from collections.abc import Sequence
from functools import partial

from retrolife.backends.browser.disk import PageDisk
from retrolife.backends.browser.port import Message, Port
from retrolife.cli.browser.given_files import GivenFiles
from retrolife.course.progress import Progress, whole_class
from retrolife.dos.disk import Disk
from retrolife.dos.machine import Machine
from retrolife.dos.pupil import code_of
from retrolife.errors import Refusal
from retrolife.grading.handover import packing
from retrolife.grading.handover.merging import merge
from retrolife.grading.handover.packing import Carried
from retrolife.language import Language

_KEEP_MARKS = ("lessons", "workshop")


class PageRegister:
    """A Register. A disk's name is its pupil's, and is empty for the common disk."""

    def __init__(self, port: Port, pupil: str | None, given: GivenFiles) -> None:
        self.pupil = pupil  # None for a visitor who has not been asked yet
        self.given = given
        self._port = port

    def knows_pupil_for(self, command: Sequence[str]) -> bool:
        """If a name is needed and there is none, or --pupil gives another, the page is told to ask."""
        if command[0] not in _KEEP_MARKS:
            return True
        rest, named = _without_pupil(command)
        if self.pupil is None or (named and code_of(named) != code_of(self.pupil)):
            self.change_pupil(rest, named)
            return False
        return True

    def admits(self, pc: Machine, command: Sequence[str]) -> bool:
        if known := self.knows_pupil_for(command):
            pc.pupil = self.pupil or ""
            self.given.offer(pc, command)
        return known

    def change_pupil(self, command: Sequence[str], suggestion: str = "") -> None:
        self._port.send("who", command=list(command), suggestion=suggestion)

    def sort_marks(self, disk: PageDisk, claimed: str = "") -> None:
        """The pupil takes the marks that have no name, or the `claimed` one. The page is told of others."""
        if not disk.exists(packing.HIDDEN + packing.MARKS):
            return
        own = self._progress(disk)
        with disk.changing():
            own.adopt(Progress(disk, claimed))
        for other in whole_class(disk, []):
            if other.folder != own.folder and other.count:
                self._port.send("strayMarks", pupil=other.pupil, count=other.count, folder=other.folder + "/")

    def send_zip(self, disk: Disk, names: list[str], *, for_teacher: bool) -> None:
        progress = self._progress(disk)
        if for_teacher:
            names = packing.to_hand_in(disk, names, progress)
        files = [name for name in names if not name.startswith(packing.HIDDEN)]
        self._port.send("zipped", content=packing.packed(disk, names), files=files, marks=progress.count)

    def bring_in(self, disk: PageDisk, files: list[Carried], language: Language) -> None:
        """The files of another disk."""
        before = self._progress(disk).count
        try:
            with disk.changing():
                merged = merge(disk, packing.unpacked(files), partial(self.given.is_unchanged, disk))
        except Refusal as refusal:
            self._port.send("notBrought", cause=refusal.text(language))
            return
        self.sort_marks(disk)
        self._port.send(
            "brought",
            files=len(merged.added),
            marks=self._progress(disk).count - before,
            kept=list(merged.kept.items()),
            outdated=merged.outdated,
        )

    def _progress(self, disk: Disk) -> Progress:
        return Progress(disk, self.pupil or "")


def _without_pupil(command: Sequence[str]) -> tuple[list[str], str]:
    """The command without its --pupil, and the name that it gave."""
    rest, named, words = [], "", iter(command)
    for word in words:
        if word == "--pupil":
            named = next(words, "")
        elif word.startswith("--pupil="):
            named = word.partition("=")[2]
        else:
            rest.append(word)
    return rest, named


def carried(message: Message, field: str = "files") -> list[Carried]:
    return [Carried(name, bytes(content), modified) for name, content, modified in message[field]]
