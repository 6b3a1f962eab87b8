import os
import re
import subprocess
import sys
import tracemalloc

import pytest

from retrolife.dos.disk import Disk
from retrolife.formats.patterns import load_pattern, parse_pattern, read_pattern
from retrolife.life.pattern import Pattern
from tests.formats.samples import CASES, DATA, GLIDER, case, refusal, run_of, text_of

RLE = "x = 3, y = 3\nbo$2bo$3o!\n"
PASCAL = "Gen[1][2]:='*'; Gen[2,3] := '*';\nGen[3][1]:='*'; Gen[3][2]:='*'; Gen[3][3]:='*';\n"
C = PASCAL.replace(":=", "=").replace("2,3", "2][3")
FORMATS = {
    "rle": "#N Планер\n#C Первый корабль\n" + RLE,
    "cells": "!Name: Планер\n!Первый корабль\n.O\n..O\nOOO\n",
    "1.05": "#Life 1.05\n#D Name: Планер\n#D Первый корабль\n#N\n#P -1 -1\n.*\n..*\n***\n",
    "1.06": "#Life 1.06\n#D Name: Планер\n#D Первый корабль\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "picture": ".О.\n..о\nХхО\n",
    "assignments": "{ Планер }\n" + PASCAL,
    "life": text_of(run_of("glider")),
}


@pytest.mark.parametrize(("name", "picture"), CASES["patterns"].items())
def test_the_cases_are_read(name, picture):
    assert read_pattern(case(name), name).pattern == Pattern.from_picture(picture)


@pytest.mark.parametrize(("name", "words"), CASES["refused"].items())
def test_the_cases_are_refused(name, words):
    message = refusal(read_pattern, case(name), "FILE")
    assert message.startswith("FILE")
    assert all(re.search(word, message, re.IGNORECASE) for word in words)


