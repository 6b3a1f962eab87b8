"""What a program and its descendants are doing now, as Linux tells it in /proc.

Silence does not show that a program has dealt with a key. The system call in which it is blocked does.
"""

import os
import platform
import re
import select
import struct
from collections.abc import Iterator
from enum import Enum, auto


class Activity(Enum):
    COMPUTING = auto()
    SLEEPING = auto()  # blocked on something other than the keyboard, or there is no telling
    POLLING = auto()  # waits for a key, but a timer may wake it first
    WAITING = auto()  # waits for a key, and has nothing else to do


# The numbers on x86-64, and on ARM64 and RISC-V, which share a table.
_X86 = {0: "read", 19: "read", 7: "poll", 271: "ppoll", 23: "select", 270: "select", 202: "futex"}
_X86 |= {232: "epoll", 281: "epoll"} | dict.fromkeys((34, 61, 130, 247), "wait")
_GENERIC = {63: "read", 65: "read", 73: "ppoll", 72: "select", 98: "futex", 22: "epoll"}
_GENERIC |= dict.fromkeys((95, 133, 260), "wait")
_CALLS = {"x86_64": _X86, "aarch64": _GENERIC, "riscv64": _GENERIC}.get(platform.machine(), {})
_DEV_TTY = os.makedev(5, 0)
_MOST_DESCRIPTORS = 1024
_MOST_OPEN = 64
_QUICK_LOOKS = 16  # together they take less time than the shortest sleep
_EPOLL_ENTRY = re.compile(rb"tfd: *(\d+) events: *([0-9a-f]+)")


class Watcher:
    def __init__(self, leader: int, terminal: int) -> None:
        self._leader = leader
        self._keyboards = (os.fstat(terminal).st_rdev, _DEV_TTY)
        self._files: dict[str, int] = {}  # kept open: opening costs more than reading
        self._leaders_call = f"/proc/{leader}/task/{leader}/syscall"
        self._keyboard_call = (
            b""  # in which the program, with no other thread or child, last waited for a key
        )

    def close(self) -> None:
        while self._files:
            os.close(self._files.popitem()[1])

    def is_back_at_the_keyboard(self) -> bool:
        """A quick look: it is blocked in the very same call as when it last waited for a key."""
        looks = range(_QUICK_LOOKS if self._keyboard_call else 0)
        try:
            return any(self._read(self._leaders_call) == self._keyboard_call for _ in looks)
        except OSError:
            return False

    def activity(self) -> Activity:
        try:
            threads = list(self._threads(self._leader))
        except OSError:  # one has just ended, or there is no /proc
            return Activity.COMPUTING if os.path.exists("/proc/self/task") else Activity.SLEEPING
        try:
            # One thread may wake another that has already been looked at, and then block.
            turns = self._turns(threads)
            reads_keys = has_timer = False
            for thread in threads:
                call = self._optional(f"{thread}/syscall")
                if (blocked := self._blocked(thread, call.split())) is None:
                    return Activity.COMPUTING
                reads_keys, has_timer = reads_keys or blocked[0], has_timer or blocked[1]
            if turns != self._turns(threads):
                return Activity.COMPUTING
            # It may have started a child since the list was made.
            if (threads[1:] or not reads_keys) and threads != list(self._threads(self._leader)):
                return Activity.COMPUTING
        except OSError:
            return Activity.COMPUTING
        if not reads_keys:
            return Activity.SLEEPING
        self._keyboard_call = b"" if threads[1:] else call
        return Activity.POLLING if has_timer else Activity.WAITING

    def _threads(self, pid: int) -> Iterator[str]:
        folder = f"/proc/{pid}/task"
        alone = os.stat(folder).st_nlink == 3
        for name in [str(pid)] if alone else os.listdir(folder):
            yield f"{folder}/{name}"
            for child in self._optional(f"{folder}/{name}/children").split():
                yield from self._threads(int(child))

    def _turns(self, threads: list[str]) -> list[bytes]:
        return [self._optional(f"{thread}/schedstat") for thread in threads] if threads[1:] else []

    def _blocked(self, thread: str, call: list[bytes]) -> tuple[bool, bool] | None:
        """Whether a key would wake it, and whether time might. None if it is not blocked."""
        if call == [b"running"]:
            return None
        if len(call) < 7 or int(call[0]) not in _CALLS:
            state = self._read(f"{thread}/stat").rpartition(b")")[2].split()[0]
            return None if state in b"RD" else (False, state != b"Z")
        arguments = [int(word, 16) for word in call[1:7]]
        try:
            descriptors, has_timer = self._awaited(thread, _CALLS[int(call[0])], arguments)
            return any(os.stat(f"{thread}/fd/{n}").st_rdev in self._keyboards for n in descriptors), has_timer
        except (OSError, OverflowError, struct.error):
            return False, True

    def _awaited(self, thread: str, call: str, arguments: list[int]) -> tuple[list[int], bool]:
        """The descriptors from which a call waits to read, and whether it has a time limit."""
        first, second, third, fourth, fifth, _ = arguments
        match call:
            case "read":
                return [first], False
            case "select":
                count = min(first, _MOST_DESCRIPTORS) if second else 0
                bits = int.from_bytes(_memory(thread, second, (count + 7) // 8), "little")
                return [n for n in range(count) if bits >> n & 1], bool(fifth)
            case "poll" | "ppoll":
                entries = struct.iter_unpack(
                    "ihh", _memory(thread, first, 8 * min(second, _MOST_DESCRIPTORS))
                )
                has_timer = _is_a_time(third) if call == "poll" else bool(third)
                return [n for n, events, _ in entries if n >= 0 and events & select.POLLIN], has_timer
            case "epoll":
                watched = _EPOLL_ENTRY.findall(self._read(f"{thread}/fdinfo/{first}"))
                return [int(n) for n, events in watched if int(events, 16) & select.POLLIN], _is_a_time(
                    fourth
                )
        return [], call == "futex" and bool(fourth)

    def _optional(self, path: str) -> bytes:
        """Some kernels lack these files, and a set-user-ID program's are closed to us."""
        try:
            return self._read(path)
        except (FileNotFoundError, PermissionError):
            return b""

    def _read(self, path: str) -> bytes:
        if path not in self._files:
            if len(self._files) == _MOST_OPEN:
                self.close()
            self._files[path] = os.open(path, os.O_RDONLY)
        try:
            return os.pread(self._files[path], 4096, 0)
        except OSError:
            os.close(self._files.pop(path))
            raise


def _memory(thread: str, address: int, length: int) -> bytes:
    """Opened each time, since an open one keeps to the memory from before an exec."""
    descriptor = os.open(f"{thread}/mem", os.O_RDONLY)
    try:
        return os.pread(descriptor, length, address)
    finally:
        os.close(descriptor)


def _is_a_time(milliseconds: int) -> bool:
    """A negative C int means for ever."""
    return not milliseconds & 0x8000_0000
