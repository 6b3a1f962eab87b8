"""Our imports and a program's, kept apart.

Python looks for a module in the program's folder first, and a pupil's folder may hold a `random.py`.
This module therefore imports only what Python has loaded before it looks there.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

_PACKAGE = "retrolife"


class _OwnImports:
    """Inside a `with`, the files beside the program are not there. Outside it, their names are theirs."""

    def __init__(self) -> None:
        main = sys.modules["__main__"]
        self.folder = os.curdir  # as with `python -m`, or at the >>> prompt
        if (script := getattr(main, "__file__", None)) and not getattr(main, "__spec__", None):
            self.folder = os.path.dirname(os.path.realpath(script))
        self._ours: dict[str, ModuleType] = {}  # standard modules with a neighbour's name, put away
        self._theirs: dict[str, ModuleType] = {}
        self._path: list[str] = []
        self._known: set[str] = set()
        self._depth = 0

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth > 1:
            return
        folder, self._path = os.path.realpath(self.folder), sys.path[:]
        beside = [entry for entry in sys.path if os.path.realpath(entry) == folder]
        sys.path[:] = [entry for entry in sys.path if entry not in beside]
        if os.path.isdir(os.path.join(folder, _PACKAGE)):  # our libraries may be installed there too
            sys.path += beside
        theirs = [name for name in self._neighbours() if self._is_theirs(name)]
        self._theirs = {name: sys.modules.pop(name) for name in theirs}
        self._known = set(sys.modules)
        sys.modules.update({name: ours for name, ours in self._ours.items() if name not in self._known})

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if self._depth:
            return
        for name in set(self._neighbours()) - self._known:
            if name.partition(".")[0] in sys.stdlib_module_names:  # blessed imports its own parts late
                self._ours[name] = sys.modules.pop(name)
        sys.modules.update(self._theirs)
        sys.path[:] = self._path

    def _neighbours(self) -> list[str]:
        """The loaded modules for which the folder has a file or a package of the same name."""
        tops = {name.partition(".")[0] for name in list(sys.modules)} - {"__main__", _PACKAGE}
        taken = {top for top in tops if any(map(os.path.isfile, self._files(top)))}
        return [name for name in list(sys.modules) if name.partition(".")[0] in taken]

    def _is_theirs(self, name: str) -> bool:
        top = name.partition(".")[0]
        file = getattr(sys.modules.get(top), "__file__", None)
        return file is not None and os.path.realpath(file) in map(os.path.realpath, self._files(top))

    def _files(self, top: str) -> tuple[str, str]:
        return os.path.join(self.folder, f"{top}.py"), os.path.join(self.folder, top, "__init__.py")


own_imports = _OwnImports()
