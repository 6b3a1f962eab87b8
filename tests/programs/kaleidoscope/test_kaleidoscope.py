import re

import pytest
from PIL import Image

from retrolife.dos.colours import BLACK, BLUE, DARK_GRAY, LIGHT_RED, WHITE
from retrolife.testing import start

ROOMY, SMALL = (120, 60), (80, 24)


def generation(program):
    return int(re.search(r"(?:Generation|Gen|Поколение) (\d+)", program.text)[1])


def is_symmetric(rows):
    return rows == rows[::-1] == [row[::-1] for row in rows]


def test_a_step_every_half_second():
    with start("kaleidoscope", size=ROOMY) as program:
        program.advance(499)
        assert "Generation 0  alive 11664" in program.text
        program.advance(1)
        assert "Generation 1  alive 428" in program.text
        program.advance(44 * 500)
        assert "Generation 45  alive 2428" in program.text
        rows = program.pixels
        assert is_symmetric(rows)
        assert rows[0] == bytes([WHITE]) * 108
        assert sum(row.count(BLACK) for row in rows) == 2428 - 428


def test_pure_has_the_originals_frame_no_text_and_ends_at_any_key():
    with start("kaleidoscope --pure", size=ROOMY) as program:
        program.advance(500)
        assert program.lines == []
        assert len(program.pixels) == 109
        assert program.pixels[50] == bytes([WHITE, *[BLUE] * 106, BLACK, WHITE])
        program.resize(*SMALL)
        program.click(1, 1)
        assert program.exit_status is None
        program.press("F5")
        assert program.exit_status == 0
        assert "Only the middle" in program.output


def test_pause_steps_and_speed():
    with start("kaleidoscope", size=ROOMY) as program:
        program.advance(1000)
        second = program.pixels
        program.press("Space")
        program.advance(5000)
        assert generation(program) == 2
        program.press("Right", ".", "PageDown")
        assert generation(program) == 14
        program.press("PageUp", "Left", "б")
        assert program.pixels == second
        program.press("Home", "Left")
        assert generation(program) == 0
        program.press("+", "+", "+", "-", "Space")
        program.advance(1000)
        assert generation(program) == 8


@pytest.mark.parametrize(("language", "words"), [("en", "377 repeats 335"), ("ru", "377 повторяет 335")])
def test_going_far_shows_the_cycle(language, words):
    with start("kaleidoscope", size=SMALL, language=language) as program:
        program.type("g999999999\n")
        program.wait_for("999999999")
        assert generation(program) == 999_999_999
        assert words in program.text


def test_a_long_search_is_shown_and_can_be_stopped():
    with start("kaleidoscope --size 1000 --density 0.4 --generation 90000") as program:
        assert "going to 90000" in program.text
        program.press("Space")
        assert "paused" in program.text
        assert generation(program) < 100


def test_a_small_window_shows_the_middle_says_so_and_pans():
    with start("kaleidoscope --generation 119", size=ROOMY) as program:
        whole = program.pixels
        assert "part shown" not in program.text
        program.resize(*SMALL)
        assert program.pixels == whole[10:98]
        assert "part shown" in program.text
        assert "↑ ↓ Pan" in program.text
        program.press("Up", times=9)
        assert program.pixels == whole[:88]
        program.wheel(1)
        assert program.pixels == whole[11:99]
        program.resize(40, 12)
        program.press("Right", times=9)
        assert generation(program) == 119
        assert {row[-1] for row in program.pixels} == {WHITE}


def test_the_middle_of_an_odd_square_is_symmetric():
    with start("kaleidoscope --size 201 --generation 150", size=SMALL) as program:
        assert is_symmetric(program.pixels)


@pytest.mark.parametrize("options", ["", "--edge wrap", "--grid", "--pure", "--pure --grid"])
def test_size_fit_is_the_largest_that_is_whole(options):
    with start(f"kaleidoscope --size fit --generation 1 {options}", size=SMALL) as program:
        rows, pitch = program.pixels, 3 if "grid" in options else 1
        room = (24 - max(1, len(program.lines))) * (2 if "grid" in options else 4)
        assert room - pitch < len(rows) <= room
        assert set(rows[0] + rows[-1]) == {WHITE}


def test_the_gallery_one_by_one_and_on_a_sheet():
    with start("kaleidoscope --size 50", size=ROOMY) as program:
        program.press("a", "Left")
        assert "8/8: generation 156" in program.text
        last = program.pixels
        program.resize(470, 120)
        assert [row[352:460] for row in program.pixels[120:228]] == last
        assert program.pixels[117][400] == LIGHT_RED
        program.press("Enter")
        assert "Generation 156  alive 1244" in program.text
        assert program.pixels == last


def test_palettes_and_the_grid():
    with start("kaleidoscope --generation 1", size=ROOMY) as program:
        program.press("c")
        assert "black on white" in program.text
        assert program.pixels[50][50] == WHITE
        program.press("m")
        assert is_symmetric(program.pixels)
        assert bytes([DARK_GRAY, WHITE, WHITE]) * 30 in b"".join(program.pixels)


def test_the_seed_shown_gives_the_picture_again():
    with start("kaleidoscope --density 30% --edge wrap", size=SMALL, seed=4321, language="ru") as program:
        assert "узор 4321" in program.text
        first = program.pixels
    with start("kaleidoscope", size=SMALL) as program:
        program.type("vr30\n4321\nve")
        program.press("End", "Enter")
        assert program.pixels == first
        program.type("vo")
        assert "alive 11664" in program.text


def test_saving(tmp_path):
    with start("kaleidoscope --generation 45", folder=tmp_path) as program:
        program.type("s\n")
        assert "Saved in kaleidoscope-45.png" in program.text
        assert Image.open(tmp_path / "kaleidoscope-45.png").size == (452, 452)
        program.type("sa.jpg\n")
        assert ".png .cells" in program.text
        assert not (tmp_path / "a.jpg").exists()


@pytest.mark.parametrize("key", ["q", "й", "Escape", "F10"])
def test_leaving(key):
    with start("kaleidoscope") as program:
        program.press(key)
        assert program.exit_status == 0
