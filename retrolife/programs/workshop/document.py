"""The pupil's file and its text in the editor: saving, changes made elsewhere, and rescue."""

import os
from contextlib import suppress
from dataclasses import replace

from retrolife.assignment.templates import starter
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
from retrolife.programs.drafts import save_rescue
from retrolife.programs.workshop.editor.editing import Editor
from retrolife.programs.workshop.editor.syntax import SYNTAXES
from retrolife.ui.dialogs import ask, confirm

DRAFT_KEYS = ("F6", "Alt+O")

_CHANGED_TWICE = Text("Changed in two places", "Файл изменён дважды")
_WHICH = Text(
    "Another program has changed {name}, and you have unsaved changes here. Which text do you want?\n\n"
    "Neither is lost: the other one is kept in a .BAK file.",
    "Другая программа изменила {name}, а здесь есть несохранённые правки. Какой текст оставить?\n\n"
    "Ни один не пропадёт: другой останется в файле .BAK.",
)
_MINE, _THE_DISKS = Text("Keep mine", "Оставить свой"), Text("Load from disk", "Загрузить с диска")
_TO_UTF8 = Text("Save the file in UTF-8 instead?", "Сохранить файл в кодировке UTF-8?")
_SAME_KIND = Text("{name}: the name must end in {suffix}.", "{name}: имя должно кончаться на {suffix}.")
_RESCUED = Text(
    "Your unsaved program is safe in {name}. The workshop will offer to open it.",
    "Ваша несохранённая программа записана в {name}. Мастерская предложит её открыть.",
)
_NOWHERE = Text(
    "The program could not be saved anywhere. Here it is, to copy:",
    "Программу не удалось сохранить. Вот она, её можно скопировать:",
)


class Document:
    """A file that does not exist is begun from the starter. A backup opens as unsaved changes to its file."""

    def __init__(self, pc: Machine, name: str) -> None:
        self.name = original_of(pc.disk, name)
        self.dialect = dialect_of(self.name)
        self.backup = name if name != self.name else None  # what the text came from
        self.kept_as: str | None = None  # where the text that was not chosen has just gone
        self._pc = pc
        older = decode_source(self.name, pc.disk.read(name, LARGEST + 1)) if self.backup else None
        self.is_new = pc.disk.is_absent(self.name)
        self._version = self._version_on_disk()
        if self.is_new:
            self._stored = older or Source(self.name, starter(self.dialect, pc.language))
            pc.disk.save(self.name, self._stored.encode())
            self._version = self._version_on_disk()
        else:
            self._stored = read_source(pc.disk, self.name)
        self._is_stored = True  # the disk has `_stored`
        self._back_up = not self.is_new  # the disk has a text that was not written from here
        self.editor = Editor(self._stored.text, SYNTAXES[self.dialect])
        if older:
            self.load(older.text)

    @property
    def source(self) -> Source:
        return self._stored.with_text(self.editor.text)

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
            self._stored = read_source(self._pc.disk, self.name)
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
        question = _WHICH.format(name=printable(os.path.basename(self.name)))
        keeps = ask(self._pc, question, [_MINE, _THE_DISKS], title=_CHANGED_TWICE) != 1
        other = self._stored if keeps else self._encodable()
        self.kept_as = self._pc.disk.keep_version(self.name, other.encode())
        return keeps

    def load(self, text: str) -> None:
        """Go on from another text, which Ctrl+Z takes back. The next save keeps the file as a backup."""
        self.editor.load(text)
        self._back_up = True

    def save(self) -> bool:
        """False if the pupil declined a change of encoding."""
        while self._version != self._version_on_disk():  # it may change again while a question is open
            self.follow_disk()
        if not self.modified:
            return True
        try:
            self.source.encode()
        except Unencodable as trouble:
            if not confirm(self._pc, trouble.text + "\n" + _TO_UTF8, default=True):
                return False
        source = self._encodable()
        self._pc.disk.save(self.name, source.encode(), backup=self._back_up)
        self._note_saved(source)
        return True

    def save_as(self, name: str) -> None:
        """Go on under another name. What that name held is kept as its backup."""
        if dialect_of(name) != self.dialect:
            raise Refusal(_SAME_KIND, name=printable(name), suffix=os.path.splitext(self.name)[1])
        source = replace(self._encodable(), name=name)
        self._pc.disk.save(name, source.encode())
        self.name = name
        self._note_saved(source)

    def rescue(self) -> str | None:
        """Save a copy without asking anything, and give its name. The file itself is left as it was."""
        pc, source = self._pc, self._encodable()
        folder, file = os.path.split(self.name)
        stem, suffix = os.path.splitext(file)
        if name := save_rescue(pc, folder, f"{stem}-rescue-{{}}{suffix}", source.encode()):
            pc.parting_words.append(_RESCUED.format(name=printable(name)))
            pc.rescued.append(Rescued(name, ["workshop", "--", self.name], NAMED[DRAFT_KEYS[0]]))
        else:
            pc.parting_words.append(_NOWHERE + f"\n{source.text.expandtabs()}")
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
