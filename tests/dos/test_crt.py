import pytest

from retrolife.dos import colours, cp866
from retrolife.dos.crt import Crt
from retrolife.dos.events import Paste, Resize
from retrolife.dos.keyboard import NAMED, UP, Key, engraving, typed
from retrolife.dos.video import MODE_40X25, MODE_80X50, Position, Size
from retrolife.dos.viewport import viewport


class Queue:
    """A backend with its events given beforehand."""

    def __init__(self, *events, window=MODE_80X50):
        self.events, self.size = list(events), window

    def show(self, frame):
        pass

    def wait(self, until):
        return self.events.pop(0) if self.events else None

    def now(self):
        return 0

    def window(self):
        return self.size


def crt_40x25(*events, **options):
    crt = Crt(Queue(*events, **options))
    crt.text_mode(MODE_40X25)
    return crt


def test_text_mode_clears_and_resets_the_attribute():
    crt = crt_40x25()
    crt.text_background(colours.BLUE)
    crt.write("x")
    crt.text_mode(MODE_80X50)
    assert (crt.frame().characters, crt.frame().attributes) == (b" " * 4000, b"\x07" * 4000)
    assert (crt.text_attr, crt.cursor) == (0x07, (1, 1))


def test_clr_scr_fills_with_the_current_attribute():
    crt = crt_40x25()
    crt.text_background(colours.LIGHT_GRAY)
    crt.text_color(colours.RED + colours.BLINK)
    crt.clr_scr()
    assert set(crt.frame().attributes) == {0xF4}
    crt.text_color(colours.BLACK)
    assert crt.text_attr == 0x70


@pytest.mark.parametrize("outside", [(0, 1), (41, 1), (1, 0), (1, 26)])
def test_goto_xy_out_of_range_is_ignored(outside):
    crt = crt_40x25()
    crt.goto_xy(5, 6)
    crt.goto_xy(*outside)
    assert crt.cursor == (5, 6)


def test_write_wraps_at_once_after_the_last_column():
    crt = crt_40x25()
    crt.goto_xy(39, 1)
    crt.write("ab")
    assert crt.cursor == (1, 2)


def test_write_scrolls_from_the_bottom_right_cell_and_fills_with_the_attribute():
    crt = crt_40x25()
    crt.text_attr = 0x1E
    crt.goto_xy(40, 25)
    crt.write("Ж")
    frame = crt.frame()
    assert (frame.line(24)[-1], frame.line(25), frame.attribute(7, 25)) == ("Ж", " " * 40, 0x1E)


def test_text_put_across_an_edge_is_cut_and_never_wraps():
    crt = crt_40x25()
    for column, row in ((39, 1), (-1, 3), (1, 26), (50, 1)):
        crt.video.put(column, row, "abcd", 0x70)
    assert [line.strip() for line in crt.frame().lines()] == ["ab", "", "cd", *[""] * 22]


def test_an_extended_key_takes_two_read_keys():
    crt = crt_40x25(Resize(), UP, typed("H"))
    assert crt.key_pressed()
    assert (crt.read_key(), crt.key_pressed(), crt.read_key(), crt.last_read) == (0, True, 72, b"\0H")
    assert (crt.read_key(), crt.last_read, crt.key_pressed()) == (72, b"H", False)


def test_ctrl_c_breaks():
    with pytest.raises(KeyboardInterrupt):
        crt_40x25(Key(3)).read_key()


def test_the_scan_code_table():
    scans = {
        "Up": 72,
        "Down": 80,
        "Left": 75,
        "Right": 77,
        "Home": 71,
        "End": 79,
        "PageUp": 73,
        "PageDown": 81,
    }
    scans |= {"Ctrl+Left": 115, "Ctrl+Right": 116, "Ctrl+Home": 119, "Ctrl+End": 117, "Ctrl+PageUp": 132}
    scans |= {"Ctrl+PageDown": 118, "Insert": 82, "Delete": 83, "Shift+Tab": 15, "F1": 59, "F10": 68}
    scans |= {
        "Shift+F10": 93,
        "Ctrl+F1": 94,
        "Alt+F9": 112,
        "Alt+P": 25,
        "Alt+L": 38,
        "Alt+M": 50,
        "Alt+0": 129,
    }
    assert {name: tuple(bytes(NAMED[name])) for name in scans} == {name: (0, s) for name, s in scans.items()}
    assert (bytes(NAMED["Ctrl+Z"]), bytes(typed("я")), typed("é")) == (b"\x1a", b"\xef", None)
    assert not {"F11", "Ctrl+Up", "Ctrl+Delete"} & set(NAMED)


