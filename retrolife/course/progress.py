"""Pupils' marks, kept between starts.

Each mark is a small file of its own that is never rewritten. So two copies of the program cannot undo each
other's marks, and a file that is damaged, or comes from a newer version, stays just as it is.
"""

import json
import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from retrolife.content import prose
from retrolife.course.lesson import Lesson
from retrolife.course.questions import Question
from retrolife.course.standing import Standing, forget_standing, note_standing, standing_in
from retrolife.dos.disk import Disk
from retrolife.dos.pupil import code_of, tidied
from retrolife.dos.sharing import make_shared_folder, share
from retrolife.errors import Refusal
from retrolife.formats.stored import parse_json
from retrolife.language import Text, printable

VERSION = 1
_WORKSHOP = "workshop"  # stands as the lesson in a step's mark, and the step as its question
_LARGEST_FILE = 64 * 1024

_NO_NAME = Text("(no name)", "(без имени)")


class Unreadable(Text):
    """A trouble that may hide good marks: a file or folder that the system would not give."""


class _Mark(NamedTuple):
    pupil: str
    lesson: str
    question: str
    tries: int


def _marks_folder(disk: Disk) -> str:
    return os.path.join(disk.user_folder(), "marks")


def _pupil_folder(disk: Disk, pupil: str) -> str:
    return os.path.join(_marks_folder(disk), code_of(pupil))


def _parse_mark(content: bytes, name: str) -> _Mark:
    try:
        stored = parse_json(content)
        if stored["version"] > VERSION:
            raise Refusal(prose("lesson_screens.newer_mark"), name=printable(name))
        mark = _Mark(*(stored[key] for key in _Mark._fields))
    except (ValueError, TypeError, KeyError):
        raise Refusal(prose("lesson_screens.damaged_mark"), name=printable(name)) from None
    if list(map(type, mark)) != [str, str, str, int] or mark.tries < 1:
        raise Refusal(prose("lesson_screens.damaged_mark"), name=printable(name))
    return mark


def _marks_in(disk: Disk, folder: str, troubles: list[Text]) -> dict[str, _Mark]:
    """The marks by their files' names. An unreadable file is a trouble until its mark is earned again."""
    try:
        entries = [] if disk.is_absent(folder) else disk.entries(folder)
    except Refusal as refusal:
        troubles.append(Unreadable(refusal.text.en, refusal.text.ru))
        return {}
    marks, unread = {}, {}
    for entry in entries:
        if entry.name.endswith(".json") and not entry.is_folder:
            name, content = os.path.join(folder, entry.name), None
            try:
                content = disk.read(name, _LARGEST_FILE)
                marks[entry.name] = _parse_mark(content, name)
            except Refusal as refusal:
                text = refusal.text
                unread[entry.name] = Unreadable(text.en, text.ru) if content is None else text
    earned_again = tuple(f"{mark.lesson}.{mark.question}." for mark in marks.values())
    troubles += [trouble for name, trouble in unread.items() if not name.startswith(earned_again)]
    return marks


