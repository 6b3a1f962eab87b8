"""Recorded events as the lines of a tidy tape."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from retrolife.backends.headless import EVENT_TIME
from retrolife.dos.events import Mouse, Paste, is_wheel
from retrolife.dos.keyboard import EXTENDED, Key
from retrolife.dos.video import Position, Size
from retrolife.drivers.inputs import MOUSE_ACTIONS, stroke
from retrolife.tapes.lexer import LONGEST_SIDE, LONGEST_TIME, quoted

_PAUSE = 1000  # ms that end a run of keys
_MOUSE_WORDS: dict[str, str] = {action: word for word, action in MOUSE_ACTIONS.items()}


class RecordedEvent(NamedTuple):
    gap: int  # ms since the one before
    event: Key | Mouse | Paste | Size
    still: bool  # no timer was running, so the gap changes nothing on the screen


def event_lines(entries: Sequence[RecordedEvent]) -> Iterator[str]:
    """Gaps are exact wherever a timer was running. Between still screens, runs of keys share their mean."""
    start = 0
    while start < len(entries):
        run = _stroke_at(entries, start) or _run_at(entries, start)
        yield from _lines(run)
        start += len(run)


def sleep_lines(milliseconds: int) -> list[str]:
    return [f"Sleep {time_word(milliseconds)}"] if milliseconds > 0 else []


def time_word(milliseconds: int) -> str:
    milliseconds = min(milliseconds, LONGEST_TIME)
    return f"{milliseconds}ms" if milliseconds < 1000 else f"{milliseconds / 1000:.8g}s"


def _stroke_at(entries: Sequence[RecordedEvent], start: int) -> Sequence[RecordedEvent] | None:
    """A click, or a drag that went straight."""
    press, end = entries[start].event, start + 1
    if not (isinstance(press, Mouse) and press.action == "press"):
        return None
    while end < len(entries) and entries[end].still and isinstance(event := entries[end].event, Mouse):
        end += 1
        if event.action != "drag":
            straight = stroke(Position(press.column, press.row), Position(event.column, event.row))
            return entries[start:end] if [entry.event for entry in entries[start:end]] == straight else None
    return None


def _run_at(entries: Sequence[RecordedEvent], start: int) -> Sequence[RecordedEvent]:
    first, end = entries[start], start + 1
    repeats = isinstance(first.event, Key) or is_wheel(first.event)
    while repeats and first.still and end < len(entries):
        gap, event, still = entries[end]
        same = event == first.event and type(event) is type(first.event)  # Shift+Left equals Left
        if not (still and gap < _PAUSE and (same or (_typed(event) and _typed(first.event)))):
            break
        end += 1
    return entries[start:end]


def _lines(run: Sequence[RecordedEvent]) -> list[str]:
    events, pause = [entry.event for entry in run], run[0].gap - EVENT_TIME
    first, last = events[0], events[-1]
    if isinstance(first, Mouse) and isinstance(last, Mouse) and first != last:
        way = f"Drag {_place(first)} {_place(last)}" if events[2:] else f"Click {_place(first)}"
        return [*sleep_lines(pause), way]
    between = sum(entry.gap - EVENT_TIME for entry in run[1:]) // max(1, len(run) - 1) // 10 * 10
    speed, count = f"@{time_word(between)}" if between else "", f" {len(run)}" if run[1:] else ""
    return [*sleep_lines(pause - between), command_line(events, speed, count)]


def command_line(events: list[Key | Mouse | Paste | Size], speed: str = "", count: str = "") -> str:
    match first := events[0]:
        case Paste(text):
            return f"Paste {quoted(text)}"
        case Size(columns, rows):
            return f"Resize {window_word(Size(columns, rows))}"
        case Mouse("wheel-up" | "wheel-down" as way):
            return f"Scroll{'Up' if way == 'wheel-up' else 'Down'}{speed}{count} At {_place(first)}"
        case Mouse(action):
            return f"Mouse {_MOUSE_WORDS[action]} {_place(first)}"
        case Key() if len(first.name) > 1 and len(set(events)) == 1:
            return f"{first.name}{speed}{count}"
        case Key(code, scan) if code == EXTENDED:
            return f"Scan{speed} {scan}{count}"
    characters = b"".join(bytes(key) for key in events if isinstance(key, Key))
    return f"Type{speed} {quoted(characters.decode('cp866'))}"


def window_word(window: Size) -> str:
    return str(Size(*(max(1, min(side, LONGEST_SIDE)) for side in window)))


def _typed(event: object) -> bool:
    return isinstance(event, Key) and bool(event.character)


def _place(mouse: Mouse) -> str:
    return f"{mouse.column} {mouse.row}"
