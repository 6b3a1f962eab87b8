"""Runs the original kaleidoscope, and fits its picture to the window from outside."""

from contextlib import suppress

from retrolife.content import prose
from retrolife.dos.graph import Rectangle, init_graph
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.originals import kaleidoscope as original
from retrolife.programs.kaleidoscope.picture import Look, original_frame, picture
from retrolife.programs.kaleidoscope.state import Kaleidoscope, Variation, fitted, room_for, visible_part


class _OtherSize(Exception):
    """Another size of square fits now. That the terminal has sixel is learnt just after the start."""


def run_original(pc: Machine, start: Variation, look: Look, *, generation: int, fit: bool) -> None:
    crt, spare = pc.crt, 2 * look.pitch - 1 - look.grid  # the original's frame stands a little off
    shown = 0  # the cells on the screen
    generations_shown = 0  # by the original; once it has made a step, the size stays

    def sized() -> Variation:
        columns, rows = room_for(crt, look, 0)
        return fitted(start, look, Size(columns - spare, rows - spare)) if fit else start

    def part() -> Rectangle:
        return visible_part(original_frame(state.history.square, look), room_for(crt, look, 0))

    def draw() -> None:
        if generations_shown <= 1 and sized() != state.start:
            raise _OtherSize
        square = state.history.square
        init_graph(crt, picture(square, shown, look, original_frame(square, look), part()), 0)

    def show(cells: int) -> None:
        nonlocal shown, generations_shown
        shown, generations_shown = cells, generations_shown + 1

    crt.before_wait = draw
    while True:
        state = Kaleidoscope(sized(), look)
        state.go_to(generation)
        generations_shown = 0
        with suppress(_OtherSize):
            while state.seeking:
                shown = state.history.cells
                if crt.key_within(0):
                    break
                state.seek()
            original.main(crt, state.history.square, state.history.cells, show)
            break
    if part() != original_frame(state.history.square, look):
        pc.parting_words.append(prose("screens.kaleidoscope.only_the_middle"))
