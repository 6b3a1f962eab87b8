"""Marking what real programs write: the right one in several styles, and faulty copies of it."""

import shutil
from io import BytesIO

import pytest

from retrolife.errors import Refusal
from retrolife.formats.life_file.writer import life_text
from retrolife.life.board import NARROW, WIDE
from retrolife.life.evolution import evolve
from retrolife.marking.run_file import Start, five_starts, mark_file
from tests.marking.faulty_pascal import FAULTY, RIGHT, build, write_life

pytestmark = pytest.mark.skipif(not shutil.which("fpc"), reason="needs Free Pascal")

# From some starts these write exactly what a simpler fault would.
LOOK_ALIKES = {
    "column by column": "stops-early",  # a row dies at once
    "only diagonal neighbours": "stops-early",
    "takes itself off even when empty": "no-births",  # a birth then needs 4 neighbours
}


def cause_in(written: bytes, start: Start):
    try:
        return mark_file(BytesIO(written), "LIFE", [start]).cause
    except Refusal:
        return "unreadable"


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_program_is_right(style, tmp_path):
    build(RIGHT[style], tmp_path)
    for board in (NARROW, WIDE):
        for start in five_starts():
            assert cause_in(write_life(tmp_path, start.pattern, board.columns), start) is None


@pytest.mark.parametrize("fault", FAULTY, ids=": ".join)
def test_the_five_starts_find_a_fault_and_name_no_other(fault, tmp_path):
    build(FAULTY[fault], tmp_path)
    for board in (NARROW, WIDE):
        causes = {}
        for start in five_starts():
            written = write_life(tmp_path, start.pattern, board.columns)
            if written != b"".join(life_text(evolve(start.pattern, board))):
                causes[start.name] = cause_in(written, start)
        assert set(causes.values()) - {None, LOOK_ALIKES.get(fault[1])} == {fault[0]}, (board, causes)
