"""Text and images; wild arguments; and agreement with Free Pascal."""

import inspect
import random
import shutil

import pytest

from retrolife.dos.bgi import Bgi
from retrolife.dos.bgi import constants as c
from retrolife.dos.cp866 import encode
from tests.dos.bgi.drawing import Sheet

BLOCKS = encode("██")


@pytest.mark.parametrize(
    ("direction", "horiz", "vert", "box"),
    [
        (c.HORIZ_DIR, c.LEFT_TEXT, c.TOP_TEXT, (100, 100, 131, 115)),
        (c.HORIZ_DIR, c.CENTER_TEXT, c.CENTER_TEXT, (84, 92, 115, 107)),
        (c.HORIZ_DIR, c.RIGHT_TEXT, c.BOTTOM_TEXT, (68, 84, 99, 99)),
        (c.VERT_DIR, c.LEFT_TEXT, c.TOP_TEXT, (84, 101, 99, 132)),
        (c.VERT_DIR, c.CENTER_TEXT, c.BOTTOM_TEXT, (92, 69, 107, 100)),
    ],
)
def test_justification(direction, horiz, vert, box):
    sheet = Sheet()
    sheet.set_text_style(c.DEFAULT_FONT, direction, 2)
    sheet.set_text_justify(horiz, vert)
    sheet.move_to(100, 100)
    sheet.out_text(BLOCKS)
    assert sheet.box() == box
    assert sheet.get_x() == (132 if box[0] == 100 else 100)


@pytest.mark.parametrize("font", range(11))
def test_upright_text_is_the_same_text_turned(font):
    pictures = []
    for direction in (c.HORIZ_DIR, c.VERT_DIR):
        sheet = Sheet()
        sheet.set_text_style(font, direction, 4)
        sheet.out_text_xy(200, 100, encode("ЯF"))
        left, top, _, bottom = sheet.box()
        pictures.append(
            {(bottom - y, x - left) if direction else (x - left, y - top) for x, y in sheet.lit()}
        )
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("font", range(11))
def test_every_letter_is_drawn_at_its_measured_size(font):
    sheet, shapes = Sheet(c.CGA, 0), set()
    sheet.set_text_style(font, c.HORIZ_DIR, 4)
    letters = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяБГДЁЖЗИЙЛПФЦЧШЩЪЫЬЭЮЯ№QWZ0123456789?╬"
    for letter in map(encode, letters):
        sheet.clear_device()
        sheet.out_text_xy(50, 50, letter)
        left, top, right, bottom = sheet.box()
        width, height = sheet.text_width(letter), sheet.text_height(letter)
        assert 50 - height / 4 <= left <= right <= 50 + width + height / 4
        assert 50 <= top <= bottom <= 50 + height * 1.4
        shapes.add(bytes(sheet.shown.pixels))
    assert len(shapes) == len(letters)


def test_sizes():
    sheet, heights = Sheet(), []
    for size in (*range(1, 11), 100):
        sheet.set_text_style(c.TRIPLEX_FONT, c.HORIZ_DIR, size)
        heights.append(sheet.text_height(b"H"))
    assert heights == [18, 20, 23, 31, 41, 51, 62, 77, 93, 124, 18]
    assert sheet.graph_result() == c.GR_ERROR
    sheet.set_text_style(c.TRIPLEX_FONT, c.HORIZ_DIR, 4)
    width = sheet.text_width(b"Hello")
    sheet.set_user_char_size(2, 1, 1, 2)
    assert (sheet.text_width(b"Hello"), sheet.text_height(b"H")) == (pytest.approx(width * 2, abs=1), 15)
    sheet.set_text_style(11, c.HORIZ_DIR, 0)
    assert (sheet.graph_result(), sheet.text_height(b"H")) == (c.GR_INVALID_FONT_NUM, 8)


def test_an_image_is_stored_in_planes():
    sheet = Sheet()
    sheet.put_pixel(0, 0, 0b1001)
    sheet.put_pixel(8, 0, 0b0100)
    assert sheet.get_image(0, 0, 8, 0) == bytes.fromhex("0800 0000  8000 0080 0000 8000  0000")
    assert (sheet.image_size(0, 0, 8, 0), sheet.image_size(10, 20, 40, 60)) == (14, 662)
    assert (sheet.image_size(0, 0, 639, 479), sheet.graph_result()) == (0, c.GR_ERROR)


@pytest.mark.parametrize(
    ("mode", "row"),
    [(c.COPY_PUT, "5.f6"), (c.XOR_PUT, "3696"), (c.OR_PUT, "76f6"), (c.AND_PUT, "4.66"), (c.NOT_PUT, "af.6")],
)
def test_put_modes(mode, row):
    sheet = Sheet()
    for x, colour in enumerate((1, 5, 0, 15)):
        sheet.put_pixel(x, 0, colour)
    image = sheet.get_image(0, 0, 3, 0)
    sheet.set_fill_style(c.SOLID_FILL, 6)
    sheet.bar(0, 0, 3, 0)
    sheet.put_image(-1, 0, image + b"\xff" * 99, mode)
    assert sheet.rows(4, 2) == [row, "...."]


def test_no_argument_is_too_wild():
    chance, sheet = random.Random(7), Sheet()

    def number():
        return chance.choice((-32768, -1, 0, 1, 2, 3, 100, 32767, 65535, chance.randint(-700, 700)))

    makers = {
        "points": lambda: [(number(), number()) for _ in range(chance.randrange(6))],
        "palette": lambda: (number(), [number() for _ in range(16)]),
        bytes: lambda: chance.choice((b"", b"\2\0\3\0")) + chance.randbytes(chance.choice((0, 3, 40))),
    }
    routines = [name for name, _ in inspect.getmembers(Bgi, inspect.isfunction) if not name.startswith("_")]
    for name in chance.choices(routines, k=4000):
        if not sheet.is_open:
            sheet.init_graph(chance.choice((c.DETECT, c.CGA, c.HERC_MONO)), 0, b"")
        parameters = inspect.signature(getattr(sheet, name)).parameters.values()
        getattr(sheet, name)(*(makers.get(p.name, makers.get(p.annotation, number))() for p in parameters))
    for surface in {argument for name, argument in sheet.calls if name == "show_surface"}:
        assert len(surface.pixels) == surface.width * surface.height
        assert not surface.pixels.translate(None, bytes(range(16)))


@pytest.mark.posix
@pytest.mark.skipif(not (shutil.which("fpc") and shutil.which("xvfb-run")), reason="needs fpc and Xvfb")
def test_scenes_agree_with_ptcgraph(tmp_path):
    from tests.dos.bgi.ptcgraph import CLOSE, EXACT, agreement, ours, scene, theirs

    scenes = {kind: scene(kind, seed=1) for kind in EXACT + CLOSE}
    wanted = theirs(list(scenes.values()), tmp_path) or pytest.skip("needs ptcgraph")
    for (kind, calls), picture in zip(scenes.items(), wanted, strict=True):
        is_alike = ours(calls) == picture if kind in EXACT else agreement(ours(calls), picture) > 0.99
        assert any(picture) and is_alike, kind
