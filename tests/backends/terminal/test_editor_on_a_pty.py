"""The real program, real key bytes, and the screen read back through pyte. These ptys answer no query."""

import shutil
import subprocess

import pytest

from tests.on_a_pty import DOWN, ENTER, ESC, LEFT, RETROLIFE, RIGHT, UP, wide

pytestmark = pytest.mark.posix

GLIDER_KEYS = RIGHT + ENTER + DOWN + RIGHT + ENTER + DOWN + ENTER + LEFT + ENTER + LEFT + ENTER
GLIDER = {(3, 2), (4, 3), (4, 4), (3, 4), (2, 4)}
HELP_LINES = (
    "стрелки - управление курсором",
    "Enter - уст/снять фишку Esc - выход",
    "Home,End,PgUp,PgDn - нач/кон строки/поля",
)
READY = wide("Home,End")
BLACK, GREY = "000000", "aaaaaa"


def original_row(row):
    """(character, ink, paper) for each of the 40 cells."""
    if row <= 21:
        return [("*" if (column, row) in GLIDER else ".", BLACK, GREY) for column in range(1, 41)]
    words = "" if row == 22 else HELP_LINES[row - 23]
    return [(letter, BLACK, GREY) for letter in words] + [(" ", GREY, BLACK)] * (40 - len(words))


def cells(pty, row, columns):
    return [pty.cell(column, row)[:3] for column in columns]


@pytest.mark.parametrize(
    ("size", "left", "top", "spared"),
    [((80, 25), 0, 0, ()), ((80, 24), 0, 0, (22,)), ((80, 23), 0, 0, (22, 21)), ((100, 31), 10, 3, ())],
)
def test_the_original_screen_cell_by_cell(start, size, left, top, spared):
    pty = start("edit --pure", size)
    pty.expect(READY)
    pty.send(GLIDER_KEYS)
    pty.until(lambda: pty.text.count("*") == 5 and pty.cursor)
    rows = [row for row in range(1, 26) if row not in spared]
    for place, row in enumerate(rows, top + 1):
        wanted = original_row(row)
        assert cells(pty, place, range(left + 1, left + 81, 2)) == wanted
        assert cells(pty, place, range(left + 2, left + 81, 2)) == [(" ", *cell[1:]) for cell in wanted]
    assert pty.cursor == (left + 3, top + rows.index(4) + 1)
    assert not top or pty.cell(1, 1).bg == BLACK


@pytest.mark.parametrize("rows", [24, 23])
def test_a_short_window_keeps_the_status_line_and_every_cell_that_can_be_set(start, rows):
    pty = start("edit", (80, rows))
    pty.expect(READY)
    pty.send(ENTER + "\x1b[6~" + ENTER)
    pty.expect(wide("39,20"))
    pty.until(lambda: pty.text.count("*") == 2)
    assert READY in pty.lines[-1]


def test_draw_run_and_leave(start, tmp_path):
    pty = start("edit --pure", (80, 24))
    pty.expect(READY)
    pty.send(GLIDER_KEYS + ESC)
    pty.expect(wide("LIFE"))
    pty.send(" ")
    assert pty.exit_status() == 0
    assert (tmp_path / "LIFE").read_text("utf-8").count("Поколение") == 5
    assert pty.given_back


def test_keys_typed_before_the_start_are_kept(start):
    pty = start("edit --pure", typed_early=GLIDER_KEYS)
    pty.until(lambda: READY in pty.text and pty.text.count("*") == 5)


def test_resizing_narrows_pans_complains_and_recovers(start):
    pty = start("edit --pure")
    pty.expect(READY)
    pty.resize(60, 25)
    pty.until(lambda: pty.lines[24] == HELP_LINES[2].center(60))
    pty.resize(30, 10)
    pty.send("\x1b[6~" + ENTER)
    pty.until(lambda: pty.cursor and pty.cell(*pty.cursor).data == "*" and pty.cursor[0] == 29)
    pty.resize(18, 5)
    pty.expect("18x5 -> 20x6")
    assert "too small" in pty.text
    assert "мало" in pty.text
    pty.send(UP + ENTER)
    pty.drain()
    pty.until(lambda: not pty.keys_unread)
    pty.drain()
    pty.resize(80, 25)
    pty.until(lambda: READY in pty.text and pty.cursor == (77, 20))
    assert pty.text.count("*") == 1


def test_ctrl_c_works_in_a_window_that_is_too_small(start):
    pty = start("edit --display plain", (10, 3))
    pty.expect("Too small")
    pty.send("\x03")
    assert pty.exit_status() == 130


def test_the_mouse_draws_where_it_points(start):
    pty = start("edit", (100, 31))
    pty.expect(READY)
    assert b"\x1b[?1006h" in pty.output
    pty.send("\x1b[<0;2;2M\x1b[<0;2;2m")  # beside the DOS screen
    pty.send("\x1b[<0;19;8M\x1b[<32;20;8M\x1b[<32;21;8M\x1b[<0;21;8m")
    pty.until(lambda: pty.lines[7][18:22] == "* * ")
    assert pty.text.count("*") == 2


