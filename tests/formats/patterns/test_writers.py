import shutil
import subprocess
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrolife.formats.patterns import parse_pattern, read_pattern
from retrolife.formats.patterns.file import PatternFile
from retrolife.formats.patterns.writers import cells_text, rle_text
from retrolife.life.pattern import Pattern
from tests.formats.samples import GLIDER, soup

patterns = st.sets(st.tuples(st.integers(0, 150), st.integers(0, 12)), min_size=1).map(Pattern.from_cells)
words = st.text("abox$!#=.*:[]'/ 123Поколение", max_size=20) | st.sampled_from(
    [
        "x = 1, y = 1",
        "Gen[1][1]:='*';",
        "Поколение 0",
        "Author: A",
        "Life 1.06",
        "r 3/23",
        "XRLE Pos=1,1",
        "P 1 1",
    ]
)
writers = pytest.mark.parametrize("write", [rle_text, cells_text])


def test_the_forms_written():
    file = PatternFile(GLIDER, "Glider", ("Author: Richard K. Guy", "Small."))
    assert (
        rle_text(file) == "#N Glider\n#O Richard K. Guy\n#C Small.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    )
    assert cells_text(file) == "!Name: Glider\n!Author: Richard K. Guy\n!Small.\n.O.\n..O\nOOO\n"


@writers
@given(patterns, words.map(str.strip), st.lists(words.map(str.rstrip), max_size=4).map(tuple))
def test_what_is_written_is_read_back(write, pattern, name, comments):
    file = PatternFile(pattern, name, comments)
    assert parse_pattern(write(file), "written") == file


def test_rle_lines_are_short_and_split_no_token():
    lines = rle_text(PatternFile(soup(Random(3), 300, 40))).splitlines()
    assert max(map(len, lines)) == 70
    assert all(line[-1] in "bo$!" for line in lines[1:])


@writers
def test_a_comment_cannot_become_cells_or_control_codes(write):
    text = write(PatternFile(GLIDER, "a\nooo", ("b\rOOO\u2028\x1b[2J", "o" * 30_000)))
    assert text.replace("\n", "").isprintable()
    assert parse_pattern(text, "written").pattern == GLIDER


@writers
def test_the_largest_box_is_read_back(write):
    corners = Pattern.from_cells([(0, 0), (4095, 4095)])
    assert parse_pattern(write(PatternFile(corners)), "written").pattern == corners


@pytest.mark.skipif(not shutil.which("bgolly"), reason="needs Golly")
@writers
def test_golly_reads_the_same_cells(write, tmp_path):
    random = Random(4)
    sparse = Pattern.from_cells((random.randrange(400), random.randrange(200)) for _ in range(30))
    for pattern in (GLIDER, Pattern.from_picture("*"), sparse, soup(random, 90, 30)):
        for remarks in (("", ()), ("Планер", ("3 o's and $2!", "", "o" * 30_000))):
            (tmp_path / "ours").write_text(write(PatternFile(pattern, *remarks)), encoding="utf-8")
            command = ["bgolly", "-m", "0", "-o", "golly.rle", "ours"]
            subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
            assert read_pattern((tmp_path / "golly.rle").read_bytes(), "golly.rle").pattern == pattern
            (tmp_path / "golly.rle").unlink()
