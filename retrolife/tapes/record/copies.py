"""The files of a recorded outside program: as they were before the session, and as it left them."""

import filecmp
import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from retrolife.content import prose
from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.language import Text, printable
from retrolife.tapes.lexer import name_word
from retrolife.tapes.record.fixtures import files_folder

_INTERPRETER = re.compile(
    r"(python|pypy|(ba|da|k|z|fi)?sh|node|deno|bun|perl|ruby|lua|php|tclsh|java|uv|go)[0-9.]*"
)

_NOT_COPIED = Text("{name} cannot be copied: {cause}.", "не удаётся скопировать {name}: {cause}.")


class Copies:
    """Those that the command names, and those asked for. The program gets copies, as it will in a replay."""

    def __init__(
        self, disk: Disk, scratch: Path, staging: Path, command: Sequence[str], asked: Sequence[str]
    ) -> None:
        self._disk, self._scratch, self._staging = disk, scratch, staging
        self.notes: list[Text] = []
        self.originals: dict[str, Path | None] = {}
        self._to_come: list[str] = []  # arguments that may name a file that the program is to make
        for word in asked:
            if not (inside := self._inside(word)) or not disk.exists(word):
                raise Refusal(prose("tapes.copy.no_fixture"), name=printable(word))
            self._copy(inside)
        script_is_due = bool(_INTERPRETER.fullmatch(os.path.basename(command[0])))
        for word in filter(None, command[1:]):
            if _INTERPRETER.fullmatch(os.path.basename(word)):
                script_is_due = True
            elif not os.path.isfile(disk.folder / word):
                self._to_come += filter(None, [self._inside(word)])
            elif script_is_due:  # a replay is to test it as it will be then
                script_is_due = False
            elif inside := self._inside(word):
                self._copy(inside)
            else:
                self.notes.append(prose("tapes.copy.the_file_itself", name=printable(word)))
        if self.originals:
            self.notes.insert(
                0, prose("tapes.copy.worked_on_copies", names=printable(", ".join(self.originals)))
            )

    def save(self, tape: str) -> tuple[list[str], list[str]]:
        """The lines that bring the files in, and those that check what the program has made of them."""
        folder = files_folder(self._disk, tape)
        beside, brought, results = os.path.basename(folder), [], []
        for name in self.originals:
            _copy(self._staging / name, self._disk.path(os.path.join(folder, "before", name)))
            brought.append(f"Fixture {name_word(f'{beside}/before/{name}')} {name_word(name)}")
        for name in dict.fromkeys([*self.originals, *self._to_come]):
            old, new = self._staging / name, self._scratch / name
            if os.path.isfile(new) and not (old.is_file() and filecmp.cmp(old, new, shallow=False)):
                _copy(new, self._disk.path(os.path.join(folder, "after", name)))
                results.append(f"Expect File {name_word(name)} Equals {name_word(f'{beside}/after/{name}')}")
        return brought, results

    def _inside(self, word: str) -> str | None:
        name = os.path.relpath(self._disk.folder / word, self._disk.folder)
        return None if Path(name).parts[:1] == (os.pardir,) else name

    def _copy(self, name: str) -> None:
        self.originals[name] = source = self._disk.path(name)
        _copy(source, self._staging / name)
        _copy(self._staging / name, self._scratch / name)


def _copy(source: Path, target: Path) -> None:
    """Without permissions, as `Fixture` does."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, target, copy_function=shutil.copyfile, dirs_exist_ok=True)
        else:
            shutil.copyfile(source, target)
    except OSError as error:
        raise Refusal(_NOT_COPIED, name=printable(source.name), cause=error.strerror or error) from None
