import re

import pytest

from retrolife.dos.events import Mouse, Paste, Resize
from retrolife.testing import start
from tests.driving import drive


def test_text_attributes_cursor_mode_and_keys():
    with start("edit --pure") as program:
        program.press("Enter", "right", "Enter")
        program.scan(77)
        assert program.last_keys == bytes([0, 77])
        assert (program.at(2, 2, 3), program.find("**"), program.cursor) == ("**.", (2, 2), (4, 2))
        assert (program.attribute(1, 1), program.attribute(1, 22), program.mode) == (0x70, 0x07, (40, 25))
        assert program.line(23) == program.lines[22] == "стрелки - управление курсором"
        assert program.pixels is None


def test_a_language_acts_as_the_option_does():
    with start("edit --pure", language="en") as english, start("edit", language="ru") as russian:
        assert "arrows" in english.text and "стрелки" in russian.text


def test_files_output_and_status(tmp_path):
    with start(["run", "blinker"], folder=tmp_path) as program:
        assert program.exit_status == 0
        assert program.read("LIFE").startswith("Поколение 0\n")
        assert "period 2" in program.output and "period 2" in program.text
        with pytest.raises(AssertionError, match="already ended"):
            program.press("Enter")
    assert (tmp_path / "LIFE").exists()


def test_the_scratch_folder_confines_and_is_removed():
    with start("run blinker -o ../LIFE") as program:
        assert program.exit_status == 2 and "outside" in program.output
    assert not program.folder.exists()


def test_printed_lines_wrap_and_scroll():
    with start("run blinker -o -", size=(20, 6)) as program:
        assert max(map(len, program.lines)) == 20 and program.cursor == (1, 6)
        assert program.output.startswith("Поколение 0") and "Поколение 0" not in program.text


def test_time_passes_only_when_asked():
    with start("edit r-pentomino") as program:
        program.press("Escape")
        program.advance(1000)
        assert "Generation 8 " in program.text
        program.wait_for(re.compile(r"Generation 10\b"))
        assert program.now == 1251
        with pytest.raises(AssertionError, match="did not appear within 500 ms"):
            program.wait_for("Generation 20", within=500)


def test_mouse_paste_and_resize_arrive():
    heard = []

    def listen(pc):
        while True:
            heard.append(pc.wait())

    with drive(listen) as program:
        program.drag((1, 1), (3, 1))
        program.wheel(-1, at=(5, 6))
        program.paste("a\nb")
        program.press("F11")
        program.resize(60, 20)
    assert heard == [
        *(Mouse("press", 1, 1), Mouse("drag", 2, 1), Mouse("drag", 3, 1), Mouse("release", 3, 1)),
        *(Mouse("wheel-up", 5, 6), Paste("a\nb"), Resize()),
    ]


def test_an_exception_in_the_program_surfaces():
    with drive(lambda pc: pc.wait() and 1 / 0) as program, pytest.raises(ZeroDivisionError):
        program.press("Enter")


def test_mistakes_are_named():
    with start() as program:
        with pytest.raises(ValueError, match="did you mean 'PageDown'"):
            program.press("PageDwn")
        with pytest.raises(IndexError, match="outside the 40x25"):
            program.at(41, 1)


def test_a_failed_assertion_carries_the_screen():
    with pytest.raises(AssertionError) as failure, start() as program:
        program.find("no such words")
    assert "arrows - move the cursor" in failure.value.__notes__[0]


def test_the_waits_pass_virtual_time():
    with start("edit r-pentomino") as program:
        program.wait_for_cursor(program.cursor, within=0)
        program.press("Escape")
        program.wait_until(lambda: "Generation 3 " in program.text)
        program.wait_for_gone("Generation 3 ")
        assert "Generation 4 " in program.text
        with pytest.raises(AssertionError, match="'Generation' did not go within 500 ms"):
            program.wait_for_gone("Generation", within=500)
