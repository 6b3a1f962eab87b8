"""The article as a course: its lessons, their questions, and the pupils' marks."""

from retrolife.course.examples import EXAMPLES
from retrolife.course.famous_figures import FAMOUS_FIGURES
from retrolife.course.lesson import Lesson
from retrolife.course.small_figures import SMALL_FIGURES
from retrolife.errors import Refusal
from retrolife.language import Text, printable

LESSONS = EXAMPLES + SMALL_FIGURES + FAMOUS_FIGURES

_UNKNOWN = Text(
    "there is no lesson '{given}'. The lessons are rules, example-1 to example-3, edge, and task-1 to "
    "task-9.",
    "урока '{given}' нет. Есть уроки rules, от example-1 до example-3, edge и от task-1 до task-9.",
)


def find_lesson(given: str) -> Lesson:
    """Case, and the hyphen before the number, make no difference."""
    wanted = "".join(filter(str.isalnum, given.casefold()))
    for lesson in LESSONS:
        if lesson.id.replace("-", "") == wanted:
            return lesson
    raise Refusal(_UNKNOWN, given=printable(given))
