"""The word under the cursor, and the index."""

import pytest

from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.python.dialect import PYTHON
from retrolife.programs.workshop.glossary.entries import glossary
from retrolife.programs.workshop.glossary.index import nearest
from retrolife.programs.workshop.glossary.words import declaring_line, word_at
from tests.programs.workshop.test_workshop import opened

INDEX = ("Alt+H", "Up", "Enter")


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("|ClrScr;", "ClrScr"),
        ("Clr|Scr;", "ClrScr"),
        ("ClrScr|;", "ClrScr"),
        ("ClrScr;|", ""),
        ("|", ""),
        ("X := 1e|5", ""),
        ("X :|= 1", ":="),
        ("a |// b", "//"),
        ("P.Li|ne", ".Line"),
        ("Graph.Li|ne", "Line"),
        ("1..Max|Int", "MaxInt"),
    ],
)
def test_the_word_at_the_cursor(line, word):
    assert word_at(line.replace("|", ""), line.index("|")) == word


IN_PASCAL = """type Light = (Red, Green); Row = record Text: string; Bar: Byte end;
const Two: array[1..2] of Byte = (Blue, Cyan);
var A, Length: Integer;
procedure Draw(var Line: Row; Pos: Byte);
var Arc: Byte;
begin Write(Pi:5); case A of White: ; Black: end end;
procedure Circle; begin end;
begin if (Eof = True) then for var Sound := 1 to 2 do end."""
IN_PYTHON = """import random as sound
window, bar = 1, 2
def circle(line, size=max(1, 2)):
    arc = len(line)
    min == 3
for sum, i in []: print(1,
    input=2)"""


@pytest.mark.parametrize(
    ("dialect", "text", "line", "own", "ours"),
    [
        (
            PASCAL,
            IN_PASCAL,
            6,
            "Red GREEN Length Line Pos Arc Circle",
            "Text Bar Blue Pi White Black Byte var",
        ),
        (PASCAL, IN_PASCAL, 8, "Length Circle Sound", "Line Pos Arc Eof"),
        (PYTHON, IN_PYTHON, 4, "sound window bar circle line arc sum", "random max len min print input"),
        (PYTHON, IN_PYTHON, 6, "circle", "line arc Circle"),
    ],
    ids=["in a procedure", "in the main block", "in a function", "outside it"],
)
def test_a_programs_own_names_are_told_from_ours(dialect, text, line, own, ours):
    declared = [word for word in f"{own} {ours}".split() if declaring_line(word, line, text, dialect)]
    assert declared == own.split()


@pytest.mark.parametrize(
    ("dialect", "word", "name"),
    [
        (PASCAL, "line", "Line"),
        (PASCAL, "Cirlce", "Circle"),
        (PASCAL, "rgb", "SetRGBPalette"),
        (PASCAL, ":", ":="),
        (PYTHON, "GotoXY", "goto_xy"),
        (PYTHON, "app", ".append"),
        (PYTHON, "writ", "write"),
        (PYTHON, "zzzz", "zip"),
    ],
)
def test_the_nearest_name(dialect, word, name):
    names = list(glossary(dialect))
    assert names[nearest(names, word)] == name


@pytest.mark.parametrize("key", ["Ctrl+F1", "Alt+J"])
def test_a_word_is_explained_in_any_case_and_the_text_is_left_alone(tmp_path, key):
    with opened(tmp_path, "GOTOxy(1, 1)", name="a.pas") as shop:
        before = shop.text
        shop.press(key)
        assert "GotoXY (unit Crt)" in shop.text and "procedure GotoXY(X, Y: Byte);" in shop.text
        shop.press("Alt+L")
        assert "Ставит курсор" in shop.text
        shop.press("Alt+L", "Escape")
        assert shop.text == before


def test_a_shared_sentence_is_spelt_for_python(tmp_path):
    with opened(tmp_path, "rectangle", name="a.py") as shop:
        shop.press("Ctrl+F1")
        assert "rectangle(x1, y1, x2, y2)" in shop.text and "bar draws" in shop.text


@pytest.mark.parametrize(
    ("text", "shown", "absent"),
    [
        ("", "No word is under the cursor", "No entry"),
        ("Print", 'No entry for "Print"', "No word"),
        ("поле", 'No entry for "поле". Type', "nearest"),
        ("line = 1", "your own program: see line 1", "Draws"),
    ],
)
def test_without_an_entry_the_index_opens_and_says_why(tmp_path, text, shown, absent):
    with opened(tmp_path, text, name="a.py") as shop:
        shop.press("Ctrl+F1")
        assert "Index of Python" in shop.text and shown in shop.text and absent not in shop.text
        shop.press("Down")
        assert shown not in shop.text and "Example" in shop.text


def test_a_steps_name_gives_its_task(tmp_path):
    with opened(tmp_path, "new_gen") as shop:
        before = shop.text
        shop.press("Ctrl+F1")
        assert "def new_gen(" in shop.text and "Hint 1" in shop.text
        shop.press("Escape")
        assert shop.text == before


def test_typing_finds_a_name_in_either_layout(tmp_path):
    with opened(tmp_path, name="life.pas") as shop:
        shop.press(*INDEX)
        shop.type("сшкq")
        assert 'No entry for "cirq"' in shop.text
        shop.press("Backspace")
        assert "No entry" not in shop.text and "procedure Circle(" in shop.text
        shop.press("Enter")
        assert "Index of" not in shop.text and "procedure Circle(" in shop.text
        shop.press("Escape")
        shop.type("mod")
        assert "A mod B" in shop.text
