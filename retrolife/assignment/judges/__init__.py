"""A judge for each step. It calls the pupil's code, and raises Failure at the first wrong result."""

from collections.abc import Callable, Sequence
from functools import partial

from retrolife.assignment.judges.filling import judge_new_gen, judge_transform
from retrolife.assignment.judges.generator import judge_start_gen
from retrolife.assignment.judges.history import judge_evolve, judge_out, judge_period
from retrolife.assignment.judges.places import judge_empty, judge_near
from retrolife.dialects.runner import Runner
from retrolife.life.pattern import Pattern


def judges(starts: Sequence[Pattern]) -> dict[str, Callable[[Runner], None]]:
    return {
        "near": judge_near,
        "empty_line": partial(judge_empty, name="empty_line"),
        "empty_col": partial(judge_empty, name="empty_col"),
        "new_gen": judge_new_gen,
        "transform": judge_transform,
        "out": judge_out,
        "period": judge_period,
        "evolve": partial(judge_evolve, further=starts),
        "start_gen": judge_start_gen,
    }
