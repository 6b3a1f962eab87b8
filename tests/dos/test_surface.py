"""A graphics mode on the screen: text written on it, frames of it, and other sizes of it."""

from random import Random

import pytest

from retrolife.backends.headless import Headless
from retrolife.dos import cp866
from retrolife.dos.colours import BLACK, BLUE, LIGHT_RED, RED, RGB, WHITE, YELLOW
from retrolife.dos.crt import Crt
from retrolife.dos.scaling import resized
from retrolife.dos.screen import Screen
from retrolife.dos.surface import Surface
from retrolife.dos.video import MODE_40X25, MODE_80X25, Pixels, Size
from retrolife.pictures import rendered

VGA = Size(640, 480)


def in_graphics(size=VGA):
    crt = Crt(Headless(MODE_80X25))
    crt.show_surface(Surface(*size))
    return crt


@pytest.mark.parametrize("seed", range(5))
def test_text_on_the_picture_is_what_a_text_mode_would_show(seed):
    random, crt = Random(seed), in_graphics()
    for _ in range(80):
        left, top = random.randint(1, 60), random.randint(1, 25)
        name, *arguments = random.choice(
            [
                *[("write", "".join(random.choices("aЖ█♥ \n\r\t", k=90)))] * 5,
                *[("text_color", top % 16), ("text_background", top % 8), ("goto_xy", left, top)],
                *[("window", left, top, left + 20, top + seed), ("window", 1, 1, 80, 30)],
                *[("ins_line",), ("del_line",), ("clr_eol",), ("clr_scr",)],
            ]
        )
        getattr(crt, name)(*arguments)
    as_text = bytearray(rendered(crt.frame()._replace(graphics=None)).colours)
    del as_text[8::9]  # a text mode's cell has a ninth column
    assert any(as_text) and crt.surface.pixels == as_text


@pytest.mark.parametrize(
    ("size", "cells"),
    [((640, 350), (80, 25)), ((320, 200), (40, 25)), ((720, 348), (90, 24)), ((1024, 768), (128, 48))],
)
def test_text_fills_each_mode(size, cells):
    crt = in_graphics(size)
    crt.write("x" * 9000)
    assert crt.mode == cells and crt.frame().cursor is None
    assert len(crt.surface.pixels) == size[0] * size[1] and any(crt.surface.pixels[size[0] - 8 :: size[0]])


def test_text_leaves_the_picture_alone_when_told_to():
    crt = in_graphics()
    crt.surface.pixels[5], crt.surface.shows_text = RED, False
    before = crt.frame().graphics
    crt.clr_scr()
    crt.write("line\r\n" * 40)
    assert crt.frame().graphics == before


def test_another_page_keeps_the_cursor():
    crt = in_graphics()
    crt.goto_xy(5, 29)
    crt.show_surface(Surface(*VGA))
    assert crt.cursor == (5, 29)


def test_any_frame_is_put_back():
    crt = in_graphics()
    crt.write("picture")
    crt.surface.palette[7] = (1, 2, 3)
    frames = [crt.frame()]
    crt.text_mode(MODE_40X25)
    crt.write("text")
    frames.append(crt.frame())
    crt.pixels, crt.cursor_shown = Pixels(1, 1, b"\1"), False
    for frame in [*frames, crt.frame()]:
        crt.restore(frame)
        assert crt.frame() == frame


def test_a_dialogs_backdrop_has_the_whole_picture_in_the_nearest_colours():
    crt = in_graphics()
    crt.surface.pixels[-640:], crt.surface.palette[BLUE] = bytes([BLUE]) * 640, (250, 80, 80)
    assert crt.flatten() == MODE_80X25
    frame = crt.frame()
    assert not frame.graphics and frame.line(25).strip() == "▄" * 66 and frame.attribute(40, 25) == LIGHT_RED


@pytest.mark.parametrize("size", [Size(64, 48), Size(128, 96), Size(398, 299)], ids=str)
@pytest.mark.parametrize(("ground", "ink"), [(BLACK, WHITE), (WHITE, BLACK)])
def test_a_line_of_one_pixel_stays_unbroken_and_thin(size, ground, ink):
    for place in (0, 101, 102, 103, 479):
        pixels = bytearray([ground]) * (640 * 480)
        pixels[place::640], pixels[place * 640 : (place + 1) * 640] = bytes([ink]) * 480, bytes([ink]) * 640
        small = resized(Pixels(*VGA, bytes(pixels)), size)
        assert small.colours.count(ink) == size.columns + size.rows - 1
        assert bytes([ink]) * size.columns in small.rows()


def test_lines_in_every_colour_stay_on_a_box_even_in_the_colour_round_it():
    box = [bytes(100) + bytes([YELLOW]) * 440 + bytes(100)] * 480
    inks = [colour for colour in range(len(RGB)) if colour != YELLOW]
    for number, ink in enumerate(inks):
        box[17 + 30 * number] = bytes(100) + bytes([ink]) * 440 + bytes(100)
    column = resized(Pixels(*VGA, b"".join(box)), Size(64, 48)).colours[32::64]
    assert [colour for colour in column if colour != YELLOW] == inks


def test_control_codes_are_written_as_their_glyphs():
    screen = Screen()
    screen.write("\1\2\3\x10\x1b[m\x1f\x7f\0\a.\t|")
    assert cp866.decode(bytes(screen.video.characters[:17])) == "☺☻♥►←[m▼⌂ .     |"


def test_video_memory_has_each_character_before_its_attribute():
    screen = Screen()
    screen.write("ab")
    screen.write_video(b"Z\x1e")
    assert screen.read_video() == b"Z\x1eb\7" + b" \7" * 1998
    screen.write_video(b"xy" * 3000)
    assert screen.read_video() == b"xy" * 2000
