"""A session with an outside program, as a tape's lines."""

from dataclasses import dataclass

from retrolife.dos.events import Mouse, Paste, is_wheel
from retrolife.dos.video import Size
from retrolife.drivers.inputs import Input
from retrolife.tapes.lexer import quoted
from retrolife.tapes.record.history import SEEN, Pause, ScreenHistory
from retrolife.tapes.record.lines import command_line
from retrolife.tapes.record.waits import Checks, Wait

_PAUSE = 700  # ms that end a run of keys


@dataclass
class _Run:
    """Keys that go on one line."""

    name: str  # `Type` for text
    text: str = ""
    times: int = 1

    def __str__(self) -> str:
        if self.text:
            return f"Type {quoted(self.text)}"
        return f"{self.name} {self.times}" if self.times > 1 else self.name


class Transcript:
    def __init__(self) -> None:
        self.history = ScreenHistory()
        self._entries: list[_Run | Pause | Wait | str] = []

    def lines(self) -> list[Wait]:
        """Each with the time that it had to wait in the recording."""
        checks, lines = Checks(self.history), []
        pauses = [entry for entry in self._entries if isinstance(entry, Pause)]
        # A full-screen program's last screen is gone once it has ended.
        last = pauses[-1:] + [pause for pause in pauses if pause.screen.is_alternate][-1:]
        for place, entry in enumerate(self._entries):
            if isinstance(entry, Pause):
                lines += checks.at(entry, is_first=not place, is_last=any(entry is each for each in last))
            else:
                lines.append(entry if isinstance(entry, Wait) else Wait(str(entry)))
        return lines

    def add(self, item: Input | Size, name: str | None, now: int) -> None:
        """`name` is a key's, or the character that it types."""
        last, text = self._last_run, name if name and len(name) == 1 else ""
        gap = now - self.history.last_input
        is_alike = last and last.name == ("Type" if text else name) and gap < _PAUSE
        # A held arrow needs no waits, but a letter may be a command, such as the q that ends a pager.
        if last and is_alike and not (text and gap >= SEEN and self.history.has_new_words()):
            last.text, last.times = last.text + text, last.times + 1
        elif isinstance(item, Mouse | Paste | Size):
            self._add_line(item, now)
        else:
            self._pause_before_input(now)
            self._entries.append(_Run("Type" if text else name or "", text))
        self.history.note_input(now)

    def end(self, status: int | None, now: int) -> None:
        """With no status if the program is left running."""
        self._entries.append(self.history.pause(now))
        if status is not None:
            self._entries.append(Wait(f"Wait Exit {status}", now - self.history.last_input))

    @property
    def _last_run(self) -> _Run | None:
        return last if self._entries and isinstance(last := self._entries[-1], _Run) else None

    def _pause_before_input(self, now: int) -> None:
        """Keys that follow each other more quickly are one burst."""
        if not self._entries or now - self.history.last_input >= SEEN:
            self._entries.append(self.history.pause(now))

    def _add_line(self, item: Mouse | Paste | Size, now: int) -> None:
        if isinstance(item, Mouse) and not is_wheel(item):
            place = f"{item.column} {item.row}"
            if item.action == "release" and self._entries[-1:] == [f"Mouse Press {place}"]:
                self._entries[-1] = f"Click {place}"
                return
        self._pause_before_input(now)
        self._entries.append(command_line([item]))