class Progress:
    """One pupil's marks. Case, spacing and ё make no difference to a name, and it may be empty."""

    def __init__(self, disk: Disk, pupil: str = "") -> None:
        self.pupil = tidied(pupil)
        self.troubles: list[Text] = []  # the files that could not be read
        self._disk = disk
        self.folder = _pupil_folder(disk, self.pupil)
        self._tries: dict[tuple[str, str], int] = {}
        self._unsaved: list[_Mark] = []
        self.reload()

    @property
    def name(self) -> Text | str:
        return self.pupil or _NO_NAME

    @property
    def count(self) -> int:
        """How many marks there are, the lessons' and the workshop's together."""
        return len(self._tries)

    def reload(self) -> None:
        """Take in what another copy of the program has done meanwhile."""
        self.troubles = []
        stored = list(_marks_in(self._disk, self.folder, self.troubles).values())
        self._tries = {(mark.lesson, mark.question): mark.tries for mark in stored + self._unsaved}

    def has(self, lesson: Lesson, question: Question) -> bool:
        return (lesson.id, question.id) in self._tries

    def answered(self, *lessons: Lesson) -> int:
        return sum(self.has(lesson, question) for lesson in lessons for question in lesson.questions)

    def wrong_tries(self, *lessons: Lesson) -> int:
        """How many wrong answers came before the right ones."""
        asked = ((lesson.id, question.id) for lesson in lessons for question in lesson.questions)
        return sum(self._tries.get(key, 1) - 1 for key in asked)

    def is_done(self, lesson: Lesson) -> bool:
        return self.answered(lesson) == len(lesson.questions)

    def record(self, lesson: Lesson, question: Question, tries: int) -> None:
        """Save a mark. If that is refused it still counts, and is saved along with the next one."""
        self._note(lesson.id, question.id, tries)
        self._save()

    def has_step(self, step: str) -> bool:
        """Whether this step of the workshop has ever been right."""
        return (_WORKSHOP, step) in self._tries

    def record_steps(self, steps: Iterable[str]) -> None:
        """As `record`, for the workshop. With nothing new to save, the disk is left alone."""
        for step in steps:
            self._note(_WORKSHOP, step, 1)
        if self._unsaved:
            self._save()

    def stand(self, step: str, failure: Text | None) -> None:
        """Note where a check has left the pupil."""
        note_standing(self._disk, self.folder, self.pupil, step, failure)

    def standing(self, steps: Sequence[str]) -> Standing:
        """Where no check has told of it, the marks do: the first step that was never right."""
        found = standing_in(self._disk, self.folder)
        if found and found.step in ("", *steps):
            return found
        return Standing(self.pupil, next((step for step in steps if not self.has_step(step)), ""))

    def adopt(self, other: "Progress") -> None:
        """Take over the marks that are kept under another name. Each is saved before its old file goes."""
        stored = _marks_in(self._disk, other.folder, [])
        if stored and other.folder != self.folder:
            for mark in stored.values():
                self._note(mark.lesson, mark.question, mark.tries)
            self._save()
            for name in stored:
                self._disk.remove(os.path.join(other.folder, name))

    def _note(self, lesson: str, question: str, tries: int) -> None:
        if (lesson, question) not in self._tries:
            self._tries[lesson, question] = tries
            self._unsaved.append(_Mark(self.pupil, lesson, question, tries))

    def _save(self) -> None:
        for folder in (_marks_folder(self._disk), self.folder):
            make_shared_folder(self._disk, folder)
        while self._unsaved:
            mark = self._unsaved[0]
            name = self._disk.free_name(os.path.join(self.folder, f"{mark.lesson}.{mark.question}.{{}}.json"))
            content = json.dumps({"version": VERSION, **mark._asdict()}, ensure_ascii=False) + "\n"
            self._disk.save(name, content.encode(), backup=False)
            share(self._disk, name)
            del self._unsaved[0]

    def reset(self, lessons: Sequence[Lesson], *, workshop: bool = False) -> str | None:
        """Move these lessons' marks to a new folder, and give its name; None if there were none."""
        ids = {lesson.id for lesson in lessons} | ({_WORKSHOP} if workshop else set())
        self._unsaved = [mark for mark in self._unsaved if mark.lesson not in ids]
        troubles: list[Text] = []
        stored = _marks_in(self._disk, self.folder, troubles)
        for trouble in troubles:
            if isinstance(trouble, Unreadable):
                raise Refusal(Text("{trouble}", "{trouble}"), trouble=trouble)
        names = [name for name, mark in stored.items() if mark.lesson in ids]
        kept_in = self._disk.free_name(os.path.join(self.folder, "reset-{}")) if names else None
        try:
            if kept_in:
                make_shared_folder(self._disk, kept_in)
                for name in names:
                    self._disk.move(os.path.join(self.folder, name), os.path.join(kept_in, name))
        finally:
            self.reload()
        if workshop:
            forget_standing(self._disk, self.folder)
        return kept_in


def whole_class(disk: Disk, troubles: list[Text], *, with_checks: bool = False) -> list[Progress]:
    """Every pupil who has a mark, or with `with_checks` has at least tried for one in the workshop, by name.

    What cannot be read is added to `troubles`.
    """
    folder = _marks_folder(disk)
    pupils: dict[str, str] = {}
    for entry in [] if disk.is_absent(folder) else disk.entries(folder):
        if entry.is_folder:
            for mark in _marks_in(disk, os.path.join(folder, entry.name), troubles).values():
                pupils.setdefault(_pupil_folder(disk, mark.pupil), mark.pupil)
            if with_checks and (found := standing_in(disk, os.path.join(folder, entry.name))):
                pupils.setdefault(_pupil_folder(disk, found.pupil), found.pupil)
    return [Progress(disk, pupil) for pupil in sorted(pupils.values(), key=str.casefold)]
