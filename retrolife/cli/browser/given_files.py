"""The files that the teacher put in the page, where a pupil has others of the same names."""

import os
from collections.abc import Mapping, Sequence
from hashlib import sha256

from retrolife.dialects.source import USUAL_FILE
from retrolife.dos.disk import Disk
from retrolife.dos.machine import Machine
from retrolife.grading.handover.packing import MOST_BYTES, is_starter
from retrolife.grading.roster.names import says
from retrolife.language import Text, printable
from retrolife.programs.drafts import note_last_file
from retrolife.ui import theme
from retrolife.ui.dialogs import ask

_ORIGINALS = "original/"  # where the page shows a file of its own that a pupil's hides
_USUAL_FILES = {"workshop": USUAL_FILE, "view": "LIFE"}

_TITLE = Text("Two files of one name", "Два файла с одним именем")
_MINE, _NEW = Text("Keep mine", "Оставить свой"), Text("Take the new one", "Взять новый")


class GivenFiles:
    def __init__(self, digests: Mapping[str, str]) -> None:
        self._digests = digests  # SHA-256, by name

    def is_unchanged(self, disk: Disk, name: str) -> bool:
        return self._has(disk, name, self._digests.get(name))

    def new_to_pupil(self, disk: Disk, command: Sequence[str]) -> list[str]:
        """Those that a command will open, and that this disk has not met yet."""
        named = [os.path.normpath(word) for word in command[1:] if os.path.exists(disk.folder / word)]
        return [
            name
            for name in named or [_USUAL_FILES.get(command[0], "")]
            if name in self._digests and not disk.exists(self._note(disk, name))
        ]

    def offer(self, pc: Machine, command: Sequence[str]) -> None:
        """Ask about each once. After Esc the pupil's own is opened, and the question comes again."""
        disk = pc.disk
        for name in self.new_to_pupil(disk, command):
            if command[0] == "workshop":
                note_last_file(pc, name)
            if not self._has(disk, _ORIGINALS + name, self._digests[name]) or _settle(pc, name):
                disk.make_folder(os.path.dirname(self._note(disk, name)))
                disk.save(self._note(disk, name), b"")

    def _note(self, disk: Disk, name: str) -> str:
        return os.path.join(disk.user_folder(), "given", self._digests[name])

    @staticmethod
    def _has(disk: Disk, name: str, digest: str | None) -> bool:
        return disk.exists(name) and sha256(disk.read(name, MOST_BYTES)).hexdigest() == digest


def _settle(pc: Machine, name: str) -> bool:
    """Whether the pupil has chosen between their own file and the new one."""
    disk, own = pc.disk, pc.disk.read(name, MOST_BYTES)
    new = disk.read(_ORIGINALS + name, MOST_BYTES)
    if not is_starter(name, own):
        kept, original = printable(disk.kept_name(name)), printable(_ORIGINALS + name)
        question = says("which_to_open", name=printable(name), kept=kept, original=original)
        with pc.showing(lambda: _draw_ground(pc)):
            answer = ask(pc, question, [_MINE, _NEW], title=_TITLE)
        if answer != 1:
            return answer == 0
        disk.keep_version(name, own)
    disk.save(name, new, backup=False)
    return True


def _draw_ground(pc: Machine) -> None:
    pc.crt.fitted_mode()
    pc.crt.video.clear(theme.PAGE)
