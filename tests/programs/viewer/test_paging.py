import re
import shutil

import pytest

from retrolife.life.board import WIDE, Board
from retrolife.testing import start
from tests.runs import CASES, write_run

_HALVES = {"█": "**", "▀": "*.", "▄": ".*", ":": "..", "·": ". "}


def body(viewer, width=40):
    return [line[:width].rstrip() for line in viewer.lines[1:-2]]


def number(viewer):
    return int(re.search(r"\d+", viewer.lines[-2])[0])


@pytest.fixture
def lines(tmp_path):
    write_run(tmp_path, "r-pentomino")
    return (tmp_path / "LIFE").read_text("utf-8").splitlines()


def test_fifty_rows_show_the_files_own_text_in_nortons_colours(tmp_path, lines):
    with start("view", folder=tmp_path, size=(120, 60)) as viewer:
        assert viewer.mode == (80, 50)
        assert body(viewer) == lines[:47]
        assert [viewer.attribute(*place) for place in ((1, 1), (1, 3), (1, 50), (4, 50))] == [48, 27, 7, 48]


@pytest.mark.parametrize("rows", [23, 24, 49])
def test_a_shorter_window_folds_two_rows_into_one(tmp_path, lines, rows):
    with start("view", folder=tmp_path, size=(80, rows)) as viewer:
        assert viewer.mode == (80, rows)
        unfolded = []
        for line in body(viewer):
            halves = (
                ["".join(half) for half in zip(*map(_HALVES.get, line), strict=True)]
                if line[0] != "П"
                else [line]
            )
            unfolded += [half for half in halves if not half.endswith(" ")]  # an odd last row has no pair
        assert len(unfolded) > 1.4 * (rows - 3)
        assert unfolded == lines[: len(unfolded)]


@pytest.mark.parametrize("key", ["Tab", "Alt+F9"])
def test_switching_and_resizing_keep_the_place(tmp_path, lines, key):
    with start("view", folder=tmp_path) as viewer:
        viewer.press("Down", times=101)
        before = viewer.text
        viewer.press(key)
        assert viewer.mode == (80, 25)
        assert body(viewer) == lines[101:123]
        viewer.press(key)
        viewer.resize(60, 15)
        viewer.resize(80, 50)
        assert viewer.text == before


def test_lines_and_the_wheel(tmp_path, lines):
    with start("view", folder=tmp_path) as viewer:
        for key, top in (("Up", 0), ("Down", 1), ("Down", 2), ("Up", 1)):
            viewer.press(key)
            assert body(viewer) == lines[top : top + 47]
        viewer.wheel(3)
        viewer.wheel(-1)
        assert body(viewer) == lines[7:54]


@pytest.mark.parametrize(("first", "key", "last"), [("Home", "PageDown", 70), ("End", "PageUp", 0)])
def test_pages_show_every_generation_whole(tmp_path, lines, first, key, last):
    unseen = set(re.findall(r"Поколение \d+\n[.*\n]+", "\n".join(lines) + "\n"))
    with start("view", folder=tmp_path, size=(80, 25)) as viewer:
        viewer.press("Tab", first)
        for _ in range(71):
            page = "\n".join(body(viewer)) + "\n"
            assert page.startswith("Поколение")
            unseen = {generation for generation in unseen if generation not in page}
            viewer.press(key)
        assert (unseen, number(viewer)) == (set(), last)


def test_a_generation_taller_than_the_page_is_paged_through(tmp_path, lines):
    with start("view", folder=tmp_path, size=(80, 12)) as viewer:
        viewer.press("Tab", "End", "Left", "Right")
        top = lines.index("Поколение 70")
        assert body(viewer) == lines[top : top + 9]
        for _ in range(4):
            viewer.press("PageDown")
        assert body(viewer) == lines[-9:]
        viewer.press("PageUp")
        assert body(viewer) == lines[-18:-9]


