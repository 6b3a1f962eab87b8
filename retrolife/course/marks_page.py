"""The lessons' marks as an A4 page."""

from collections.abc import Sequence

from retrolife.course.lesson import Lesson
from retrolife.course.marks_table import MARKS_OF, NO_MARKS, class_rows, pupil_rows
from retrolife.course.progress import Progress
from retrolife.language import Language, Text
from retrolife.paper.page import document, masthead, table, tag

_CLASS_MARKS = Text("The class's marks", "Отметки класса")
_PUPIL_STYLE = "th + th, td + td { text-align: right }"
_CLASS_STYLE = """
th + th, td + td { width: 7.5mm; padding-inline: 0; border-left: .4pt solid #888; text-align: center }
th span { display: inline-block; writing-mode: vertical-rl; rotate: 180deg; font-weight: normal;
  white-space: nowrap }
td:first-child { overflow-wrap: anywhere }
tbody tr:first-child { font-style: italic }
"""


def pupil_page(
    progress: Progress, lessons: Sequence[Lesson], language: Language, steps: Sequence[str]
) -> bytes:
    title = MARKS_OF.format(name=progress.name)(language)
    headings, *rows = pupil_rows(progress, lessons, language, steps)
    return document(title, language, masthead(title, language), table(headings, rows), style=_PUPIL_STYLE)


def class_page(
    pupils: Sequence[Progress], lessons: Sequence[Lesson], language: Language, steps: Sequence[str]
) -> bytes:
    title = _CLASS_MARKS(language)
    (pupil, *headings), *rows = class_rows(pupils, lessons, language, steps)
    headings[: len(lessons)] = [lesson.title(language) for lesson in lessons]
    marks = table([pupil, *(tag("span", heading) for heading in headings)], rows)
    body = marks if pupils else tag("p", NO_MARKS(language))
    return document(title, language, masthead(title, language), body, style=_CLASS_STYLE)
