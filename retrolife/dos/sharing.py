"""A user's folder that several accounts write to, as a classroom's may be."""

import os
import stat
import sys
from contextlib import suppress

from retrolife.dos.disk import Disk


def share(disk: Disk, name: str) -> None:
    """Open a file or folder of ours to those who may write to the folder it lies in, whatever the umask.

    They may read a file, and write to a folder. A link is not followed.
    """
    if sys.platform == "win32":  # there access is inherited
        return
    path = disk.reachable(name)
    with suppress(OSError):  # it is another account's, or on FAT
        around = path.parent.stat()
        writers = (stat.S_IRWXG if around.st_mode & stat.S_IWGRP else 0) | (
            stat.S_IRWXG | stat.S_IRWXO if around.st_mode & stat.S_IWOTH else 0
        )
        if not writers:
            return
        handle = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        try:
            if not around.st_mode & stat.S_IWOTH:
                os.fchown(handle, -1, around.st_gid)
            mode = os.fstat(handle).st_mode
            added = writers | stat.S_ISVTX | stat.S_ISGID if stat.S_ISDIR(mode) else writers & 0o444
            os.fchmod(handle, stat.S_IMODE(mode) | (around.st_mode & added))
        finally:
            os.close(handle)


def make_shared_folder(disk: Disk, name: str) -> None:
    disk.make_folder(name)
    share(disk, name)
