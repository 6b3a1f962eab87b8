import pytest

from retrolife.assignment.templates import solution
from retrolife.child.limits import Limits
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.python.dialect import PYTHON
from retrolife.programs.workshop.commands import menus
from retrolife.programs.workshop.debugger.marks import moved
from retrolife.programs.workshop.debugger.view import Axis
from retrolife.ui import theme
from tests.programs.workshop.test_workshop import change_elsewhere, opened

SUMS = {
    "sum.py": "def twice(x):\n    return 2 * x\n\n\nn = 0\nfor i in range(3):\n    n += twice(i)\nprint(n)\n",
    "sum.pas": "var n, i: integer; function Twice(x: integer): integer;\nbegin Twice := 2 * x end;\n\nbegin\n"
    "n := 0;\nfor i := 0 to 2 do\n  n := n + Twice(i);\nwriteln(n)\nend.\n",
}
both = pytest.mark.parametrize("name", SUMS)


def current(shop):
    """The number of the line that has the bar."""
    (line,) = [line for line in shop.text.split("\n") if line[4:5] == "►"]
    return int(line[1:4])


def answer(shop, key, text):
    shop.press(key)
    shop.type(text)
    shop.press("Enter")


def lines_after(shop, *keys):
    return [(shop.press(key), current(shop))[1] for key in keys]


@both
def test_steps_go_into_over_and_back_and_the_past_is_only_shown(tmp_path, name):
    with opened(tmp_path, SUMS[name], name=name) as shop:
        assert lines_after(shop, "F7", "F7", "F8", "F8", "Alt+T", "F7") == [5, 6, 7, 6, 7, 2]
        assert lines_after(shop, "Ctrl+U") == [6]
        assert "•n: 2" in shop.text
        assert lines_after(shop, "Shift+F8") == [7]
        assert " n: 0" in shop.text
        assert "•i: 1" in shop.text
        assert lines_after(shop, "F7", "Alt+B") == [2, 7]
        shop.press("Ctrl+F9")
        assert shop.line(1).strip() == "6"
        assert "The program has ended" in shop.text


@both
def test_breakpoints_the_cursor_and_a_condition_stop_a_run(tmp_path, name):
    with opened(tmp_path, SUMS[name], name=name) as shop:
        shop.press("Down", "Ctrl+F8", "Ctrl+F9", "Ctrl+R")
        assert (current(shop), " x: 1" in shop.text) == (2, True)
        shop.press("Ctrl+F3")
        assert "(x=1)" in shop.text
        shop.press("Escape", "Alt+K", *["Down"] * 5)
        answer(shop, "Shift+F4", "i > 1")
        assert (current(shop), "i: 2" in shop.text) == (7, True)
        shop.press("Down", "F4")
        assert (current(shop), "n: 6" in shop.text) == (8, True)


@both
def test_a_watch_follows_the_steps_and_a_value_is_worked_out(tmp_path, name):
    with opened(tmp_path, SUMS[name], name=name) as shop:
        answer(shop, "Ctrl+F7", "n * 10 + 1")
        shop.press("F7", *["F8"] * 5)
        assert "•n * 10 + 1: 21" in shop.text
        shop.press("Shift+F8")
        assert " n * 10 + 1: 1\n" in shop.text
        for expression, words in (("i + 40", "41"), ("twice(1)", "cannot call"), ("m", "not known here")):
            answer(shop, "Ctrl+F4", expression)
            assert f"{expression}: {words}" in shop.text
            shop.press("Escape")
        answer(shop, "Shift+F4", "i +")
        assert "i +: an error" in shop.text


def test_f8_and_f4_keep_their_meanings_outside_a_pause(tmp_path):
    with opened(tmp_path) as shop:
        shop.press("F4")
        assert "The nine steps" in shop.text
        shop.press("Escape", "F8")
        assert "No mistake to show" in shop.text
        shop.press("Alt+F9")
        assert "no errors" in shop.text.lower()


def test_without_steps_f4_starts_the_debugger(tmp_path):
    with opened(tmp_path, SUMS["sum.py"], name="sum.py") as shop:
        assert lines_after(shop, "F8") == [5]
        shop.press("Alt+Q", "Down", "Down", "Down", "F4")
        assert (current(shop), "n: 6" in shop.text) == (8, True)


@pytest.mark.parametrize("has_steps", [True, False])
@pytest.mark.parametrize("is_paused", [True, False])
def test_no_key_has_two_meanings(has_steps, is_paused):
    shown = menus(has_steps=has_steps, is_paused=is_paused)
    keys = [key for menu in shown for entry in menu.entries for key in entry.keys.split()]
    keys += [key for menu in shown for key in menu.keys]
    assert len(keys) == len(set(keys))


def test_an_edit_ends_the_pause_and_keeps_the_text_and_the_files(tmp_path):
    text = "open('made', 'w').write('so far')\nx = 1\nx = 2\n"
    with opened(tmp_path, text, name="a.py") as shop:
        shop.press("F7", "F7", "End", "0")
        assert "The text has changed" in shop.text
        assert shop.read("made") == "so far"
        shop.press("F7", "F7", "F7")
        assert "x: 10" in shop.text
        change_elsewhere(tmp_path / "a.py", "y = 1\n")
        shop.advance(1500)
        assert "►" not in shop.text


