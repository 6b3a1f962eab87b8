"""The list of lessons, with the pupil's marks."""

from collections.abc import Callable

from retrolife.content import prose
from retrolife.course import all_lessons, find_lesson
from retrolife.course.gallery import figure_tiles, shelves
from retrolife.course.marks import score
from retrolife.course.progress import Progress, whole_class
from retrolife.dos.events import Resize
from retrolife.dos.machine import Machine
from retrolife.language import Text, joined
from retrolife.programs.lessons.lesson import take_lesson
from retrolife.programs.lessons.page import DONE, shelf_lines
from retrolife.programs.lessons.state import LessonState, next_undone
from retrolife.ui import theme
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.dialogs import ask, ask_text, tell, telling_refusals
from retrolife.ui.dialogs.lists import Item, ListBox, choose
from retrolife.ui.frames import Area
from retrolife.ui.keymap import Keymap, leave
from retrolife.ui.labels import BACK, HELP, LANGUAGE
from retrolife.ui.prose import shortened, wrap
from retrolife.ui.scroller import put_line

_LIST_WIDTH = 36
_NARROWEST_PREVIEW = 27

_TITLE = Text("Lessons", "Уроки")
_PUPIL = Text("Pupil", "Ученик")
_NEW_PUPIL = Text("Another name...", "Другое имя...")
_RESET_BUTTONS = (Text("None", "Никакие"), Text("This lesson", "За урок"), Text("All", "Все"))
_HINTS = (
    ("Enter", Text("Open", "Открыть")),
    ("P", _PUPIL),
    HELP,
    ("R", Text("Reset", "Сброс")),
    LANGUAGE,
    BACK,
)
_MOST_TROUBLES = 3


class _Contents:
    def __init__(self, pc: Machine) -> None:
        self.pc = pc
        self.lessons = all_lessons()
        self.progress = Progress(pc.disk, pc.pupil)
        self.list = ListBox([])
        self._states: dict[str, LessonState] = {}
        self._go_to_unfinished()

    def draw(self) -> None:
        pc, progress = self.pc, self.progress
        columns, rows = pc.crt.fitted_mode()
        video = pc.crt.video
        video.clear(theme.PAGE)
        name = shortened(pc.say(progress.name), columns - 18)
        status_bar(pc, 1, _TITLE, f"{name}  {score(progress, *self.lessons)}")
        self.list.items = [
            Item(lesson.title, note=("√ " if progress.is_done(lesson) else "") + score(progress, lesson))
            for lesson in self.lessons
        ]
        roomy = rows >= len(self.lessons) + 7
        beside = columns - _LIST_WIDTH - 9
        width = _LIST_WIDTH + 2 if beside >= _NARROWEST_PREVIEW else columns - 4
        area = Area(3, 3 if roomy else 2, width, min(len(self.lessons), rows - 2))
        self.list.draw(pc, area)
        # In the page's colours, so that dialogs stand out against it.
        for row, number in enumerate(range(self.list.top, self.list.top + area.height), area.top):
            colour = DONE if progress.is_done(self.lessons[number]) else theme.PAGE
            video.paint(area.left - 1, row, width + 2, theme.STATUS if number == self.list.chosen else colour)
        if beside >= _NARROWEST_PREVIEW:
            self._draw_figures(Area(columns - beside - 1, area.top, beside + 1, rows - (4 if roomy else 2)))
        if roomy:
            lines = wrap(pc.say(self._advice()), columns - 2)
            for row, line in enumerate(lines, rows - len(lines)):
                video.put(1, row, f" {line}".ljust(columns), theme.NOTICE)
        key_bar(pc, rows, _HINTS)

    def _advice(self) -> Text:
        if all(map(self.progress.is_done, self.lessons)):
            return prose("lesson_screens.all_done")
        return prose("lesson_screens.choose") if self.progress.pupil else prose("lesson_screens.sign_in")

    def _draw_figures(self, area: Area) -> None:
        row, tiles = area.top, figure_tiles(self.lessons[self.list.chosen], self.pc.language)
        for shelf in shelves(tiles, area.width):
            if row + shelf.height >= area.top + area.height:
                break
            lines = shelf_lines(shelf)
            for line in lines[1:] if len(tiles) == 1 else lines:  # a lone figure has no label
                put_line(self.pc, area.left, row, line)
                row += 1

    def open(self) -> None:
        lesson = self.lessons[self.list.chosen]
        was_done = self.progress.is_done(lesson)
        take_lesson(self.pc, self._states.setdefault(lesson.id, LessonState(lesson, self.progress)))
        self.progress.reload()
        if self.progress.is_done(lesson) and not was_done:
            self._go_to_unfinished()

    def change_pupil(self) -> None:
        if self.pc.register:
            self.pc.register.change_pupil(["lessons"])
            return
        known = whole_class(self.pc.disk, [])
        items = [Item(_NEW_PUPIL), *(Item(other.name, note=score(other, *self.lessons)) for other in known)]
        chosen = choose(self.pc, _PUPIL, items) if known else 0
        if chosen is None:
            return
        prompt = prose("lesson_screens.your_name")
        name = known[chosen - 1].pupil if chosen else ask_text(self.pc, prompt, title=_PUPIL)
        if name is not None and name != self.progress.pupil:
            self.progress, self._states, self.list.chosen = Progress(self.pc.disk, name), {}, 0
            self.pc.pupil = self.progress.pupil
            self._go_to_unfinished()
            self.tell_troubles()

    def reset(self) -> None:
        question = prose("lesson_screens.reset", name=self.progress.name)
        if chosen := ask(self.pc, question, _RESET_BUTTONS):
            self._states = {}
            self.progress.reset([self.lessons[self.list.chosen]] if chosen == 1 else self.lessons)

    def tell_troubles(self) -> None:
        if self.progress.troubles:
            tell(self.pc, joined("\n", self.progress.troubles[:_MOST_TROUBLES]), alert=True)

    def _go_to_unfinished(self) -> None:
        self.list.chosen = next_undone(self.list.chosen, list(map(self.progress.is_done, self.lessons)))


_KEYS = Keymap[Callable[[_Contents], bool | None]](
    "lessons",
    ("Enter Space", _Contents.open),
    ("P", _Contents.change_pupil),
    ("R", _Contents.reset),
    ("Escape F10 Q", leave),
)


def lessons(pc: Machine, lesson_id: str | None = None) -> None:
    """The course, from its list or from one lesson."""
    contents = _Contents(pc)
    with pc.showing(contents.draw):
        contents.tell_troubles()
        if lesson_id is not None:
            contents.list.chosen = contents.lessons.index(find_lesson(lesson_id))
            contents.open()
        while True:
            event, before = pc.wait(), contents.list.chosen
            if isinstance(event, Resize):  # a page says so too when it has brought marks in
                contents.progress.reload()
            # With figures to look at, the first click only moves there.
            again = contents.list.click(event) and contents.list.chosen == before
            contents.list.move(event)
            with telling_refusals(pc):
                action = _Contents.open if again else _KEYS.dispatch(pc, event)
                if action and action(contents):
                    return
