"""What outlasts a visit without being saved: drafts, the file last worked on, and a file's encoding.

All lie in the user's folder, under a code of the pupil and the place, so only their owner is offered them.
"""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import NamedTuple

from retrolife.dos import unsaved
from retrolife.dos.backend import InputEnded
from retrolife.dos.machine import Machine
from retrolife.dos.pupil import code_of
from retrolife.dos.sharing import make_shared_folder
from retrolife.errors import Refusal
from retrolife.formats.stored import parse_json

VERSION = 1
DELAY = 1000  # ms from a change to its draft
_RESCUE = re.compile(r"(?i)rescue-\d+\.\w+$")  # no other file is ever deleted for a draft
_LARGEST = 16 << 20  # bytes


class Draft(NamedTuple):
    name: str  # of its own file
    text: str
    rescue: str | None  # the rescue file that has the same work


class Drafts:
    """One program's draft, and those that earlier visits have left for the same place.

    `place` names the file or folder of the work. `unsaved_text` gives None when there is nothing to lose.
    """

    def __init__(self, pc: Machine, place: Callable[[], str], unsaved_text: Callable[[], str | None]) -> None:
        self._pc, self._place, self._unsaved_text = pc, place, unsaved_text
        self._pupil = pc.pupil
        self._name: str | None = None
        self._kept: str | None = None
        self._due: int | None = None
        self.earlier = [] if pc.is_recorded else self._read_earlier()  # the newest first

    @contextmanager
    def keeping(self, rescue: Callable[[], str | None]) -> Iterator[None]:
        """Keep a draft while the block runs.

        If the program is ended from outside, or fails, `rescue` saves a copy and gives its name.
        """
        self._pc.chores.append(self._tend)
        try:
            with unsaved.watching(lambda: self._unsaved_text() is not None):
                yield
        except InputEnded:
            self._keep(None)
            raise
        except BaseException:
            text = self._unsaved_text()
            self._keep(text, None if text is None else rescue())
            raise
        else:
            self._keep(None)
        finally:
            self._pc.chores.remove(self._tend)

    def forget(self, draft: Draft) -> None:
        """Drop a draft that was opened. Its files go only once the program has a draft of its own."""
        self.earlier.remove(draft)
        if self._keep(self._unsaved_text()):
            with suppress(Refusal):
                self._pc.disk.remove(draft.name)
                if draft.rescue:
                    self._pc.disk.remove(draft.rescue)

    def _tend(self, now: int) -> int | None:
        text = self._unsaved_text()
        if text == self._kept:
            self._due = None
            return None
        if self._due is None:
            self._due = now if self._pc.is_recorded else now + DELAY  # a timer would clutter the tape
        if text is None or now >= self._due:
            self._keep(text)
        return self._due

    def _keep(self, text: str | None, rescue: str | None = None) -> bool:
        """Say whether it worked. A user's folder that cannot be written must not stop the work."""
        disk, old = self._pc.disk, self._name
        self._kept, self._due, self._name = text, None, None
        try:
            if text is not None:
                name = f"{_stem(self._pc, self._pupil, self._place())}.{os.urandom(6).hex()}.json"
                copy = rescue and [str(disk.path(rescue)), self._digest(rescue)]
                _store(self._pc, name, {"text": text, "rescue": copy})
                self._name = name
            if old:
                disk.remove(old)
        except Refusal:
            self._name = self._name or old
            return False
        return True

    def _read_earlier(self) -> list[Draft]:
        """Read earlier visits' drafts, but for one whose rescue file has been changed or deleted."""
        disk, drafts = self._pc.disk, []
        with suppress(Refusal):
            folder, stem = os.path.split(_stem(self._pc, self._pupil, self._place()))
            for name in disk.newest_first(folder, rf"{stem}\.\w+\.json"):
                match _stored(self._pc, name):
                    case {"text": str(text), "rescue": None}:
                        drafts.append(Draft(name, text, None))
                    case {"text": str(text), "rescue": [str(rescue), digest]} if _RESCUE.search(rescue):
                        if digest == self._digest(rescue):
                            drafts.append(Draft(name, text, rescue))
                        else:
                            disk.remove(name)
        return drafts

    def _digest(self, name: str) -> str | None:
        with suppress(Refusal):
            return sha256(self._pc.disk.read(name, _LARGEST)).hexdigest()
        return None


def last_file(pc: Machine) -> str | None:
    """The file that this pupil last worked on from the current folder, if it is still there."""
    file = _noted(pc, os.curdir, "last", "file")
    return file if file and pc.disk.exists(file) else None


def note_last_file(pc: Machine, file: str) -> None:
    _note(pc, os.curdir, "last", "file", file)


def last_encoding(pc: Machine, file: str) -> str | None:
    """The encoding that this pupil last chose for a file."""
    return _noted(pc, file, "encoding", "encoding")


def note_encoding(pc: Machine, file: str, encoding: str) -> None:
    if encoding != (last_encoding(pc, file) or "utf-8"):
        _note(pc, file, "encoding", "encoding", encoding)


def _noted(pc: Machine, place: str, kind: str, key: str) -> str | None:
    """What this pupil's note on a file or folder says. A recorded visit knows only its own notes."""
    with suppress(Refusal):
        name = f"{_stem(pc, pc.pupil, place)}.{kind}"
        if not pc.is_recorded or pc.disk.path(name) in pc.disk.written:
            fields = _stored(pc, name)
            if isinstance(fields, dict) and isinstance(value := fields.get(key), str):
                return value
    return None


def _note(pc: Machine, place: str, kind: str, key: str, value: str) -> None:
    if value != _noted(pc, place, kind, key):
        with suppress(Refusal):
            _store(pc, f"{_stem(pc, pc.pupil, place)}.{kind}", {key: value})


def _stem(pc: Machine, pupil: str, place: str) -> str:
    code = sha256(code_of(pupil).encode() + os.fsencode(pc.disk.path(place))).hexdigest()[:16]
    return os.path.join(pc.disk.user_folder(), "drafts", code)


def _store(pc: Machine, name: str, fields: dict[str, object]) -> None:
    make_shared_folder(pc.disk, os.path.dirname(name))
    pc.disk.save(name, json.dumps({"version": VERSION, **fields}).encode(), backup=False)


def _stored(pc: Machine, name: str) -> object:
    """What the file holds, or None if it is damaged or newer than this program. It is left as it is."""
    with suppress(Refusal, ValueError):
        fields = parse_json(pc.disk.read(name, _LARGEST))
        return fields if isinstance(fields, dict) and fields.get("version") == VERSION else None
    return None


def save_rescue(pc: Machine, folder: str, template: str, content: bytes) -> str | None:
    """Save under the first free name, in the work's folder or else in the user's, and give the name."""
    for place in (folder, pc.disk.user_folder()):
        with suppress(Refusal):
            pc.disk.make_folder(place)
            name = pc.disk.free_name(os.path.join(place, template))
            pc.disk.save(name, content)
            return name
    return None
