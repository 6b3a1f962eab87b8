"""The file as lines on the screen, and where its pages begin."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from retrolife.formats.life_file.reader import Generation, LifeFile
from retrolife.language import Language, Text, printable
from retrolife.life.board import Board
from retrolife.programs.viewer.breaks import BREAKS_RULES, breaks_rules
from retrolife.ui import theme
from retrolife.ui.cells import Strip, blocks, cell_rows
from retrolife.ui.prose import shortened, wrap

_CUT_OFF = Text("The file is cut off here.", "Здесь файл обрывается.")
_DAMAGED = Text("Damaged: {cause}.", "Файл повреждён: {cause}.")
_KEPT_GENERATIONS = 128


class FilePlace(NamedTuple):
    """A line of the file, which stays the same line in any mode and window."""

    generation: Generation
    line: int = 0  # 0 is the header; the file's title lies before the first
    part: int = 0  # of a line of words that had to be wrapped

    @property
    def order(self) -> tuple[int, int, int]:
        return self.generation.offset, self.line, self.part


class TextLine(NamedTuple):
    place: FilePlace
    strip: Strip
    is_row: bool = False  # rows scroll sideways, and words wrap


class PageFormat(NamedTuple):
    columns: int
    rows: int
    folded: bool
    language: Language


def shown(line: str) -> str:
    return printable(line.expandtabs().rstrip())


def marked(header: str, width: int, language: Language) -> Strip:
    """The header of a generation that breaks the rules."""
    mark = f" ! {BREAKS_RULES(language)} "[: width // 2 + 4]
    start = Strip.of(shortened(header, width - len(mark) - 1) + " ", theme.PAGE_STRONG)
    end = Strip.of(mark, theme.ALERT)
    return Strip(start.characters + end.characters, start.attributes + end.attributes)


class TextPages:
    def __init__(self, life: LifeFile, style: PageFormat) -> None:
        self.style = style
        self._life = life
        self._first = life.first()
        self._made: dict[int, list[TextLine]] = {}
        self._page: tuple[FilePlace, list[TextLine]] | None = None
        self._start = self._lines(self._first)[0].place
        self._last_top: FilePlace | None = None

    def page(self, place: FilePlace) -> list[TextLine]:
        """The lines from a place on. Near the end, the last page."""
        if not self._page or self._page[0] is not place:
            lines = list(islice(self._onward(place), self.style.rows + 1))
            if len(lines) <= self.style.rows:
                lines = list(self._onward(min(place, self._last_page(), key=lambda top: top.order)))
            self._page = place, lines[: self.style.rows]
        return self._page[1]

    def scrolled(self, place: FilePlace, lines: int) -> FilePlace | None:
        """So many lines further down, or up; None if the page is already at that end of the file."""
        top = self.page(place)[0].place
        if lines < 0:
            passed = list(islice(self._backward(top), -lines))
        else:
            passed = list(islice(self._onward(top), 1, lines + 1)) if self._below(place) else []
        return passed[-1].place if passed else None

    def next_page(self, place: FilePlace) -> FilePlace | None:
        below = self._below(place)
        if below and self._fits(below.generation):
            return self._lines(below.generation)[0].place
        return below

    def previous_page(self, place: FilePlace) -> FilePlace | None:
        top = self.page(place)[0].place
        if top.order == self._start.order:
            return None
        lines = self._lines(top.generation)
        is_cut = top.order != lines[0].place.order and self._fits(top.generation)
        return self._page_ending_before(_after(lines[-1].place) if is_cut else top)

    def _below(self, place: FilePlace) -> FilePlace | None:
        following = next(islice(self._onward(self.page(place)[-1].place), 1, None), None)
        return following.place if following else None

    def _fits(self, generation: Generation) -> bool:
        return len(self._lines(generation)) <= self.style.rows

    def _last_page(self) -> FilePlace:
        if not self._last_top:
            self._last_top = self._page_ending_before(_after(self._lines(self._life.last())[-1].place))
        return self._last_top

    def _page_ending_before(self, place: FilePlace) -> FilePlace:
        """It begins with a header, unless the generation there is taller than any page."""
        tops = [line.place for line in islice(self._backward(place), self.style.rows)][::-1]
        if not tops or not self._fits(tops[0].generation):
            return tops[0] if tops else self._start
        whole = (top for top in tops if top.order == self._lines(top.generation)[0].place.order)
        return next(whole, tops[0])

    def _onward(self, place: FilePlace) -> Iterator[TextLine]:
        lines = self._lines(place.generation)
        passed = sum(line.place.order <= place.order for line in lines)
        yield from lines[max(passed - 1, 0) :]
        for generation in self._life.onward(place.generation.end):
            yield from self._lines(generation)

    def _backward(self, place: FilePlace) -> Iterator[TextLine]:
        yield from (line for line in self._lines(place.generation)[::-1] if line.place.order < place.order)
        for generation in self._life.backward(place.generation.offset):
            yield from self._lines(generation)[::-1]

    def _lines(self, generation: Generation) -> list[TextLine]:
        if generation.offset not in self._made:
            if len(self._made) == _KEPT_GENERATIONS:
                del self._made[next(iter(self._made))]
            self._made[generation.offset] = list(self._set(generation))
        return self._made[generation.offset]

    def _set(self, generation: Generation) -> Iterator[TextLine]:
        """A damaged generation is never folded: its text shows what is wrong with it."""
        title = self._life.title if generation.offset == self._first.offset else ()
        folded = self._folded(generation) if self.style.folded and not generation.flaw else None
        rows = set(generation.row_lines)
        for index, text in enumerate((*title, *generation.lines), -len(title)):
            if index == 0 and breaks_rules(self._life, self._life.before(generation), generation):
                yield TextLine(
                    FilePlace(generation), marked(shown(text), self.style.columns, self.style.language)
                )
            elif index not in rows:
                yield from self._words(FilePlace(generation, index), shown(text), theme.PAGE)
            elif folded is None:
                yield TextLine(FilePlace(generation, index), Strip.of(shown(text), theme.PAGE), is_row=True)
            elif index in folded:
                yield TextLine(FilePlace(generation, index), folded[index], is_row=True)
        remarks = [_DAMAGED.format(cause=generation.flaw.cause)] if generation.flaw else []
        if generation.end == self._life.size and self._life.cut_off:
            remarks.append(_CUT_OFF)
        for index, remark in enumerate(remarks, len(generation.lines)):
            yield from self._words(FilePlace(generation, index), remark(self.style.language), theme.ALERT)

    def _folded(self, generation: Generation) -> dict[int, Strip]:
        lengths = [max(len(row), 1) for row in generation.rows]
        if not lengths:
            return {}
        board = generation.board_holding(Board(max(*lengths, self._life.board.columns), len(lengths)))
        rows = cell_rows(board, generation.placed)
        if generation.cut_off:
            rows[-1] = rows[-1][: lengths[-1]]
        return dict(zip(generation.row_lines[::2], blocks(rows), strict=True))

    def _words(self, place: FilePlace, text: str, attribute: int) -> Iterator[TextLine]:
        parts = wrap(text, self.style.columns) if len(text) > self.style.columns else (text,)
        for part, words in enumerate(parts):
            yield TextLine(place._replace(part=part), Strip.of(words, attribute))


def _after(place: FilePlace) -> FilePlace:
    return place._replace(part=place.part + 1)
