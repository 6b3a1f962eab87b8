"""In the child: putting Python back as it was before a program began.

The program is not unwound, only never resumed. So, as if its process had been killed, none of its `except`,
`finally` or `__del__` is run, and a file that it has not closed loses its end.
"""

import gc
import io
import os
import sys
from contextlib import suppress
from traceback import walk_stack
from types import ModuleType
from typing import Any


class CleanSlate:
    """`room` is the bytes that the programs so far may keep between them."""

    def __init__(self, room: int) -> None:
        self._room, self._folder, self._environment = room, os.getcwd(), dict(os.environ)
        self._threads, self._depth = len(sys._current_frames()), sys.getrecursionlimit()
        lists: list[list[Any]] = [sys.path, sys.meta_path, sys.path_hooks]
        self._lists = [(one, one[:]) for one in lists]
        modules = [vars(one) for one in sys.modules.values() if isinstance(one, ModuleType)]
        self._tables = [(one, one.copy()) for one in (*modules, sys.modules, sys.path_importer_cache)]
        self._modules = set(sys.modules)
        self._remains: list[object] = []
        gc.freeze()  # from now on, `get_objects` gives only what is new

    def restore(self) -> bool:
        """False if this process will not do for another program."""
        made = gc.get_objects()
        self._remains.append(made)
        self._room -= sum(map(sys.getsizeof, made)) + sum(map(sys.getsizeof, _plain_values(made)))
        if self._room < 0 or len(sys._current_frames()) > self._threads or self._has_loaded_a_library():
            return False
        for one in made:
            if type(one) is io.FileIO:
                with suppress(OSError):
                    one.close()
        for table, before in self._tables:
            for name in table.keys() - before.keys():
                del table[name]
            table.update(before)
        for items, first in self._lists:
            items[:] = first
        if os.environ != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
        os.chdir(self._folder)
        sys.setrecursionlimit(self._depth + len(list(walk_stack(None))))
        gc.freeze()
        gc.enable()
        return True

    def _has_loaded_a_library(self) -> bool:
        """From site-packages or dist-packages. Some, like numpy, cannot be loaded twice."""
        new = [name for name in sys.modules.keys() - self._modules if not name.startswith("retrolife")]
        return any("-packages" in str(getattr(sys.modules[name], "__file__", "")) for name in new)


def _plain_values(containers: list[object]) -> list[object]:
    return [one for one in gc.get_referents(*containers) if type(one) in (str, bytes, bytearray)]
