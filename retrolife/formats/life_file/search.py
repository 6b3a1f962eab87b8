"""What a LIFE file does not record and has to be searched for: the board's height, a twin, a shift."""

from collections.abc import Iterable, Iterator

from retrolife.formats.life_file.generation import Generation
from retrolife.formats.life_file.headers import WINDOW
from retrolife.formats.life_file.pages import Pages
from retrolife.life.board import LARGEST_SIDE, Board
from retrolife.life.evolution import DEFAULT_MAX_GENERATIONS, evolve
from retrolife.life.pattern import Pattern


def rows_shown(pages: Pages, windows: Iterable[int], least: int) -> int:
    """The board's height: `least`, unless a generation in these windows is taller."""
    tallest = needed = least
    for start in windows:
        for block in pages.blocks(start):
            # Counting marks spares parsing all but the tallest.
            if pages.layout.dotless or len(block.marks) > (tallest + 0.5) * pages.layout.columns:
                generation = pages.at(block.offset)
                height = len(generation.rows)
                if height > tallest:
                    is_whole_board = generation.placed.pattern.height < height
                    # A run goes on only while two rows are spare.
                    spare = 1 if generation.end == pages.size else 2
                    tallest, needed = height, max(needed, height if is_whole_board else height + spare)
    return min(needed, LARGEST_SIDE)


def twins(pages: Pages, wanted: Generation, *, earlier: bool) -> Iterator[Generation | None]:
    """The generations of the same shape on one side, the nearest first, and None after each window."""
    pattern = wanted.placed.pattern
    if not pattern or wanted.cut_off:
        return
    # The rows end to end, from the first counter to the last, are the same wherever on the board they lie.
    marks = "".join(wanted.rows).replace(" ", "").strip(".")
    needle = marks.encode() if marks.isascii() else b""
    reach = WINDOW + min(2 * (wanted.end - wanted.offset), WINDOW)
    here = wanted.offset // WINDOW
    for start in pages.windows[here::-1] if earlier else pages.windows[here:]:
        blocks = pages.blocks(start) if needle in pages.marks(start, start + reach) else []
        for block in reversed(blocks) if earlier else blocks:
            if (
                (block.offset < wanted.offset if earlier else block.offset > wanted.offset)
                and needle in block.marks
                and pages.population(block) == pattern.population
                and (found := pages.at(block.offset)).placed.pattern == pattern
                and not found.cut_off
            ):
                yield found
        yield None


def true_shift(pattern: Pattern, period: int) -> tuple[int, int]:
    """How far a shape moves in a period. Centring hides that, so it is run again."""
    room = Board(LARGEST_SIDE + 2, LARGEST_SIDE + 2)
    again = evolve(pattern, room, min(period, DEFAULT_MAX_GENERATIONS)).ending
    return again.shift if again.shift and (again.first, again.period) == (0, period) else (0, 0)
