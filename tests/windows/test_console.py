"""The real program in a real console: records go in through WriteConsoleInputW, and pyte reads the screen."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.windows

GLIDER_KEYS = ("Right", "Enter", "Down", "Right", "Enter", "Down", "Enter", "Left", "Enter", "Left", "Enter")
READY = " ".join("Home,End")


def drawn(start, arguments="edit"):
    console = start(arguments)
    console.expect(READY)
    console.press(*GLIDER_KEYS)
    console.until(lambda: console.text.count("*") == 5)
    return console


@pytest.mark.short
def test_draw_run_and_leave(start, folder):
    console = drawn(start, "edit --pure")
    console.press("Escape")
    console.expect("L I F E")
    console.press("Space")
    assert console.exit_status() == 0
    assert (folder / "LIFE").read_text("utf-8").count("Поколение") == 5
    assert console.given_back


@pytest.mark.short
@pytest.mark.parametrize(
    ("ending", "status"),
    [(("press", "Ctrl+C"), 130), (("do", "press_break"), 130), (("do", "close_window"), 143)],
)
def test_a_drawing_is_rescued(start, folder, ending, status):
    console = drawn(start)
    getattr(console, ending[0])(ending[1])
    assert console.exit_status() == status
    assert (folder / "RESCUE-1.cells").read_text("utf-8").count("O") == 5
    assert "RESCUE-1.cells" in console.errors
    assert console.given_back


def test_the_mouse_and_a_resize(start):
    console = start("edit")
    console.expect(READY)
    for record in ((5, 3, 1), (9, 3, 1, 1), (9, 3, 0)):
        console.mouse(*record)
    console.until(lambda: console.screen.display[2].startswith(". . * * * ."))
    console.resize(100, 31)
    console.until(lambda: console.screen.display[5].startswith(" " * 10 + ". . * * * ."))


def test_shift_alone_does_not_hold_an_animation_up(start, folder):
    (folder / "mine.py").write_text(
        "from retrolife.crt import *\n"
        "n = 0\n"
        "while not key_pressed():\n"
        "    n += 1; goto_xy(1, 1); write(n); delay(10)\n",
        "utf-8",
    )
    console = start("", "mine.py")
    console.until(lambda: console.text.strip())
    console.press("Shift+Shift")
    reached = int(console.text)
    console.until(lambda: int(console.text) > reached + 30)
    console.press("Space")
    assert console.exit_status() == 0


@pytest.mark.parametrize("code_page", [437, 866, 65001])
def test_a_crt_program_reads_scan_codes_on_any_code_page(start, folder, code_page):
    (folder / "mine.py").write_text(
        "import ctypes\n"
        "from retrolife.crt import *\n"
        f"ctypes.windll.kernel32.SetConsoleCP({code_page})\n"
        f"ctypes.windll.kernel32.SetConsoleOutputCP({code_page})\n"
        "text_color(YELLOW); write('Жду ')\n"
        "print([read_key() for _ in range(4)] == list('\\0H\\x1aж'))\n"
        "goto_xy(3 / 2, 1)\n",
        "utf-8",
    )
    console = start("", "mine.py")
    console.expect("Жду")
    console.press("Up", "Ctrl+Z")
    console.type("ж")
    assert console.exit_status() == 1
    assert "Жду True" in console.output.rpartition("\x1b[?1049l")[2], "the last screen stays in sight"
    assert 'mine.py", line 7' in console.errors
    assert console.given_back


def test_ctrl_break_ends_a_crt_program_that_only_computes(start, folder):
    (folder / "mine.py").write_text("from retrolife.crt import *\nwrite('busy')\nwhile True: pass\n", "utf-8")
    console = start("", "mine.py")
    console.expect("busy")
    console.do("press_break")
    assert console.exit_status() != 0
    assert "KeyboardInterrupt" in console.errors
    assert console.given_back


def test_the_plain_console_gets_no_braille_and_term_means_nothing(start, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    console = start("kaleidoscope")
    console.expect("▄")
    assert not any("\u2800" <= character <= "\u28ff" for character in console.output)


def test_the_workshop_takes_ctrl_z_and_ctrl_c_and_rescues_its_source(start, folder):
    (folder / "life.py").write_text("first = 1\n", "utf-8")
    console = start("workshop")
    console.expect("first = 1")
    console.press("Shift+End")
    console.type("ж")
    console.until(lambda: "first" not in console.text)
    console.press("Ctrl+Z")
    console.expect("first = 1")
    console.press("End", "Shift+Left", "Ctrl+C", "End", "Enter")
    console.type("ё")
    console.expect("ё")
    console.do("close_window")
    assert console.exit_status() == 143
    assert "first = 1\nё\n" in [path.read_text("utf-8") for path in folder.glob("*.py")]


@pytest.mark.parametrize("name", ["nul", "aux.cells"])
def test_the_save_dialog_refuses_a_device(start, name):
    console = drawn(start)
    console.press("F2")
    console.expect("Name:")
    console.type(name)
    console.expect(name)
    console.press("Enter")
    console.expect("devices")


@pytest.mark.parametrize("status", [0, 2])
def test_after_a_double_click_an_error_stays_on_screen(start, folder, status):
    project = str(Path(__file__).parents[2])
    (folder / "mine.py").write_text(
        f"import sys\nsys.path.append({project!r})\nimport run\nrun.leave({status})", "utf-8"
    )
    console = start("", "mine.py")
    if status:
        console.until(
            lambda: console.modes and (folder / "errors.txt").exists() and "Enter" in console.errors
        )
        console.press("Enter")
    assert console.exit_status() == status


def test_a_screen_follows_a_pipe(start, folder):
    (folder / "mine.py").write_text(
        "import os, sys\n"
        "from retrolife.cli.main import main\n"
        "reading, writing = os.pipe()\n"
        "os.write(writing, b'.O.\\n..O\\nOOO\\n'); os.close(writing)\n"
        "os.dup2(reading, 0); sys.stdin = open(0)\n"
        "main()\n",
        "utf-8",
    )
    console = start("edit -", "mine.py")
    console.until(lambda: console.text.count("*") == 5)
    console.press("Ctrl+C")
    assert console.exit_status() == 130


def test_the_viewer_holds_its_file_and_a_new_run_is_saved_all_the_same(start, folder):
    assert start("run glider").exit_status() == 0
    viewer = start("view")
    viewer.expect("Поколение 0")
    assert start("run block").exit_status() == 0
    viewer.press("End")
    viewer.expect("Поколение 4")
    viewer.type("q")
    assert viewer.exit_status() == 0
    assert (folder / "LIFE").read_text("utf-8").count("Поколение") == 2
    assert {path.name for path in folder.iterdir()} == {"LIFE", "LIFE.BAK", "errors.txt"}


def test_a_lessons_mark_is_kept_under_a_russian_name(start):
    console = start("lessons example-1 --pupil Ученик-1")
    console.expect("Example 1")
    console.type("2")
    console.press("Enter")
    console.type("q")
    console.expect("√ 1/1")
    start("lessons --pupil Ученик-1").expect("√ 1/1")


def test_what_is_typed_is_recorded_and_can_be_shown(start, folder):
    console = drawn(start, "edit --record a.tape")
    console.press("Ctrl+C")
    assert console.exit_status() == 130
    recorded = (folder / "a.tape").read_text("utf-8")
    (folder / "a.tape").write_text(recorded.replace("Ctrl+C", "Sleep 10m"), "utf-8")
    show = start("play a.tape --show")
    show.until(lambda: show.text.count("*") == 5)
    show.press("Escape")
    assert show.exit_status() == 130


@pytest.mark.short
def test_the_workshop_shares_the_systems_clipboard(start, folder):
    from retrolife.backends.windows import clipboard

    (folder / "life.py").write_text("фишка = 1\n", "utf-8")
    console = start("workshop")
    console.expect("фишка = 1")
    console.press("Ctrl+C")
    console.until(lambda: clipboard.read() == "фишка = 1\r\n")
    clipboard.write("from elsewhere")
    console.press("Ctrl+V")
    console.expect("from elsewhereфишка")


@pytest.mark.short
def test_the_debugger_steps_both_ways_and_pauses_a_busy_loop(start, folder):
    (folder / "life.py").write_text("n = 41\nprint(n * 3)\nwhile True:\n    n += 1\n", "utf-8")
    console = start("workshop")
    console.expect("while True")
    console.press("F7")
    console.expect("step 1")
    console.press("F7")
    console.expect("n: 41")
    console.press("Shift+F7")
    console.expect("1 step back")
    console.press("Ctrl+F9")
    console.expect("123")
    console.press("Ctrl+C")
    console.expect("Paused")
    console.do("close_window")
    assert console.exit_status() == 143


def test_a_graphics_screen_is_shown_whole_in_its_palette(start, folder):
    (folder / "mine.py").write_text(
        "from retrolife.crt import *\n"
        "from retrolife.dos import calls, surface\n"
        "clr_scr()\n"
        "calls.current()('show_surface', page := surface.Surface(640, 480))\n"
        "page.pixels[-640:], page.palette[1] = bytes([1]) * 640, (255, 128, 1)\n"
        "while not key_pressed(): delay(10)\n",
        "utf-8",
    )
    console = start("", "mine.py")
    console.until(lambda: console.screen.buffer[24][40].fg == "ff8001")
    assert console.screen.display[24].strip() == "▄" * 66
    console.press("Space")
    assert console.exit_status() == 0
