"""A program that is not Life: its window, a blank one, and the examples."""

import pytest

from retrolife.assignment.steps import has_steps
from retrolife.dialects.source import Source
from retrolife.testing import start
from tests.assignment.test_files import NEEDS_FPC
from tests.programs.workshop.test_workshop import cursor_line, opened

NEW, EXAMPLES = ("Alt+F", "Up", "Up", "Enter"), ("Alt+F", "Up", "Enter")


@pytest.mark.parametrize(
    ("name", "text", "is_life"),
    [
        ("LIFE.PAS", "", True),
        ("a.pas", "", False),
        ("a.py", "def near(i, j, board): pass", True),
        ("a.py", "def near(a, b): pass\nout = period = 1  # def new_gen(gen)", False),
        ("a.pas", "procedure Out; procedure StartGen1;", True),
        ("a.pas", "procedure Out(S: string);", False),
        ("a.pas", "function EmptyLine(Y: integer): boolean;", False),
        ("a.pas", "function EMPTYLINE(i: integer; var Gen: tGen): boolean;", True),
    ],
)
def test_life_is_known_by_its_name_or_its_steps(name, text, is_life):
    assert has_steps(Source(name, text)) == is_life


def test_f9_compiles_and_runs_nothing(tmp_path):
    with opened(tmp_path, "open('made', 'w')\nx = = 1", name="a.py") as shop:
        assert "Step" not in shop.text and "new_gen" not in shop.text
        shop.press("F9")
        assert "x = = 1" in cursor_line(shop)
        shop.press("Delete", "F9")
        assert "Compiled with no errors" in shop.text
        assert not (tmp_path / "made").exists()
        shop.press("Ctrl+F9")
        assert (tmp_path / "made").exists()


def test_the_steps_come_at_a_save_and_then_stay(tmp_path):
    with opened(tmp_path, "", name="a.py") as shop:
        shop.type("def new_gen(gen): pass")
        assert "Step 1 of 9" not in shop.text
        shop.press("F2", "Ctrl+A", "Delete", "F2")
        assert "Step 1 of 9" in shop.text


def test_a_new_program_is_blank_and_replaces_nothing(tmp_path):
    with opened(tmp_path, "mine") as shop:
        shop.press(*NEW, *"life.py", "Enter")
        assert "already exists" in shop.text
        shop.press("Enter", "Escape", *NEW, *"b.pas", "Enter")
        assert " b.pas " in shop.line(2) and "F9 Compile" in shop.text
        assert (shop.read("life.py"), shop.read("b.pas")) == ("mine", "")
        shop.press(*NEW, *"life.pas", "Enter")
        assert "function Near" in shop.text and "Step 1 of 9" in shop.text


def test_an_example_is_copied_again_only_once_its_copy_has_changed(tmp_path):
    with opened(tmp_path) as shop:
        shop.press(*EXAMPLES, "Enter", *EXAMPLES, "Enter")
        assert " kaleido.pas " in shop.line(2)
        shop.press("x", "F2", *EXAMPLES, "Enter")
        assert " kaleido1.pas " in shop.line(2)
        assert shop.read("kaleido.pas") == "x" + shop.read("kaleido1.pas")


def test_the_sound_ends_with_the_run_and_its_picture_stays(tmp_path):
    text = "from retrolife.crt import *\nfrom retrolife.graph import *\n"
    with opened(
        tmp_path, text + "init_graph(); put_pixel(3, 0, 14); sound(440); read_key()", name="a.py"
    ) as shop:
        shop.press("Ctrl+R", "Ctrl+C")
        assert (shop.tones, shop.pixels) == ([0, 440, 0], None)
        shop.press("Alt+F5")
        assert shop.pixels[0][:5] == bytes([0, 0, 0, 14, 0])


@NEEDS_FPC
def test_free_pascal_is_named_where_it_was_used(tmp_path):
    with opened(tmp_path, "uses SysUtils; begin end.", name="life.pas") as shop:
        shop.press("F9")
        assert "Compiled by Free Pascal" in shop.text
        shop.press("Ctrl+R", "Escape")
        assert "Compiled by Free Pascal" in shop.text
    for option, words in (("", "Free Pascal was used"), ("--json", '"compiler": "fpc"')):
        with start(f"workshop life.pas --check {option}", folder=tmp_path) as check:
            assert words in check.output
