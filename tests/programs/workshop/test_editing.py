import random

import pytest

from retrolife.dialects.source import dialect_of
from retrolife.dos.keyboard import NAMED, typed
from retrolife.programs.workshop.editor.buffer import Place
from retrolife.programs.workshop.editor.editing import Editor, column_of, offset_at
from retrolife.programs.workshop.editor.syntax import SYNTAXES, colours, left_open
from retrolife.ui import theme

PYTHON, PASCAL = SYNTAXES[dialect_of("a.py")], SYNTAXES[dialect_of("a.pas")]


def editor(text="", syntax=PYTHON):
    """The cursor is at the `|`."""
    made = Editor(text.replace("|", ""), syntax)
    before = text.partition("|")[0].split("\n")
    made.move(Place(len(before) - 1, len(before[-1])))
    return made


def press(editor, *keys):
    for word in keys:
        for key in [NAMED[word]] if word in NAMED else map(typed, word.replace("\n", "\r")):
            editor.press(key)
    return shown(editor)


def shown(editor):
    lines, (row, offset) = editor.lines[:], editor.cursor
    lines[row] = f"{lines[row][:offset]}|{lines[row][offset:]}"
    return "\n".join(lines)


def test_python_is_indented_as_it_is_typed():
    typing = "def f(x):  # why\nif x:\ny = 1\nelif y:\nreturn 1\nelse:\npass\nreturn 2\n"
    assert press(editor(), typing).split("\n") == [
        *("def f(x):  # why", "    if x:", "        y = 1", "    elif y:", "        return 1"),
        *("    else:", "        pass", "    return 2", "|"),
    ]


def test_lines_inside_brackets_are_indented_until_they_close():
    assert press(editor(), "a = [1, '(',\n2,\n3]\nif (a or\nb):\nc").split("\n") == [
        *("a = [1, '(',", "    2,", "    3]", "if (a or", "    b):", "    c|")
    ]


def test_an_else_that_is_already_in_place_stays_with_the_inner_if():
    before = "if a:\n    if b:\n        c\n    "
    assert press(editor(before), "else:") == before + "else:|"


def test_pascal_is_indented_as_it_is_typed():
    typing = "begin\nfor i := 1 to 2 do\nif a then\nb;\nif c then begin\nd\nend;\nrepeat\ne\nuntil f;\nend."
    assert press(editor(syntax=PASCAL), typing).split("\n") == [
        *(
            "begin",
            "  for i := 1 to 2 do",
            "    if a then",
            "      b;",
            "  if c then begin",
            "    d",
            "  end;",
        ),
        *("  repeat", "    e", "  until f;", "end.|"),
    ]


def test_pascals_end_closes_every_loop_that_its_block_was_the_body_of():
    assert press(editor(syntax=PASCAL), "for a do\nfor b do\nbegin\nc\nend;\nd").endswith("\n  end;\nd|")


def test_pascals_begin_and_else_go_back_to_the_line_that_they_belong_to():
    typing = "var\nn: byte;\nbegin\nif a then\nbegin\nb\nend\nelse\nif c then\nd\nelse\ne;\nf"
    assert press(editor(syntax=PASCAL), typing).split("\n") == [
        *("var", "  n: byte;", "begin", "  if a then", "  begin", "    b", "  end", "  else"),
        *("    if c then", "      d", "    else", "      e;", "    f|"),
    ]


@pytest.mark.parametrize("unit", ["\t", "  ", "    "])
def test_the_files_own_indent_is_followed(unit):
    assert press(editor(f"def f():\n{unit}if x:|"), "Enter", "y").endswith(f"\n{unit}{unit}y|")


@pytest.mark.parametrize(
    ("before", "keys", "after"),
    [
        ("        |x", ["Backspace"], "    |x"),
        ("      |x", ["Backspace"], "    |x"),
        ("a\n|b", ["Backspace"], "a|b"),
        ("|a", ["Backspace", "Left", "Up"], "|a"),
        ("a|\nb", ["Delete"], "a|b"),
        ("a|", ["Delete", "Right", "Down"], "a|"),
        ("ab|", ["Tab"], "ab  |"),
        ("  ab|", ["Home"], "  |ab"),
        ("  ab|", ["Home", "Home"], "|  ab"),
        ("abcd|\na\nabcdef", ["Down", "Down"], "abcd\na\nabcd|ef"),
        ("\t|a\n0123456789", ["Down"], "\ta\n01234567|89"),
        ("|один, два", ["Ctrl+Right"], "один, |два"),
        ("a|bcd", ["Shift+Right", "Shift+Right", "x"], "ax|d"),
        ("a|b\ncd", ["Shift+Down", "Delete"], "a|d"),
        ("|a\n\nb\nc", ["Shift+Down"] * 3 + ["Tab", "Tab", "Shift+Tab"], "    a\n\n    b\n|c"),
        ("  |  a", ["Shift+Tab"], "|a"),
    ],
)
def test_keys(before, keys, after):
    assert press(editor(before), *keys) == after


