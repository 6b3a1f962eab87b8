"""Where two runs differ, and what to say of it. Generations are paired by their places in the runs."""

from collections.abc import Iterator
from itertools import count, zip_longest
from typing import NamedTuple

from retrolife.language import Text, counted
from retrolife.life.motion import following, ground_covered, lined_up
from retrolife.life.pattern import Placed
from retrolife.programs.viewer.compare.sides import RightSide, Side, Still
from retrolife.programs.viewer.findings import Findings, empty_end, shape, stride_for, work

_SAME = Text("The runs are the same. Generations: {count}.", "Записи совпадают. Поколений: {count}.")
_RIGHT = Text("Every generation has the right cells.", "Во всех поколениях фигуры верные.")
_SAME_SO_FAR = Text(
    "The first {count} generations are the same; the rest were not compared.",
    "Сравнено поколений: {count}, различий нет. Остальные не сравнивались.",
)
_SAME_BUT = Text("The cells are the same throughout, but {what}.", "Фигуры везде одинаковы, но {what}.")
_RENUMBERED = Text("the numbers of the generations differ", "поколения пронумерованы по-разному")
_MOVED = Text("they lie in different columns", "стоят в разных столбцах")
_FIRST = Text("First difference", "Первое различие")
_LATER = Text("Difference", "Различие")
_AT = Text("{which}, generation {number}: {what}.", "{which}, поколение {number}: {what}.")
_CELLS = Text("cell|cells", "клетка|клетки|клеток")
_ENDED = Text("the run {side} has ended", "запись {side} уже кончилась")
_DAMAGED = Text("the run {side} is damaged here", "запись {side} повреждена")
_CUT_OFF = Text("the run {side} is cut off here", "запись {side} оборвана")
_SIDES = (Text("on the left", "слева"), Text("on the right", "справа"))


def _differ(one: Still | None, other: Still | None) -> bool:
    return not (one and other and (one.pattern, one.damage) == (other.pattern, other.damage))


class Pair(NamedTuple):
    """Two generations, laid on one plane so that the fewest cells differ."""

    ordinal: int
    stills: tuple[Still | None, Still | None]
    places: tuple[Placed, Placed]

    @property
    def number(self) -> int:
        return next(still.number for still in self.stills if still)

    @property
    def differs(self) -> bool:
        return _differ(*self.stills)

    @property
    def marks_cells(self) -> bool:
        return all(self.stills) and self.differs

    @property
    def ground(self) -> tuple[range, range]:
        return ground_covered(list(self.places))


class Differences(Findings):
    """Its places are ordinals. The end of the shorter run is one difference, and the last."""

    def __init__(self, one: Side, other: Side) -> None:
        super().__init__()
        self.sides = one, other
        self._remark: Text | None = None  # what else differs, where the cells do not

    def pair(self, ordinal: int) -> Pair | None:
        """The two generations at an ordinal, or None if neither run is that long."""
        one, other = stills = self._stills(ordinal)
        if not (one and other) or one.pattern == other.pattern:
            first, second = (Placed(still.pattern) if still else Placed() for still in stills)
            return Pair(ordinal, stills, (first, second)) if one or other else None
        before = self.sides[1].still(ordinal - 1) if ordinal else None
        earlier = Placed(before.pattern) if before else Placed()
        model = following(earlier, other.pattern)
        return Pair(ordinal, stills, (lined_up(one.pattern, model, earlier), model))

    def sameness(self) -> Text:
        """What to say of runs in which no difference was found."""
        if self.sides[1].is_abridged:
            return _SAME_SO_FAR.format(count=self.reached + 1)
        if self._remark:
            return _SAME_BUT.format(what=self._remark)
        return _RIGHT if isinstance(self.sides[1], RightSide) else _SAME.format(count=self.reached + 1)

    def describe(self, pair: Pair) -> Text:
        """What to say of a pair that differs."""
        which = _FIRST if pair.ordinal == self.first else _LATER
        return _AT.format(which=which, number=pair.number, what=_what_differs(pair))

    def _stills(self, ordinal: int) -> tuple[Still | None, Still | None]:
        one, other = (side.still(ordinal) for side in self.sides)
        return (None, None) if not other and self.sides[1].is_abridged else (one, other)

    def _scan(self) -> Iterator[tuple[int, bool, int]]:
        left, right = self.sides
        stride, same_width = stride_for(max(left.columns, right.columns)), left.columns == right.columns
        for ordinal, (one, other) in enumerate(zip_longest(left.packed(stride), right.packed(stride))):
            if not (one and other):
                if other or not right.is_abridged:
                    yield ordinal, True, 0
                return
            parsed = one.cells is None or other.cells is None
            if one.cells is None or other.cells is None:
                first, second = left.parsed(one), right.parsed(other)
                differs, moved = _differ(first, second), first.left != second.left
            elif one.cells == other.cells:
                differs = moved = False
            else:
                differs = shape(one.cells) != shape(other.cells)
                moved = bool((empty_end(one.cells) - empty_end(other.cells)) % stride)
            if not self._remark and one.number != other.number:
                self._remark = _RENUMBERED
            elif not self._remark and moved and same_width:
                self._remark = _MOVED
            yield ordinal, differs, work(one, parsed=parsed) + work(other, parsed=parsed)

    def _walk(self, place: int, way: int) -> Iterator[tuple[int, bool]]:
        for ordinal in count(place + 1) if way > 0 else range(place - 1, -1, -1):
            stills = self._stills(ordinal)
            if all(stills) or (any(stills) and all(self._stills(ordinal - 1))):
                yield ordinal, _differ(*stills)
            elif way > 0:
                return
            else:
                yield ordinal, False


def _what_differs(pair: Pair) -> Text:
    for side, still in zip(_SIDES, pair.stills, strict=True):
        if not still:
            return _ENDED.format(side=side)
        if still.damage or still.cut_off:
            return (_DAMAGED if still.damage else _CUT_OFF).format(side=side)
    cells = len(pair.places[0].cells() ^ pair.places[1].cells())
    return counted(cells, _CELLS)