def test_a_long_paste_is_not_keystrokes(start):
    pty = start("keys")
    pty.expect("ReadKey")
    pty.send("\x1b[200~" + "q\r\x03\x1b" * 2500 + "\x1b[201~\x13\x11")
    pty.expect("17 Ctrl+Q")
    assert [line.strip() for line in pty.lines if line.strip()[:1].isdigit()][-2:] == [
        "19 Ctrl+S",
        "17 Ctrl+Q",
    ]
    assert "113 q" not in pty.text


def test_no_press_of_a_held_key_is_lost(start):
    pty = start("edit")
    pty.expect(READY)
    pty.send((RIGHT + ENTER + LEFT) * 1001 + DOWN * 7)
    pty.until(lambda: pty.cursor == (3, 9))
    assert pty.text.count("*") == 1


def test_it_is_silent_when_idle_and_brief_for_a_cursor_move(start):
    pty = start("edit")
    pty.until(lambda: READY in pty.text and pty.cursor == (3, 2))
    before = len(pty.output)
    assert not pty.read(0.3)
    pty.send(RIGHT)
    pty.until(lambda: pty.cursor == (5, 2))
    assert len(pty.output) - before < 120


@pytest.mark.parametrize(
    ("environment", "board"),
    [
        ({"TERM": "xterm-256color"}, ("000000", "a8a8a8", False)),
        ({"TERM": "xterm", "XTERM_VERSION": "XTerm(379)"}, (BLACK, GREY, False)),
        ({"TERM": "linux"}, ("black", "white", False)),
        ({"TERM": "screen"}, ("black", "white", False)),
        ({"TERM": "vt100"}, ("default", "default", True)),
        ({"TERM": "no-such-terminal"}, ("000000", "a8a8a8", False)),
        ({"NO_COLOR": "1", "COLORTERM": "truecolor"}, ("default", "default", True)),
    ],
)
def test_other_terminals(start, environment, board):
    pty = start("edit --pure --display plain", **{"COLORTERM": None, **environment})
    pty.expect(READY)
    pty.send("\x1bOB\x1b[4~" + ENTER)
    pty.until(lambda: pty.cell(77, 3).data == "*")
    counter = pty.cell(77, 3)
    assert (counter.fg, counter.bg, counter.reverse) == board
    pty.send("\x03")
    assert pty.exit_status() == 130
    assert pty.given_back
    assert READY not in pty.text


def test_without_colour_the_chosen_item_of_a_menu_stands_out(start):
    pty = start("edit", NO_COLOR="1")
    pty.expect(READY)
    pty.send("\x1b[20~")
    pty.expect("Esc - back")
    chosen = next(row for row, line in enumerate(pty.lines, 1) if "Run the colony" in line)
    assert [pty.cell(40, chosen + place).reverse for place in (0, 1, 2)] == [False, True, True]


def test_the_c_locale_still_shows_russian(start):
    start("edit --pure", LC_ALL="C").expect(wide("стрелки"))


@pytest.mark.skipif(not shutil.which("localedef"), reason="needs localedef")
def test_a_koi8_locale(start, tmp_path):
    made = subprocess.run(
        ["localedef", "-i", "ru_RU", "-f", "KOI8-R", tmp_path / "ru_RU.KOI8-R"], check=False
    )
    if made.returncode:
        pytest.skip("needs the locales' sources")
    pty = start("keys", encoding="koi8-r", LC_ALL="ru_RU.KOI8-R", LOCPATH=str(tmp_path))
    pty.expect("Что возвращает")
    pty.send("ж" + ESC + "ф")
    pty.expect("0 30 Alt+A")
    assert "166 ж" in pty.text


def test_a_dumb_terminal_is_refused(start):
    pty = start("edit", TERM="dumb")
    assert pty.exit_status() == 2
    assert "TERM=dumb" in pty.text
    assert ESC.encode() not in pty.output


@pytest.mark.parametrize(("redirection", "stream"), [("</dev/null", "input"), (">out", "output")])
def test_a_redirection_is_refused(start, redirection, stream):
    pty = start("edit", program=("sh", "-c", f'"$@" {redirection}', "sh", *RETROLIFE))
    assert pty.exit_status() == 2
    assert f"standard {stream}" in pty.text
    assert "retrolife run" in pty.text


def test_a_tapes_driver_is_told_the_viewport_and_nothing_is_asked(start):
    pty = start("edit --pure", (100, 24), RETROLIFE_REPORT_VIEWPORT="1")
    rows = ",".join(str(row) for row in range(1, 26) if row != 22)
    pty.until(lambda: pty.screen.title == f"viewport 40 25 10 0 2 1 40 {rows}")
    pty.resize(10, 3)
    pty.until(lambda: pty.screen.title == "viewport none")
    assert b"\x1b[c" not in pty.output
