import pytest

from retrolife.dos.bgi import Bgi, NotInitialized
from retrolife.dos.bgi import constants as c
from retrolife.dos.calls import CO80
from retrolife.dos.colours import RGB
from tests.dos.bgi.drawing import Sheet


@pytest.mark.parametrize(
    ("driver", "mode", "facts"),
    [
        (c.DETECT, 77, (640, 480, 16)),
        (c.VGA, c.VGA_MED, (640, 350, 16)),
        (c.EGA, c.EGA_LO, (640, 200, 16)),
        (c.EGA64, c.EGA64_HI, (640, 350, 4)),
        (c.EGA_MONO, c.EGA_MONO_HI, (640, 350, 2)),
        (c.CGA, c.CGA_C1, (320, 200, 4)),
        (c.MCGA, c.MCGA_HI, (640, 480, 2)),
        (c.HERC_MONO, c.HERC_MONO_HI, (720, 348, 2)),
        (c.ATT400, c.ATT400_HI, (640, 400, 2)),
        (c.PC3270, c.PC3270_HI, (720, 350, 2)),
        (c.IBM8514, c.IBM8514_HI, (1024, 768, 16)),
    ],
)
def test_modes(driver, mode, facts):
    sheet = Sheet(driver, mode)
    assert (sheet.get_max_x() + 1, sheet.get_max_y() + 1, sheet.get_max_color() + 1) == facts
    sheet.bar(-5, -5, 2000, 2000)
    assert sheet.shown.pixels == bytes([facts[2] - 1]) * facts[0] * facts[1]
    assert sheet.shown.palette[sheet.get_color()] == RGB[c.WHITE]


def test_a_wrong_driver_or_mode_is_an_error_that_is_told_once():
    unit = Bgi(lambda *_: pytest.fail("the screen must stay"))
    assert unit.init_graph(unit.install_user_driver(b"SVGA256", None), 0, b"") == (c.GR_INVALID_DRIVER, 0)
    assert unit.init_graph(c.VGA, 3, b"") == (c.GR_INVALID_MODE, 3)
    assert (unit.graph_result(), unit.graph_result()) == (c.GR_INVALID_MODE, c.GR_OK)
    unit.close_graph()


@pytest.mark.parametrize(
    "call",
    [("put_pixel", 0, 0, 1), ("get_pixel", 0, 0), ("circle", 1, 1, 1), ("out_text", b"a"), ("clear_device",)],
)
def test_drawing_needs_an_open_unit(call):
    closed = Sheet()
    closed.close_graph()
    assert closed.calls[-1] == ("text_mode", CO80)
    for unit in (Bgi(print), closed):
        with pytest.raises(NotInitialized, match="use InitGraph"):
            getattr(unit, call[0])(*call[1:])


def test_coming_back_from_text_starts_afresh():
    sheet = Sheet()
    sheet.set_color(c.RED)
    sheet.set_bk_color(c.BLUE)
    sheet.line(0, 0, 9, 9)
    sheet.restore_crt_mode()
    sheet.set_visual_page(1)
    assert sheet.calls[-1] == ("text_mode", CO80)
    sheet.set_graph_mode(sheet.get_graph_mode())
    assert (sheet.lit(), sheet.get_color(), sheet.shown.palette) == (set(), c.WHITE, list(RGB))


def test_pages_have_their_own_pixels_and_one_palette():
    sheet = Sheet(c.VGA, c.VGA_MED)
    sheet.set_view_port(10, 20, 99, 99, True)
    sheet.set_active_page(1)
    sheet.put_pixel(1, 1, c.RED)
    sheet.set_palette(c.RED, c.EGA_YELLOW)
    assert not sheet.lit()
    sheet.set_visual_page(1)
    assert (sheet.lit(), sheet.shown.palette[c.RED]) == ({(11, 21)}, RGB[c.YELLOW])


def test_the_background_is_a_palette_entry():
    sheet = Sheet()
    sheet.set_bk_color(c.BROWN)
    assert (sheet.get_pixel(0, 0), sheet.get_bk_color(), sheet.shown.palette[0]) == (0, 6, RGB[c.BROWN])
    sheet.set_bk_color(c.BLACK)
    assert sheet.shown.palette == list(RGB)


def test_cga_has_its_palettes_and_any_background():
    sheet = Sheet(c.CGA, c.CGA_C2)
    sheet.set_bk_color(c.LIGHT_BLUE)
    assert sheet.shown.palette[:4] == [RGB[n] for n in (c.LIGHT_BLUE, c.GREEN, c.RED, c.BROWN)]


def test_rgb_goes_to_the_register_that_the_palette_names():
    sheet = Sheet()
    sheet.set_rgb_palette(15, 63, 0, 21)
    assert sheet.shown.palette == list(RGB), "white is register 63"
    sheet.set_all_palette((3, [-1, 15, 15, 15]))
    assert sheet.shown.palette[:4] == [RGB[0], (255, 0, 85), (255, 0, 85), RGB[3]]
    assert sheet.get_palette().colors[:7] == (0, 15, 15, 3, 4, 5, 20)
    sheet.graph_defaults()
    assert sheet.shown.palette == list(RGB)


@pytest.mark.parametrize(("clip", "box"), [(True, (10, 20, 30, 40)), (False, (5, 15, 60, 70))])
def test_a_viewport_moves_and_may_clip(clip, box):
    sheet = Sheet()
    sheet.set_view_port(10, 20, 30, 40, clip)
    sheet.bar(-5, -5, 50, 50)
    assert sheet.box() == box
    before = len(sheet.lit())
    sheet.clear_view_port()
    assert len(sheet.lit()) == before - 21 * 21


@pytest.mark.parametrize(
    ("name", "arguments", "asking"),
    [
        ("set_view_port", (0, 0, 640, 479, True), "get_view_settings"),
        ("set_fill_style", (13, 1), "get_fill_settings"),
        ("set_line_style", (5, 0, 3), "get_line_settings"),
        ("set_text_justify", (1, 3), "get_text_settings"),
        ("set_palette", (16, 1), "get_palette"),
        ("set_aspect_ratio", (1, 0), "get_aspect_ratio"),
    ],
)
def test_a_wrong_setting_changes_nothing(name, arguments, asking):
    sheet = Sheet()
    getattr(sheet, name)(*arguments)
    assert (sheet.graph_result(), getattr(sheet, asking)()) == (c.GR_ERROR, getattr(Sheet(), asking)())
