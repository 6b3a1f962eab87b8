"""The clock of an animation."""

from dataclasses import dataclass

from retrolife.language import Text

RATES = (1, 2, 4, 8, 15, 30, 60)  # steps a second
_MOST_BEHIND = 250  # ms; after a longer hold-up, such as a dialog, the steps missed are not made up


@dataclass
class Pace:
    """Wait with `pc.wait(pace.due)`, and call `stepped` when that gives None. Deadlines are absolute."""

    rate: int = 4
    due: int | None = None  # None while paused

    @property
    def playing(self) -> bool:
        return self.due is not None

    @property
    def label(self) -> Text:
        return Text(f"{self.rate}/s", f"{self.rate}/с") if self.playing else Text("paused", "пауза")

    @property
    def notice(self) -> Text:
        """For a change of speed while paused, when the label does not show it."""
        return Text(f"Speed: {self.rate}/s", f"Темп: {self.rate}/с")

    def play(self, now: int) -> None:
        self.due = now + 1000 // self.rate

    def pause(self) -> None:
        self.due = None

    def toggle(self, now: int) -> None:
        if self.playing:
            self.pause()
        else:
            self.play(now)

    def change_rate(self, notches: int, now: int) -> None:
        self.rate = RATES[max(0, min(RATES.index(self.rate) + notches, len(RATES) - 1))]
        if self.due is not None:
            self.due = min(self.due, now + 1000 // self.rate)

    def stepped(self, now: int) -> None:
        if self.due is not None:
            self.play(self.due if now - self.due <= _MOST_BEHIND else now)
