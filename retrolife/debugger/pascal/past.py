"""A Pascal program's memory as it was, from the bytes that have been overwritten since."""

from collections import deque
from itertools import islice

from retrolife.debugger.history import MOST_BYTES

_PIECE = 128  # bytes
_COST = _PIECE + 150  # of keeping one


class Past:
    def __init__(self, data: bytearray) -> None:
        self.count = 0  # of the changes so far
        self._data, self._known = data, bytearray(data)
        self._changes: deque[tuple[int, bytearray]] = deque(maxlen=MOST_BYTES // _COST)

    @property
    def spent(self) -> int:
        return self.count * _COST

    def note(self, start: int, end: int) -> None:
        """Keep what a part of the memory held, wherever that has changed."""
        data, known = self._data, self._known
        if len(known) < end:  # the heap has grown
            known += bytes(end - len(known))
        if data.startswith(memoryview(known)[start:end], start):
            return
        if end - start > _PIECE:  # halving finds one byte among millions in a few comparisons
            self.note(start, middle := (start + end) // 2)
            self.note(middle, end)
        else:
            self._changes.append((start, known[start:end]))
            known[start:end] = data[start:end]
            self.count += 1

    def at(self, count: int) -> bytearray:
        """A copy of the memory as it was after so many changes."""
        data = bytearray(self._known)
        for address, content in islice(reversed(self._changes), self.count - count):
            data[address : address + len(content)] = content
        return data
