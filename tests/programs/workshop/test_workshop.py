import os
import signal
from base64 import b64encode

import pytest

from retrolife.assignment.templates import solution
from retrolife.dialects.python.dialect import PYTHON
from retrolife.testing import start
from retrolife.ui import theme
from tests.on_a_pty import RETROLIFE, Pty

RIGHT = solution(PYTHON, "en")


def opened(folder, content=None, *, name="life.py", size=(80, 24), language="en"):
    if content is not None:
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return start(["workshop", name], folder=folder, size=size, language=language)


def change_elsewhere(path, text):
    before = path.stat().st_mtime_ns
    path.write_text(text, encoding="utf-8")
    os.utime(path, ns=(before + 10**9, before + 10**9))


def cursor_line(shop):
    return shop.line(shop.cursor[1])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_what_was_not_edited_is_saved_byte_for_byte(tmp_path, encoding):
    text = "# ☃ naïve 𝄞\r\nif x:\n\ty = 'я'\x0c\r\n\r\nz"
    with opened(tmp_path, text.encode(encoding)) as shop:
        assert "# ? na?ve ?" in shop.text
        shop.press("Ctrl+End", "1", "F2")
    assert (tmp_path / "life.py").read_bytes() == (text + "1").encode(encoding)
    assert (tmp_path / "life.py.BAK").read_bytes() == text.encode(encoding)


def test_a_character_that_the_encoding_lacks_is_saved_only_by_consent(tmp_path):
    content = "# это старая программа\n".encode("cp1251")
    with opened(tmp_path, content) as shop:
        shop.paste("☃")
        shop.press("F2", "N")
        assert (tmp_path / "life.py").read_bytes() == content
        shop.press("F2", "Y")
        assert shop.read("life.py") == "☃# это старая программа\n"


def test_every_character_is_typed_and_none_is_a_command(tmp_path):
    characters = bytes([*range(33, 127), *range(128, 255)]).decode("cp866")
    with opened(tmp_path, "") as shop:
        shop.type(characters)
        shop.press("Ctrl+S")
        assert shop.read("life.py") == characters


def test_find_keeps_the_spaces_that_were_typed(tmp_path):
    with opened(tmp_path, "line\nfor i in x") as shop:
        shop.press("Ctrl+F")
        shop.type(" in ")
        shop.press("Enter")
        assert "for i in x" in cursor_line(shop)


def test_the_clipboard_undo_and_the_mouse(tmp_path):
    with opened(tmp_path, "one two\nthree") as shop:
        column, row = shop.find("two")
        shop.drag((column, row), (column + 3, row))
        assert shop.attribute(column, row) == theme.SOURCE_SELECTED
        shop.press("Ctrl+C")
        shop.click(*shop.find("three"))
        shop.press("Ctrl+V", "Ctrl+V", "Ctrl+Z")
        shop.click(*shop.find("F2 Save"))
        assert shop.read("life.py") == "one two\ntwothree"


def test_the_wheel_scrolls_away_from_the_cursor_and_a_key_comes_back(tmp_path):
    with opened(tmp_path, "\n".join(f"line{n}" for n in range(99))) as shop:
        shop.wheel(10, (9, 9))
        assert "line40" in shop.text
        assert shop.cursor is None
        shop.press("x")
        assert "xline0" in cursor_line(shop)


def test_a_file_changed_elsewhere_is_taken_in(tmp_path):
    with opened(tmp_path, "old") as shop:
        change_elsewhere(tmp_path / "life.py", "theirs")
        shop.wait_for("theirs", 2000)


@pytest.mark.parametrize(("answer", "kept", "other"), [("K", "my old", "theirs"), ("L", "theirs", "my old")])
def test_when_both_have_changed_it_asks_and_neither_is_lost(tmp_path, answer, kept, other):
    with opened(tmp_path, "old") as shop:
        shop.type("my ")
        change_elsewhere(tmp_path / "life.py", "theirs")
        shop.press("F2")
        assert "Changed in two places" in shop.text
        shop.press(answer)
        assert shop.read("life.py") == kept
        shop.press("Ctrl+Z")
        assert other in (shop.read("life.py.BAK") if answer == "K" else shop.text)


