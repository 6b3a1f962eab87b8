"""The pupil's file and its text in the editor: saving, changes made elsewhere, and rescue."""

import os
from contextlib import suppress
from dataclasses import replace

from retrolife.classroom.workshop.source import Source, Unencodable, dialect_of, read_source
from retrolife.classroom.workshop.templates import starter
from retrolife.dos.machine import Machine
from retrolife.errors import Refusal
from retrolife.language import Text, printable
from retrolife.programs.workshop.editor.editing import Editor
from retrolife.programs.workshop.editor.syntax import PASCAL, PYTHON
from retrolife.ui.dialogs import ask, confirm

_CHANGED_TWICE = Text("Changed in two places", "Файл изменён дважды")
_WHICH = Text(
    "Another program has changed {name}, and you have unsaved changes here. Which text do you want?\n\n"
    "Neither is lost. If you keep yours, saving leaves the other in {name}.BAK. "
    "If you load the other, Ctrl+Z brings yours back.",
    "Другая программа изменила {name}, а здесь есть несохранённые правки. Какой текст оставить?\n\n"
    "Ни один не пропадёт. Если оставить свой, текст с диска при сохранении попадёт в {name}.BAK. "
    "Если загрузить с диска, свой можно вернуть по Ctrl+Z.",
)
_MINE, _THE_DISKS = Text("Keep mine", "Оставить свой"), Text("Load from disk", "Загрузить с диска")
_TO_UTF8 = Text("Save the file in UTF-8 instead?", "Сохранить файл в кодировке UTF-8?")
_SAME_KIND = Text("{name}: the name must end in {suffix}.", "{name}: имя должно кончаться на {suffix}.")
_RESCUED = Text(
    "Your unsaved program is safe in {name}. To go on with it: retrolife workshop {name}",
    "Ваша программа сохранена в {name}. Чтобы продолжить: retrolife workshop {name}",
)
_NOWHERE = Text(
    "The program could not be saved anywhere. Here it is, to copy:",
    "Программу не удалось сохранить. Вот она, её можно скопировать:",
)


class Document:
    """A file that does not exist is begun from the starter."""

    def __init__(self, pc: Machine, name: str) -> None:
        self.name, self.dialect = name, dialect_of(name)
        self._pc = pc
        self.is_new = pc.disk.is_absent(name)
        self._version = self._version_on_disk()
        if self.is_new:
            self._stored = Source(name, starter(self.dialect, pc.language))
            pc.disk.save(name, self._stored.encode())
            self._version = self._version_on_disk()
        else:
            self._stored = read_source(pc.disk, name)
        self._is_stored = True  # the disk has `_stored`
        self._back_up = not self.is_new  # the disk has a text that was not written from here
        self.editor = Editor(self._stored.text, PYTHON if self.dialect == "python" else PASCAL)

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
        if self.editor.text != before:
            question = _WHICH.format(name=printable(os.path.basename(self.name)))
            if ask(self._pc, question, [_MINE, _THE_DISKS], title=_CHANGED_TWICE) != 1:
                return False
        self.editor.load(self._stored.text)
        return True

    def save(self) -> bool:
        """False if the pupil declined a change of encoding."""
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

    def rescue(self) -> Text:
        """Save a copy without asking anything, and say where. The file itself is left as it was."""
        disk, source = self._pc.disk, self._encodable()
        stem, suffix = os.path.splitext(os.path.basename(self.name))
        for folder in (os.path.dirname(self.name), disk.user_folder()):
            with suppress(Refusal):
                disk.make_folder(folder)
                name = disk.free_name(os.path.join(folder, f"{stem}-rescue-{{}}{suffix}"))
                disk.save(name, source.encode())
                return _RESCUED.format(name=printable(name))
        return _NOWHERE + f"\n{source.text.expandtabs()}"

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
