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
_DOS_HEAP = 560_000  # what MemAvail tells of


class Memory:
    def __init__(self, heap: int) -> None:
        self.data = bytearray(heap)
        self._heap, self._used = heap, 0
        self._blocks: dict[int, int] = {}  # the size of each, by its address
        self._free: dict[int, list[int]] = {}  # addresses, by size
        self._texts: dict[bytes, int] = {}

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

    def put_string(self, address: int, capacity: int, text: bytes) -> None:
        text = text[:capacity]
        self.data[address] = len(text)
        self.put_bytes(address + 1, text)

    def put_characters(self, address: int, size: int, text: bytes) -> None:
        self.put_bytes(address, text[:size].ljust(size, b"\0"))

    def text_at(self, address: int) -> bytearray:
        """Up to its zero."""
        return self.data[address : self.data.index(0, address)]

    def lasting_text(self, text: bytes) -> int:
        """The address of a constant, with a zero after it."""
        if text not in self._texts:
            self._texts[text] = self.allocate(len(text) + 1)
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
        size = max(size, 1)
        if self._free.get(size):
            address = self._free[size].pop()
            self.put_bytes(address, bytes(size))
        elif (address := len(self.data)) + size > self._heap + _LARGEST_HEAP:
            raise RunError(HEAP_OVERFLOW)
        else:
            self.data += bytes(size)
        self._blocks[address] = size
        self._used += size
        return address

    def release(self, address: int) -> None:
        if address and address not in self._blocks:
            raise RunError(BAD_POINTER)
        if size := self._blocks.pop(address, 0):
            self._free.setdefault(size, []).append(address)
            self._used -= size

    def mark(self) -> int:
        """An address that all later blocks lie above."""
        self._free.clear()
        return len(self.data)

    def release_from(self, mark: int) -> None:
        for address in [address for address in self._blocks if address >= mark]:
            self.release(address)

    def available(self) -> int:
        """As on a DOS computer, so that a program which takes all there is soon has it."""
        return max(_DOS_HEAP - self._used, 0)
