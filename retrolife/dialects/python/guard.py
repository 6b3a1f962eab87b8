"""In the child: refusing a Python program any change to files outside its folder.

It guards against a slip, and is no sandbox: a program can still start another.
"""

import errno
import os
import sys
from typing import Any

from retrolife.child.mirror import WRITING, Mirror

# Python's audit events, and how many of each one's first arguments are paths that it changes.
_CHANGING = {
    **dict.fromkeys(("os.remove", "os.truncate", "os.chmod", "os.mkdir", "os.rmdir", "shutil.rmtree"), 1),
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), 2),
}
_HEARD = {"open", "sqlite3.connect", *_CHANGING}
_DEVICES = {os.devnull, "/dev/stdout", "/dev/stderr", "/dev/tty"}


def guard(mirror: Mirror) -> None:
    folder = os.path.join(os.path.realpath(mirror.folder), "")

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _HEARD:
            return
        if event == "open":
            paths = arguments[:1] if arguments[2] & WRITING else ()
        else:
            paths = arguments[: _CHANGING.get(event, 1)]
        for path in (os.fsdecode(one) for one in paths if not isinstance(one, int)):
            if path not in _DEVICES and not os.path.join(os.path.realpath(path), "").startswith(folder):
                raise PermissionError(errno.EACCES, "Outside the program's folder", path)
        if event == "sqlite3.connect":  # it opens its file without Python
            mirror.ready(arguments[0], changes=True)

    sys.addaudithook(hear)
