import csv
import json
import os
import re
import shutil
import subprocess

import pyte
import pytest
from PIL import Image, ImageSequence

from retrolife.life.board import WIDE, Board
from retrolife.life.pattern import Pattern
from retrolife.testing import start
from tests.on_a_pty import RETROLIFE
from tests.runs import CASES, write_long_run, write_run

WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def export(folder, arguments, status=0):
    with start(f"export {arguments}", folder=folder) as command:
        assert command.exit_status == status, command.output
        return command.output


def table(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def cells_in(image, left, top, cell, size, colour):
    pixels = image.convert("RGB")
    spots = ((x, y) for x in range(size[0]) for y in range(size[1]))
    middle = cell // 2
    return {
        (x, y)
        for x, y in spots
        if pixels.getpixel((left + x * cell + middle, top + y * cell + middle)) == colour
    }


def test_the_table_has_each_generations_figures(tmp_path):
    run = write_run(tmp_path, "r-pentomino")
    assert "71 generations" in export(tmp_path, "LIFE -o run.csv")
    rows = table(tmp_path / "run.csv")
    assert list(rows[0].values()) == ["0", "5", "3", "3", "", ""]
    assert len(rows) == 71
    for number, row in enumerate(rows[1:], 1):
        now, before, pattern = run.placed(number).cells(), run.placed(number - 1).cells(), run.pattern(number)
        figures = (number, len(now), pattern.width, pattern.height, len(now - before), len(before - now))
        assert tuple(map(int, row.values())) == figures
    export(tmp_path, "LIFE -o part.csv --from 10 --to 999 --every 20")
    assert table(tmp_path / "part.csv") == rows[10::20]
    export(tmp_path, "LIFE -o part.csv --from 1 --every 65")
    assert table(tmp_path / "part.csv") == rows[1::65]


def test_a_pipe_gets_the_bytes_alone_and_russian_gets_semicolons(tmp_path):
    write_run(tmp_path, "block")
    arguments = [*RETROLIFE, "export", "-", "-o", "-", "--format", "csv", "--lang", "ru"]
    done = subprocess.run(arguments, input=(tmp_path / "LIFE").read_bytes(), capture_output=True)
    assert done.stdout == b"generation;population;width;height;births;deaths\r\n0;4;2;2;;\r\n1;4;2;2;0;0\r\n"


def test_the_gif_shows_every_generation_at_the_speed_asked(tmp_path):
    run = write_run(tmp_path, "***/.*.")
    export(tmp_path, "LIFE -o run.gif --speed 10")
    with Image.open(tmp_path / "run.gif") as film:
        assert film.n_frames == len(run)
        for number, frame in enumerate(ImageSequence.Iterator(film)):
            assert (
                cells_in(frame, 0, 16, 14, (40, 21), WHITE) == run.board.centred(run.pattern(number)).cells()
            )
            assert frame.info["duration"] == (1500 if number == len(run) - 1 else 100)


def test_in_place_a_glider_moves(tmp_path):
    write_run(tmp_path, "glider")
    export(tmp_path, "LIFE -o run.gif --in-place --every 4")
    with Image.open(tmp_path / "run.gif") as film:
        first, last = (cells_in(frame, 0, 16, 14, (40, 21), WHITE) for frame in ImageSequence.Iterator(film))
    assert len(first) == 5
    assert last == {(x + 1, y + 1) for x, y in first}


def test_one_generation_and_a_contact_sheet(tmp_path):
    run = write_run(tmp_path, "r-pentomino")
    export(tmp_path, "LIFE -o one.png --generation 9")
    pattern = run.pattern(9)
    with Image.open(tmp_path / "one.png") as picture:
        size = (pattern.width + 2, pattern.height + 2)
        assert Pattern.from_cells(cells_in(picture, 18, 34, 32, size, BLACK)) == pattern
    export(tmp_path, "LIFE -o sheet.png --to 3")
    with Image.open(tmp_path / "sheet.png") as sheet:
        width, height = (sheet.width - 18) // 2, (sheet.height - 18) // 2
        for number in range(4):
            left, top = 18 + number % 2 * width, 34 + number // 2 * height
            assert Pattern.from_cells(cells_in(sheet, left, top, 14, (6, 6), BLACK)) == run.pattern(number)


@pytest.mark.parametrize(("board", "row"), [(Board(40, 21), "* * *"), (WIDE, "▀▀▀")])
def test_the_asciicast_plays_in_a_terminal(tmp_path, board, row):
    write_run(tmp_path, "blinker", board)
    export(tmp_path, "LIFE -o run.cast")
    head, *events = map(json.loads, (tmp_path / "run.cast").read_text("utf-8").splitlines())
    screen = pyte.Screen(head["width"], head["height"])
    pyte.Stream(screen).feed("".join(event[2] for event in events))
    assert [event[0] for event in events] == [0, 0.2, 0.4, 1.9]
    assert screen.display[0].replace(" ", "") == "Generation23cells"
    assert row in "".join(screen.display)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_every_case_exports(tmp_path, case):
    shutil.copy(case, tmp_path / "LIFE")
    export(tmp_path, "LIFE -o run.csv")
    data = case.read_bytes()
    stars = data.decode("utf-16" if data.startswith(b"\xff\xfe") else "latin-1").count("*")
    assert sum(int(row["population"]) for row in table(tmp_path / "run.csv")) == stars
    for kind in ("gif", "png", "cast"):
        export(tmp_path, f"LIFE -o run.{kind} --in-place --changes --to 3")
        assert (tmp_path / f"run.{kind}").stat().st_size


@pytest.mark.parametrize("kind", ["gif", "png", "cast"])
@pytest.mark.parametrize("size", [3 << 20, 9 << 20])
def test_too_many_generations_are_refused_with_a_way_out(tmp_path, kind, size):
    count = write_long_run(tmp_path / "LIFE", size) + 1
    said = export(tmp_path, f"LIFE -o run.{kind}", 2)
    most, every = re.search(
        rf"{count} generations .* (\d+) would fit.\n.*--from.* --every (\d+)", said
    ).groups()
    assert count / int(every) <= int(most) < count
    assert os.listdir(tmp_path) == ["LIFE"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-o run.csv", "is also the input"),
        ("-o run.jpg", "does not end in"),
        ("-o -", "--format"),
        ("-o a.png --generation 5", "no generation 5; it runs from 0 to 4"),
        ("-o a.png --from 9", "no generation 9"),
        ("-o a.png --from 3 --to 1", "1 comes before generation 3"),
        ("-o a.png --generation 1 --to 3", "do not apply"),
        ("-o a.png --every 0", "--every"),
        ("-o missing/a.gif", "cannot be saved"),
    ],
)
def test_refusals(tmp_path, arguments, cause):
    write_run(tmp_path, "glider", name="run.csv")
    before = (tmp_path / "run.csv").read_bytes()
    assert cause in export(tmp_path, f"run.csv {arguments}", 2)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"run.csv": before}


def test_a_cut_off_generation_is_left_out_with_a_warning(tmp_path):
    write_run(tmp_path, "glider")
    os.truncate(tmp_path / "LIFE", (tmp_path / "LIFE").stat().st_size - 30)
    assert "ends at generation 3" in export(tmp_path, "LIFE -o run.csv")
    assert len(table(tmp_path / "run.csv")) == 4


def test_a_damaged_row_is_refused_by_line_and_column(tmp_path):
    write_run(tmp_path, "glider")
    (tmp_path / "LIFE").write_text((tmp_path / "LIFE").read_text("utf-8").replace("2\n..", "2\n.%"), "utf-8")
    assert re.search(r"10\D+2", export(tmp_path, "LIFE -o run.csv", 2))
    assert not (tmp_path / "run.csv").exists()