def test_saving_under_another_name_goes_on_there_and_another_file_can_be_begun(tmp_path):
    with opened(tmp_path, "old") as shop:
        shop.press("x", "Alt+F", "Down", "Enter", *"b.pas", "Enter")
        assert "must end in .py" in shop.text
        shop.press("Enter", "Backspace", "Backspace", "y", "Enter", "y", "F2")
        assert (shop.read("life.py"), shop.read("b.py")) == ("old", "xyold")
        shop.press("Alt+F", "Down", "Down", "Enter", *"c.pas", "Enter")
        assert "function Near" in shop.text


def test_a_file_named_life_that_is_no_run_is_left_alone(tmp_path):
    (tmp_path / "LIFE").write_text("my diary")
    with opened(tmp_path, "open('LIFE', 'w').write('x')") as shop:
        shop.press("Ctrl+R")
        assert "left alone" in shop.text
        assert shop.read("LIFE") == "my diary"


def test_a_syntax_error_leaves_the_ticks(tmp_path):
    with opened(tmp_path, RIGHT) as shop:
        shop.press("F9", "Ctrl+End", ")", "F9")
        assert shop.attribute(5, 3) == theme.ERROR_BAR
        assert shop.line(23).count("√") == 9


def test_a_deleted_file_is_saved_again(tmp_path):
    with opened(tmp_path, "mine") as shop:
        (tmp_path / "life.py").unlink()
        shop.press("F2")
        assert shop.read("life.py") == "mine"


@pytest.mark.parametrize(
    ("answer", "stored", "status"), [("Y", "xa", 0), ("N", "a", 0), ("Escape", "a", None)]
)
def test_leaving_asks_about_unsaved_work(tmp_path, answer, stored, status):
    with opened(tmp_path, "a") as shop:
        shop.press("x", "Alt+X", answer)
        assert (shop.read("life.py"), shop.exit_status) == (stored, status)


def test_an_error_is_saved_first_and_puts_the_cursor_on_its_line_under_a_red_bar(tmp_path):
    with opened(tmp_path, RIGHT) as shop:
        shop.press("Ctrl+End")
        shop.paste("\nx = = 1\n" + "\n" * 40)
        shop.press("Ctrl+K")
        assert "x = = 1" in shop.read("life.py")
        assert "x = = 1" in cursor_line(shop)
        assert shop.attribute(5, 3) == theme.ERROR_BAR
        shop.press("Escape")
        assert shop.attribute(5, 3) != theme.ERROR_BAR


def test_a_check_takes_no_virtual_time_and_its_passed_steps_are_marks(tmp_path):
    with opened(tmp_path, RIGHT) as shop:
        began = shop.now
        shop.press("F9")
        assert shop.now == began + 1
        assert "All nine steps are right" in shop.text
        assert shop.line(23).count("√") == 9
    assert len(list(tmp_path.glob(".retrolife/marks/*/workshop.*.json"))) == 9


def test_a_run_leaves_its_screen_and_its_life(tmp_path):
    program = "from retrolife.crt import *\ntext_mode(CO40)\nwrite('key?')\nwrite(read_key())\n"
    program += "open('LIFE', 'w').write('Generation 0\\n' + '.' * 19 + '*' + '.' * 20 + '\\n')\n"
    with opened(tmp_path, program) as shop:
        shop.press("Ctrl+F9")
        assert shop.mode == (40, 25)
        shop.press("z")
        assert "F3 View LIFE" in shop.text
        assert shop.read("LIFE").startswith("Generation 0")
        shop.press("Escape", "Alt+F5")
        assert (shop.mode, shop.line(1).strip()) == ((40, 25), "key?z")
        shop.press("x", "F3")
        assert "life.py" not in shop.text
        shop.press("Escape", "F2")
        assert shop.read("life.py") == program


def test_half_a_key_that_the_program_left_unread_is_not_typed(tmp_path):
    with opened(tmp_path, program := "from retrolife.crt import *\nread_key()\n") as shop:
        shop.press("Ctrl+R", "Up")
        assert "The program has ended" in shop.text
        shop.press("Escape", "F2")
        assert shop.read("life.py") == program


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("name", ["life.py", "life.pas"])
def test_the_steps_and_the_keys_are_whole_in_23_rows(tmp_path, name, language):
    with opened(tmp_path, name=name, size=(80, 23), language=language) as shop:
        assert shop.line(22).lower().replace("_", "").rstrip().endswith("startgen")
        assert all(key in shop.line(23) for key in ("F1", "F9", "Ctrl+R", "F2", "F4", "Esc"))
        assert "►" not in "".join(shop.lines[:21])
        shop.press("F1")
        for number in range(1, 10):
            assert f" {number} " in shop.line(2)
            shop.press("Right")


