"""A session with an outside program, as a tape's lines."""

from dataclasses import dataclass

from retrolife.dos.events import Mouse, Paste, is_wheel
from retrolife.dos.video import Size
from retrolife.drivers.inputs import Input
from retrolife.tapes.lexer import quoted
from retrolife.tapes.record.lines import command_line
from retrolife.tapes.record.waits import ScreenHistory, Wait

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
        return self.name + f" {self.times}" * (self.times > 1)


class Transcript:
    def __init__(self) -> None:
        self.history = ScreenHistory()
        self._lines: list[_Run | Wait | str] = []
        self._last_input = 0

    @property
    def longest_wait(self) -> int:
        return max((line.took for line in self._lines if isinstance(line, Wait)), default=0)

    def lines(self) -> list[str]:
        return [line.line if isinstance(line, Wait) else str(line) for line in self._lines]

    def add(self, item: Input | Size, name: str | None, now: int) -> None:
        """`name` is a key's, or the character that it types."""
        last, text = self._last_run, name if name and len(name) == 1 else ""
        is_alike = last and last.name == ("Type" if text else name) and now - self._last_input < _PAUSE
        # A held arrow needs no waits, but a letter may be a command, such as the q that ends a pager.
        if last and is_alike and not (text and self.history.news(now, self._last_input, typed=True)):
            last.text, last.times = last.text + text, last.times + 1
        elif isinstance(item, Mouse | Paste | Size):
            self._add_line(item, now)
        else:
            self.wait(now)
            self._lines.append(_Run("Type" if text else name or "", text))
        self._last_input = now

    def wait(self, now: int) -> None:
        typed = bool(self._last_run and self._last_run.text)
        self._lines += self.history.waits(now, self._last_input, typed)

    def end(self, status: int, now: int) -> None:
        self.wait(now)
        self._lines.append(Wait(f"Wait Exit {status}", now - self._last_input))

    @property
    def _last_run(self) -> _Run | None:
        return last if self._lines and isinstance(last := self._lines[-1], _Run) else None

    def _add_line(self, item: Mouse | Paste | Size, now: int) -> None:
        line = command_line([item])
        if isinstance(item, Mouse) and not is_wheel(item):
            place = f"{item.column} {item.row}"
            if item.action == "release" and self._lines[-1:] == [f"Mouse Press {place}"]:
                self._lines[-1] = f"Click {place}"
                return
        self.wait(now)
        self._lines.append(line)
