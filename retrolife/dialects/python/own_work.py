"""In the child: a program under marking has our Crt and Graph, but not our answers or our engine."""

import builtins
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import retrolife
from retrolife.child.limits import FOR_PYTHON

_PACKAGE = "retrolife"
_UNITS = ("retrolife.crt", "retrolife.graph")
_FOLDER = os.path.join(os.path.dirname(os.path.realpath(retrolife.__file__)), "")
_NEEDED = [name.partition(".")[0].split("/") for name in FOR_PYTHON]
_STARTS = ("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn")  # audit events
_OUR_COMMAND = re.compile(r"\bretrolife\b(?![-\\/])")

_usual_import = builtins.__import__


class NotOwnWork(ImportError):
    """Its words are what the program reached for."""


def hide_retrolife() -> None:
    """For the rest of this process."""
    screen = _Screen()
    sys.meta_path.insert(0, screen)
    vars(builtins)["__import__"] = screen.do_import
    sys.addaudithook(_audit)


class _Screen:
    """A finder and loader, which puts an empty package with the two units in place of ours."""

    def __init__(self) -> None:
        self._hidden = {name: module for name, module in _taken_out().items() if _is_needed(name)}
        self._is_aside = False

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if self._is_aside or name.partition(".")[0] != _PACKAGE:
            return None
        if name not in (_PACKAGE, *_UNITS):
            raise NotOwnWork(name)
        return ModuleSpec(name, self, is_package=name == _PACKAGE)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        if spec.name in _UNITS:
            with self._aside():
                return import_module(spec.name)
        package = ModuleType(_PACKAGE)
        vars(package).update(__version__=retrolife.__version__, __getattr__=_refuse_attribute)
        return package

    def exec_module(self, module: ModuleType) -> None:
        pass

    def do_import(self, name: str, *arguments: Any, **options: Any) -> ModuleType:
        """Our own modules import some others only when they need them."""
        importer = str(sys._getframe(1).f_globals.get("__name__"))
        if self._is_aside or not (name.startswith(_PACKAGE) and importer.startswith(f"{_PACKAGE}.")):
            return _usual_import(name, *arguments, **options)
        with self._aside():
            return _usual_import(name, *arguments, **options)

    @contextmanager
    def _aside(self) -> Iterator[None]:
        shown, self._is_aside = _taken_out(), True
        sys.modules.update(self._hidden)
        try:
            yield
        finally:  # each program has the units afresh
            self._hidden = {name: module for name, module in _taken_out().items() if name not in _UNITS}
            self._is_aside = False
            sys.modules.update(shown)


def _taken_out() -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == _PACKAGE}


def _refuse_attribute(name: str) -> None:
    if name.startswith("_") or f"{_PACKAGE}.{name}" in _UNITS:
        raise AttributeError(f"module {_PACKAGE!r} has no attribute {name!r}")
    raise NotOwnWork(f"{_PACKAGE}.{name}")


def _is_needed(name: str) -> bool:
    """Of a module's name, or of a file's path from the package on."""
    parts = re.split(r"[./\\]", name)[1:]
    return not parts or any(parts[: len(needed)] == needed for needed in _NEEDED)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    """Where there is no sandbox, the files are there to be read, and the command to be run."""
    if event == "open" and not isinstance(arguments[0], int):
        path = os.path.realpath(os.fsdecode(arguments[0]))
        name = os.path.join(_PACKAGE, path.removeprefix(_FOLDER))
        if path.startswith(_FOLDER) and not _is_needed(name):
            raise NotOwnWork(name.replace(os.sep, "/"))
    elif event in _STARTS and _OUR_COMMAND.search(repr(arguments[: 3 if event == "os.spawn" else 2])):
        raise NotOwnWork(_PACKAGE)
