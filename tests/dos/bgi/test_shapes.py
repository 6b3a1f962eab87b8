import random
from math import hypot

import pytest

from retrolife.dos.bgi import constants as c
from tests.dos.bgi.drawing import Sheet


def bresenham(x, y, x2, y2):
    dx, dy, right, down = abs(x2 - x), abs(y2 - y), 1 if x2 > x else -1, 1 if y2 > y else -1
    long, short = max(dx, dy), min(dx, dy)
    error = 2 * short - long
    for _ in range(long + 1):
        yield x, y
        x, y = x + right * (dx >= dy or error >= 0), y + down * (dx < dy or error >= 0)
        error += 2 * short - 2 * long * (error >= 0)


def test_a_clipped_line_keeps_bresenhams_pixels():
    chance, sheet = random.Random(1), Sheet(c.CGA, 0)
    sheet.set_view_port(0, 0, 11, 7, True)
    for _ in range(1500):
        ends = [chance.randint(-8, 18) for _ in range(4)]
        sheet.clear_device()
        sheet.line(*ends)
        assert sheet.lit() == {(x, y) for x, y in bresenham(*ends) if 0 <= x <= 11 and 0 <= y <= 7}, ends


def test_line_styles():
    sheet = Sheet()
    for y, style in enumerate((c.DOTTED_LN, c.CENTER_LN, c.DASHED_LN, c.USER_BIT_LN)):
        sheet.set_line_style(style, 0xA001, c.NORM_WIDTH)
        sheet.line(0, y, 15, y)
    assert sheet.rows(16, 4) == [
        "ff..ff..ff..ff..",
        "ffffff...ffff...",
        "fffff...fffff...",
        "f.f............f",
    ]


def test_xor_draws_corners_and_rubs_out():
    sheet = Sheet()
    sheet.set_write_mode(c.XOR_PUT)
    sheet.rectangle(3, 2, 0, 0)
    assert sheet.rows(5, 3) == ["ffff.", "f..f.", "ffff."]
    sheet.rectangle(0, 0, 3, 2)
    assert not sheet.lit()


def test_a_pattern_is_fixed_to_the_screen_and_covers_what_was_there():
    sheet = Sheet()
    sheet.bar(0, 0, 8, 2)
    sheet.set_view_port(1, 1, 99, 99, True)
    sheet.set_fill_pattern(bytes([0, 0b11001000, 0b00000001, 0, 0, 0, 0, 0]), c.RED)
    sheet.bar(0, 0, 6, 1)
    assert sheet.rows(9, 3) == ["fffffffff", "f4..4...f", "f......4f"]


def test_circles_of_every_radius_make_a_disc():
    sheet = Sheet()
    for radius in range(41):
        sheet.circle(50, 50, radius)
    assert sheet.lit() == {(x, y) for x in range(99) for y in range(99) if hypot(x - 50, y - 50) < 40.5}


def test_a_circle_allows_for_the_shape_of_a_pixel():
    sheet = Sheet(c.EGA, c.EGA_LO)
    sheet.circle(200, 100, 100)
    assert sheet.box() == (100, 55, 300, 145)


@pytest.mark.parametrize("thickness", [c.NORM_WIDTH, c.THICK_WIDTH])
def test_no_fill_leaks_from_a_curve_or_leaves_a_gap(thickness):
    chance = random.Random(thickness)
    for _ in range(150):
        sheet, radii = Sheet(c.CGA, 0), [chance.choice((2, 3, chance.randint(4, 60))) for _ in "xy"]
        sheet.set_view_port(0, 0, 140, 140, True)
        sheet.set_line_style(c.SOLID_LN, 0, thickness)
        sheet.set_fill_style(c.SOLID_FILL, 1)
        start = chance.randrange(360)
        end = chance.choice((start + 360, start + chance.randint(0, 270)))
        sheet.sector(70, 70, start, end, *radii)
        inside = sheet.shown.pixels.count(1)
        sheet.set_fill_style(c.SOLID_FILL, 2)
        sheet.flood_fill(0, 0, 3)
        assert sheet.shown.pixels.count(1) == inside, (start, end, radii)
        assert sheet.shown.pixels.count(0) == 320 * 200 - 141 * 141, (start, end, radii)


@pytest.mark.parametrize(
    ("name", "angles", "box"),
    [
        ("arc", (0, 90), (100, 50, 150, 100)),
        ("arc", (270, 90), (100, 50, 150, 150)),
        ("arc", (-90 & 0xFFFF, 0), (100, 100, 150, 150)),
        ("pie_slice", (180, 270), (50, 100, 100, 150)),
        ("pie_slice", (270, 90), (50, 50, 100, 150)),
    ],
)
def test_angles_run_anticlockwise(name, angles, box):
    sheet = Sheet()
    getattr(sheet, name)(100, 100, *angles, 50)
    assert sheet.box() == box


def test_the_last_arcs_ends_are_kept():
    sheet = Sheet()
    sheet.ellipse(100, 100, 60, 180, 40, 20)
    sheet.circle(1, 2, 3)
    assert sheet.get_arc_coords() == (100, 100, 120, 83, 60, 100)


def test_a_polygon_may_have_holes():
    sheet = Sheet()
    sheet.set_fill_style(c.SOLID_FILL, 1)
    sheet.fill_poly([(0, 0), (10, 0), (10, 8), (0, 8), (0, 0), (3, 2), (7, 2), (7, 6), (3, 6), (3, 2)])
    assert sheet.rows(12, 4) == ["fffffffffff.", "f111111111f.", "f11fffff11f.", "f11f...f11f."]


def test_a_flood_reaches_what_a_walk_does():
    for seed in range(30):
        chance, sheet = random.Random(seed), Sheet(c.CGA, 0)
        sheet.set_view_port(0, 0, 19, 19, True)
        free = {(x, y) for x in range(20) for y in range(20)}
        for place in chance.sample(sorted(free), 140):
            sheet.put_pixel(*place, 3)
            free.remove(place)
        walls, reached, edge = sheet.lit(), set(), {(10, 10)} & free
        while edge:
            reached |= edge
            edge = {
                p for x, y in edge for p in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
            } & free - reached
        sheet.flood_fill(10, 10, 3)
        assert sheet.lit() - walls == reached
