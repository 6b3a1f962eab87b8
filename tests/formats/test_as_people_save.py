"""Patterns and runs that have been through a forum, an archiver, a spreadsheet or a wrong code page."""

import gzip
import tracemalloc
from io import BytesIO

import pytest

from retrolife.dos.disk import Disk
from retrolife.formats.life_file.reader import LifeFile
from retrolife.formats.patterns import load_pattern, parse_pattern, read_pattern
from retrolife.life.pattern import Pattern
from tests.formats.samples import GLIDER, ending_of, refusal, run_of, text_of, twin_of

RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"
RUN = run_of("tetromino-t")


@pytest.mark.parametrize(
    "text",
    [
        ".#.\n..#\n###",
        "!Name: Glider\n.#\n..#\n###\n",
        "#N Glider\n# the smallest ship\n.#.\n..#\n###",
        ". # .\n. . #\n# # #",
        "010\n001\n111",
        "# Glider\n0 1 0\n0 0 1\n1 1 1\n",
        "0,1,0\n0,0,1\n1,1,1",
        "0;1;0\n0;0;1\n1;1;1",
        "0\t1\t0\n0\t0\t1\n1\t1\t1",
        f"[code]{RLE}[/code]",
        f"[code]{RLE}",
        f"Look at this!\nIt flies: [CODE=rle]\n{RLE}\n[/CODE] Nice.",
        "[code].O\n..O\nOOO[/code]",
        "[code]\n.#.\n..#\n###\n[/code]",
        f"```rle\n{RLE}\n```",
        f"#C Post it as [code]3o![/code]\n{RLE}\nNot [code]2o![/code]",
        "x = 3, y = 3, rule = LifeSuper\n.A$2.A$3A!",
        "x = 3, y = 3, rule = B3/S23Super\nBC$.DE$3A!",
    ],
)
def test_a_glider_as_people_write_it(text):
    assert parse_pattern(text, "paste").pattern == GLIDER


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        ("##..\n##..", "**/**"),
        ("###", "***"),
        ("#.#\n\n#", "*.*/.../*.."),
        ("#####\n# Blinker\n#\nOOO", "***"),
        ("1 1\n1 1", "**/**"),
        ("0 1\n1 1", "**"),  # Life 1.06
        ("1\n0o!", "*" * 10),  # RLE with a split count
    ],
)
def test_marks_that_have_two_uses(text, picture):
    assert parse_pattern(text, "paste").pattern == Pattern.from_picture(picture)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#..\n#.O\n.O.", "line 1, column 1: unknown character '#'"),
        ("##.\n#?#", "line 2, column 2: unknown character '?'"),
        ("# Glider\n########\n.#.\n..#\n###", "line 3, column 2: unknown character '#'"),
        ("#N Nothing\n#\n", "no live cells"),
        ("010\n021\n111", "line 2, column 2: unknown character '2'"),
        ("010\n01\n111", "line 2, column 1: the rows of a matrix"),
        ("010\n\n111", "line 3, column 1: the rows of a matrix"),
        ("0 1 0\n0 01\n1 1 1", "line 2, column 1: the rows of a matrix"),
        ("Two:\n[code]3o![/code]\n[code]2o![/code]", "line 3, column 1: a second block"),
        ("Look:\n[code].O?[/code]", "line 2, column 9: unknown character '?'"),
        ("x = 2, y = 1, rule = LifeSuper\nAF!", "line 2, column 2: LifeHistory's state F"),
        ("x = 2, y = 1, rule = LifeSuper\nAM!", "line 2, column 2: the state M"),
        ("x = 2, y = 1, rule = B36/S23Super\n2A!", "the rule is B36/S23Super"),
    ],
)
def test_what_is_unclear_is_refused(text, message):
    assert message in refusal(parse_pattern, text, "paste")


def test_gzip_is_unpacked_from_a_file_and_from_a_pipe():
    packed = gzip.compress(RLE.encode("utf-16"))
    assert read_pattern(packed, "FILE").pattern == GLIDER
    assert load_pattern(Disk(), "-", BytesIO(packed).read).pattern == GLIDER
    for damaged in (packed[:-9], packed[:-8] + bytes(8), packed[:10] + b"\xff" * 20):
        assert "damaged gzip" in refusal(read_pattern, damaged, "FILE")


def test_the_size_limit_holds_after_unpacking():
    packed = gzip.compress(b" " * 2**20) * 500
    tracemalloc.start()
    try:
        assert "16 MiB" in refusal(read_pattern, packed, "FILE")
        assert tracemalloc.get_traced_memory()[1] < 100 * 2**20
    finally:
        tracemalloc.stop()


def test_the_largest_picture_is_read_although_its_line_ends_pass_16_mib():
    data = b"!Name: Largest\r\n" + (b"O" + b"." * 4094 + b"O\r\n") * 4096
    pattern = load_pattern(Disk(), "-", BytesIO(data).read).pattern
    assert (pattern.width, pattern.height, pattern.population) == (4096, 4096, 8192)


@pytest.mark.parametrize("cells", ["bo$2bo", "bo$2bo$", "bo$bo$o"])
def test_an_rle_that_ends_early_gets_a_warning(cells):
    warning = parse_pattern(f"x = 3, y = 3\n{cells}\n", "FILE").warning
    assert warning.en.startswith("FILE: ")
    assert "3x3" in warning.en
    assert "3x3" in warning.ru


@pytest.mark.parametrize("cells", ["bo$2bo$3o", "bo$2bo!", "o2b$o3$", "4o4$o"])
def test_a_whole_rle_gets_no_warning(cells):
    assert parse_pattern(f"x = 3, y = 3\n{cells}\n", "FILE").warning is None


@pytest.mark.parametrize("word", ["Поколение", "ПОКОЛЕНИЕ №", "поколение:"])
@pytest.mark.parametrize("saved", ["utf-8", "utf-16"])
def test_a_header_in_a_wrong_code_page_still_begins_a_generation(word, saved):
    spoiled = {word.encode("ascii", "replace").decode(), word.encode().decode("ascii", "replace")[:18]}
    for written in ("utf-8", "cp866", "cp1251", "koi8-r"):
        for read in ("utf-8", "cp866", "cp1251", "koi8-r", "cp1252", "latin-1", "cp437"):
            spoiled.add(word.encode(written, "replace").decode(read, "replace"))
    for header in spoiled:
        life = LifeFile.from_bytes(text_of(RUN).replace("Поколение", header).encode(saved), "LIFE")
        assert [(g.number, g.placed.pattern) for g in life] == [(n, RUN.pattern(n)) for n in range(len(RUN))]
        assert ending_of(life) == RUN.ending


@pytest.mark.parametrize("title", ["Население 4", "Положение 1", "??????? 3"])
def test_another_word_with_a_number_is_no_header(title):
    life = LifeFile.from_bytes(f"{title}\n{text_of(RUN)}".encode(), "LIFE")
    assert (life.title, life.first().number) == ((title,), 0)


def test_a_cut_off_generation_is_no_twin_and_has_none():
    whole = text_of(run_of("blinker"))
    life = LifeFile.from_bytes(whole.encode(), "LIFE")
    assert (twin_of(life, life.first()), twin_of(life, life.last())) == (life.last(), life.first())
    cut = LifeFile.from_bytes(whole[:-5].encode(), "LIFE")
    assert cut.last().cut_off
    assert cut.last().placed.pattern == cut.first().placed.pattern
    assert (twin_of(cut, cut.first()), twin_of(cut, cut.last())) == (None, None)
    assert ending_of(cut).end == "unfinished"
