"""A finished lesson's summary: what it showed, and how the pupil's predictions fared."""

from functools import cache

from retrolife.classroom.course.gallery import find_tiles, shelves
from retrolife.dos.keyboard import PAGE_DOWN, SPACE
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.life.pattern import Pattern
from retrolife.programs.lessons.page import CAVEAT, DONE, shelf_lines
from retrolife.programs.lessons.state import LessonState
from retrolife.ui import theme
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.keys import LANGUAGE_KEYS, moved, spelling
from retrolife.ui.labels import BACK, LANGUAGE, Hint
from retrolife.ui.pager import Line, page_through, put_line
from retrolife.ui.prose import wrap

_TITLE = Text("{lesson}: summary", "{lesson}: итоги")
_WELL_DONE = Text("√ Every question is answered. Well done!", "√ Все ответы верны, урок пройден!")
_CAME_TRUE = Text("Your prediction came true.", "Ваш прогноз сбылся.")
_DID_NOT = Text("You predicted: {fate}.", "А ваш прогноз был таким: {fate}.")
_ENDLESS = Text(
    "And on an endless plane? {story} Press X to watch it.",
    "А что будет на бесконечном поле? {story} Нажмите X, чтобы посмотреть.",
)
_MORE = Text("more below ↓", "ещё ниже ↓")
_HINTS: tuple[Hint, ...] = (
    ("X", Text("Beyond", "За краем")),
    ("Up Down PageUp PageDown", Text("Scroll", "Листать")),
    LANGUAGE,
    BACK,
)
_LEAVING = ("Escape", "Enter", "Q", "F10", "F1", "H", "?")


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

    page: list[Line] = ["", *coloured(_WELL_DONE, DONE), "", *wrap(pc.say(lesson.conclusion), width), ""]
    if lesson.explored:
        page += [*coloured(_ENDLESS.format(story=_story(lesson.explored.pattern)), DONE), ""]
    for number, figure in enumerate(lesson.figures):
        lead = f"{number + 1:>2}: " if len(lesson.figures) > 1 else ""
        page += coloured(lesson.forecast.outcome(figure), theme.PAGE_STRONG, lead)
        if fate := state.predicted(number):
            came_true = state.predictions[number] == lesson.forecast.right(figure)
            words = _CAME_TRUE if came_true else _DID_NOT.format(fate=fate)
            page += coloured(words, DONE if came_true else CAVEAT, " " * len(lead))
    for shelf in shelves(find_tiles(lesson, pc.language), width):
        page += ["", *shelf_lines(shelf)]
    return page


def show_summary(pc: Machine, state: LessonState) -> None:
    title, explored = _TITLE.format(lesson=state.lesson.title), state.lesson.explored
    if explored:
        _page_or_explore(pc, state, title, explored.pattern)
    else:
        page_through(pc, title, lambda width: _lines(pc, state, width))


def _page_or_explore(pc: Machine, state: LessonState, title: Text, pattern: Pattern) -> None:
    top, last_top, height = 0, 0, 1

    def draw() -> None:
        nonlocal top, last_top, height
        columns, rows = pc.crt.fitted_mode()
        lines, height = _lines(pc, state, columns - 2), rows - 2
        last_top = max(0, len(lines) - height)
        top = min(top, last_top)
        pc.crt.video.clear(theme.PAGE)
        status_bar(pc, 1, title, _MORE if top < last_top else "")
        for row, line in enumerate(lines[top : top + height], 2):
            put_line(pc, 2, row, line)
        key_bar(pc, rows, _HINTS)

    with pc.showing(draw):
        while (key := spelling(event := pc.wait())) not in _LEAVING:
            if key == "X":
                from retrolife.programs.explorer import explore  # slow to import

                explore(pc, pattern)
            elif key == LANGUAGE_KEYS:
                pc.switch_language()
            top = moved(PAGE_DOWN if event == SPACE else event, top, last_top, height - 1)
