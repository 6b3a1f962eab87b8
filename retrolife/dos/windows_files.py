"""Files on Windows, where one that is open cannot be replaced, and many names mean something else."""

import ctypes
import errno
import msvcrt
import os
import re
import sys
import time
from contextlib import suppress
from ctypes import wintypes
from pathlib import Path
from typing import BinaryIO

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateFileW.restype = wintypes.HANDLE

_READ, _SHARE_ALL, _OPEN_EXISTING = 0x80000000, 7, 3
_INVALID_HANDLE = wintypes.HANDLE(-1).value
_SHARING_VIOLATION = 32
_SET_SPARSE = 0x900C4
_ATTEMPTS, _PAUSE = 20, 0.05  # seconds; a virus scanner holds a new file for a moment

# A device, with any extension and in any folder; a dot or a space at the end, which Windows drops;
# a colon, which names a hidden stream; and the characters that no name may have.
_NO_NAME = re.compile(
    r"""^(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[0-9¹²³])\ *(\.|$) | [.\ ]$ | [<>:"|?*\x00-\x1f]""",
    re.IGNORECASE | re.VERBOSE,
)


def is_ordinary_name(name: str) -> bool:
    """Whether each part of a path can be a file or a folder, and means just what it spells."""
    drive, rest = os.path.splitdrive(name.replace("/", "\\"))
    parts = (part for part in rest.split("\\") if part not in (os.curdir, os.pardir))
    is_device = drive.startswith(("\\\\.", "\\\\?")) and not drive.endswith(":")
    return not is_device and not any(map(_NO_NAME.search, parts))


def make_hole(file: BinaryIO, size: int) -> None:
    """As `truncate` does elsewhere. Here that would write every zero."""
    handle, unused = wintypes.HANDLE(msvcrt.get_osfhandle(file.fileno())), wintypes.DWORD()
    _kernel.DeviceIoControl(handle, _SET_SPARSE, None, 0, None, 0, ctypes.byref(unused), None)  # not on FAT
    file.seek(size)
    if not _kernel.SetEndOfFile(handle):
        raise ctypes.WinError(ctypes.get_last_error())


def open_to_read(path: Path) -> BinaryIO:
    """Unlike `open`, this leaves others free to rename and delete the file."""
    access = wintypes.DWORD(_READ)
    handle = _kernel.CreateFileW(str(path), access, _SHARE_ALL, None, _OPEN_EXISTING, 0, None)
    if handle == _INVALID_HANDLE:
        error = ctypes.WinError(ctypes.get_last_error())
        raise IsADirectoryError(errno.EISDIR, "") if path.is_dir() else _plainly(error)
    return open(msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT), "rb")


def replace(draft: Path, path: Path) -> None:
    """A file that is open in `open_to_read` cannot be renamed over, but it can be renamed away."""
    for attempts_left in reversed(range(_ATTEMPTS)):
        with suppress(PermissionError):
            return os.replace(draft, path)
        try:
            return _replace_in_two_steps(draft, path)
        except OSError as error:
            if not attempts_left:
                raise _plainly(error) from None
        time.sleep(_PAUSE)
    return None


def _replace_in_two_steps(draft: Path, path: Path) -> None:
    old = _set_aside(path)
    try:
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):  # another save has taken the place
            os.rename(old, path)
        raise
    finally:
        if path.exists():
            with suppress(OSError):
                os.unlink(old)


def _set_aside(path: Path) -> Path:
    """Out of its folder if possible: a deleted file may be listed until its last reader closes it."""
    name = f".retrolife-{os.urandom(6).hex()}.tmp"
    if temporary := os.environ.get("TEMP"):
        with suppress(OSError):  # it is on another drive
            return path.rename(Path(temporary, name))
    return path.rename(path.with_name(name))


def _plainly(error: OSError) -> OSError:
    """Python calls a file that is in use "permission denied"."""
    return OSError(errno.EBUSY, error.strerror) if error.winerror == _SHARING_VIOLATION else error
