"""Which of a pupil's sources is the program, and which of a class's folders are one pupil's."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from retrolife.dialects.source import Source
from retrolife.grading.programs import reading
from retrolife.grading.roster.names import russian_order, stem
from retrolife.grading.roster.pupils import Work
from retrolife.grading.roster.tree import File
from retrolife.language import Text, joined, printable

SOURCE_NAME = re.compile(r"(?i)(.*\.(?:pyw?|pas|pp))(?:\.txt)?")  # Notepad adds the .txt

_WORD = r"(?i)(?<![^\W\d_])(?:{})(?![^\W\d_])"
DRAFT = re.compile(
    _WORD.format(
        r"(?:draft|old|backup|bak|copy|te?mp|test|try)s?|chernovik|черновики?|стар(?:ый|ая|ое|ые)|копия|проба"
        r"|тесты?|(?:not|не)[ _-]?(?:final|готов|оконч|итог|додел|работа)[^\W\d_]*"
    )
)
_FINAL = re.compile(_WORD.format(r"(?:final|fixed|итог|финал|оконч|готов|чистов|сдать|исправ)[^\W\d_]*"))
_COPY_NUMBER = re.compile(r"\(\d{1,2}\)$")  # as a browser names a second download
NOBODYS = re.compile(
    r"(?i)life|жизнь|main|marks|work|работа|archive|архив|(prog|program|программа|task|задание)[ _-]*\d?"
)
_ABOUT_LIFE = re.compile(r"(?i)life|поколени|generation")
_MOST_MARKED, _MOST_LISTED = 3, 5

_TOOK = Text("Marked {name}: {why}. Left out: {others}.", "Оценён файл {name}: {why}. Не учтены: {others}.")
# In the order of `Version.merits`.
_WHY = (
    Text("the others do not look like the Game of Life", 'остальные не похожи на игру "Жизнь"'),
    Text("by their names the others are drafts", "остальные, судя по именам, черновики"),
    Text("by its name it is the final version", "судя по имени, это окончательный вариант"),
    Text("it reads the keyboard, as program 2 does", "он работает с клавиатурой, как программа 2"),
    Text("it is the newest", "он самый новый"),
    Text("it is the last by name", "он последний по алфавиту"),
)
_TELLING = 4  # of the merits; a time or a place in the alphabet is only a guess
_BEST = Text("of the versions tried, it earns the most", "из проверенных вариантов он лучший")


class Version(NamedTuple):
    name: str  # within the pupil's own folder
    file: File
    source: Source

    def merits(self, latest: float) -> tuple[object, ...]:
        return (
            bool(_ABOUT_LIFE.search(self.source.text) or reading.workshop_headings(self.source)),
            not DRAFT.search(self.name),
            bool(_FINAL.search(self.name)),
            reading.reads_keys(self.source),
            -((latest - self.file.modified) // 60),  # files that were copied together are equally new
            russian_order(stem(self.name)),
        )


class Versions:
    """One pupil's sources, the likeliest to be the final one first."""

    def __init__(self, versions: Sequence[Version]) -> None:
        imported = {
            name.lower()
            for each in versions
            for name in reading.imports(each.source) - {stem(each.file.base_name), "retrolife"}
        }
        whole = [each for each in versions if stem(each.file.base_name).lower() not in imported] or versions
        latest = max((each.file.modified for each in whole), default=0)
        self._merits = {each.name: each.merits(latest) for each in whole}
        self._ranked = sorted(whole, key=lambda each: self._merits[each.name], reverse=True)

    def to_mark(self) -> list[Version]:
        """The first, and those that only a guess puts after it."""
        telling = [self._merits[each.name][:_TELLING] for each in self._ranked]
        return self._ranked[: min(telling.count(telling[0]), _MOST_MARKED)] if telling else []

    def why_taken(self, name: str) -> Text | None:
        others = [each.name for each in self._ranked if each.name != name]
        if not others:
            return None
        if name == self._ranked[0].name:
            merits = zip(_WHY, self._merits[name], self._merits[others[0]], strict=True)
            why = next((why for why, its, next_best in merits if its != next_best), _WHY[-1])
        else:
            why = _BEST
        return _TOOK.format(name=printable(name), why=why, others=listed(others))


def with_copies_joined(works: list[Work]) -> list[Work]:
    """`Иванов (1)` and `Иванов_черновик` are Иванов's. `life` and `life (1)` are two pupils' downloads."""
    groups: dict[str, list[Work]] = defaultdict(list)
    for work in works:
        unmarked = _FINAL.sub("", DRAFT.sub("", _COPY_NUMBER.sub("", work.pupil)))
        groups[unmarked.strip(" _-()")].append(work)
    kept = []
    for pupil, copies in groups.items():
        is_one = len(copies) > 1 and any(work.pupil == pupil for work in copies)
        kept += [_as_one(pupil, copies)] if is_one and not NOBODYS.fullmatch(pupil) else copies
    return kept


def _as_one(pupil: str, copies: list[Work]) -> Work:
    """Every source stays a candidate. Of other files with one name, the latest copy's is kept."""
    files: dict[str, File] = {}
    for work in sorted(copies, key=lambda work: (not DRAFT.search(work.pupil), russian_order(work.pupil))):
        for file in work.files:
            files[file.name if SOURCE_NAME.fullmatch(file.name) else work.name_of(file.name)] = file
    problems = [problem for work in copies for problem in work.problems]
    names = [os.path.basename(work.place) for work in copies]
    return Work(pupil, os.path.dirname(copies[0].place), False, list(files.values()), problems, names)


def listed(names: Iterable[str]) -> Text:
    every = list(map(printable, names))
    return joined(", ", every[:_MOST_LISTED] + ["..."] * (len(every) > _MOST_LISTED))
