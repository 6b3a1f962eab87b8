"""The generation shown, the work of reaching another, and the search for the ending."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from retrolife.content import prose
from retrolife.dos.video import Pixels
from retrolife.errors import Refusal
from retrolife.language import Text
from retrolife.life.plane.story import Story, search
from retrolife.life.plane.tiles import LAST_GENERATION, Plane, Work
from retrolife.life.plane.timeline import Timeline
from retrolife.programs.explorer.picture import Camera
from retrolife.ui.player import RATES, NumberedPlayer

_SLICE = 20  # ms of work between two looks at the keyboard
_PIECES_IN_A_SLICE = 200  # a tape's clock stands still while the program works
_LOOK_AHEAD = 1000  # slices; after them the search only keeps up with the screen


Follow = Literal["colony", "all"]


class Drawn(NamedTuple):
    depends_on: object
    image: Pixels


class Explorer(NumberedPlayer):
    """The explorer's state. `number` is the generation wanted, and `plane` the one shown meanwhile."""

    rates = (*RATES, 120, 240, 480, 960, 3840, 15360)

    def __init__(self, start: Plane, title: str) -> None:
        super().__init__(30, LAST_GENERATION)
        self.title, self.plane = title, start
        self.timeline, self.ahead = Timeline(start), Timeline(start)
        self.story: Story | None = None
        self.awaits_ending = False  # End was pressed before the ending was proved
        self.refusal: Text | None = None  # why it has just stopped
        self.camera = Camera()
        self.follow: Follow | None = "colony"
        self.plotted = False
        self.drawn: Drawn | None = None  # the latest picture
        self._seeking: Work[None] | None = None
        self._search: Work[Story | None] | None = search(self.ahead)
        self._searched = 0

    @property
    def seeking(self) -> bool:
        return self._seeking is not None

    @property
    def looking_ahead(self) -> bool:
        return self._search is not None and self._searched < _LOOK_AHEAD

    @property
    def searching(self) -> bool:
        behind = self.ahead.plane.generation <= self.plane.generation
        return self.looking_ahead or (behind and self._search is not None)

    def go_to(self, number: int) -> None:
        super().go_to(number)
        self._seeking = self.timeline.reach(self.number)
        if self.number == self.last:
            self.pause()

    def toggle(self, now: int) -> None:
        going = self.playing or self.seeking
        self.stop_seeking()
        if going:
            self.pause()
        else:
            self.play(now)

    def go_to_ending(self) -> None:
        """Go to where the colony settles or dies, now or once that is proved."""
        self.awaits_ending = self.story is None
        if self.story and self.story.generation is not None:
            self.stop_at(self.story.generation)
        elif self.story:
            self.notice = prose("screens.explorer.no_rest")

    def stop_seeking(self) -> None:
        self.plane, self._seeking = self.timeline.plane, None
        self.number = self.plane.generation
        if not self.plane.tiles:
            self.pause()

    def seek(self, clock: Callable[[], int]) -> None:
        """One slice of the way to the generation wanted."""
        try:
            if self._seeking:
                _work_a_while(self._seeking, clock, _SLICE)
        except StopIteration:
            self.stop_seeking()
        except Refusal as refusal:
            self.refusal = refusal.text
            self.pause()
            self.stop_seeking()

    def look_ahead(self, clock: Callable[[], int]) -> None:
        """One slice of the search for the ending."""
        try:
            if self._search:
                self._searched += 1
                _work_a_while(self._search, clock, _SLICE // 2)
        except StopIteration as stop:
            self.story, self._search = stop.value, None
            if self.awaits_ending:
                self.go_to_ending()


def _work_a_while(work: Work[object], clock: Callable[[], int], milliseconds: int) -> None:
    """Do a slice of the work. StopIteration tells that it is all done."""
    until = clock() + milliseconds
    for _ in range(_PIECES_IN_A_SLICE):
        next(work)
        if clock() >= until:
            break
