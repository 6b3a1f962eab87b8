"""From a source to a program that can be run."""

import gc
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType

from retrolife.turbo.code.layout import Layout
from retrolife.turbo.code.routines import module
from retrolife.turbo.lexer import Finder
from retrolife.turbo.parser.programs import Reader
from retrolife.turbo.parser.state import DEEPEST
from retrolife.turbo.tree import Routine, Unit

FILE = "program.pas"  # in the code of the program itself; a unit's has its own name

_FRAMES_A_LEVEL = 30  # of Python's, for each of the parser's
_never_freed: list[object] = []


@dataclass(frozen=True)
class Program:
    units: list[Unit]  # in the order in which they start; the last is the program itself
    codes: list[CodeType]
    layout: Layout

    def loop_around(self, line: int) -> int:
        """The line of the innermost `while` or `repeat` that holds this one, or else the line itself."""
        return max((loop.start for loop in self.units[-1].loops if line in loop), default=line)


def compiled(
    text: str,
    find: Finder = lambda _: None,
    interfaces: dict[str, str] | None = None,
    is_stepped: Callable[[Routine], bool] = lambda _: False,
) -> Program:
    """Or a CompileError. `interfaces` are of units in Python that the program has without asking.

    A routine of the program that `is_stepped` calls a debugger's `step` and `turn`.
    """
    sys.setrecursionlimit(max(sys.getrecursionlimit(), DEEPEST * _FRAMES_A_LEVEL))
    was_collecting = gc.isenabled()
    gc.disable()  # nearly all that is made is kept, so looking for garbage would only take time
    try:
        units = Reader(find, interfaces or {}).program(text)
        layout = Layout(units)
        return Program(
            units, [_code(unit, layout, is_stepped if unit is units[-1] else None) for unit in units], layout
        )
    finally:
        if sys.platform == "emscripten":  # Pyodide dies in freeing a chain of a thousand objects
            _never_freed.append(gc.get_objects(generation=0))
        if was_collecting:
            gc.enable()


def _code(unit: Unit, layout: Layout, is_stepped: Callable[[Routine], bool] | None) -> CodeType:
    file = unit.main.place.file
    return compile(module(unit, layout, is_stepped), f"<{file}>" if file else FILE, "exec", dont_inherit=True)
