"""The System unit."""

import math
import time
from struct import Struct
from typing import NoReturn

from retrolife.turbo import arithmetic
from retrolife.turbo.errors import NOT_OWN_MEMORY, Halt, RunError
from retrolife.turbo.memory import as_size
from retrolife.turbo.process import Process
from retrolife.turbo.types import POINTER

FOLDER = b"C:\\"  # as a program is told of it

_SEED = Struct("<I")


class System:
    sin, cos, arc_tan, exp = math.sin, math.cos, math.atan, math.exp
    sqrt, ln = staticmethod(arithmetic.sqrt), staticmethod(arithmetic.ln)

    def __init__(self, process: Process) -> None:
        self._process, self._memory = process, process.memory
        self._seed = process.address("system.randseed")
        files = process.files
        self.helpers = [files]
        for name, opening in (("system.input", files.reset), ("system.output", files.rewrite)):
            files.assign(process.address(name), b"")
            opening(process.address(name), True, 0)

    def halt(self, code: int) -> NoReturn:
        self._process.put("system.exitcode", code)
        raise Halt

    def run_error(self, code: int) -> NoReturn:
        raise RunError(code)

    def param_count(self) -> int:
        return 0

    def param_str(self, index: int) -> bytes:
        return b"" if index else FOLDER + b"PROGRAM.EXE"

    # Numbers

    def randomize(self) -> None:
        seed = self._process.computer.seed
        self._process.put("system.randseed", time.time_ns() // 1000 if seed is None else seed + self._next())

    def _next(self) -> int:
        data = self._memory.data
        seed: int = (_SEED.unpack_from(data, self._seed)[0] * 134775813 + 1) & 0xFFFFFFFF
        _SEED.pack_into(data, self._seed, seed)
        return seed

    def random(self, limit: int) -> int:
        return self._next() * limit >> 32

    def random_real(self) -> float:
        return self._next() / (1 << 32)

    def int_(self, value: float) -> float:
        return math.modf(value)[1]

    def frac(self, value: float) -> float:
        return math.modf(value)[0]

    # Strings

    def copy(self, text: bytes, index: int, count: int) -> bytes:
        start = max(index - 1, 0)
        return text[start : start + max(count, 0)]

    def pos(self, part: bytes, text: bytes) -> int:
        return text.find(part) + 1 if part else 0

    def insert(self, part: bytes, string: int, capacity: int, index: int) -> None:
        text, start = self._memory.string_at(string), max(index - 1, 0)
        text[start:start] = part
        self._memory.put_string(string, capacity, text)

    def delete(self, string: int, capacity: int, index: int, count: int) -> None:
        text = self._memory.string_at(string)
        if index > 0 and count > 0:
            del text[index - 1 : index - 1 + count]
            self._memory.put_string(string, capacity, text)

    def up_case(self, character: int) -> int:
        """Only Latin letters, as in Turbo Pascal."""
        return character - 32 if ord("a") <= character <= ord("z") else character

    # Memory

    def fill_char(self, target: int, count: int, value: int) -> None:
        if count > len(self._memory.data):
            raise RunError(NOT_OWN_MEMORY)
        self._memory.put_bytes(target, bytes([value]) * count)

    def move(self, source: int, target: int, count: int) -> None:
        self._memory.move(source, target, max(count, 0))

    def get_mem(self, pointer: int, size: int) -> None:
        self._memory.put(pointer, POINTER, self._memory.allocate(as_size(size)))

    def free_mem(self, address: int, size: int) -> None:
        self._memory.release(address)

    def mark(self) -> int:
        return self._memory.mark()

    heap_ptr = mark

    def heap_org(self) -> int:
        return self._process.program.layout.heap

    def heap_end(self) -> int:
        return self.mark() + self.mem_avail()

    def release(self, mark: int) -> None:
        self._memory.release_from(mark)

    def mem_avail(self) -> int:
        return self._memory.available()

    max_avail = mem_avail

    # There is one folder, which every path leads to.

    def get_dir(self, drive: int, path: int, capacity: int) -> None:
        self._memory.put_string(path, capacity, FOLDER)

    def ch_dir(self, *_: object) -> None:
        pass

    mk_dir = rm_dir = set_text_buf = ch_dir