def test_with_nothing_selected_the_clipboard_takes_whole_lines():
    text = editor("a|a\n  b\nc")
    line = text.cut()
    press(text, "Down")
    text.paste(line)
    assert text.text == "  b\naa\nc"


def test_undo_takes_back_a_word_at_a_time():
    text = editor()
    press(text, "one two")
    text.undo()
    assert shown(text) == "one|"


def test_find_ignores_case_and_goes_round():
    text = editor("Фишка\nx|\nфишка")
    assert [text.find("ФИШ") and text.selection[0].row for _ in range(3)] == [2, 0, 2]
    assert not text.find("x.")


@pytest.mark.parametrize("syntax", [PYTHON, PASCAL])
def test_any_edits_are_undone_and_redone_exactly(syntax):
    chance, first = random.Random(1), "def f():\n\tif ü:\n\n    '''☃\nbegin"
    keys = [*NAMED, *["Enter", "Tab", "Shift+Tab", "Shift+Up", "Backspace", "else:", "end;", " ", "я"] * 9]
    text = Editor(first, syntax)
    for _ in range(3000):
        press(text, chance.choice(keys))
        chance.choice([text.cut, text.copy, text.undo, lambda: text.paste(text.copy()[:40])] + [str] * 30)()
        assert text.cursor.offset <= len(text.line)
    while text.redo():
        pass
    last = text.text
    while text.undo():
        pass
    assert text.text == first != last
    while text.redo():
        pass
    assert text.text == last


@pytest.mark.parametrize(
    ("before", "back", "after"),
    [
        ("a = |фишка  + 1", False, "a = |+ 1"),
        ("near|(x)", False, "near|x)"),
        ("a|\nb", False, "a|b"),
        ("a = foo  |b", True, "a = |b"),
        ("a\n|b", True, "a|b"),
        ("|", True, "|"),
    ],
)
def test_deleting_a_word(before, back, after):
    text = editor(before)
    text.delete_word(back=back)
    assert shown(text) == after


@pytest.mark.parametrize(("before", "after"), [("a\nb|b\nc", "a\n|c"), ("a\nb|", "a\n|"), ("a\n|", "a\n|")])
def test_deleting_a_line(before, after):
    text = editor(before)
    text.delete_line()
    assert shown(text) == after
    text.undo()
    assert shown(text) == before


def test_ctrl_and_shift_select():
    text = editor("one\ntwo |three four\nfive")
    selections = {"Right": "three ", "End": "three four\nfive", "Home": "one\ntwo "}
    for key, selected in selections.items():
        press(text, f"Ctrl+Shift+{key}")
        assert text.selected == selected


def test_columns_and_characters_agree_across_tabs():
    line = "a\tb\t"
    assert [column_of(line, offset) for offset in range(5)] == [0, 1, 8, 9, 16]
    assert [offset_at(line, column) for column in (0, 1, 7, 8, 9, 99)] == [0, 1, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("syntax", "above", "line", "kinds"),
    [
        (PYTHON, [], "if x1 == 12: '#' # if", "kk.......nn..sss.cccc"),
        (PYTHON, [], r'"a\"b" If', "ssssss..."),
        (PYTHON, ['"""a', "'''"], 'if""" or', "sssss.kk"),
        (PYTHON, ["'open"], "or", "kk"),
        (PASCAL, [], "BEGIN '{' {a} //b", "kkkkk.sss.ccc.ccc"),
        (PASCAL, ["(* }"], "if*)if", "cccckk"),
    ],
)
def test_colours(syntax, above, line, kinds):
    names = {theme.SOURCE: ".", theme.SOURCE_KEYWORD: "k", theme.SOURCE_NUMBER: "n"}
    names |= {theme.SOURCE_STRING: "s", theme.SOURCE_COMMENT: "c"}
    assert "".join(map(names.get, colours(syntax, line, left_open(syntax, above)))) == kinds
