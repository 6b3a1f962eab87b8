"""Breakpoints, and the bar on the line at which the program stands."""

from collections.abc import Sequence

from retrolife.content import prose
from retrolife.dos.machine import Machine
from retrolife.programs.workshop.state import Workshop
from retrolife.ui import theme


def toggle_breakpoint(pc: Machine, shop: Workshop) -> None:
    line = shop.editor.cursor.row + 1
    shop.breakpoints ^= {line}
    shop.notice = prose("debugger.breakpoint_set" if line in shop.breakpoints else "debugger.breakpoint_gone")


def moved(breakpoints: set[int], before: Sequence[str], after: Sequence[str]) -> set[int]:
    """Each keeps to its line as others come and go, and goes with it."""
    if not breakpoints or len(before) == len(after):
        return breakpoints
    above = _alike(before, after)
    below = _alike(before[above:][::-1], after[above:][::-1])
    return {
        line if line <= len(before) - below else line + len(after) - len(before)
        for line in breakpoints
        if line <= len(after) - below or line > len(before) - below
    }


def _alike(one: Sequence[str], other: Sequence[str]) -> int:
    """How many lines they begin with in common."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((number for number, (line, twin) in pairs if line != twin), min(len(one), len(other)))


def draw_marks(pc: Machine, shop: Workshop) -> None:
    video, pause = pc.crt.video, shop.pause
    for line, area in shop.window.rows().items():
        if line in shop.breakpoints:
            video.paint(area.left, area.top, area.width, theme.BREAKPOINT)
            video.put(area.left - 1, area.top, "•", theme.BREAKPOINT)
        if pause and line == pause.sight.place.line:
            colours = theme.PAST_LINE if pause.steps_back else theme.CURRENT_LINE
            if not pause.steps_back and pause.program.stop.fault:
                colours = theme.ERROR_BAR
            video.paint(area.left, area.top, area.width, colours)
            video.put(area.left - 1, area.top, "►", theme.BREAKPOINT if line in shop.breakpoints else colours)
