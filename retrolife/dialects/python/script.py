"""In the child: a file that is run as `python FILE.py` runs it, but on the parent's machine."""

import os
import pkgutil  # noqa: F401  runpy would import it too late, from among the program's neighbours
import runpy
import signal
import sys

from retrolife.child.pipe import OwnScreen, Pipe, attach
from retrolife.errors import SIGNALLED, print_own_traceback
from retrolife.own_imports import own_imports


def run_script(pipe: Pipe, path: str) -> int:
    """The exit status."""
    screen = OwnScreen(pipe, is_watched=True)
    attach(screen.perform, screen.send_changes)
    sys.argv = [path]
    own_imports.folder = os.path.dirname(path)
    sys.path.insert(0, own_imports.folder)
    try:
        runpy.run_path(path, run_name="__main__")
    except (Exception, KeyboardInterrupt) as error:
        with own_imports:
            print_own_traceback(error)
        return 1 if isinstance(error, Exception) else SIGNALLED + signal.SIGINT
    return 0
