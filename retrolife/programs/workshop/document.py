"""The pupil's file and its text in the editor: saving, changes made elsewhere, and rescue."""

import os
import re
from contextlib import suppress
from dataclasses import replace

from retrolife.assignment.templates import starter
from retrolife.content import prose
from retrolife.dialects.source import (
    LARGEST,
    Source,
    Unencodable,
    decode_source,
    dialect_of,
    original_of,
    read_source,
)
from retrolife.dos.keyboard import NAMED
from retrolife.dos.machine import Machine, Rescued
from retrolife.errors import Refusal
from retrolife.language import Text, printable
from retrolife.programs.drafts import last_encoding, note_encoding, save_rescue
from retrolife.programs.workshop.editor.editing import Editor
from retrolife.programs.workshop.editor.syntax import SYNTAXES
from retrolife.ui.dialogs import ask, confirm

DRAFT_KEYS = ("F6", "Alt+O")

_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
_CHANGED_TWICE = Text("Changed in two places", "Файл изменён дважды")
_MINE, _THE_DISKS = Text("Keep mine", "Оставить свой"), Text("Load from disk", "Загрузить с диска")


class Document:
    """A file that does not exist is begun from the starter. A backup opens as unsaved changes to its file."""

    def __init__(self, pc: Machine, name: str) -> None:
        self.name = original_of(pc.disk, name)
        self.dialect = dialect_of(self.name)
        self.backup = name if name != self.name else None  # what the text came from
        self.kept_as: str | None = None  # where the text that was not chosen has just gone
        self._pc = pc
        self._chosen = last_encoding(pc, self.name)  # by the pupil, in place of a guess
        older = (
            decode_source(self.name, pc.disk.read(name, LARGEST + 1), self._chosen) if self.backup else None
        )
        self.is_new = pc.disk.is_absent(self.name)
        self._version = self._version_on_disk()
        if self.is_new:
            self._stored = older or Source(self.name, starter(self.dialect, pc.language))
            pc.disk.save(self.name, self._stored.encode())
            self._version = self._version_on_disk()
        else:
            self._stored = read_source(pc.disk, self.name, self._chosen)
        self._is_stored = True  # the disk has `_stored`
        self._back_up = not self.is_new  # the disk has a text that was not written from here
        self.editor = Editor(self._stored.text, SYNTAXES[self.dialect])
        if older:
            self.load(older.text)

    @property
    def source(self) -> Source:
        return self._stored.with_text(self.editor.text)

    @property
    def encoding(self) -> str:
        return self._stored.encoding

    @property
    def modified(self) -> bool:
        return not self._is_stored or self.editor.text != self._stored.text

    def beside(self, name: str) -> str:
        return os.path.join(os.path.dirname(self.name), name)

    def follow_disk(self) -> bool:
        """Take in a change that another program has made. Says whether the editor's text was replaced."""
        version = self._version_on_disk()
        if version == self._version:
            return False
        self._version, before = version, self._stored.text
        try:
            self._stored = read_source(self._pc.disk, self.name, self._chosen)
        except Refusal:  # it is gone, or is no longer a program
            self._is_stored, self._back_up = False, True
            return False
        self._is_stored = True
        if self._stored.text == before:
            return False
        self._back_up = True
        if self.editor.text == self._stored.text:
            return False
        if self.editor.text != before and self._keeps_own_text():
            return False
        self.editor.load(self._stored.text)
        return True

    def _keeps_own_text(self) -> bool:
        """Ask which of two texts to go on with. The other is put where no later save will replace it."""
        question = prose("workshop.file.which", name=printable(os.path.basename(self.name)))
        keeps = ask(self._pc, question, [_MINE, _THE_DISKS], title=_CHANGED_TWICE) != 1
        other = self._stored if keeps else self._encodable()
        self.kept_as = self._pc.disk.keep_version(self.name, other.encode())
        return keeps

    def load(self, text: str) -> None:
        """Go on from another text, which Ctrl+Z takes back. The next save keeps the file as a backup."""
        self.editor.load(text)
        self._back_up = True

    def readings(self) -> list[Source]:
        """The file as it was last saved, in each encoding that it may be in."""
        return self._stored.readings()

    def read_as(self, reading: Source) -> None:
        """Go on with another of the `readings`. The file's words change, and typed ones stay as typed."""
        before, after = (_NOT_ASCII.findall(source.text) for source in (self._stored, reading))
        words = dict(zip(before, after, strict=True))
        self.editor.respell(lambda line: _NOT_ASCII.sub(lambda word: words.get(word[0], word[0]), line))
        self._stored, self._chosen = reading, reading.encoding
        note_encoding(self._pc, self.name, self.encoding)

    def save(self) -> bool:
        """False if the pupil declined a change of encoding."""
        while self._version != self._version_on_disk():  # it may change again while a question is open
            self.follow_disk()
        if not self.modified:
            return True
        try:
            self.source.encode()
        except Unencodable as trouble:
            if not confirm(self._pc, trouble.text + "\n" + prose("workshop.file.to_utf8"), default=True):
                return False
        source = self._encodable()
        self._pc.disk.save(self.name, source.encode(), backup=self._back_up)
        self._note_saved(source)
        return True

    def save_as(self, name: str) -> None:
        """Go on under another name. What that name held is kept as its backup."""
        if dialect_of(name) != self.dialect:
            suffix = os.path.splitext(self.name)[1]
            raise Refusal(prose("workshop.file.same_kind"), name=printable(name), suffix=suffix)
        source = replace(self._encodable(), name=name)
        self._pc.disk.save(name, source.encode())
        self.name = name
        self._note_saved(source)
        note_encoding(self._pc, name, self.encoding)

    def rescue(self) -> str | None:
        """Save a copy without asking anything, and give its name. The file itself is left as it was."""
        pc, source = self._pc, self._encodable()
        folder, file = os.path.split(self.name)
        stem, suffix = os.path.splitext(file)
        if name := save_rescue(pc, folder, f"{stem}-rescue-{{}}{suffix}", source.encode()):
            pc.parting_words.append(prose("workshop.file.rescued", name=printable(name)))
            pc.rescued.append(Rescued(name, ["workshop", "--", self.name], NAMED[DRAFT_KEYS[0]]))
        else:
            pc.parting_words.append(prose("workshop.file.nowhere") + f"\n{source.text.expandtabs()}")
        return name

    def _encodable(self) -> Source:
        try:
            self.source.encode()
        except Unencodable:
            return self.source.in_utf8()
        return self.source

    def _note_saved(self, source: Source) -> None:
        if source.text != self.editor.text:  # its `coding` comment has changed
            self.editor.load(source.text)
        self._stored, self._version = source, self._version_on_disk()
        self._is_stored, self._back_up = True, False

    def _version_on_disk(self) -> tuple[int, ...] | None:
        with suppress(OSError, Refusal):
            found = self._pc.disk.path(self.name).stat()
            return found.st_mtime_ns, found.st_size, found.st_ino
        return None
