import subprocess
from io import BytesIO
from zipfile import ZipFile

import pytest

from retrolife.life.board import WIDE
from retrolife.life.pattern import Pattern
from retrolife.programs.viewer import view_mistake
from retrolife.testing import start
from tests.driving import drive
from tests.on_a_pty import RETROLIFE
from tests.runs import write_long_run, write_run

_WINDOW = (80, 24)


def spoil(folder, *numbers, mark="*", name="BAD"):
    """The r-pentomino's run, with a mark in the first column of some generations."""
    write_run(folder, "r-pentomino")
    text = (folder / "LIFE").read_text("utf-8")
    for number in numbers:
        text = text.replace(f"Поколение {number}\n.", f"Поколение {number}\n{mark}")
    (folder / name).write_text(text, "utf-8")


def piped(folder, *arguments, given=""):
    command = [*RETROLIFE, "view", *arguments]
    return subprocess.run(command, cwd=folder, input=given, capture_output=True, encoding="utf-8")


def test_it_opens_at_the_first_difference_and_goes_from_one_to_the_next(tmp_path):
    spoil(tmp_path, 5, 40)
    with start("view LIFE BAD", folder=tmp_path, size=_WINDOW) as viewer:
        assert viewer.line(1).startswith(" LIFE")
        assert "│ BAD" in viewer.line(1)
        assert "First difference, generation 5: 1 cell." in viewer.text
        panes = ["".join(line.split("│")[side] for line in viewer.lines[1:21]) for side in (0, 1)]
        assert [(pane.count("X"), pane.count("o")) for pane in panes] == [(0, 1), (1, 0)]
        assert viewer.line(23).count("!") == 1  # the other lies under the thumb
        viewer.press("n")
        assert "Difference, generation 40: 1 cell." in viewer.text
        viewer.press("n")
        assert "no later difference" in viewer.text
        viewer.press("p", "Right")
        assert "Generation 6 of 70" in viewer.text
        assert "No difference in this generation." in viewer.text
        viewer.press("End")
        assert "Generation 70 of 70" in viewer.text
        viewer.press("Space")
        viewer.advance(500)
        assert "Generation 4 of 70" in viewer.text


def test_runs_on_other_boards_and_in_other_encodings_can_be_the_same(tmp_path):
    write_run(tmp_path, "glider")
    write_run(tmp_path, "glider", WIDE, "DOS", dos=True)
    with start("view LIFE DOS", folder=tmp_path, size=_WINDOW) as viewer:
        assert "The runs are the same. Generations: 5." in viewer.text


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda text: text, "The runs are the same."),
        (lambda text: text.replace("ние 3", "ние 9"), "but the numbers of the generations differ"),
        (lambda text: text.replace("\n.", "\n").replace(".\n", "..\n"), "but they lie in different columns"),
        (lambda text: text[: text.index("Поколение 3")], "generation 3: the run on the right has ended"),
        (lambda text: text[:-60], "generation 4: the run on the right is cut off"),
        (lambda text: text.replace("2\n..", "2\n.?"), "generation 2: the run on the right is damaged"),
    ],
)
def test_it_says_what_kind_of_difference_there_is(tmp_path, change, expected):
    write_run(tmp_path, "glider")
    (tmp_path / "B").write_text(change((tmp_path / "LIFE").read_text("utf-8")), "utf-8")
    with start("view LIFE B", folder=tmp_path, size=_WINDOW) as viewer:
        assert expected in viewer.text
    with start("view B B", folder=tmp_path, size=_WINDOW) as viewer:
        assert "The runs are the same." in viewer.text


def test_piped_it_prints_the_first_difference(tmp_path):
    write_run(tmp_path, "**/**", name="A")
    write_run(tmp_path, "**/*.", name="B")
    done = piped(tmp_path, "A", "-", given=(tmp_path / "B").read_text("utf-8"))
    assert done.returncode == 0
    assert done.stdout.splitlines()[:7] == [
        "First difference, generation 0: 1 cell.",
        "",
        "A       -",
        "....    ....",
        ".**.    .**.",
        ".*X.    .*o.",
        "....    ....",
    ]
    refused = piped(tmp_path, "-", "-")
    assert refused.returncode == 2
    assert "Only one of the two" in refused.stderr


