"""The faults of a program that a file can prove, and how to tell the pupil of those that spoil a move."""

from collections.abc import Iterator, Sequence
from typing import Literal

from retrolife.content import prose
from retrolife.language import Text, counted, joined
from retrolife.life.neighbours import AROUND
from retrolife.life.pattern import Cell
from retrolife.marking.diagnosis import Diagnosis
from retrolife.marking.faulty_rules import (
    LIFE,
    NO_BIRTHS,
    NO_DEATHS,
    MoveFault,
    Rule,
    Way,
    fate,
    slipped_neighbourhoods,
)

Reason = Literal[MoveFault, "leading-space", "extra-rows", "no-newline", "not-emptied", "not-moved"]

_IN_READING_ORDER = sorted(AROUND, key=lambda cell: cell[::-1])
_WITH_NEIGHBOURS = Text("neighbour|neighbours", "соседе|соседях|соседях")


def explained(diagnosis: Diagnosis) -> Text:
    """The faults that a file proves, or why none is named."""
    told = [_told(fault, [way for way in diagnosis.ways if way.fault == fault]) for fault in diagnosis.named]
    if not told:
        return prose("marking.too_short" if diagnosis.ways else "marking.unknown_fault")
    if len(told) == 1:
        return told[0]
    listed = (joined(" ", [f"{n}.", each]) for n, each in enumerate(told, 1))
    return joined("\n", [prose("marking.several_faults"), *listed])


def miscounts() -> Iterator[tuple[Text, Sequence[Cell]]]:
    """Each known way to miscount neighbours: the words for it, and where the cells that it counts lie."""
    yield prose("marking.fault.counts-itself"), [*AROUND, (0, 0)]
    for counted_cells in slipped_neighbourhoods():
        yield _wrong_neighbours([counted_cells]), counted_cells


def wrong_rule(rule: Rule) -> Text:
    """How a rule differs from Life's."""
    if rule in (NO_BIRTHS, NO_DEATHS):
        return prose("marking.fault.no-births" if rule == NO_BIRTHS else "marking.fault.no-deaths")
    return _wrong_numbers([rule])


def _told(fault: MoveFault, ways: list[Way]) -> Text:
    """The words for a fault, with only those details that all its ways share."""
    if fault == "wrong-neighbours":
        return _wrong_neighbours([way.counted for way in ways])
    if fault == "other-rule":
        return _wrong_numbers([way.rule or LIFE for way in ways])
    return prose(f"marking.fault.{fault}")


def _wrong_neighbours(counts: list[tuple[Cell, ...]]) -> Text:
    if all(set(each) == {(x, y) for x, y in AROUND if x and y} for each in counts):
        return prose("marking.corners_only")
    which = prose("marking.some_neighbours")
    if lost := [_place(cell) for cell in _IN_READING_ORDER if all(cell not in each for each in counts)]:
        which = prose("marking.not_counted", places=joined(", ", lost))
    if twice := [_place(cell) for cell in AROUND if all(each.count(cell) > 1 for each in counts)]:
        which += prose("marking.twice", place=twice[0])
    return prose("marking.fault.wrong-neighbours", which=which)


def _place(cell: Cell) -> Text:
    return prose(f"marking.place.{cell[0]},{cell[1]}")


def _wrong_numbers(rules: list[Rule]) -> Text:
    changes = [
        prose(f"marking.change.{fate(each, rules[0])}", count=counted(each[1], _WITH_NEIGHBOURS))
        for each in sorted(frozenset.intersection(*(rule ^ LIFE for rule in rules)))
    ]
    which = prose("marking.this_rule" if changes else "marking.some_rule", changes=joined("; ", changes))
    return prose("marking.fault.other-rule", which=which)
