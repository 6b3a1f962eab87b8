"""A click on a key bar is its key, on every screen."""

import pytest

from retrolife.testing import start


@pytest.mark.parametrize(
    ("command", "before", "words", "key"),
    [
        ("edit", (), "menu", "F9"),
        ("edit --lang ru glider", (), "пуск", "Escape"),
        ("edit glider", ("Escape", "Space"), "step", "Right"),
        ("edit glider", ("Escape", "Space", "Right", "Right"), "←", "Left"),
        ("edit glider", ("Escape", "Escape"), "Viewer", "Enter"),
        ("edit glider", ("Escape", "Escape", "Enter"), "Go to", "F7"),
        ("edit glider", ("Escape", "Escape", "Enter", "Enter", "V"), "Zoom", "Z"),
        ("edit glider", ("B",), "Practise", "P"),
        ("edit", ("F1",), "Русский", "L"),
        ("lessons", (), "Pupil", "P"),
        ("lessons rules", (), "Answer", "Enter"),
        ("keys", (), "Leave", "Escape"),
        ("kaleidoscope --generation 5", (), "Save", "F2"),
        ("kaleidoscope --generation 5 --lang ru", (), "Запись", "F2"),
        ("kaleidoscope --generation 5", (), "←", "Left"),
        ("kaleidoscope --generation 5", ("A",), "Choose", "Right"),
        ("explore glider --generation 4", (), "Save", "S"),
        ("explore glider --generation 4 --lang ru", (), "Запись", "S"),
        ("workshop", ("F1",), "Other steps", "Right"),
    ],
)
def test_a_label_is_its_key(command, before, words, key):
    with start(command, size=(80, 24)) as clicked, start(command, size=(80, 24)) as pressed:
        for program in (clicked, pressed):
            program.press(*before)
        first = clicked.text
        row = max(number for number, line in enumerate(clicked.lines, 1) if words in line)
        clicked.click(clicked.line(row).index(words) + 1, row)
        pressed.press(key)
        assert clicked.text == pressed.text != first


def test_a_bar_under_a_dialog_takes_no_click():
    with start("lessons", size=(80, 24)) as program:
        place = program.find("Back")
        program.press("R")
        program.click(*place)
        assert "should be reset" in program.text
