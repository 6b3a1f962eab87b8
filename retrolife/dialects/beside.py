"""The files beside a source: those that its run is given, and keeping what it writes."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from retrolife.child.limits import Limits
from retrolife.child.mirror import folded
from retrolife.content import prose
from retrolife.dialects.source import Source
from retrolife.dos.disk import BACKUP_ENDING, Disk
from retrolife.errors import Refusal
from retrolife.formats.life_file.writer import RUN
from retrolife.language import Text, printable

LIFE = "LIFE"


class Beside:
    """Nothing that a child says is trusted, and the disk changes only in `keep`.

    With no disk the folder is empty. With `new_life` the program begins without a LIFE.
    """

    def __init__(self, disk: Disk | None, source: Source, limits: Limits, *, new_life: bool = False) -> None:
        self.notes: dict[str, Text] = {}  # why a file was not given or not kept, by its name
        self._disk, self._source, self._limits, self._new_life = disk, source, limits, new_life
        self._folder = os.path.dirname(source.name)
        self._given: dict[str, bytes] = {}
        self._written: dict[str, bytes] = {}
        self._erased: set[str] = set()

    @cached_property
    def files(self) -> dict[str, tuple[int, int]]:
        """Each one's size and time."""
        found = self._disk.plain_files(self._folder) if self._disk else {}
        return {
            name: (state.st_size, int(state.st_mtime))
            for name, state in found.items()
            if not (self._new_life and name.upper() == LIFE)
        }

    @property
    def life(self) -> bytes | None:
        """The LIFE that the run wrote, under a name in any case."""
        return next((self._written[name] or None for name in self._written if name.upper() == LIFE), None)

    def give(self, name: str) -> bytes | None:
        """A file's content, or else a note says why not."""
        if not self._disk or name not in self.files:
            return None
        size, _ = self.files[name]
        if size > self._limits.file:
            self._note(name, "too_large")
        elif size + sum(map(len, self._given.values())) > self._limits.scratch:
            self._note(name, "read_too_much", topic="/read")
        else:
            with self._noting(name):
                self._given[name] = self._disk.read(self._path(name), self._limits.file)
        return self._given.get(name)

    def is_read_only(self, name: str) -> bool:
        """So are the source, its backups, and every link."""
        if not self._disk:
            return False
        source, path = self._disk.path(self._source.name), self._disk.folder / self._path(name)
        own = "|".join(map(re.escape, {source.name, os.path.basename(self._source.name)}))
        if re.fullmatch(f"(?i)({own})({BACKUP_ENDING})?", name) or os.path.islink(path):
            return True
        if not os.path.exists(path):
            return False
        return (source.exists() and path.samefile(source)) or not os.access(path, os.W_OK)

    def write(self, name: str, content: bytes) -> None:
        self._erased.discard(name)
        if len(content) > self._limits.file:
            self._note(name, "cut")
        others = [len(other) for one, other in self._written.items() if one != name]
        if len(others) >= self._limits.files or sum(others) + len(content) > self._limits.scratch:
            self._note(name, "wrote_too_much", topic="/written")
        else:
            self._written[name] = content[: self._limits.file]

    def erase(self, name: str) -> None:
        self._written.pop(name, None)
        self.notes.pop(name, None)
        if name in self._given:
            self._erased.add(name)

    def refuse_folder(self, name: str) -> None:
        if len(self.notes) < self._limits.files:
            self._note(name, "folder")

    def keep(self) -> None:
        """Make the run's changes on the disk. One that fails leaves a note, and the rest go on."""
        if not (disk := self._disk):
            return
        for name, content in sorted(self._written.items()):  # a program's own NAME.BAK comes after NAME
            with self._noting(name):
                if name.upper() != LIFE and content != self._given.get(name):
                    disk.save_output(self._changeable(name), content)
        if self.life:
            with self._noting(LIFE):  # a faulty program's may be no run at all, and is still replaced
                is_ours = disk.path(self._path(LIFE)) in disk.written
                disk.save(
                    self._changeable(LIFE), self.life, backup=not is_ours, kind=None if is_ours else RUN
                )
        saved = [content for name, content in self._written.items() if name not in self.notes]
        for name in sorted(self._erased, reverse=True):  # an old backup goes before a new one takes its name
            with self._noting(name):
                is_renamed = self._given[name] in saved
                disk.discard(self._changeable(name), backup=not is_renamed)

    @contextmanager
    def copied_into(self, scratch: Path) -> Iterator[None]:
        """For a program that cannot ask for files. It gets those that its source names, as it spells them."""
        spellings = {folded(name): name for name in self.files}
        for spelt in set(re.findall(r"'([^'\n]*)'", self._source.text)):
            name = spelt if spelt in self.files else spellings.get(folded(spelt))
            if name and not (scratch / spelt).exists() and (content := self.give(name)) is not None:
                (scratch / spelt).write_bytes(content)
                os.utime(scratch / spelt, (self.files[name][1],) * 2)  # so that any change shows
        before = _versions(scratch)
        try:
            yield
        finally:
            after = _versions(scratch)
            for spelt in [*before.keys() - after.keys(), *sorted(dict(after.items() - before.items()))]:
                name = spelt if spelt in self.files else spellings.get(folded(spelt), spelt)
                if spelt not in after:
                    self.erase(name)
                    continue
                with suppress(OSError), (scratch / spelt).open("rb") as file:
                    self.write(name, file.read(self._limits.file + 1))

    def _path(self, name: str) -> str:
        return os.path.join(self._folder, name)

    def _changeable(self, name: str) -> str:
        is_plain = name == os.path.basename(name) and name.strip(".") and "\0" not in name
        if not is_plain or self.is_read_only(name):
            raise Refusal(prose("workshop.beside.read_only"), name=printable(name))
        return self._path(name)

    def _note(self, name: str, cause: str, topic: str = "") -> None:
        """Of the notes on one `topic`, only the first is made."""
        limits = self._limits
        sizes = {"largest": limits.file >> 20, "in_all": limits.scratch >> 20, "files": limits.files}
        self.notes.setdefault(topic or name, prose(f"workshop.beside.{cause}", name=printable(name), **sizes))

    @contextmanager
    def _noting(self, name: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.notes[name] = refusal.text


def _versions(folder: Path) -> dict[str, tuple[int, int]]:
    found = Disk(folder).plain_files(os.curdir)
    return {name: (state.st_mtime_ns, state.st_size) for name, state in found.items()}
