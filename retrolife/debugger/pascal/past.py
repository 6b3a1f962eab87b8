"""A Pascal program's memory as it was, from the bytes that each step has overwritten."""

from collections.abc import Iterable

Change = tuple[int, bytes]  # an address, and what was there

_PIECE = 128  # bytes
_BYTES_A_CHANGE = 150  # besides its own


class Past:
    def __init__(self, data: bytearray) -> None:
        self.spent = 0
        self._data, self._known = data, bytearray(data)

    def changes(self, start: int, end: int) -> list[Change]:
        """In a part of the memory, since it was last asked about."""
        known = self._known
        if len(known) < end:  # the heap has grown
            known += bytes(end - len(known))
        found: list[Change] = []
        with memoryview(known) as view:
            parts = [(start, end)]
            while parts:  # halving finds one byte among millions in a few comparisons
                start, end = parts.pop()
                if self._data.startswith(view[start:end], start):
                    continue
                if end - start > _PIECE:
                    middle = (start + end) // 2
                    parts += [(start, middle), (middle, end)]
                else:
                    found.append((start, bytes(view[start:end])))
                    view[start:end] = self._data[start:end]
                    self.spent += end - start + _BYTES_A_CHANGE
        return found

    def before(self, changes: Iterable[Change]) -> bytearray:
        """A copy of the memory with these taken back. They come from the latest to the earliest."""
        data = bytearray(self._known)
        for address, content in changes:
            data[address : address + len(content)] = content
        return data
