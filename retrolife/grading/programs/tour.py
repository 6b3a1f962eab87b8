"""Trying every key and edge of a generator that we have never seen, whatever its cursor looks like."""

from retrolife.content import prose
from retrolife.dos.keyboard import ON_THE_CAP
from retrolife.grading.programs.view import Keys, View
from retrolife.language import Text, joined
from retrolife.life.board import Board, interior

_FURTHEST = 90  # presses of one arrow; the widest board has 80 columns
_ARROWS = {"Right": "→", "Down": "↓", "Left": "←", "Up": "↑"}
_ROUND = ("Right", "Down", "Left", "Up")  # from the top left corner, and back to it
# A key, and the corners from and to which it jumps. A corner is named by the arrow that ends there.
_JUMPS = (
    ("End", "Up", "Right"),
    ("PageDown", "Right", "Down"),
    ("Home", "Down", "Left"),
    ("End", "Left", "Down"),
    ("PageUp", "Down", "Up"),
    ("PageDown", "Up", "Down"),
)
_SWAPPED = (("PageUp", "Down"), ("PageDown", "Up"))
_AS_XTERM_SENDS = {"Home": "\x1b[H", "End": "\x1b[F"}  # terminals differ, and a program may know only its own


class Tour:
    """It ends in the top left corner, with no cell set. `mistakes` are what it has found by then."""

    def __init__(self, board: Board, *, on_terminal: bool) -> None:
        self._twins = _AS_XTERM_SENDS if on_terminal else {}
        self.mistakes: list[Text] = []
        self.is_over = False
        self.has_edges = False  # the cursor stops at each
        self._room = interior(board)
        self._corners: dict[str, View] = {}
        self._has_own_cursor = False  # it draws one, and the machine's tells nothing

    def keys(self, toggle: str) -> Keys[None]:
        if (yield from self._edges()):
            self.has_edges = True
            yield from self._jumps()
            yield from self._letter()
            yield from self._go_to("Up")
            if not (yield toggle).changed_from((yield toggle)):
                self.mistakes.append(prose("trials.tour.not_cleared"))
        self.is_over = True

    def _edges(self) -> Keys[bool]:
        for arrow in ("Left", "Up"):
            yield from self._walk(arrow)
        reach = {}
        for arrow in _ROUND:
            views = yield from self._walk(arrow)
            if len(views) == _FURTHEST:
                self.mistakes.append(prose("trials.tour.no_edge", key=_ARROWS[arrow]))
                return False
            self._has_own_cursor |= len({view.cursor for view in views}) < len(views)
            self._corners[arrow], reach[arrow] = views[-1], len(views) + 1
        for arrow, cells in reach.items():
            due = self._room.columns if arrow in ("Left", "Right") else self._room.rows
            if cells != due:
                self.mistakes.append(
                    prose("trials.tour.reach", key=_ARROWS[arrow], found=cells, expected=due)
                )
                break
        return True

    def _walk(self, arrow: str) -> Keys[list[View]]:
        """The screen after each press, until one changes nothing."""
        views: list[View] = []
        while len(views) < _FURTHEST and [view := (yield arrow)] != views[-1:]:
            views.append(view)
        return views

    def _go_to(self, corner: str) -> Keys[None]:
        for arrow in (_ROUND[_ROUND.index(corner) - 1], corner):
            yield from self._walk(arrow)

    def _is_same_place(self, view: View, other: View) -> bool:
        return view == other if self._has_own_cursor else view.cursor == other.cursor

    def _jumps(self) -> Keys[None]:
        faulty, landed, is_in_place = {}, dict[str, View](), True
        for key, origin, corner in _JUMPS:
            if not is_in_place:
                yield from self._go_to(origin)
            view = yield key
            landed.setdefault(key, view)
            is_in_place = self._is_same_place(self._corners[corner], view)
            if not is_in_place and key in self._twins:
                is_in_place = self._is_same_place(self._corners[corner], (yield self._twins[key]))
            if not is_in_place:
                faulty[key] = ON_THE_CAP.get(key, key)
        if faulty:
            self.mistakes.append(prose("trials.tour.jumps", keys=joined(", ", faulty.values())))
        if all(self._is_same_place(self._corners[corner], landed[key]) for key, corner in _SWAPPED):
            self.mistakes.append(prose("misprints.at_fault_somewhere") + prose("misprints.copied.pages"))
        if not is_in_place:
            yield from self._go_to("Down")

    def _letter(self) -> Keys[None]:
        """K has the scan code of Left."""
        after_left = yield "Left"
        yield "Right"
        if self._is_same_place(after_left, (yield "K")):
            self.mistakes.append(prose("verdicts.no_prefix"))
