"""A class that is graded on every system. `python -m tests.grading.small_class NAME.zip` writes it."""

import sys
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from retrolife.grading.sorting import questions
from tests.grading.samples import GLIDER, NO_BIRTHS, lesson_marks, run_of, source


class _NamedInDos(ZipInfo):
    """As Russian Windows packs a folder."""

    def _encodeFilenameFlags(self):
        self.create_system = 0
        return self.filename.encode("cp866"), self.flag_bits


def zipped(files):
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(_NamedInDos(name), data)
    return content.getvalue()


def small_class():
    with_a_module = {"life.py": source("first.py"), "colony.py": source("colony.py", *NO_BIRTHS)}
    return zipped(
        {
            "8А/Ёлкина Анна/жизнь.pas": source("own-way.pas"),
            "8А/Иванов Пётр.zip": zipped(with_a_module),
            "8А/Козлова Ева.zip": zipped(lesson_marks("Козлова Ева", sorted(questions())[:20])),
            "8А/Морозова Вера/LIFE": run_of(GLIDER),
            "8А/Новиков Лев/": b"",
        }
    )


if __name__ == "__main__":
    with open(sys.argv[1], "wb") as file:
        file.write(small_class())
