"""What the name of a file or a folder tells: whose it is, whether it is a draft, and its place in a list."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

from retrolife.content import load, prose
from retrolife.language import Text, joined, printable
from retrolife.life import catalogue

COPY_NUMBER = re.compile(r" ?\(\d{1,2}\)$")  # as a browser names a second download
CLASS_NAME = re.compile(r"(?i)(?<![^\W_])\d\d?[ -]?[^\W\d_](?![^\W_])")  # 8А, 10-б

_MOST_LISTED = 5
_SURNAME = re.compile(r"\w\w+([оеё]ва?|[иы]на?|ск(ий|ая)|[нй]ко|[oe]va?|enko)")
_NUMBERED_PUPIL = re.compile(r"(?i)(pupil|student|ученик|ученица)([ _-]?\d+|[ _-][^\W\d_](?![^\W_]))")
_UNFINISHED = re.compile(r"(?i)(?<![^\W\d_])(not|не)[ _-]?(final|готов|оконч|итог|додел|работа)")
_MOODLE = re.compile(r"(?P<pupil>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<rest>.*)")
# The second number is the file's own, so it is neither short nor a year.
_CANVAS = re.compile(
    r"(?P<pupil>[^\sA-ZА-Я]+?|LATE_anon)(?P<late>[_-](LATE|late))?_(?P<id>\d+|(?<=anon_)[^\W_]{5})_"
    r"((?!20\d\d_)\d{3,}_|(?=(text|link)\.html$))(?P<rest>.+)"
)


class Sender(NamedTuple):
    """What a school's site has written into a name."""

    pupil: str
    id: str  # tells namesakes apart
    own_name: str  # of the file, as the pupil sent it
    is_late: bool = False


def says(key: str, **values: object) -> Text:
    """A message out of content/roster.toml."""
    return prose(f"roster.{key}", **values)


def listed(names: Iterable[Text | str]) -> Text:
    """The first few, with commas between."""
    shown = [printable(name) if isinstance(name, str) else name for name in names]
    if len(shown) > _MOST_LISTED:
        shown[_MOST_LISTED:] = ["..."]
    return joined(", ", shown)


@cache
def vocabulary(*groups: str) -> frozenset[str]:
    """The words of these groups in content/roster.toml."""
    return frozenset(word for group in groups for word in load("roster")["words"][group].split())


def folded(text: str) -> str:
    return normalize("NFC", text).casefold().replace("ё", "е")


def words(name: str) -> list[str]:
    """Its words and numbers. In `myLife2` there are three."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub("(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])", " ", name))


def is_common(word: str) -> bool:
    """Whether anybody's file or folder might be called so."""
    return folded(word) in vocabulary("common", "project", "draft", "final")


def own_words(title: str) -> list[str]:
    """Its words, less the common ones, the numbers and the class."""
    return [word for word in words(CLASS_NAME.sub("", title)) if word.isalpha() and not is_common(word)]


def is_nobodys(title: str) -> bool:
    """Whether it tells what the work is and not whose: `life_v2`, `Домашка 8А`, `glider`."""
    bare = COPY_NUMBER.sub("", title)
    long_words = [word for word in words(bare) if len(word) > 1 and word.isalpha()]
    if not long_words or _NUMBERED_PUPIL.search(bare):
        return bool(CLASS_NAME.fullmatch(bare))
    return all(map(is_common, long_words)) or catalogue.find(bare.rstrip("0123456789")) is not None


def person_in(title: str) -> str:
    """Whom it plainly names, by a surname, by two capitalised words or as `pupil-3`. Empty if nobody."""
    if numbered := _NUMBERED_PUPIL.search(title):
        return numbered[0]
    own = own_words(title)
    has_surname = any(_SURNAME.fullmatch(folded(word)) or folded(word) in vocabulary("pupil") for word in own)
    is_plain = has_surname or sum(map(str.istitle, own)) > 1
    return folded(" ".join(own)) if is_plain and not is_nobodys(title) else ""


def is_person(title: str) -> bool:
    return bool(person_in(title))


def calls_itself(group: str, name: str, pupil: str) -> bool:
    """Whether a file's name has a whole word for "draft" or "final", other than one of the pupil's name."""
    if _UNFINISHED.search(name):
        return group == "draft"
    return bool(vocabulary(group) & set(map(folded, words(name))) - set(map(folded, words(pupil))))


def sender_of(name: str) -> Sender | None:
    """Who sent it, if it is named as Moodle, Canvas or Google Classroom names a download."""
    if found := _MOODLE.fullmatch(name):
        return Sender(found["pupil"], found["id"], found["rest"])
    if (found := _CANVAS.fullmatch(name)) and not is_nobodys(found["pupil"]):
        return Sender(found["pupil"].removeprefix("LATE_"), found["id"], found["rest"], "LATE" in name)
    sides = COPY_NUMBER.sub("", stem(name)).split(" - ")
    people = [side for side in sides if any(map(str.istitle, own_words(side)))]
    if len(sides) > 1 and len(people) == 1 and " " in people[0] and is_person(people[0]):
        return Sender(people[0], "", name.replace(f" - {people[0]}", "").removeprefix(f"{people[0]} - "))
    return None


def russian_order(name: str) -> tuple[list[str], str]:
    """A key for sorting: case is ignored, ё goes with е, and pupil-2 comes before pupil-10."""
    parts = re.split(r"(\d+)", folded(name).replace("_", " "))
    return [part.zfill(20) if part.isdecimal() else part for part in parts], name.casefold()


def stem(name: str) -> str:
    """The name without its extension. The initials of `Иванов И.И` are not one."""
    return re.sub(r"(?i)(?<=.)(\.tar|\.py|\.pas)?\.(7z|[a-z][a-z0-9]{0,4})(\.bak)?$", "", name)


def free_name(name: str, taken: dict[str, int]) -> str:
    """The name, or `name (2)` if it is taken. `taken` counts how often each has been asked for."""
    free = name
    while free in taken:
        taken[name] += 1
        free = f"{stem(name)} ({taken[name]}){name.removeprefix(stem(name))}"
    taken[free] = 1
    return free
