"""For every screen that plays generations: pause, step and speed, their keys, and a status line."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.ui.dialogs import ask_number
from retrolife.ui.labels import GENERATION

RATES = (1, 2, 4, 8, 15, 30, 60)  # generations a second
_MOST_FRAMES = 60  # a second; at a higher rate a frame takes several generations
_MOST_BEHIND = 250  # ms; after a longer hold-up, such as a dialog, the frames missed are not made up
WHICH_GENERATION = Text("Go to generation:", "Перейти к поколению:")
GAP = "  "
_BRIEF_GENERATION = Text("Gen {number}", "Пок. {number}")
_ROOMY = 50  # columns


class Player(ABC):
    """Wait with `pc.wait(player.due)`, and call `advance` when that gives None. Deadlines are absolute."""

    rates: tuple[int, ...] = RATES

    def __init__(self, rate: int) -> None:
        self.rate = rate
        self.due: int | None = None  # None while paused
        self.notice: Text | None = None  # the screen shows it until the next key

    @abstractmethod
    def move(self, generations: int) -> object:
        """So many on, or back if negative."""

    @property
    def playing(self) -> bool:
        return self.due is not None

    @property
    def label(self) -> Text:
        return Text(f"{self.rate}/s", f"{self.rate}/с") if self.playing else Text("paused", "пауза")

    def play(self, now: int) -> None:
        self.due = now + 1000 // min(self.rate, _MOST_FRAMES)

    def pause(self) -> None:
        self.due = None

    def toggle(self, now: int) -> None:
        if self.playing:
            self.pause()
        else:
            self.play(now)

    def step(self, generations: int) -> None:
        self.pause()
        self.move(generations)

    def change_rate(self, notches: int, now: int) -> None:
        self.rate = self.rates[max(0, min(self.rates.index(self.rate) + notches, len(self.rates) - 1))]
        if self.due is None:  # the label does not show the speed
            self.notice = Text(f"Speed: {self.rate}/s", f"Темп: {self.rate}/с")
        else:
            self.due = min(self.due, now + 1000 // min(self.rate, _MOST_FRAMES))

    def advance(self, clock: Callable[[], int]) -> None:
        """One frame. The clock is read after the move, which may be slow."""
        self.play_frame(max(1, self.rate // _MOST_FRAMES))
        if self.due is not None:
            now = clock()
            self.play(self.due if now - self.due <= _MOST_BEHIND else now)

    def play_frame(self, generations: int) -> None:
        self.move(generations)


class NumberedPlayer(Player):
    """For generations numbered from 0 to `last`, or without end. Extend `go_to` to compute them."""

    def __init__(self, rate: int = 4, last: int | None = None) -> None:
        super().__init__(rate)
        self.number, self.last = 0, last

    def go_to(self, number: int) -> None:
        self.number = max(0, number if self.last is None else min(number, self.last))

    def move(self, generations: int) -> None:
        self.go_to(self.number + generations)

    def stop_at(self, number: int) -> None:
        self.pause()
        self.go_to(number)

    def ask_where_to_go(self, pc: Machine, most: int) -> None:
        if (number := ask_number(pc, WHICH_GENERATION, 0, most)) is not None:
            self.stop_at(number)


# Actions and rows for a Keymap whose actions take the machine and the player.
PlayerAction = Callable[[Machine, Player], None]


def toggle(pc: Machine, player: Player) -> None:
    player.toggle(pc.crt.now())


def stepping(generations: int) -> PlayerAction:
    return lambda _, player: player.step(generations)


def changing_speed(notches: int) -> PlayerAction:
    return lambda pc, player: player.change_rate(notches, pc.crt.now())


STEP_ROWS = (("Right .", stepping(1)), ("Left ,", stepping(-1)))
SPEED_ROWS = (("+ =", changing_speed(1)), ("- _", changing_speed(-1)))


def generation_label(number: int, room: int) -> Text:
    return (GENERATION if room >= _ROOMY else _BRIEF_GENERATION).format(number=number)


def with_phrases(line: str, phrases: Iterable[str], room: int) -> str:
    """The line, and after it each of the phrases that still fits whole."""
    for phrase in filter(None, phrases):
        if len(line + GAP + phrase) <= room:
            line += GAP + phrase
    return line
