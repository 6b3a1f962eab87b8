"""Finding a file's mistakes. A faulty rule is named only if it reproduces every move that the file shows."""

from collections.abc import Collection
from typing import NamedTuple

from retrolife.classroom.marking import advice
from retrolife.classroom.marking.comparison import Comparison
from retrolife.classroom.marking.evidence import Evidence, moves_in
from retrolife.classroom.marking.faulty_rules import (
    Mover,
    RuleFault,
    by_rule,
    other_rule,
    overlaid,
    reproducing,
    situations,
)
from retrolife.language import Text, joined
from retrolife.life.evolution import Run
from retrolife.life.pattern import Pattern, Placed
from retrolife.life.verdict import headline


class Mistake(NamedTuple):
    cause: advice.Cause
    generation: int  # counted from 0, whatever its header says
    advice: Text
    comparison: Comparison | None = None


def mistakes_in(evidence: Evidence) -> list[Mistake]:
    """The first mistake of each sort (layout, cells or ending, centring, numbering), the earliest first."""
    run, shown = evidence.run, evidence.shown
    pairs = zip(range(len(run)), shown, strict=False)
    agreed = next(
        (n for n, each in pairs if each.placed.pattern != run.pattern(n)), min(len(run), len(shown))
    )
    found = [
        Mistake("leading-space", 0, advice.LEADING_SPACE) if evidence.leading_space else None,
        _in_the_run(evidence, agreed),
        _off_centre(evidence, agreed),
        _misnumbered(evidence),
    ]
    return sorted(filter(None, found), key=lambda mistake: mistake.generation)


def _in_the_run(evidence: Evidence, number: int) -> Mistake | None:
    """`number` is the first generation at which the file and the run part, if they do."""
    run, shown, _, cut_off, flaw = evidence
    if number < len(run):
        if number < len(shown):
            return _wrong_move(evidence, number)
        return Mistake("unreadable", number, flaw) if flaw else _stops_early(evidence)
    if number < len(shown) and run.ending.end == "extinct":
        # After extinction a program may write its empty array, or its old one once more.
        extra = [each.placed.pattern for each in shown[number:]]
        if extra[0] and (extra[0] != run.pattern(number - 1) or _faults(evidence)):
            return _wrong_move(evidence, number)
    if number < len(shown) or cut_off or flaw:
        return Mistake(
            "stops-late", number, _about_ending(advice.GOES_ON + advice.WHEN_TO_STOP[run.ending.end], run)
        )
    return None


def _faults_ending_here(evidence: Evidence) -> dict[RuleFault, Mover]:
    """Those that give every move, and then nothing."""
    dying = (evidence.shown[-1].placed, Pattern())
    return reproducing([dying, *moves_in(evidence.shown)], evidence.run.board)


def _faults(evidence: Evidence) -> dict[RuleFault, Mover]:
    fitting = reproducing(moves_in(evidence.shown), evidence.run.board)
    return (_faults_ending_here(evidence) or fitting) if len(fitting) > 1 else fitting


def _wrong_move(evidence: Evidence, number: int) -> Mistake:
    before, written = evidence.shown[number - 1].placed, evidence.shown[number].placed.pattern
    expected, moves = before.stepped().cells(), moves_in(evidence.shown)
    if faults := _faults(evidence):
        fault, *others = faults
        comparison = Comparison(expected, faults[fault](before).cells(), before.cells())
        return Mistake(fault, number, advice.RULE_FAULTS[fault] + _also(others), comparison)
    rule = other_rule(moves) if len(moves) > 1 else None  # some rule or other fits almost any one move
    found = by_rule(rule, before).cells() if rule else overlaid(written, expected or before.cells())
    comparison = Comparison(expected, found, before.cells())
    if rule:
        words = advice.other_rule(rule)
    elif _is_clipped(comparison):
        words = advice.CLIPPED
    else:
        first = min(expected ^ found, key=lambda cell: cell[::-1])
        words = advice.first_cell(situations(before.cells()).get(first, (False, 0)))
    return Mistake("wrong-cells", number, words, comparison)


def _is_clipped(comparison: Comparison) -> bool:
    """Whether most of the colony is there, and right as far as it reaches."""
    expected, found, _ = comparison
    box = Placed.from_cells(found)
    across, down = range(box.pattern.width), range(box.pattern.height)
    within = {(x, y) for x, y in expected if x - box.left in across and y - box.top in down}
    return found == within and 2 * len(found) >= len(expected)


def _stops_early(evidence: Evidence) -> Mistake:
    run, number = evidence.run, len(evidence.shown)
    if evidence.cut_off:
        return Mistake("stops-early", number, advice.CUT_OFF.format(number=number))
    only_the_last = number == run.ending.generation
    words = _about_ending(advice.LAST_LEFT_OUT if only_the_last else advice.STOPS_EARLY, run, number)
    return Mistake("stops-early", number, words + _also(_faults_ending_here(evidence)))


def _about_ending(words: Text, run: Run, number: int = 0) -> Text:
    columns, rows = run.board
    return words.format(number=number, ending=headline(run.ending), columns=columns - 1, rows=rows - 1)


def _also(faults: Collection[RuleFault]) -> Text | str:
    causes = joined(", ", (advice.TITLES[fault] for fault in faults))
    return joined(" ", ["", advice.ALSO_FITS.format(causes=causes)]) if faults else ""


def _off_centre(evidence: Evidence, agreed: int) -> Mistake | None:
    board = evidence.run.board
    for number, (_, placed) in enumerate(evidence.shown[:agreed]):
        centred = board.centred(placed.pattern)
        if placed != centred:
            words, found, expected, size = (
                (advice.OFF_CENTRE_ACROSS, placed.left, centred.left, board.columns)
                if placed.left != centred.left
                else (advice.OFF_CENTRE_DOWN, placed.top, centred.top, board.rows)
            )
            words = words.format(found=found + 1, expected=expected + 1, size=size)
            return Mistake("not-centred", number, words, Comparison(centred.cells(), placed.cells()))
    return None


def _misnumbered(evidence: Evidence) -> Mistake | None:
    for number, (label, _) in enumerate(evidence.shown):
        if label != number:
            return Mistake("numbering", number, advice.NUMBERING.format(number=number, label=label))
    return None