@pytest.mark.parametrize("form", FORMATS)
def test_an_ordinary_file_reads_as_a_clean_one(form):
    text = FORMATS[form]
    clean = parse_pattern(text, "clean")
    assert clean.pattern == GLIDER
    if "Первый" in text:
        assert (clean.name, clean.comments) == ("Планер", ("Первый корабль",))
    indented = re.sub(r"(?m)^(?=.)", "  ", text)
    for layout in (text, text.rstrip(), "\n\n" + text + "\n\n", indented, text.replace("\n", " \t\n")):
        for newline, end in (("\n", ""), ("\r\n", "\x1a"), ("\r", ""), ("\r\r\n", "")):
            for encoding in (
                "utf-8",
                "utf-8-sig",
                "utf-16",
                "utf-16-le",
                "utf-16-be",
                "cp866",
                "cp1251",
                "koi8-r",
            ):
                data = (layout.replace("\n", newline) + end).encode(encoding)
                assert read_pattern(data, "saved") == clean, data


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x=3,y=3 bo$2bo$3o",
        "X = 3 , Y = 3 , Rule = Life\nbo$2 bo$3\n  o!",
        "x = 3, y = 3,\nrule = B3 / S23\nbo$2bo$3o!",
        "x = 99999, y = 0, h = 0, rule = s23/b3\n9000$9000bo$9001bo$8999b3o!",
        "#r 23/3\n#R 3 4\nbo$\n#C between! 2o\n2bo$3o!",
        "#r LifeHistory\n.A$BDC$3E!",
        "x = 3, y = 3, rule = B3/S23\n.A$2.A$3A!",
        "Code: Select all\n" + RLE,
        RLE + "Generation 0\n***\nx = 1, y = 1, rule = B2/S\nGen[0][0]:='*'",
        "bo$2bo$3o!\nx = 1",
        "#C Gen[1][1]:='*'\nbo$2bo$3o!",
        "!" + "long " * 99 + "Gen[1][1]:='*'\n.O\n..O\nOOO",
        "!costs $5\n.O ! nose\n!between\n..O\nOOO",
        ".x.\n    ..x\n    xxx",
        ". O .\n. . O\nO O O",
        ".\xa0*\xa0.\n. . *\n* * *",
        "".join(row.ljust(40, ".") + "\n" for row in (" *", " .*", "***")),
        "#Life 1.05\n#R 23/3\n#P\n.*\n\n..*\n#P\n***",
        "#P 1 0\n*\n#P 0 2\n***\n#P 2 1\n*",
        "1 0\n2 1\n0 2\n1 2\n2 2\n2 2",
        "#Life 1.06\n#N\n+1\t0\n\n2 1\n0 2\n1 2\n2 2",
        PASCAL + "(* Gen[9][9]:='*'; *) // Gen[8][8]:='*';\n/* Gen[7][7]:='*'; */ { it's Gen[6][6]:='*' }",
        "writeln('{'); " + PASCAL + "writeln('}'); if Gen[i][j]='*' then write('*');",
        "for i:=1 to 21 do for j:=1 to 40 do Gen[i][j]:='.';\n" + PASCAL,
        PASCAL + "Gen[5][5]:='*'; Gen[5][5]:='.'",
        PASCAL.replace("'*'", "‘*’"),
        C + "{ gen[9][9]='*'; }",
        "#include <stdio.h>\nchar gen[22][81];\nvoid start(char (*p)[81])\n{\n"
        + C
        + "if (gen[i][j]=='*') {}\n}",
    ],
)
def test_other_ways_to_write_a_glider(text):
    assert parse_pattern(text, "paste").pattern == GLIDER


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 3, y = 1\n#C\n3o$\n 2o3!", "line 4, column 4: a count"),
        ("x = 3, y = 1\no0bo!", "line 2, column 2: a count"),
        ("x = 3, y = 1\n1 2o!", "line 2, column 1: a count"),
        ("x = 3, y = 13o!", "line 1, column 8: the header"),
        ("x = 3, y = 1\nxAo!", "line 2, column 1: unknown character 'x'"),
        ("x = 3, y = 1\nBAC!", "line 2, column 1: unknown character 'B'"),
        ("x = 3, y = 1, rule = LifeHistory\nAF!", "line 2, column 2: LifeHistory's state F"),
        ("x = 3, y = 1, rule = HighLife\n3o!", "the rule is HighLife"),
        ("x = 3, y = 1, rule = B3/S23V\n3o!", "the rule is B3/S23V"),
        ("#r 23/36\n3o!", "the rule is 23/36"),
        ("bo$2bo$\nx = 3, y = 3\n3o!", "line 1, column 1: cells come before"),
        ("x = 3, y = 1\n3o$\nx = 3, y = 1\n3o!", "line 3, column 3: unknown character '='"),
        ("x = 0, y = 0\n!", "no live cells"),
        ("...\n...", "no live cells"),
        (".O.\n..0\nOOO", "line 2, column 3: unknown character '0'"),
        (".o.\n.bo\nooo", "line 2, column 2: unknown character 'b'"),
        (".#.\n..O\n###", "line 1, column 2: unknown character '#'"),
        (".O.\n…O\nOOO", "line 2, column 1: unknown character '…' (U+2026)"),
        (".O.\n.\x1b.", "line 2, column 2: unknown character U+001B"),
        (" *\n  *\n***", "line 2, column 3: this row is indented"),
        ("** *\n****", "line 1, column 3: a space"),
        ("#Life 1.05\n#R 125/36\n#P\n**", "the rule is 125/36"),
        ("#Life 1.05\n#P 1\n**", "line 2, column 1: #P should"),
        ("#Life 1.05\n#I glider 4 4\n#P\n**", "Xlife"),
        ("#Life 1.06\n0 0\n1 1 1", "line 3, column 1: '1 1 1' is not"),
        ("#Life 1.06\n0 0\n#P 5 5\n1 1", "Xlife"),
        (PASCAL + "Gen[i][3]:='*';", "line 3, column 5: the index 'i' is not a number"),
        (PASCAL + "Gen[2,-3]:='*';", "the index is -3"),
        (PASCAL + "Gen[2][3:='*';", "line 3, column 11: this statement"),
        (PASCAL + "Gen[2][3]:=*;", "line 3, column 1: this statement"),
        (PASCAL + "Gen[2]:='..**';", "line 3, column 9: this statement"),
        (PASCAL + "Gen[2][3]:='+';", "unknown character '+'"),
        (PASCAL + "{ Gen[2][3]:='*';", "line 3, column 1: this comment is never closed"),
        (f"procedure A;\n{PASCAL}procedure B;\n{PASCAL}", "line 5, column 1: cells are also set"),
        (C + "Gen[5][5]=Gen[5][6]='*';", "line 3, column 1: this statement"),
        ("#MCell 4.20\n#L A", "MCell"),
        ("<!DOCTYPE html>\n<html>", "a web page"),
        (FORMATS["life"].replace("Поколение 0", "Начало"), "line 2, column 1: these cells come before"),
        (FORMATS["life"][:60], "line 3: the file is cut off"),
        (FORMATS["life"].replace("..*", ".*", 1), "line 2, column 40: this row is 39 long"),
    ],
)
def test_what_is_unclear_is_refused_with_its_place(text, message):
    assert message in refusal(parse_pattern, text, "paste")


