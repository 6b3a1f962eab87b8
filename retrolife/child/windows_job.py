"""A job object, which is to Windows what a process group and its limits are to POSIX."""

import ctypes
import subprocess
import sys
from ctypes import wintypes

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

# Suspended, so that it starts nothing before it is in the job; and away from our console's Ctrl+Break.
CREATION_FLAGS = 4 | subprocess.CREATE_NO_WINDOW
_PROCESS_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x100, 0x400, 0x2000
_EXTENDED_LIMITS = 9
_END_LIMIT_AND_RESUME = 0x1 | 0x100 | 0x800  # rights to a process


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_sets", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
    )


class _Limits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("transfers", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("other_memory", ctypes.c_size_t * 3),
    )


class _MemoryCounters(ctypes.Structure):
    _fields_ = (
        ("head", wintypes.DWORD * 2),
        ("others", ctypes.c_size_t * 6),
        ("committed", ctypes.c_size_t * 2),
    )


class Job:
    """Holds a process made with CREATION_FLAGS, and all that it starts. None of them outlives us."""

    def __init__(self, process_id: int, most_memory: int) -> None:
        self._handle = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        limits = _Limits(process_memory=most_memory)
        limits.basic.flags = _KILL_ON_CLOSE | _NO_CRASH_DIALOG | (_PROCESS_MEMORY if most_memory else 0)
        process = wintypes.HANDLE(_kernel.OpenProcess(_END_LIMIT_AND_RESUME, False, process_id))
        try:
            if not (
                _kernel.SetInformationJobObject(
                    self._handle, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
                )
                and _kernel.AssignProcessToJobObject(self._handle, process)
            ):
                error = ctypes.WinError(ctypes.get_last_error())
                _kernel.TerminateProcess(process, 1)
                self.end()
                raise error
            ctypes.WinDLL("ntdll").NtResumeProcess(process)
        finally:
            _kernel.CloseHandle(process)

    def end(self) -> None:
        _kernel.TerminateJobObject(self._handle, 1)
        _kernel.CloseHandle(self._handle)


def own_memory() -> int:
    """The bytes of this process that a job's limit counts."""
    counters = _MemoryCounters()
    _kernel.K32GetProcessMemoryInfo(wintypes.HANDLE(-1), ctypes.byref(counters), ctypes.sizeof(counters))
    return int(counters.committed[0])
