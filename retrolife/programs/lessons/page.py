"""A lesson's page: its words, its figures and its questions, scrolled when the window is small."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from retrolife.content import prose
from retrolife.course.gallery import Shelf, Tile, figure_tiles, named_tiles, shelves
from retrolife.course.marks import score
from retrolife.course.questions import Question
from retrolife.dos.events import Event
from retrolife.dos.machine import Machine
from retrolife.language import Text, joined
from retrolife.programs.lessons.state import LessonState
from retrolife.ui import theme
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.frames import Area
from retrolife.ui.labels import BACK, HELP, Hint
from retrolife.ui.prose import shortened, wrap
from retrolife.ui.scroller import Scroller, Span, put_line

DONE = 0x1A
CAVEAT = 0x17
_CHOSEN = 0x1F
_OUTCOME_COLOURS = (0x20, 0x4F, 0x5F, 0x6F)  # figures that end alike share one

_NARROWEST_BESIDE_FIGURE = 44
_NARROWEST_BESIDE_SPECIMENS = 58
_OUTCOME_WIDTH = 8
_INDENT = " " * 5
_FIELD_WIDTH = 30

_MORE = "PgDn ↓"
_ANSWER: Hint = ("Enter", Text("Answer", "Ответить"))
_HELP_WHILE_TYPING: Hint = ("F1", HELP[1])
_FIGURE: Hint = ("Left Right", Text("Figure", "Фигура"))
_QUESTION: Hint = ("Up Down", Text("Question", "Вопрос"))
_RUN: Hint = ("Space", Text("Run", "Опыт"))
_DRAW: Hint = ("D", Text("Draw", "Рисовать"))
_BY_HAND: Hint = ("B", Text("By hand", "Вручную"))


class Spot(NamedTuple):
    """Something on the page that can be chosen. Its rows are the page's, from 0."""

    kind: Literal["figure", "question", "option"]
    number: int
    area: Area


def shelf_lines(
    shelf: Shelf, chosen: int | None = None, note_colours: Sequence[int] = ()
) -> list[list[Span]]:
    lines: list[list[Span]] = [[] for _ in range(shelf.height + 1)]
    for number, column, tile in shelf.tiles:
        label = (f"►{tile.label[1:]}", theme.STATUS) if number == chosen else (tile.label, theme.PAGE_STRONG)
        spans = [label, *((text, theme.BOARD) for text in tile.lines)]
        if word := tile.note.strip():
            spans.append((word.center(len(tile.lines[0])), note_colours[number]))
        for line, span in zip(lines, spans, strict=False):
            line += [(" " * (column - sum(len(text) for text, _ in line)), theme.PAGE), span]
    return lines


@dataclass
class _Layout:
    pc: Machine
    state: LessonState
    width: int
    lines: list[list[Span]] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    beside: list[list[Span]] = field(default_factory=list)  # to the right: a lone figure, or the specimens
    beside_width: int = 0
    field_row: int | None = None

    def fill(self) -> None:
        lesson, whole_width = self.state.lesson, self.width
        tiles, specimens = self._tiles(), named_tiles(lesson.specimens, self.pc.language)
        widest = max((tile.width for tile in specimens), default=0)
        if len(tiles) == 1 and self.width - tiles[0].width - 2 >= _NARROWEST_BESIDE_FIGURE:
            tile = tiles.pop()
            area = Area(self.width - tile.width, 0, tile.width, len(tile.lines))
            self.spots.append(Spot("figure", 0, area))
            self.beside, self.beside_width = [[(text, theme.BOARD)] for text in tile.lines], tile.width
            self.width -= tile.width + 2
        elif specimens and self.width - widest - 2 >= _NARROWEST_BESIDE_SPECIMENS:
            lines = [line for shelf in shelves(specimens, widest) for line in ([], *shelf_lines(shelf))]
            self.beside, self.beside_width, specimens = lines[1:], widest, []
            self.width -= widest + 2
        for paragraph in self.pc.say(lesson.introduction).split("\n"):
            bullet = "• " if paragraph.startswith("• ") else ""
            self._add(paragraph.removeprefix(bullet), theme.PAGE, (bullet, theme.PAGE))
        if lesson.caveat:
            self._add(lesson.caveat, CAVEAT)
        self._add_figures(tiles)
        for shelf in shelves(specimens, self.width):
            self.lines += [[], *shelf_lines(shelf)]
        if lesson.specimens:  # the questions have the whole width, beneath them
            self._reach_below_side()
            self.width = whole_width
        self.lines.append([])
        for number, question in enumerate(lesson.questions):
            self._add_question(number, question)
        self._reach_below_side()

    def _tiles(self) -> list[Tile]:
        """Room is kept for every outcome, so that no figure moves when one appears."""
        state, language = self.state, self.pc.language
        tiles = figure_tiles(state.lesson, language)
        for number, outcome in enumerate(state.lesson.outcomes):
            known = number in state.ended or state.progress.is_done(state.lesson)
            note = outcome(language) if known else ""
            tiles[number] = tiles[number]._replace(note=note.ljust(_OUTCOME_WIDTH))
        return tiles

    def _add_figures(self, tiles: list[Tile]) -> None:
        outcomes, shelved = self.state.lesson.outcomes, shelves(tiles, self.width)
        kinds = list(dict.fromkeys(outcomes))
        colours = [_OUTCOME_COLOURS[kinds.index(outcome)] for outcome in outcomes]
        if len(tiles) > 1 and len(shelved) == 1:
            self.lines.append([])
        for shelf in shelved:
            for number, column, tile in shelf.tiles:
                area = Area(column, len(self.lines), tile.width, len(tile.lines) + 1)
                self.spots.append(Spot("figure", number, area))
            self.lines += shelf_lines(shelf, self.state.figure_number if len(tiles) > 1 else None, colours)

    def _reach_below_side(self) -> None:
        self.lines += [[] for _ in range(len(self.lines), len(self.beside))]

    def _add(self, words: Text | str, attribute: int, *lead: Span) -> Area:
        top, indent = len(self.lines), sum(len(text) for text, _ in lead)
        for number, text in enumerate(wrap(self.pc.say(words), self.width - indent)):
            self.lines.append([*([(" " * indent, theme.PAGE)] if number else lead), (text, attribute)])
        return Area(0, top, self.width, len(self.lines) - top)

    def _add_question(self, number: int, question: Question) -> None:
        state, top = self.state, len(self.lines)
        chosen, done = number == state.question_number, state.progress.has(state.lesson, question)
        colour = _CHOSEN if chosen else theme.PAGE
        pointer = ("►" if chosen else " ", theme.PAGE_STRONG)
        self._add(question.asks, colour, pointer, ("√" if done else " ", DONE), (f"{number + 1}. ", colour))
        if done:
            solution = self.pc.say(question.solution)
            if sum(len(text) for text, _ in self.lines[-1]) + 1 + len(solution) <= self.width:
                self.lines[-1].append((f" {solution}", DONE))
            else:
                self._add(solution, DONE, (_INDENT, theme.PAGE))
        if chosen and state.answer:
            for place, option in enumerate(question.options, 1):
                lit = state.answer.text.strip() == str(place)
                lead = (f"{_INDENT}{place}) ", theme.PAGE_STRONG)
                area = self._add(option, _CHOSEN if lit else theme.PAGE, lead)
                self.spots.append(Spot("option", place, area))
            self.field_row = len(self.lines)
            self.lines.append([])
        self.spots.append(Spot("question", number, Area(0, top, self.width, len(self.lines) - top)))