def test_f7_repeats_a_failed_run_with_its_keys_and_its_random_numbers(tmp_path):
    text = "import random\nx = random.random()\nn = int(input())\nprint(x)\nd = n - 7\nprint(1 / d)\n"
    with opened(tmp_path, text, name="a.py") as shop:
        answer(shop, "Ctrl+R", "7")
        assert "ZeroDivisionError" in shop.text
        shop.press("Alt+F5")
        number = shop.line(2).strip()
        shop.press("Escape", "F7")
        assert current(shop) == 6
        assert f"x: {number}" in shop.text
        shop.press("Shift+F7")
        assert (current(shop), "n: 7" in shop.text, "d:" in shop.text) == (5, True, False)


def test_the_program_keeps_its_screen_and_its_keys_through_a_pause(tmp_path):
    text = "uses Crt; var a, b, c: char; s: string;\nbegin Window(5, 5, 40, 9); write('key?');\n"
    text += "a := ReadKey;\nb := ReadKey;\nc := ReadKey;\nreadln(s);\nend."
    with opened(tmp_path, text, name="a.pas") as shop:
        shop.press("F7", "F7", "F7")
        assert shop.find("key?") == (5, 5)
        shop.press("Ctrl+C")
        assert current(shop) == 3
        shop.press("F7", "Up", "F7")  # the scan code waits for the second ReadKey
        assert "a: #0" in shop.text
        assert "b: 'H'" in shop.text
        shop.press("Alt+F5", "z", "F7")
        assert "c: 'z'" in shop.text
        shop.press("F7", "h", "i")
        assert shop.find("key?hi") == (5, 5)


def test_a_step_over_keypressed_leaves_the_next_key_to_the_debugger(tmp_path):
    with opened(
        tmp_path, "uses Crt; var n: byte; begin\nrepeat\nInc(n)\nuntil KeyPressed\nend.", name="a.pas"
    ) as shop:
        assert lines_after(shop, *["F7"] * 5) == [3, 4, 3, 4, 3]


def test_a_pupils_text_stays_text_and_a_long_value_folds(tmp_path):
    with opened(tmp_path, "s = '\\x1b[2J{0}\\n'\nw = list(range(900))\npass", name="a.py") as shop:
        shop.press("F7", "F7", "F7")
        assert r"s: '\x1b[2J{0}\n'" in shop.text
        assert shop.line(shop.find("w: [0, 1")[1]).rstrip().endswith("...")
        answer(shop, "Alt+V", "w[850:]")
        assert "899]" in shop.text


def test_of_many_variables_the_changed_one_is_shown(tmp_path):
    with opened(tmp_path, "; ".join(f"v{n} = 0" for n in range(99)) + "\nv98 = 5\npass", name="a.py") as shop:
        shop.press("F7", "F7", "F7")
        assert "•v98: 5" in shop.text
        assert "+50: Alt+V" in shop.text


@pytest.mark.parametrize(
    ("dialect", "right", "wrong", "line"),
    [(PYTHON, "top += 1", "top += 0", "top += 0"), (PASCAL, "Top := Top+1", "Top := Top", "Top := Top;")],
)
def test_f7_shows_an_endless_loop_from_inside(tmp_path, monkeypatch, dialect, right, wrong, line):
    monkeypatch.setattr("retrolife.child.launcher.Limits", lambda: Limits(call=0.5))
    with opened(tmp_path, solution(dialect, "en").replace(right, wrong), name=dialect.usual_file) as shop:
        shop.press("F9")
        assert "ran too long" in shop.text
        shop.press("F7")
        assert "may never end" in shop.text
        column, row = shop.find(line)
        assert shop.attribute(column, row) == theme.CURRENT_LINE


def test_a_source_that_does_not_compile_is_not_paused(tmp_path):
    with opened(tmp_path, "begin\nx := 1\nend.", name="a.pas") as shop:
        shop.press("F7")
        assert "►" not in shop.text
        assert shop.attribute(3, 3) == theme.ERROR_BAR
        shop.press("Shift+F7")
        assert "No program is paused" in shop.text


@pytest.mark.parametrize(
    ("after", "breakpoints"),
    [("xabcd", {3, 5}), ("abxcd", {2, 5}), ("acd", {3}), ("bcd", {1, 3}), ("aXcd", {2, 4}), ("abc", {2})],
)
def test_a_breakpoint_keeps_to_its_line(after, breakpoints):
    assert moved({2, 4}, "abcd", after) == breakpoints


def test_the_view_stays_still_until_the_lit_cell_leaves_it():
    axis = Axis()
    first = axis.follow(range(-1, 41), 7, {0}, {39})
    assert first == [-1, 0, 1, None, 38, 39, 40]
    assert axis.follow(range(-1, 41), 7, {1}, {39}) == first
    assert 2 in axis.follow(range(-1, 41), 7, {2}, {39})
