"""What a replay should check where the person paused: what the keys had changed, and the last screen."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from retrolife.dos.video import Position
from retrolife.drivers.screen import Screen
from retrolife.tapes.lexer import quoted
from retrolife.tapes.record.changing import PROMPT
from retrolife.tapes.record.history import BLANK, SEEN, Pause, ScreenHistory
from retrolife.tapes.record.lines import time_word
from retrolife.tapes.record.phrases import Phrase

_MOST_NEW, _MOST_GONE, _MOST_MOVED = 6, 3, 3  # checks of each kind at one pause
_Item = TypeVar("_Item")


class Wait(NamedTuple):
    line: str
    took: int = 0  # ms after the last input, in the recording


class Checks:
    """Give it a finished session's pauses in their order."""

    def __init__(self, history: ScreenHistory) -> None:
        self._history = history
        self._before, self._phrases_before = BLANK, list[Phrase]()
        # What a program prints above its first prompt, such as a tip of the day, may differ another time.
        self._greeting: set[str] = set()
        self._first_prompt = 1  # its row

    def at(self, pause: Pause, *, is_first: bool, is_last: bool) -> list[Wait]:
        """The first pause comes before any input. At a last one, the whole screen is checked."""
        screen, phrases = pause.screen, self._history.steady_phrases(pause)
        if is_first and not (is_last or screen.is_alternate):
            self._first_prompt = screen.current_row
            self._greeting = {phrase.text for phrase in phrases if phrase.start.row < self._first_prompt}
        elif self._has_redrawn_greeting(screen):
            self._greeting = set()
        waits = self._readiness(pause, phrases) if is_first else self._changes(pause, phrases)
        waits += list(self._lingering(pause, phrases, waits))
        if is_last:
            said = {wait.line.removeprefix("Wait ") for wait in waits}
            waits += [Wait(f"Expect {check}") for check in self._whole(pause, phrases) if check not in said]
        self._before, self._phrases_before = screen, phrases
        return waits

    def _has_redrawn_greeting(self, screen: Screen) -> bool:
        """Then it was no greeting, but a part of what the program draws."""
        before, above = self._before, slice(self._first_prompt - 1)
        if screen.is_alternate or before.is_alternate or screen.scrolls != before.scrolls:
            return False
        return (screen.cells or screen.rows)[above] != (before.cells or before.rows)[above]

    def _is_fixed(self, screen: Screen, place: Position) -> bool:
        """Whether a replay will have the same thing in that row. A longer greeting pushes it down."""
        return screen.is_alternate or not self._greeting or place.row < self._first_prompt

    def _readiness(self, pause: Pause, phrases: Sequence[Phrase]) -> list[Wait]:
        """The prompt at the cursor, or else the most telling phrase of those that came last."""
        if not (candidates := _at_the_cursor(pause.screen, phrases) or phrases):
            return []
        latest = max(self._history.came_at(pause, phrase.start.row) for phrase in candidates)
        last = [each for each in candidates if self._history.came_at(pause, each.start.row) > latest - SEEN]
        phrase = max(last, key=lambda phrase: len(phrase.text))
        return [self._wait(pause, quoted(phrase.text), phrase)]

    def _changes(self, pause: Pause, phrases: Sequence[Phrase]) -> list[Wait]:
        screen, known = pause.screen, self._before.text
        new = list({phrase.text: phrase for phrase in phrases if phrase.text not in known}.values())
        waits = [self._wait(pause, quoted(phrase.text), phrase) for phrase in _few(new, _MOST_NEW)]
        # How far a screen scrolls depends on all that came before, which a replay may print otherwise.
        has_scrolled = screen.scrolls != self._before.scrolls and not screen.is_alternate
        moved = [phrase for phrase in phrases if phrase.text in known and self._has_moved(pause, phrase)]
        if waits:  # or else a doubtful place is better than no check
            moved = [] if has_scrolled else [each for each in moved if self._is_fixed(screen, each.start)]
        waits += [self._wait(pause, _at(phrase), phrase) for phrase in _few(moved, _MOST_MOVED)]
        if not has_scrolled and screen.is_alternate == self._before.is_alternate:
            waits += self._restyled(pause)
            gone = _few(self._gone(screen, new), _MOST_GONE)
            waits += [self._wait(pause, f"No {quoted(phrase.text)}", phrase) for phrase in gone]
        return waits

    def _has_moved(self, pause: Pause, phrase: Phrase) -> bool:
        """In answer to the keys: the place of what goes on moving, as in a game, will not come again."""
        is_answer = self._history.came_at(pause, phrase.start.row) <= pause.last_input + PROMPT
        has_stopped = pause.time - pause.changed_at > pause.changed_at - pause.last_input
        is_elsewhere = not self._text_before(phrase).startswith(phrase.text)
        return phrase.keeps_its_place and is_elsewhere and (is_answer or has_stopped)

    def _text_before(self, phrase: Phrase) -> str:
        """From its place to the row's end."""
        if phrase.start.row > len(self._before.rows):
            return ""
        return self._before.rows[phrase.start.row - 1][self._before.offset_of(phrase.start) :]

    def _gone(self, screen: Screen, new: Sequence[Phrase]) -> list[Phrase]:
        """Without what has given way to a new phrase, which is checked instead."""
        replaced = {phrase.start for phrase in new}
        texts = [passage.text for passage in screen.passages(padded=False)]
        old = {phrase.text: phrase for phrase in self._phrases_before if phrase.start not in replaced}
        return [phrase for phrase in old.values() if not any(phrase.text in text for text in texts)]

    def _restyled(self, pause: Pause) -> list[Wait]:
        """The longest stretch that has changed only its style, as under a menu's bar."""
        runs = [run for run in _restyled_runs(self._before, pause.screen) if run[1:]]  # one cell is a cursor
        runs = [run for run in runs if self._is_fixed(pause.screen, run[0])]
        runs = [run for run in runs if self._history.has_steady_look(pause, run[0])]
        if not (runs and pause.screen.cells):
            return []
        column, row = max(runs, key=len)[0]
        return [Wait(f'Wait Style {column} {row} "{pause.screen.cells[row - 1][column - 1].seen}"')]

    def _lingering(self, pause: Pause, phrases: Sequence[Phrase], waits: Sequence[Wait]) -> Iterator[Wait]:
        """For what came after all that is checked: the cursor, as at a prompt, and then an animation."""
        reached = pause.last_input + max((wait.took for wait in waits), default=0)
        cursor, is_still = pause.screen.cursor, pause.time - pause.moved_at >= SEEN
        is_news = pause.moved_at > reached + SEEN or (not waits and cursor != self._before.cursor)
        if cursor and is_still and is_news and not self._history.is_ticking(pause, cursor.row):
            took = max(0, pause.moved_at - pause.last_input)
            prompt = _at_the_cursor(pause.screen, phrases)
            if self._is_fixed(pause.screen, cursor) and all(phrase.keeps_its_place for phrase in prompt):
                yield Wait(f"Wait Cursor {cursor.column} {cursor.row}", took)
            elif prompt:
                yield Wait(f"Wait+Line {quoted(prompt[0].text)}", took)
            reached = max(reached, pause.moved_at)
        if (rest := pause.changed_at - reached) > PROMPT:
            yield Wait(f"Sleep {time_word(round(rest, -1))}")

    def _whole(self, pause: Pause, phrases: Sequence[Phrase]) -> list[str]:
        by_place = pause.screen.is_alternate
        checks = (
            _at(phrase) if by_place and phrase.keeps_its_place else quoted(phrase.text)
            for phrase in phrases
            if phrase.text not in self._greeting
        )
        return list(dict.fromkeys(checks))

    def _wait(self, pause: Pause, check: str, phrase: Phrase) -> Wait:
        came_at = self._history.came_at(pause, phrase.start.row)
        return Wait(f"Wait {check}", max(0, came_at - pause.last_input))


def _at_the_cursor(screen: Screen, phrases: Sequence[Phrase]) -> list[Phrase]:
    return [phrase for phrase in phrases if screen.cursor and phrase.start.row == screen.cursor.row]


def _at(phrase: Phrase) -> str:
    return f"At {phrase.start.column} {phrase.start.row} {quoted(phrase.text)}"


def _few(items: Sequence[_Item], most: int) -> list[_Item]:
    """Spread evenly, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[number * (len(items) - 1) // (most - 1)] for number in range(most)]


def _restyled_runs(before: Screen, after: Screen) -> Iterator[list[Position]]:
    """Of letters, in the rows whose text is the same."""
    for row, (old, new) in enumerate(zip(before.cells or (), after.cells or (), strict=False), 1):
        if old == new or before.rows[row - 1] != after.rows[row - 1]:
            continue
        changed = [was.seen != now.seen and now.text.isalnum() for was, now in zip(old, new, strict=True)]
        for is_changed, run in groupby(enumerate(changed, 1), lambda each: each[1]):
            if is_changed:
                yield [Position(column, row) for column, _ in run]
