"""A Pascal program's memory as it was, from the bytes that have been overwritten since."""

from collections import deque
from itertools import islice

from retrolife.debugger.history import MOST_BYTES
from retrolife.debugger.pascal.journal import Journal

_PIECE = 256  # bytes
_COST = 160  # of keeping a change, besides its bytes
_SAMPLES = 16

_Change = tuple[int, bytearray]


class Past:
    """The bytes in `unnoted` may change without a word in the journal."""

    def __init__(self, journal: Journal, unnoted: tuple[int, int]) -> None:
        self.data = bytearray(journal)  # as it was at the moment that `go_to` was given
        self.count = self.spent = self._dropped = 0  # the changes so far, their bytes, and those not kept
        self._journal, self._unnoted = journal, unnoted
        self._done: deque[_Change] = deque()
        self._undone: list[_Change] = []

    def catch_up(self) -> None:
        journal, data = self._journal, self.data
        if self._undone:
            self.go_to(self.count)
        if len(data) < len(journal):  # the heap has grown
            data += bytes(len(journal) - len(data))
        start, end = self._unnoted
        if not journal.startswith(data[start:end], start):
            self._note(start, end)
        while journal.written:
            start, end = journal.written.pop()
            self._note(start, min(end, len(journal)))

    def go_to(self, count: int) -> None:
        """Have `data` be as it was after so many changes."""
        while self.count - len(self._undone) > count:
            self._undone.append(self._swapped(*self._done.pop()))
        while self.count - len(self._undone) < count:
            self._done.append(self._swapped(*self._undone.pop()))

    def has_changed(self, count: int) -> bool:
        """Since so many changes, and outside `unnoted`."""
        latest = islice(reversed(self._done), self.count - count)
        return any(start not in range(*self._unnoted) for start, _ in latest)

    def _swapped(self, start: int, content: bytearray) -> _Change:
        place = slice(start, start + len(content))
        other, self.data[place] = self.data[place], content
        return start, other

    def _note(self, start: int, end: int) -> None:
        """Keep what a part of the memory held, wherever that has changed."""
        if end <= start or self._journal.startswith(memoryview(self.data)[start:end], start):
            return
        if end - start > _PIECE and not self._is_all_new(start, end):
            self._note(start, middle := (start + end) // 2)  # halving soon finds one byte among millions
            self._note(middle, end)
            return
        self._done.append(self._swapped(start, self._journal[start:end]))
        self.count, self.spent = self.count + 1, self.spent + end - start + _COST
        while self.spent - self._dropped > MOST_BYTES:
            self._dropped += len(self._done.popleft()[1]) + _COST

    def _is_all_new(self, start: int, end: int) -> bool:
        """By its looks. Then it is quicker to keep it whole."""
        stride = (end - start) // _SAMPLES
        samples = (slice(at, at + _SAMPLES) for at in range(start, end - _SAMPLES, stride))
        return all(self.data[sample] != self._journal[sample] for sample in samples)