def test_a_russian_letter_names_the_key_it_is_on():
    assert engraving("йqЬд") == "QQML"


def test_every_byte_has_a_glyph_and_no_text_becomes_a_control_code():
    assert cp866.decode(bytes(range(256))).isprintable()
    assert cp866.decode(cp866.encode("Ёж\x1b[2J\n日 ►")) == "Ёж?[2J?? ►"


def test_a_short_window_loses_the_spare_rows_first_and_then_pans():
    crt = crt_40x25()
    crt.spare_rows = (22, 21, 1)

    def rows(height):
        return viewport(crt.frame(), Size(80, height)).rows

    assert [set(range(1, 26)) - set(rows(height)) for height in (25, 24, 22)] == [set(), {22}, {1, 21, 22}]
    crt.goto_xy(2, 20)
    assert rows(10) == (*range(13, 21), 23, 24)


def test_cells_are_two_columns_wide_and_centred_where_there_is_room():
    frame = crt_40x25().frame()
    wide, narrow = viewport(frame, Size(100, 31)), viewport(frame, Size(79, 25))
    assert (wide.in_window(Position(2, 2)), narrow.in_window(Position(2, 2))) == ((13, 5), (21, 2))
    assert [wide.in_frame(Position(column, 5)) for column in (10, 13, 14, 91)] == [None, (2, 2), (2, 2), None]


def test_flattening_keeps_what_the_window_shows():
    crt = crt_40x25(window=Size(80, 24))
    crt.spare_rows = (1,)
    crt.video.put(1, 2, "*╔═", 0x70)
    assert crt.flatten() == (80, 24)
    assert (crt.frame().line(1)[:7], crt.frame().attribute(2, 1)) == ("* ╔═══ ", 0x70)


def test_write_obeys_control_characters():
    crt = crt_40x25()
    crt.write("abc\bX\nd\re\a\tf")
    assert [line.rstrip() for line in crt.frame().lines()[:2]] == ["abX", "e       f"]
    assert crt.frame().bells == 1


def test_clr_eol_and_ins_line_fill_with_the_attribute():
    crt = crt_40x25()
    crt.write("one\r\ntwo")
    crt.text_background(colours.BLUE)
    crt.goto_xy(2, 2)
    crt.clr_eol()
    crt.goto_xy(2, 1)
    crt.ins_line()
    frame = crt.frame()
    assert [line.rstrip() for line in frame.lines()] == ["", "one", "t", *[""] * 22]
    assert [frame.attribute(40, row) for row in (1, 2, 3)] == [0x17, 0x07, 0x17]


def test_read_ln_rubs_out_across_the_edge():
    crt = crt_40x25(*map(typed, "no\x1babc\b\b\bxy"), UP, Paste("z\nmore"), typed("\r"))
    crt.goto_xy(39, 1)
    assert crt.read_ln() == "xyz"
    assert [line.strip() for line in crt.frame().lines()[:3]] == ["xy", "z", ""]


def test_keys_pressed_during_a_delay_are_kept():
    crt = crt_40x25(typed("a"), typed("b"))
    crt.delay(5)
    assert (crt.read_key(), crt.read_key()) == (ord("a"), ord("b"))


def test_shift_with_a_cursor_key_is_the_plain_key_that_still_tells_of_shift():
    crt = crt_40x25(NAMED["Shift+Up"], NAMED["Shift+Up"])
    event = crt.read_event()
    assert (event, event.name, UP.name) == (UP, "Shift+Up", "Up")
    assert (crt.read_key(), crt.read_key()) == (0, 72)


def test_with_check_break_off_ctrl_c_is_a_key_unless_the_window_is_too_small():
    crt = crt_40x25(NAMED["Ctrl+C"], NAMED["Ctrl+C"])
    crt.check_break = False
    assert crt.read_event() == NAMED["Ctrl+C"]
    assert not crt.frame().check_break
    crt.backend.size = Size(10, 3)
    with pytest.raises(KeyboardInterrupt):
        crt.read_event()


def test_a_glance_keeps_events_for_later_and_ctrl_c_breaks_into_it():
    crt = crt_40x25(typed("a"), Paste("b"))
    crt.check_break = False
    crt.glance()
    assert not crt.backend.events
    assert [crt.read_event(0) for _ in range(3)] == [typed("a"), Paste("b"), None]
    crt.backend.events = [NAMED["Ctrl+C"]]
    with pytest.raises(KeyboardInterrupt):
        crt.glance()