def test_hints_come_one_at_a_time_and_stay(tmp_path):
    with opened(tmp_path, size=(80, 60)) as shop:
        shop.press("F1")
        for shown in range(3):
            assert "\n".join(shop.lines[:-1]).count("Hint ") == shown
            shop.press("Enter", "Escape", "F1")


def test_the_menu_of_the_board_opens_the_workshop_and_ctrl_c_is_a_break_again_after_it():
    with start("edit") as program:
        program.press("F9", "W", "Ctrl+C")
        assert "def near" in program.text
        program.press("Ctrl+Q", "Ctrl+C")
        assert program.exit_status == 130


@pytest.mark.posix
def test_on_a_terminal_ctrl_c_stops_their_loop_ctrl_z_undoes_and_a_signal_rescues(tmp_path):
    (tmp_path / "life.py").write_text(program := "print('going' * 2)\nwhile True: pass\n")
    with Pty([*RETROLIFE, "workshop"], tmp_path, (80, 24), RETROLIFE_HOME=str(tmp_path)) as pty:
        pty.expect("F9 Check")
        pty.send("\x12")
        pty.expect("goinggoing")
        pty.send("\x03")
        pty.expect("F9 Check")
        pty.send("\x1b[1;5H#kept lost\x1a\x1b[1;2D\x1b[1;2Dy!")
        pty.expect("#key!print")
        pty.process.send_signal(signal.SIGTERM)
        assert pty.exit_status() == 143
        assert pty.given_back
        assert "life-rescue-1.py" in pty.output.decode()
    assert (tmp_path / "life-rescue-1.py").read_text() == "#key!" + program
    assert (tmp_path / "life.py").read_text() == program


def test_a_rule_stops_playing_once_no_cell_is_left(tmp_path):
    with opened(tmp_path, "def new_gen(gen):\n    return ['.' * 40] * 21\n") as shop:
        shop.press("F5", "Enter")
        shop.advance(5000)
        assert "Generation 2  no cells left" in shop.line(1)


def test_a_cut_outlasts_a_change_of_file(tmp_path):
    with opened(tmp_path, "the cut line\n") as shop:
        shop.press("Ctrl+X", "F2", "Alt+F", "Down", "Down", "Enter", *"b.py", "Enter", "Ctrl+V")
        assert " b.py " in shop.line(2) and "the cut line" in shop.text


@pytest.mark.posix
@pytest.mark.parametrize(("kind", "sends"), [("xterm-256color", True), ("linux", False)])
def test_a_copy_reaches_the_terminals_clipboard(tmp_path, kind, sends):
    (tmp_path / "life.py").write_text("фишка\n")
    with Pty([*RETROLIFE, "workshop"], tmp_path, (80, 24), TERM=kind, STY=None) as pty:
        pty.expect("F9 Check")
        pty.send("\x03")
        pty.expect("Copied")
        assert (b"\x1b]52;c;" + b64encode("фишка\n".encode()) + b"\a" in pty.output) == sends


@pytest.mark.posix
@pytest.mark.parametrize("result", ["sum(cell == '*' for cell in cells) - (gen[i][j] == '*')", "-1"])
def test_keys_typed_during_a_check_go_where_the_cursor_was(tmp_path, result):
    """The first step goes on until the test lets it end."""
    first = f"""def near(i, j, gen):
    while not __import__('os').path.exists({str(tmp_path / "go")!r}):
        pass
    cells = [cell for row in gen[max(i - 1, 0) : i + 2] for cell in row[max(j - 1, 0) : j + 2]]
    return {result}
"""
    rest = "def empty_line(i, gen):\n    pass\n"
    (tmp_path / "life.py").write_text(first + rest)
    with Pty([*RETROLIFE, "workshop"], tmp_path, (80, 24), RETROLIFE_HOME=str(tmp_path)) as pty:
        pty.expect("F9 Check")
        pty.send("\x1b[1;5H\x0b#typed\r")
        pty.expect("Checking near ░░░░░░░░░")
        (tmp_path / "go").touch()
        pty.expect("#typed")
        pty.send("\x13")
        pty.expect("Saved in")
    assert (tmp_path / "life.py").read_text() == "#typed\n" + first + rest