@pytest.mark.parametrize(
    ("data", "kind"),
    [(b"PK\3\4", "zip"), (b"\x1f\x8b\x08", "gzip"), (b"GIF89a", "GIF"), (b"\0" * 99, "binary")],
)
def test_binary_files_are_refused_by_name(data, kind):
    assert kind in refusal(read_pattern, data, "FILE")


def test_comments_are_read_in_their_encoding():
    data = "!Первый\n!второй корабль\n".encode("cp1251") + ".О\n..О\nООО".encode()
    assert read_pattern(data, "FILE")[:3] == (GLIDER, "", ("Первый", "второй корабль"))
    assert read_pattern("!René Müller\nO".encode("cp1252"), "FILE").comments == ("René Müller",)


def test_assignments_state_the_corner():
    assert read_pattern(case("startgen.pas"), "FILE").corner == (1, 1)
    assert parse_pattern(RLE, "paste").corner is None


@pytest.mark.parametrize(
    "form", ["{}o!", "o{}$o!", "o{}bo!", "#Life 1.06\n0 0\n0 {}", "#P 0 0\n*\n#P -{} 0\n*", "Gen[{}][1]:='*'"]
)
def test_a_huge_pattern_is_refused_before_room_is_made(form):
    assert parse_pattern(form.format(4094), "paste").pattern
    tracemalloc.start()
    try:
        for size in (4097, 10**9, "9" * 5000):
            assert re.search(
                "4096x4096|whole numbers|statement", refusal(parse_pattern, form.format(size), "FILE")
            )
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


def test_the_limit_is_on_the_live_cells_exactly():
    assert parse_pattern("4096o4095$o!", "paste").pattern.height == 4096
    assert "4096x4096" in refusal(parse_pattern, "4096o4096$o!", "paste")
    assert "4096x4096" in refusal(parse_pattern, "b4096o$o!", "paste")


def test_only_a_run_may_pass_16_mib(tmp_path):
    disk = Disk(tmp_path)
    (tmp_path / "big").write_bytes(b"!\n" * 40_000)
    (tmp_path / "LIFE").write_bytes(case("clean.life") * 100)
    for name in ("big", "LIFE"):
        os.truncate(tmp_path / name, 2**24 + 1)
    assert "16 MiB" in refusal(load_pattern, disk, "big")
    assert "16 MiB" in refusal(load_pattern, disk, "-", lambda most: b"o" * most)
    assert load_pattern(disk, "LIFE").pattern == Pattern.from_picture("***/.*.")


def test_a_flood_of_comments_is_refused():
    assert "100,000 comments" in refusal(parse_pattern, PASCAL + "{}" * 100_002, "paste")


def test_a_generation_is_taken_by_its_number():
    disk, run = Disk(DATA / "cases"), run_of("tetromino-t")
    assert load_pattern(disk, "notepad.life", None, 9).pattern == run.pattern(9)
    assert load_pattern(disk, "numbering.life").pattern == run.pattern(0)
    assert "its first is 0 and its last is 11" in refusal(load_pattern, disk, "clean.life", None, 12)
    for name in ("glider", "marked.rle"):
        assert "no generation 2" in refusal(load_pattern, disk, name, None, 2)


def test_a_file_wins_over_the_catalogue_but_a_folder_does_not(tmp_path):
    (tmp_path / "block").write_text(RLE, "utf-8")
    (tmp_path / "glider").mkdir()
    for name in ("block", "glider", "Планер"):
        assert load_pattern(Disk(tmp_path), name).pattern == GLIDER


def test_an_unknown_name_suggests_the_nearest(tmp_path):
    assert "Did you mean glider" in refusal(load_pattern, Disk(tmp_path), "glidr")
    assert "пульсар" in refusal(load_pattern, Disk(tmp_path), "пулсар")
    assert "retrolife patterns" in refusal(load_pattern, Disk(tmp_path), "\x1b[2J")


def test_a_catalogue_name_does_not_import_the_readers(tmp_path):
    program = (
        "import sys; from retrolife.formats.patterns import Disk, load_pattern;"
        "load_pattern(Disk(), 'glider');"
        "print(*sorted(name for name in sys.modules if name.startswith('retrolife.formats.')))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert done.stdout.split() == ["retrolife.formats.patterns", "retrolife.formats.patterns.file"]