def test_a_difference_far_into_long_files_is_found(tmp_path):
    write_long_run(tmp_path / "A", 1 << 20)
    (tmp_path / "B").write_bytes((tmp_path / "A").read_bytes().replace(b" 9000\n.", b" 9000\n*"))
    with start("view A B", folder=tmp_path, size=_WINDOW) as viewer:
        viewer.wait_for("First difference, generation 9000: 1 cell.")


def test_a_difference_in_a_colony_larger_than_the_pane_is_brought_into_view(tmp_path):
    rows = ["**." * 40 + "." * 8] * 100
    for name, last in (("A", rows[0]), ("B", rows[0][:-12] + "." * 2 + rows[0][-10:])):
        (tmp_path / name).write_text("\n".join(["Generation 0", *rows, last, ""]), "utf-8")
    with start("view A B", folder=tmp_path, size=_WINDOW) as viewer:
        assert "".join(viewer.lines[1:21]).count("X") == 1


def test_the_viewer_marks_breaks_and_lays_the_right_run_beside(tmp_path):
    spoil(tmp_path, 5, 40)
    with start("view BAD", folder=tmp_path, size=_WINDOW) as viewer:
        assert "mistakes: 2" in viewer.line(1)
        viewer.press("v")
        assert "the right run 40x21" in viewer.line(1)
        assert "First difference, generation 5" in viewer.text
        viewer.press("v", "n", "n")
        assert viewer.line(2).startswith("Поколение 40  ! breaks the rules")
        viewer.press("Enter")
        assert "Поколение 40  ! breaks the rules" in viewer.text
        viewer.press("v")
        assert "Difference, generation 40" in viewer.text
        viewer.press("Escape", "Right")
        assert "breaks the rules" not in viewer.text


def test_damage_is_not_called_a_break_of_the_rules(tmp_path):
    spoil(tmp_path, 0, 5, mark="?")
    with start("view BAD", folder=tmp_path, size=_WINDOW) as viewer:
        viewer.press("n")
        assert "No generation breaks the rules." in viewer.text
        viewer.press("v")
        assert "damaged or cut off" in viewer.text


def test_a_run_that_met_a_limit_leads_beyond_the_board(tmp_path, monkeypatch):
    explored = []
    monkeypatch.setattr("retrolife.programs.explorer.explore", lambda _, *what: explored.append(what))
    run = write_run(tmp_path, "r-pentomino")
    write_run(tmp_path, "glider", name="GLIDER")
    with start("view", folder=tmp_path, size=_WINDOW) as viewer:
        assert "X: beyond the board" in viewer.line(1)
        viewer.press("End", "x")
    assert explored == [(run.pattern(0), "LIFE")]
    with start("view GLIDER", folder=tmp_path, size=_WINDOW) as viewer:
        assert "beyond" not in viewer.text


def test_bytes_are_shown_beside_the_start_that_was_set(tmp_path):
    write_run(tmp_path, "***")
    data, block = (tmp_path / "LIFE").read_bytes(), Pattern.from_picture("**/**")
    with drive(lambda pc: view_mistake(pc, BytesIO(data), "MINE", start=block)) as viewer:
        assert "First difference, generation 0: 3 cells." in viewer.text
    with drive(lambda pc: view_mistake(pc, BytesIO(b"hello"), "LIFE")) as viewer:
        assert "is not a saved run" in viewer.text


@pytest.mark.parametrize("name", ["BAD", "pupil.zip/BAD"])
def test_the_marking_screen_opens_a_mistake(tmp_path, name):
    (tmp_path / "class").mkdir()
    spoil(tmp_path / "class", 7)
    if "zip" in name:
        with ZipFile(tmp_path / "class/pupil.zip", "w") as archive:
            archive.write(tmp_path / "class/BAD", "BAD")
        (tmp_path / "class/BAD").unlink()
    with start("edit", folder=tmp_path, size=_WINDOW) as editor:
        editor.press("F9", "p")
        editor.type("class\n\n\n")
        editor.wait_for("View a mistake")
        editor.press("v", "Enter")
        assert editor.line(1).startswith(f" {name}")
        assert "First difference, generation 7: 1 cell." in editor.text
        editor.press("Escape", "Escape")
        assert "View a mistake" in editor.text
