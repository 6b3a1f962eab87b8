"""A Pascal program's memory that tells where it has been written, so that a step need not compare it all."""

from struct import Struct
from typing import Any

_MOST_WRITES = 2000  # between two steps; more are taken as one, of everything


class Journal(bytearray):
    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.written: list[tuple[int, int]] = []  # starts and ends

    def __setitem__(self, place: Any, content: Any) -> None:
        if type(place) is slice:
            self._note(place.start, place.stop)
        else:
            self._note(place, place + 1)
        bytearray.__setitem__(self, place, content)

    def put(self, packing: Struct, memory: bytearray, address: int, value: float) -> None:
        """In place of `packing.pack_into`."""
        self._note(address, address + packing.size)
        packing.pack_into(memory, address, value)

    def _note(self, start: int, end: int) -> None:
        if start < 0 or len(self.written) > _MOST_WRITES:
            self.written[:] = [(0, len(self))]
        self.written.append((start, end))
