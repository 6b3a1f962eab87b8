import shutil
import subprocess
from random import Random

import pytest

from retrolife.dos.disk import Disk
from retrolife.formats.life_file import writer as life_writer
from retrolife.formats.life_file.writer import RUN, evolve_for_file, life_text, save_run
from retrolife.life import catalogue
from retrolife.life.board import NARROW, WIDE, Board
from retrolife.life.evolution import evolve
from tests.formats.samples import CASES, DATA, case, refusal, run_of, soup, text_of


def test_the_file_is_the_articles():
    assert b"".join(life_text(run_of("tetromino-t"))) == case("clean.life")


def test_dos_is_cp866_with_crlf():
    run = run_of("tetromino-t")
    assert b"".join(life_text(run, dos=True)) == text_of(run).replace("\n", "\r\n").encode("cp866")


def test_a_long_run_is_whole_across_chunks():
    board = Board(256, 256)
    run = evolve(catalogue.shape("acorn").pattern, board, 30)
    expected = ""
    for number in range(len(run)):
        placed = board.centred(run.pattern(number))
        rows = (("." * placed.left + row).ljust(256, ".") for row in placed.pattern.picture())
        expected += "\n".join([f"Поколение {number}", *rows, ""])
    assert len(list(life_text(run))) > 1
    assert text_of(run) == expected


@pytest.mark.skipif(not shutil.which("fpc"), reason="needs Free Pascal")
def test_random_starts_give_the_pascal_programs_file(tmp_path):
    shutil.copy(DATA / "life.pas", tmp_path)
    subprocess.run(["fpc", "-O2", "-ojudge.exe", "life.pas"], cwd=tmp_path, check=True, capture_output=True)
    random, ends = Random(1), set()
    for board in (NARROW, WIDE) * 60:
        start = soup(
            random, random.choice([2, 4, 6, 12, board.columns - 3, board.columns]), random.randint(1, 8)
        )
        picture = "\n".join(start.picture()) + "\n"
        command = [tmp_path / "judge.exe", str(board.columns)]
        subprocess.run(command, input=picture.encode(), cwd=tmp_path, check=True, capture_output=True)
        run = evolve_for_file(start, board)
        assert b"".join(life_text(run)) == (tmp_path / "LIFE").read_bytes().replace(b"\r\n", b"\n"), picture
        ends.add(run.ending.end)
    assert ends == {"extinct", "height", "width", "stationary", "periodic"}


@pytest.mark.parametrize("dos", [False, True])
def test_a_run_stops_unfinished_before_the_limit(monkeypatch, dos):
    monkeypatch.setattr(life_writer, "LARGEST_FILE", 11_000_000)
    seen = []
    run = evolve_for_file(catalogue.shape("acorn").pattern, Board(256, 256), progress=seen.append)
    assert (run.ending.end, run.ending.generation) == ("unfinished", seen[-1])
    assert 2_000_000 < sum(map(len, life_text(run, dos=dos))) <= 11_000_000


@pytest.mark.parametrize("name", CASES["runs"])
def test_every_spelling_is_recognised_as_a_run(name):
    assert RUN.recognises(case(name))


SAMPLE = "Поколение 0\n..................***...................\n"


@pytest.mark.parametrize(
    "head",
    [
        (DATA / "life.pas").read_bytes(),
        f"program Life;\n{{ it writes\n{SAMPLE}}}\nbegin\nend.\n".encode("cp866"),
        f"{{ it writes\n{SAMPLE}}}\nbegin\nend.\n".encode("cp866"),
        b"\x7fELF\2\1\1\0\0\0\n" + SAMPLE.encode(),
        "Поколение 90\nСочинение о моих родителях.\n".encode(),
        case("tight-header.rle"),
    ],
    ids=["source", "sample-in-source", "sample-first", "binary", "essay", "pattern"],
)
def test_a_stranger_is_never_replaced(tmp_path, head):
    (tmp_path / "LIFE").write_bytes(head)
    assert "not a saved run" in refusal(save_run, Disk(tmp_path), "LIFE", run_of("glider"))
    assert (tmp_path / "LIFE").read_bytes() == head


def test_a_replaced_run_is_kept(tmp_path):
    (tmp_path / "LIFE").write_bytes(case("notepad.life"))
    save_run(Disk(tmp_path), "LIFE", run_of("tetromino-t"))
    assert (tmp_path / "LIFE").read_bytes() == case("clean.life")
    assert (tmp_path / "LIFE.BAK").read_bytes() == case("notepad.life")
