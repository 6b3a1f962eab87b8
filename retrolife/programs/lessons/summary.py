"""A finished lesson's summary: what it showed, and how the pupil's predictions fared."""

from functools import cache

from retrolife.content import prose
from retrolife.course.gallery import named_tiles, shelves
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.life.pattern import Pattern
from retrolife.programs.lessons.page import CAVEAT, DONE, shelf_lines
from retrolife.programs.lessons.state import LessonState
from retrolife.programs.playback import BEYOND, go_beyond
from retrolife.ui import theme
from retrolife.ui.pager import PageKey, page_through
from retrolife.ui.prose import wrap
from retrolife.ui.scroller import Line

_TITLE = Text("{lesson}: summary", "{lesson}: итоги")


@cache
def _story(pattern: Pattern) -> Text:
    from retrolife.life.plane import story_of  # slow to import, and only one lesson needs it

    return story_of(pattern)


def _lines(pc: Machine, state: LessonState, width: int) -> list[Line]:
    lesson = state.lesson

    def coloured(words: Text, attribute: int, lead: str = "") -> list[Line]:
        wrapped = enumerate(wrap(pc.say(words), width - len(lead)))
        return [
            [(" " * len(lead) if n else lead, theme.PAGE_STRONG), (text, attribute)] for n, text in wrapped
        ]

    page: list[Line] = ["", *coloured(prose("lesson_screens.well_done"), DONE), ""]
    page += [*wrap(pc.say(lesson.conclusion), width), ""]
    if lesson.explored:
        endless = prose("lesson_screens.endless", story=_story(lesson.explored.pattern))
        page += [*coloured(endless, DONE), ""]
    for number, figure in enumerate(lesson.figures):
        lead = f"{number + 1:>2}: " if len(lesson.figures) > 1 else ""
        page += coloured(lesson.forecast.outcome(figure), theme.PAGE_STRONG, lead)
        if state.predictions.get(number) == lesson.forecast.right(figure):
            page += coloured(prose("lesson_screens.came_true"), DONE, " " * len(lead))
        elif fate := state.predicted(number):
            page += coloured(prose("lesson_screens.predicted", fate=fate), CAVEAT, " " * len(lead))
    for shelf in shelves(named_tiles(lesson.finds, pc.language), width):
        page += ["", *shelf_lines(shelf)]
    return page


def show_summary(pc: Machine, state: LessonState) -> None:
    explored = state.lesson.explored
    beyond = PageKey(BEYOND, lambda: go_beyond(pc, explored.pattern)) if explored else None
    page_through(pc, _TITLE.format(lesson=state.lesson.title), lambda width: _lines(pc, state, width), beyond)
