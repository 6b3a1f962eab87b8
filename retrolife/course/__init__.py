"""The article as a course: its lessons, their questions, and the pupils' marks."""

from functools import cache

from retrolife.content import load, prose
from retrolife.course.lesson import Lesson
from retrolife.course.reading import make_lesson
from retrolife.errors import Refusal
from retrolife.language import printable


@cache
def all_lessons() -> tuple[Lesson, ...]:
    """The course in its order. The first call reads it and runs its figures, so make none at import."""
    return tuple(make_lesson(id, **table) for id, table in load("lessons").items())


def find_lesson(given: str) -> Lesson:
    """The lesson with this id. Case, and the hyphen before the number, make no difference."""
    wanted = "".join(filter(str.isalnum, given.casefold()))
    for lesson in all_lessons():
        if lesson.id.replace("-", "") == wanted:
            return lesson
    raise Refusal(prose("lesson_screens.no_such_lesson"), given=printable(given))