class Page(Scroller):
    def __init__(self, state: LessonState) -> None:
        super().__init__()
        self.state = state
        self._spots: list[Spot] = []
        self._area = Area()

    def spot_clicked(self, event: Event | None) -> Spot | None:
        if self._area.clicked(event):
            for spot in self._spots:
                on_screen = spot.area._replace(left=spot.area.left + 2, top=spot.area.top - self.top + 2)
                if on_screen.clicked(event):
                    return spot
        return None

    def draw(self, pc: Machine) -> None:
        state = self.state
        columns, rows = pc.crt.fitted_mode()
        pc.crt.video.clear(theme.PAGE)
        notice = wrap(pc.say(self._notice()), columns - 2)[: rows // 3 + 1]
        layout = _Layout(pc, state, columns - 2)
        layout.fill()
        self._spots, self._area = layout.spots, Area(1, 2, columns, rows - 2 - len(notice))
        self._scroll(len(layout.lines))
        for place in range(max(0, self.top), min(len(layout.lines), self.top + self.height)):
            row = place - self.top + 2
            put_line(pc, 2, row, layout.lines[place])
            if place < len(layout.beside):
                put_line(pc, columns - layout.beside_width, row, layout.beside[place])
            if state.answer and place == layout.field_row:
                state.answer.draw(pc, 2 + len(_INDENT), row, _FIELD_WIDTH)
        for row, line in enumerate(notice, rows - len(notice)):
            pc.crt.video.put(1, row, f" {line}".ljust(columns), theme.NOTICE)
        marks = score(state.progress, state.lesson)
        name = shortened(state.progress.pupil, columns // 4) if columns >= 60 else ""
        corner = [_MORE if 0 <= self.top < self.last_top else "", name, marks]
        status_bar(pc, 1, state.lesson.title, joined("  ", filter(None, corner)))
        key_bar(pc, rows, [_ANSWER, _HELP_WHILE_TYPING, BACK] if state.answer else self._hints())

    def _scroll(self, length: int) -> None:
        """Bring what is chosen into view. A page with rows to spare starts at -1, under a blank one."""
        state, height = self.state, self._area.height
        number = state.figure_number if state.keep_in_view == "figure" else state.question_number
        for spot in self._spots:
            if (spot.kind, spot.number) == (state.keep_in_view, number):
                self.top = max(min(self.top, spot.area.top), spot.area.top + spot.area.height - height)
        self.fit(length, height)
        if length < height - 1:
            self.top = -1

    def _notice(self) -> Text:
        state = self.state
        if state.notice:
            return state.notice
        if state.answer:
            return state.question.how
        if state.progress.is_done(state.lesson):
            return prose("lesson_screens.all_answered")
        return prose("lesson_screens.first_run")

    def _hints(self) -> list[Hint]:
        lesson = self.state.lesson
        hints = [_RUN, _ANSWER]
        if len(lesson.figures) > 1:
            hints.append(_FIGURE)
        if len(lesson.questions) > 1:
            hints.append(_QUESTION)
        hints.append(HELP)
        if lesson.stage != "by-hand":
            hints += [_DRAW, _BY_HAND]
        return [*hints, BACK]
