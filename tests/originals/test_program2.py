import pytest

from retrolife.dos.keyboard import NAMED
from retrolife.testing import start
from tests.programs.editor.drawing import counters, draw

HELP = {
    "ru": [
        "стрелки - управление курсором",
        "Enter - уст/снять фишку Esc - выход",
        "Home,End,PgUp,PgDn - нач/кон строки/поля",
    ],
    "en": [
        "arrows - move the cursor",
        "Enter - set/clear a cell   Esc - run",
        "Home,End,PgUp,PgDn - row/board start/end",
    ],
}
BLINKER = {(2, 2), (3, 2), (4, 2)}
ROW, COLUMN = "." * 18 + "***" + "." * 19 + "\n", ("." * 19 + "*" + "." * 20 + "\n") * 3
BLINKERS_LIFE = f"Поколение 0\n{ROW}Поколение 1\n{COLUMN}Поколение 2\n{ROW}"


@pytest.mark.parametrize(("command", "language"), [("edit --pure", "ru"), ("--pure --lang en", "en")])
def test_the_screen_is_the_originals_cell_for_cell(command, language):
    with start(command) as program:
        assert (program.mode, program.cursor) == ((40, 25), (2, 2))
        assert program.lines == ["." * 40] * 21 + ["", *HELP[language]]
        for row, line in enumerate(program.lines, 1):
            colours = [program.attribute(column, row) for column in range(1, 41)]
            assert colours == [0x70] * len(line) + [0x07] * (40 - len(line))


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_everyday_editor_differs_only_in_row_22(language):
    with start([], language=language) as program:
        assert program.lines[:21] + program.lines[22:] == ["." * 40] * 21 + HELP[language]
        program.press("PageDown", "Enter")
        assert program.line(22).split()[::2][:2] == ["39,20", "1"]
        assert "F1" in program.line(22)


@pytest.mark.parametrize("command", ["edit --pure", "edit"])
def test_the_cursor_keys_stop_short_of_the_edge(command):
    walk = [("Up", (2, 2)), ("Left", (2, 2)), ("Down", (2, 3)), ("End", (39, 3)), ("Right", (39, 3))]
    walk += [
        ("Home", (2, 3)),
        ("PageDown", (39, 20)),
        ("Down", (39, 20)),
        ("Up", (39, 19)),
        ("PageUp", (2, 2)),
    ]
    with start(command) as program:
        for key, place in walk:
            program.press(key)
            assert program.cursor == place


def test_enter_sets_and_clears_and_the_cursor_stays():
    with start("edit --pure") as program:
        program.press("Enter")
        assert (program.at(2, 2), program.cursor) == ("*", (2, 2))
        program.press("Enter")
        assert program.at(2, 2) == "."


def test_no_other_key_does_anything():
    own = {
        "Enter",
        "Escape",
        "Up",
        "Down",
        "Left",
        "Right",
        "Home",
        "End",
        "PageUp",
        "PageDown",
        "Ctrl+C",
        "Ctrl+M",
    }
    own |= {f"Shift+{name}" for name in own - {"Enter", "Escape"}}  # the BIOS gives the same codes
    with start("edit --pure") as program:
        program.press("Down", "Right")
        before = program.text
        program.press(*sorted(set(NAMED) - own - {"Ctrl+J"}), *"HPKMGOIQq")
        program.scan(13)
        program.scan(27)
        program.paste("3o!")
        program.click(9, 9)
        assert (program.text, program.cursor, program.exit_status) == (before, (3, 3), None)


def test_esc_writes_life_prints_the_ending_and_waits_for_a_key():
    with start("edit --pure") as program:
        draw(program, BLINKER)
        program.press("Escape")
        assert program.read("LIFE") == BLINKERS_LIFE
        assert program.line(1).startswith("Колония периодична с поколения 0")
        assert (program.mode, program.attribute(1, 1), program.exit_status) == ((40, 25), 0x07, None)
        program.press("F5")
        assert program.exit_status == 0


def test_dos_writes_cp866_with_crlf():
    with start("edit blinker --pure --dos") as program:
        program.press("Escape")
        assert program.read("LIFE", "cp866") == BLINKERS_LIFE.replace("\n", "\r\n")


def test_an_empty_board_is_extinct_at_once():
    with start("edit --pure --lang en") as program:
        program.press("Escape")
        assert (program.line(1), program.read("LIFE")) == ("Extinct at generation 0.", "")


def test_a_strangers_life_sends_the_run_to_the_first_free_number(tmp_path):
    (tmp_path / "LIFE").write_text("program Life;")
    (tmp_path / "LIFE.1").write_text("taken")
    with start("edit blinker --pure", folder=tmp_path) as program:
        program.press("Escape")
        assert "LIFE.2" in program.text
        assert [program.read(name) for name in ("LIFE", "LIFE.1", "LIFE.2")] == [
            "program Life;",
            "taken",
            BLINKERS_LIFE,
        ]


def test_when_nothing_can_be_saved_the_drawing_comes_back():
    with start("edit --pure --lang en -o nowhere/LIFE") as program:
        draw(program, BLINKER)
        program.press("Escape")
        assert "Nothing was saved" in program.text
        program.press("Space")
        assert counters(program) == BLINKER
