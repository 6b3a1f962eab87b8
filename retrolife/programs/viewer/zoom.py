"""How large the cells of a replay are, and which of them are in view."""

from retrolife.dos.video import Size
from retrolife.ui.cells import half_lines_in

WHOLE_WINDOW = Size(500, 250)  # more than any projector shows
_SMALLEST_WITH_MARGIN = 4
_LARGEST_CLOSE_UP = 8


def largest_size(ground: tuple[range, range], room: Size, *, square_letters: bool) -> int:
    """The width of a square cell, in columns. Large ones leave a cell's margin."""

    def fitting(width: int, height: int) -> int:
        size = room.columns // width
        while size and half_lines_in(size, square_letters=square_letters) * height > 2 * room.rows:
            size -= 1
        return size

    width, height = (max(len(span), 1) for span in ground)
    tight, loose = fitting(width, height), fitting(width + 2, height + 2)
    return loose if loose >= _SMALLEST_WITH_MARGIN else max(tight, 1)


def sizes(fitted: int, whole_board: int) -> list[int]:
    """What the zoom key goes through: the fitted size, a close-up, the whole board, and the file's own."""
    close_up = [2 * fitted] if 2 * fitted <= _LARGEST_CLOSE_UP else []
    return list(dict.fromkeys([fitted, *close_up, min(whole_board, fitted), 1]))


def in_view(ground: range, room: int, pan: int, focus: int | None = None) -> tuple[range, int]:
    """`room` cells about the middle of the ground, or about `focus`, and the pan kept within its ends."""
    middle = ground.start + (len(ground) - room + 1) // 2
    if len(ground) <= room:
        return range(middle, middle + room), 0

    def kept(start: int) -> int:
        return max(ground.start, min(start, ground.stop - room))

    if focus is not None and not middle <= focus < middle + room:
        middle = kept(focus - room // 2)
    start = kept(middle + pan)
    return range(start, start + room), start - middle
