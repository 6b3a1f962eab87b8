import os
import subprocess
import sys

import pytest

from tests.formats.samples import case

GLIDER_RLE = b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


@pytest.fixture
def convert(tmp_path):
    def call(*arguments, stdin=b""):
        command = [sys.executable, "-m", "retrolife", "convert", *arguments]
        return subprocess.run(command, input=stdin, cwd=tmp_path, capture_output=True, timeout=60)

    return call


def test_rle_goes_to_standard_output_by_default(convert):
    done = convert("планер")
    assert (done.returncode, done.stdout, done.stderr) == (0, b"#N glider\n" + GLIDER_RLE, b"")


def test_standard_input_keeps_its_comments(convert):
    done = convert("-", "--to", "cells", stdin=case("notepad.rle"))
    assert done.stdout.decode() == "!Планер\n.O.\n..O\nOOO\n"


@pytest.mark.posix
def test_a_generation_is_taken_from_a_run_even_through_a_pipe(convert):
    done = convert("/dev/stdin", "--generation", "1", "--to", "cells", stdin=case("basic.life"))
    assert done.stdout == b".O.\nOOO\nOOO\n"


def test_the_outputs_name_chooses_the_format_and_the_old_file_is_kept(convert, tmp_path):
    (tmp_path / "out.cells").write_bytes(b"OOO\n")
    assert convert("block", "-o", "out.cells").stdout == b""
    assert (tmp_path / "out.cells").read_bytes() == b"!Name: block\nOO\nOO\n"
    assert (tmp_path / "out.cells.BAK").read_bytes() == b"OOO\n"


def test_the_input_is_never_the_output(convert, tmp_path):
    (tmp_path / "g.rle").write_bytes(GLIDER_RLE)
    assert convert("g.rle", "--to", "cells", "-o", "./g.rle").returncode == 2
    assert (tmp_path / "g.rle").read_bytes() == GLIDER_RLE


def test_a_refusal_is_one_line_in_the_users_language_and_writes_nothing(convert, tmp_path):
    done = convert("-", "--lang", "ru", "-o", "out.rle", stdin=case("stray-character.rle"))
    assert (done.returncode, done.stdout, os.listdir(tmp_path)) == (2, b"", [])
    assert (
        done.stderr.decode() == "retrolife: stdin, строка 2, столбец 3: непонятный символ '?' среди клеток.\n"
    )
