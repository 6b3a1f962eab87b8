"""A program's memory: one array of bytes. A pointer is an index into it, and can lead nowhere else."""

from struct import unpack_from
from typing import Any

from retrolife.turbo.errors import BAD_POINTER, HEAP_OVERFLOW, NOT_OWN_MEMORY, RunError
from retrolife.turbo.types import Array, Record, String, Type

# In order: nothing, the text screen, the stack, the variables that last, and the heap, which grows.
VIDEO_SEGMENT = 0xB800
FIRST_ADDRESS = VIDEO = VIDEO_SEGMENT * 16
VIDEO_SIZE = 0x8000
STACK = VIDEO + VIDEO_SIZE
STATICS = STACK + (4 << 20)

_LARGEST_HEAP = 64 << 20
_MOST_BLOCKS = 1 << 20  # each costs us far more than it holds
_DOS_HEAP = 560_000  # what MemAvail tells of
_GRAIN = 8  # bytes, in which Turbo Pascal counts its heap
_SEGMENT = 1 << 16  # lies beyond the last block, as a program may overrun that unharmed on DOS


def as_size(count: int) -> int:
    """Turbo Pascal's sizes are Words, so one above 32767 may have been kept in an Integer."""
    return count & 0xFFFF if count < 0 else count


class Memory:
    def __init__(self, heap: int, kind: type[bytearray] = bytearray) -> None:
        self.data = kind(heap + _SEGMENT)
        self._heap = self._top = heap
        self._used = self._count = 0  # in bytes, and in blocks whether free or not
        self._blocks: dict[int, int] = {}  # the size of each, by its address
        self._free: dict[int, list[int]] = {}  # addresses, by their room
        self._texts: dict[bytes, int] = {}
        self._after_texts = heap

    def bytes_at(self, address: int, size: int) -> bytearray:
        content = self.data[address : address + size]
        if len(content) != size:
            raise RunError(NOT_OWN_MEMORY)
        return content

    def put_bytes(self, address: int, content: bytes | bytearray) -> None:
        end = address + len(content)
        if address < 0 or end > len(self.data):
            raise RunError(NOT_OWN_MEMORY)
        self.data[address:end] = content

    def move(self, source: int, target: int, size: int) -> None:
        self.put_bytes(target, self.bytes_at(source, size))

    def string_at(self, address: int) -> bytearray:
        return self.bytes_at(address + 1, self.data[address])

    def put_string(self, address: int, capacity: int, text: bytes | bytearray) -> None:
        data, length = self.data, len(text)
        if length > capacity:
            text, length = text[:capacity], capacity
        if not 0 <= address < len(data) - length:
            raise RunError(NOT_OWN_MEMORY)
        data[address] = length
        data[address + 1 : address + 1 + length] = text

    def put_characters(self, address: int, size: int, text: bytes) -> None:
        self.put_bytes(address, text[:size].ljust(size, b"\0"))

    def text_at(self, address: int) -> bytearray:
        """Up to its zero."""
        return self.data[address : self.data.index(0, address, address + _SEGMENT)]

    def lasting_text(self, text: bytes) -> int:
        """The address of a constant, with a zero after it."""
        if text not in self._texts:
            self._texts[text] = self._grow(len(text) + 1)
            self._after_texts = self._top
            self.put_bytes(self._texts[text], text + b"\0")
        return self._texts[text]

    def set_at(self, address: int, size: int) -> int:
        return int.from_bytes(self.bytes_at(address, size), "little")

    def put_set(self, address: int, size: int, members: int) -> None:
        self.put_bytes(address, members.to_bytes(32, "little")[:size])

    # For the units

    def get(self, address: int, kind: Type) -> Any:
        return unpack_from(f"<{kind.format}", self.data, address)[0]

    def put(self, address: int, kind: Type, value: Any) -> None:
        """A record's or an array's value is a sequence."""
        if isinstance(kind, Record):
            for field, part in zip(kind.fields.values(), value, strict=True):
                self.put(address + field.offset, field.type, part)
        elif isinstance(kind, Array):
            for index, element in enumerate(value):
                self.put(address + index * kind.element.size, kind.element, element)
        elif isinstance(kind, String):
            self.put_string(address, kind.capacity, value)
        else:
            self.put_bytes(address, (value % 256**kind.size).to_bytes(kind.size, "little"))

    # The heap

    def allocate(self, size: int) -> int:
        """The block is full of zeros."""
        size = max(size + -size % _GRAIN, _GRAIN)
        free = self._free.get(_room_for(size))
        address = free.pop() if free else self._grow(_room_for(size))
        self.put_bytes(address, bytes(size))
        self._blocks[address] = size
        self._used += size
        return address

    def _grow(self, room: int) -> int:
        address = self._top
        if address + room > self._heap + _LARGEST_HEAP or self._count >= _MOST_BLOCKS:
            raise RunError(HEAP_OVERFLOW)
        self._top, self._count = address + room, self._count + 1
        if (lack := self._top + _SEGMENT - len(self.data)) > 0:
            self.data += bytes(lack)
        return address

    def release(self, address: int) -> None:
        if size := self._blocks.pop(address, 0):
            self._free.setdefault(_room_for(size), []).append(address)
            self._used -= size
        elif address:
            raise RunError(BAD_POINTER)

    def mark(self) -> int:
        """An address that all new blocks lie above."""
        return self._top

    def release_from(self, mark: int) -> None:
        if not self._heap <= mark <= len(self.data):
            raise RunError(BAD_POINTER)
        self._blocks = {address: size for address, size in self._blocks.items() if address < mark}
        self._free = {room: [one for one in free if one < mark] for room, free in self._free.items()}
        self._top = max(min(mark, self._top), self._after_texts)
        self._used = sum(self._blocks.values())
        self._count = len(self._blocks) + sum(map(len, self._free.values()))

    def available(self) -> int:
        """As on a DOS computer, so that a program which takes all there is soon has it."""
        return max(_DOS_HEAP - self._used, 0)


def _room_for(size: int) -> int:
    """One of four steps between powers of two. With so few sizes, freed blocks are soon used again."""
    step = 1 << size.bit_length() - 3
    return size + -size % step
