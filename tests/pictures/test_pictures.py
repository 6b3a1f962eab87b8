import json
from io import BytesIO

import pyte
import pytest
from PIL import Image, ImageSequence

from retrolife import pictures
from retrolife.dos import cp866
from retrolife.dos.colours import BLUE, RED, RGB, YELLOW
from retrolife.dos.video import MODE_40X25, MODE_80X25, MODE_80X50, Frame, Pixels, Position, Size
from retrolife.errors import Refusal
from retrolife.pictures import Shot


def frame(text="", mode=MODE_80X25, **more):
    cells = mode.columns * mode.rows
    return Frame(mode, cp866.encode(text).ljust(cells), b"\x1e" * cells, **more)


def opened(content):
    return Image.open(BytesIO(content))


def true_colours(picture):
    return b"".join(bytes(RGB[colour]) for colour in pictures.rendered(picture).colours)


@pytest.mark.parametrize(
    ("mode", "cell"), [(MODE_40X25, (18, 16)), (MODE_80X25, (9, 16)), (MODE_80X50, (9, 8))]
)
def test_each_mode_has_its_cell_shape(mode, cell):
    image = opened(pictures.png(frame("█", mode))).convert("RGB")
    assert image.size == (720, 400)
    assert dict(map(reversed, image.getcolors()))[RGB[YELLOW]] == cell[0] * cell[1]
    assert image.crop((0, 0, *cell)).getcolors() == [(cell[0] * cell[1], RGB[YELLOW])]


def test_the_font_has_every_glyph():
    blank = pictures.caption(" ")
    assert [glyph for glyph in cp866.GLYPHS if pictures.caption(glyph) == blank] == [" "] * 3
    assert len({pictures.caption(letter) for letter in "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ►◄"}) == 35


def test_the_cursor_is_an_underline():
    rows = pictures.rendered(frame(cursor=Position(2, 1))).rows()
    assert [y for y, row in enumerate(rows) if YELLOW in row] == [13, 14]
    assert rows[13][:19] == bytes([BLUE] * 9 + [YELLOW] * 9 + [BLUE])


@pytest.mark.parametrize("status_rows", [0, 2])
def test_graphics_are_magnified_above_their_status_rows(status_rows):
    graphics = frame(mode=Size(80, status_rows), pixels=Pixels(100, 100, bytes([RED]) * 10_000))
    shown = pictures.rendered(graphics)
    assert (shown.width, shown.height) == pictures.size_of(graphics) == (720, 400 + 16 * status_rows)
    assert shown.colours.count(RED) == 400 * 400
    assert shown.colours.count(BLUE) == 720 * 16 * status_rows


def test_a_gif_shows_each_picture_for_its_time():
    small = Size(20, 3)
    one, two, three = frame("Жизнь", small), frame("Жизнь" + " " * 50 + "*", small), frame("█" * 60, small)
    shots = [Shot(one, 100), Shot(one, 200), Shot(three, 5), Shot(two, 495), Shot(three, 1000)]
    film = opened(b"".join(pictures.gif(shots)))
    seen = [(page.convert("RGB").tobytes(), page.info["duration"]) for page in ImageSequence.Iterator(film)]
    assert seen == [(true_colours(one), 300), (true_colours(two), 500), (true_colours(three), 1000)]


def test_a_gif_is_streamed():
    def endless():
        while True:
            yield from (Shot(Pixels(1, 1, bytes([colour])), 100) for colour in range(16))

    assert next(pictures.gif(endless())).startswith(b"GIF89a")


def test_too_many_pixels_are_refused():
    pictures.check_gif_size(6944, 720, 400)
    with pytest.raises(Refusal, match="the limit is 6944"):
        pictures.check_gif_size(6945, 720, 400)


def test_an_asciicast_plays_in_a_terminal():
    shots = [Shot(frame("раз", MODE_40X25), 250), Shot(frame("да", MODE_40X25, cursor=Position(3, 2)), 500)]
    header, *events = map(json.loads, pictures.asciicast(shots))
    assert (header["version"], header["width"], header["height"]) == (2, 80, 25)
    assert [event[:2] for event in events] == [[0, "o"], [0.25, "o"], [0.75, "o"]]
    screen = pyte.Screen(80, 25)
    pyte.Stream(screen).feed("".join(event[2] for event in events))
    assert screen.display[0].rstrip() == "д а"
    assert (screen.buffer[0][0].fg, screen.buffer[0][0].bg) == ("brightbrown", "blue")
    assert (screen.cursor.x, screen.cursor.y, screen.cursor.hidden) == (4, 1, False)


def test_a_played_asciicast_gives_the_cursor_back():
    _, *events = map(json.loads, pictures.asciicast([Shot(Pixels(1, 2, bytes([RED, BLUE])), 10)]))
    screen, hidden = pyte.Screen(80, 25), []
    for event in events:
        pyte.Stream(screen).feed(event[2])
        hidden.append(screen.cursor.hidden)
    assert hidden == [True, False]


def test_pixels_in_an_asciicast_are_half_blocks():
    header, first, _ = map(json.loads, pictures.asciicast([Shot(Pixels(1, 3, bytes([RED, BLUE, RED])), 10)]))
    assert (header["width"], header["height"]) == (1, 2)
    assert "\x1b[31;44m▀" in first[2] and "\x1b[31;40m▀" in first[2]