def test_generations_by_arrow_number_digit_and_click(tmp_path, lines):
    with start("view", folder=tmp_path, size=(80, 24)) as viewer:
        viewer.press("Left", "Right", "Right", "Right", "Left")
        assert body(viewer)[0] == "Поколение 2"
        viewer.press("F7")
        viewer.type("71\n")
        assert "from 0 to 70" in viewer.text
        viewer.type("44\n")
        assert body(viewer)[0] == "Поколение 44"
        viewer.press("5")
        assert number(viewer) == 35
        viewer.click(viewer.line(23).rindex("─") + 1, 23)
        assert number(viewer) == 70
        column, row = viewer.find("└")
        viewer.click(column + 1, row - 1)
        assert number(viewer) == 1
        assert viewer.find("▲") == (column + 1, row)


def test_on_the_last_page_the_chosen_generation_is_the_lit_one(tmp_path):
    write_run(tmp_path, "glider")
    with start("view", folder=tmp_path) as viewer:
        viewer.press("End", "Left")
        assert [viewer.attribute(*viewer.find(f"Поколение {n}")) == 0x1E for n in range(5)] == [0, 0, 0, 1, 0]


def test_a_wide_board_opens_at_its_middle_and_scrolls_sideways(tmp_path):
    write_run(tmp_path, "*" * 110, Board(120, 21))
    row = (tmp_path / "LIFE").read_text("utf-8").splitlines()[1]
    with start("view", folder=tmp_path) as viewer:
        assert viewer.line(3) == row[20:100]
        viewer.press("[", times=5)
        assert (viewer.line(2), viewer.line(3)) == ("Поколение 0", row[:80])
        viewer.press("Ctrl+Right")
        assert viewer.line(3) == row[10:90]
        assert "columns 11-90" in viewer.line(1)
        viewer.resize(130, 50)
        assert viewer.line(3) == row


def test_an_80_column_file_gets_the_whole_width_until_the_figures_are_asked_for(tmp_path):
    write_run(tmp_path, "blinker", WIDE)
    with start("view", folder=tmp_path) as viewer:
        assert viewer.line(3) == "." * 38 + "***" + "." * 39
        assert "period 2 from 0" in viewer.line(49)
        viewer.press("i")
        assert "Population" in viewer.text
        assert "***" in viewer.at(1, 3, 40)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_every_case_is_shown_as_written_and_plays_to_its_end(tmp_path, case):
    shutil.copy(case, tmp_path / "LIFE")
    data = case.read_bytes()
    text = data.decode("utf-16" if data.startswith(b"\xff\xfe") else "latin-1")
    rows = re.findall(r"(?m)^ ?[.*]{39,}", text)
    with start("view", folder=tmp_path) as viewer:
        shown = [line for line in body(viewer, len(rows[0])) if re.fullmatch(r" ?[.*]+", line)]
        assert len(shown) >= min(len(rows), 20)
        assert shown == rows[: len(shown)]
        assert re.search("(?i)поколение|generation", "".join(body(viewer)))
        viewer.resize(80, 23)
        viewer.press("End")
        last = number(viewer)
        viewer.press("Home", "c", "d", "Space")
        viewer.wait_for(f"Generation {last} of {last}")


def test_a_title_and_a_long_closing_message_are_shown_whole(tmp_path):
    write_run(tmp_path, "block")
    message = "The colony has become stable, and that is the end of our experiment"
    (tmp_path / "LIFE").write_text(f"Class 10\n{(tmp_path / 'LIFE').read_text('utf-8')}{message}\n", "utf-8")
    with start("view", folder=tmp_path, size=(80, 24)) as viewer:
        assert body(viewer)[0] == "Class 10"
        assert message in " ".join(body(viewer))


def test_a_damaged_row_is_shown_as_text_with_the_cause(tmp_path, lines):
    lines[5] = lines[5][:3] + "%" + lines[5][4:]
    (tmp_path / "LIFE").write_text("\n".join(lines) + "\n", "utf-8")
    with start("view", folder=tmp_path, size=(80, 24)) as viewer:
        assert lines[5] in body(viewer)
        assert "Damaged: unknown character '%'" in viewer.text


@pytest.mark.parametrize("key", ["Escape", "F3", "F10", "q", "й"])
def test_leaving(tmp_path, lines, key):
    with start("view", folder=tmp_path) as viewer:
        viewer.press(key)
        assert viewer.exit_status == 0
