"""What a lesson tells once every question is answered."""

from retrolife.classroom.course.gallery import find_tiles, shelves
from retrolife.classroom.course.lesson import FATES
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.programs.lessons.page import CAVEAT, DONE, shelf_lines
from retrolife.programs.lessons.state import LessonState
from retrolife.ui import theme
from retrolife.ui.pager import Line, page_through
from retrolife.ui.prose import wrap

_TITLE = Text("{lesson}: summary", "{lesson}: итоги")
_WELL_DONE = Text("√ Every question is answered. Well done!", "√ Все ответы верны, урок пройден!")
_CAME_TRUE = Text("Your prediction came true.", "Ваш прогноз сбылся.")
_DID_NOT = Text("You predicted: {fate}.", "А ваш прогноз был таким: {fate}.")


def show_summary(pc: Machine, state: LessonState) -> None:
    lesson = state.lesson

    def lines(width: int) -> list[Line]:
        def coloured(words: Text, attribute: int, lead: str = "") -> list[Line]:
            wrapped = enumerate(wrap(pc.say(words), width - len(lead)))
            return [
                [(" " * len(lead) if n else lead, theme.PAGE_STRONG), (text, attribute)]
                for n, text in wrapped
            ]

        page: list[Line] = ["", *coloured(_WELL_DONE, DONE), "", *wrap(pc.say(lesson.conclusion), width), ""]
        for number, figure in enumerate(lesson.figures):
            lead = f"{number + 1:>2}: " if len(lesson.figures) > 1 else ""
            page += coloured(figure.verdict, theme.PAGE_STRONG, lead)
            if fate := state.predictions.get(number):
                came_true = fate == figure.fate
                words = _CAME_TRUE if came_true else _DID_NOT.format(fate=FATES[fate - 1])
                page += coloured(words, DONE if came_true else CAVEAT, " " * len(lead))
        for shelf in shelves(find_tiles(lesson, pc.language), width):
            page += ["", *shelf_lines(shelf)]
        return page

    page_through(pc, _TITLE.format(lesson=lesson.title), lines)
