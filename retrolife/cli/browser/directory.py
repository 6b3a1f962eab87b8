"""Files at the DOS prompt: names in any case, and `dir`."""

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase

from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.language import Text, counted, printable

_WIDEST_NAME = 60
_FOLDER = Text("<DIR>", "<ПАПКА>")
_LINE = Text("{name} {note:>10}", "{name} {note:>10}")
_FILES = Text("file|files", "файл|файла|файлов")
_NONE = Text("File not found", "Файл не найден")


def as_on_disk(disk: Disk, word: str) -> str:
    """A file's name as the disk spells it, if the word differs from one only in case."""
    spelled = ""
    try:
        for part in word.split("/"):
            names = [entry.name for entry in disk.entries(spelled or os.curdir)]
            alike = [name for name in names if name.casefold() == part.casefold()]
            spelled = os.path.join(spelled, alike[0] if alike and part not in alike else part)
    except Refusal:
        return word
    return spelled if word[:1] != "/" else word


def listing(disk: Disk, wanted: str = "*") -> Iterator[Text]:
    """The lines of `dir`, for a folder or for names with * and ?."""
    wanted = as_on_disk(disk, wanted)
    folder, pattern = (wanted, "*") if disk.is_folder(wanted) else os.path.split(wanted)
    pattern = "*" if pattern == "*.*" else pattern.casefold().replace("[", "[[]")
    entries = [
        entry
        for entry in disk.entries(folder or os.curdir)
        if entry.name[0] != "." and fnmatchcase(entry.name.casefold(), pattern)
    ]
    width = min(max((len(entry.name) for entry in entries), default=0), _WIDEST_NAME)
    for name, is_folder, size in entries:
        yield _LINE.format(name=printable(name).ljust(width), note=_FOLDER if is_folder else size)
    yield counted(sum(not entry.is_folder for entry in entries), _FILES) if entries else _NONE
