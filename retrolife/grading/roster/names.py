"""Names of pupils and files: their code page, their order, and those that are nobody's work."""

import os
import re
from collections.abc import Sequence
from unicodedata import normalize

from retrolife.formats.decoding import decode

_JUNK = {
    *("__macosx", "__pycache__", "thumbs.db", "desktop.ini", "$recycle.bin", "system volume information"),
    *("lost+found", "venv", "icon\r"),
}
_USUAL_IN_NAMES = re.compile(r"(?i)(?=[бвгджзклмнпрстфхцчшщ][аеиоу]|[оеи][вн]а?\b)")
# A row too many is better than a pupil too few: `Петров.xlsx` and `Отчёт Петрова.docx` are a pupil's.
_NOTE = re.compile(
    r"(readme|read me|notes?|marks|grades|results|assignment|task"
    r"|задани[ея]|список|оценки|ведомость|заметки|результаты)(?![^\W\d_]).*"
    r"|(report|отч[её]т)[\W\d_]*(\.\w+)*"
    r"|(class|класс|\d\d?[ -]?[^\W\d_]\b).*\.(xlsx?|ods|html?)(\.\d+)?(\.bak)?"
    r"|.*\.(csv|jsonl?|md)(\.\d+)?(\.bak)?"
)


def decoded(names: Sequence[bytes]) -> list[str]:
    """Names in one code page, which is guessed from them all. macOS writes й and ё as two characters."""
    data = b"\n".join(re.sub(rb"[\0\r\n]", b"?", name) for name in [b"names", *names])
    lines = decode(data)
    # Capitals in CP1251 are small letters in KOI8-R, and the other way round. Prose is seldom all capitals,
    # but DOS names are.
    readings = [data.decode(encoding, "replace") for encoding in ("cp1251", "koi8-r")]
    if lines in readings and not re.search("[А-Я]", lines):
        lines = max([lines, *readings], key=lambda text: len(_USUAL_IN_NAMES.findall(text)))
    return normalize("NFC", lines).split("\n")[1:]


def legible(name: str) -> str:
    """A name from the disk, with / between folders on every system, as inside an archive."""
    name = name.replace(os.sep, "/")
    if re.search("[\udc80-\udcff]", name):  # Python keeps bytes that are not UTF-8 as surrogates
        return "/".join(decoded([os.fsencode(part)])[0] for part in name.split("/"))
    return name


def russian_order(name: str) -> tuple[list[str], str]:
    """A key for sorting: case is ignored, ё goes with е, and pupil-2 comes before pupil-10."""
    folded = normalize("NFC", name).casefold()
    parts = re.split(r"(\d+)", folded.replace("ё", "е").replace("_", " "))
    return [part.zfill(20) if part.isdecimal() else part for part in parts], folded


def is_junk(name: str) -> bool:
    """Hidden files, and what systems, packers and editors leave behind."""
    return name.startswith((".", "~$")) or name.casefold() in _JUNK


def is_note(name: str) -> bool:
    """Whether a file that lies beside the pupils' work is, by its name, the teacher's own."""
    return bool(_NOTE.fullmatch(normalize("NFC", name).casefold()))


def stem(name: str) -> str:
    """Without its extension. The initials of `Иванов И.И` are not one."""
    return re.sub(r"(?i)(?<=.)(\.tar|\.py|\.pas)?\.(7z|[a-z][a-z0-9]{0,4})(\.bak)?$", "", name)
