"""The viewer's place in a run, and the ways in which it moves."""

from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from retrolife.formats.life_file.reader import Generation, LifeFile
from retrolife.language import Language, Text
from retrolife.life.motion import following, ground_covered, preceding, true_places
from retrolife.life.pattern import Pattern, Placed
from retrolife.programs.viewer.breaks import breaks_rules
from retrolife.programs.viewer.pages import FilePlace, PageFormat, TextPages
from retrolife.programs.viewer.survey import Survey
from retrolife.ui.frames import Area
from retrolife.ui.player import Player

_CUT_OFF = Text(
    "The file is cut off. It is shown up to the cut.", "Файл оборван. Он показан до места обрыва."
)
JOINED = Text(
    "The rows of the board have no line ends. V shows them set apart.",
    "Строки поля слиты в одну. Клавиша V покажет их раздельно.",
)
_TRACED = 1 << 17  # bytes; after a jump further into the file than this, true positions start afresh


@dataclass
class ViewOptions:
    """These outlast the opening of another file."""

    fifty_lines: bool = True
    panel: bool | None = None  # None: wherever the board leaves room for it
    centred: bool = True
    coloured: bool = False
    rate: int = 8
    zoom: int = 0  # which of `zoom.sizes`


class Panes(NamedTuple):
    body: Area
    panel: Area | None
    folded: bool
    row_length: int  # of a board row as it is shown
    cell_size: int = 1
    zooms: int = 1  # how many sizes there are to choose from


class Drawn(NamedTuple):
    """Where things lie on the screen, for the keys and the mouse."""

    layout: Panes
    track: Area
    plot: Area
    taller_than_body: bool


class Viewer(Player):
    drawn: Drawn

    def __init__(self, life: LifeFile, name: str | None, settings: ViewOptions) -> None:
        super().__init__(settings.rate)
        self.life = life
        self.name = name  # None until the run is saved
        self.settings = settings
        self.survey = Survey(life)
        self.place = self.start = FilePlace(self.survey.first, -len(life.title))
        self.end = FilePlace(self.survey.last, len(self.survey.last.lines) + 2)  # past any remark on it
        if life.has_joined_rows or life.cut_off:
            self.notice = JOINED if life.has_joined_rows else _CUT_OFF
        self.on_board = False  # one generation on its board, in place of the file's text
        self.pan_right = self.pan_down = 0  # from the middle of a board that the window cannot hold
        self.backwards = False
        self.loop: bool | None = None  # None: only an oscillator or a spaceship, and only forwards
        self._laps = 0
        self._true_place: Placed | None = None
        self._before: tuple[Generation, Generation | None] | None = None
        self._grounds: dict[bool, tuple[range, range]] = {}  # centred, and in place
        self._pages: TextPages | None = None

    @property
    def generation(self) -> Generation:
        return self.place.generation

    @property
    def looping(self) -> bool:
        if self.loop is None:
            ending = self.survey.ending
            return bool(ending and ending.end == "periodic" and self.survey.cycle_start)
        return self.loop

    @property
    def in_flight(self) -> bool:
        """A spaceship in its true place leaves by one edge of the board and comes back by the other."""
        ending, start = self.survey.ending, self.survey.cycle_start
        if self.settings.centred or not ending or start is None:
            return False
        return ending.shift != (0, 0) and start.offset <= self.generation.offset

    def pages(self, layout: Panes, language: Language) -> TextPages:
        style = PageFormat(layout.body.width, layout.body.height, layout.folded, language)
        if not self._pages or self._pages.style != style:
            self._pages = TextPages(self.life, style)
        return self._pages

    @property
    def met_limit(self) -> bool:
        return bool(self.survey.ending and self.survey.ending.end in ("width", "height"))

    @property
    def breaks_rules(self) -> bool:
        return breaks_rules(self.life, self._generation_before(), self.generation)

    def pattern_before(self) -> Pattern | None:
        before = self._generation_before()
        return before.placed.pattern if before else None

    def _generation_before(self) -> Generation | None:
        if not self._before or self._before[0] is not self.generation:
            self._before = self.generation, self.life.before(self.generation)
        return self._before[1]

    def ground(self) -> tuple[range, range]:
        """The columns and rows of the board that the run uses. In a long file they grow as it is seen."""
        board, centred, ending = self.life.board, self.settings.centred, self.survey.ending
        if not centred and ending and ending.shift not in (None, (0, 0)):
            return range(board.columns), range(board.rows)
        if centred not in self._grounds:
            early = takewhile(lambda each: each.offset <= _TRACED, self.life)
            places = [each.as_written(board) for each in early]
            if centred:
                places.append(self.survey.last.as_written(board))
            else:
                places = list(true_places(places[0], (each.pattern for each in places[1:]), board))
            self._grounds[centred] = ground_covered(places)
        if (placed := self.placed()).pattern:
            columns, rows = (
                range(min(old.start, new.start), max(old.stop, new.stop))
                for old, new in zip(self._grounds[centred], ground_covered([placed]), strict=True)
            )
            self._grounds[centred] = columns, rows
        return self._grounds[centred]

    def placed(self) -> Placed:
        """Where the generation lies on the board."""
        if self.settings.centred:
            self._true_place = None
            return self.generation.as_written(self.life.board)
        if not self._true_place:
            board, offset = self.life.board, self.generation.offset
            start = self.survey.first if offset <= _TRACED else self.generation
            later = takewhile(lambda each: each.offset <= offset, self.life.onward(start.end))
            patterns = (generation.placed.pattern for generation in later)
            *_, self._true_place = true_places(start.as_written(board), patterns, board)
        return self._true_place

    def go(self, place: FilePlace) -> None:
        self.place, self._true_place, self._laps = place, None, 0

    def start_playing(self, now: int) -> None:
        """At the end of the run it starts over, as a video player does."""
        first, last = self.survey.first, self.survey.last
        start, end = (last, first) if self.backwards else (first, last)
        goes_round = self.loop if self.backwards else self.looping
        if self.generation.offset == end.offset and not goes_round:
            self.go(FilePlace(start))
        self.on_board = True
        self.play(now)

    def change_rate(self, notches: int, now: int) -> None:
        super().change_rate(notches, now)
        self.settings.rate = self.rate

    def toggle(self, now: int) -> None:
        if self.playing:
            self.pause()
        else:
            self.start_playing(now)

    def play_frame(self, generations: int) -> None:
        if not self.move(-generations if self.backwards else generations):
            self.pause()
            self.backwards = False

    def move(self, generations: int) -> bool:
        return all(self._move_one(back=generations < 0) for _ in range(abs(generations)))

    def _move_one(self, *, back: bool) -> bool:
        """To the next generation, or the one before; False if there is none. Only the board loops."""
        start, last = self.survey.cycle_start, self.survey.last
        source, laps = self.generation, self._laps
        if start and self.on_board and self.looping:  # the last generation and its twin stand for each other
            if not back and source.offset == last.offset:
                source, laps = start, laps + 1
            elif back and source.offset == start.offset and (laps or self.loop):
                source, laps = last, max(laps - 1, 0)
        target = self.life.before(source) if back else self.life.after(source)
        if target is None:
            if self.on_board and self.loop:
                self.go(FilePlace(last if back else self.survey.first))
            return self.on_board and bool(self.loop)
        known = self._true_place if self.on_board else None
        self.go(FilePlace(target))
        self._laps = laps
        if not back:
            self._before = target, source
        if known:
            moved = (preceding if back else following)(known, target.placed.pattern)
            self._true_place = moved if self.in_flight else self.life.board.kept_on(moved)
        return True
