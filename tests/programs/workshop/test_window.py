"""The mouse in the editor's window, and where its lines are."""

from retrolife.backends.headless import Headless
from retrolife.dos.disk import Disk
from retrolife.dos.events import Mouse
from retrolife.dos.machine import Machine
from retrolife.programs.workshop.editor.window import Window
from retrolife.ui.frames import Area
from tests.programs.workshop.test_editing import editor
from tests.programs.workshop.test_workshop import cursor_line, opened
from tests.tapes.playing import played, tape_in

TEXT = "\n".join(f"line{number}" for number in range(1, 101))


def test_a_drag_held_past_an_edge_scrolls_until_it_ends(tmp_path):
    (tmp_path / "long.txt").write_text(TEXT)
    lines = (
        "Set Size 80x24 ; Fixture long.txt a.py ; Run workshop a.py ; "
        "Mouse Press 6 4 ; Mouse Move 6 23 ; Sleep 600ms ; Mouse Release 6 23 ; Sleep 2s ; Expect ' 31:1 ' ; "
        "Mouse Press 6 9 ; Mouse Move 6 1 ; Sleep 2s ; Expect ' 1:1 ' ; "
        "Mouse Move 6 24 ; Right ; Sleep 2s ; Expect ' 22:1 '"
    )
    assert not (outcome := played(tape_in(tmp_path, lines))).failure, outcome.report


def test_the_thumb_follows_the_pointer(tmp_path):
    with opened(tmp_path, TEXT, name="a.py") as shop:
        shop.drag(shop.find("■"), (70, 12))
        assert shop.find("■") == (80, 12) and "line48" in cursor_line(shop)
        shop.press("Down")
        shop.click(80, 12)
        assert "line49" in cursor_line(shop)
        shop.drag((80, 12), (80, 24))
        assert "line100" in cursor_line(shop)
        shop.press("F1")
        shop.drag(shop.find("■"), (80, 24))
        assert "more below" not in shop.text


def test_rows_are_the_lines_in_view(tmp_path):
    pc, window = Machine(Headless(), Disk(tmp_path)), Window(editor("|a\nb\nc"))
    window.draw(pc, Area(2, 3, 30, 9))
    assert window.rows() == {number: Area(6, number + 2, 26, 1) for number in (1, 2, 3)}
    window.draw(pc, Area(2, 3, 30, 2))
    window.take(Mouse("wheel-down", 1, 1), 0)
    assert window.rows() == {2: Area(6, 3, 26, 1), 3: Area(6, 4, 26, 1)}
