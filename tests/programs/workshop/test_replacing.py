import pytest

from tests.programs.workshop.test_workshop import cursor_line, opened


def begin(shop, old, new):
    shop.press("Alt+N", *old, "Enter", *new, "Enter")


def saved(shop, name="a.py"):
    shop.press("F2")
    return shop.read(name)


def test_each_match_is_offered_once_from_the_cursor_round(tmp_path):
    with opened(tmp_path, "x x x x\nx X", name="a.py") as shop:
        shop.press("Right", times=4)
        begin(shop, "x", "(xx)")
        assert "1 of 5" in shop.text
        shop.press("y", "n", "y", "a")
        assert "Replaced: 4" in shop.text
        assert saved(shop) == "(xx) (xx) (xx) x\n(xx) X"
        shop.press("Ctrl+Z")
        assert saved(shop) == "x x (xx) x\n(xx) X"


def test_replacing_by_nothing_cancelling_and_finding_nothing(tmp_path):
    with opened(tmp_path, "Ab ab AB", name="a.pas", language="ru") as shop:
        begin(shop, "ab", "")
        shop.press("д", "д", "Escape")
        assert "Заменено: 2" in shop.text
        begin(shop, "z", "")
        assert "Не найдено: z" in shop.text
        assert saved(shop, "a.pas") == "  AB"


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
def test_the_question_hides_no_match(tmp_path, size):
    lines = [f"#{' ' * (number * 37 % 90)}old{number}" for number in range(25)]
    with opened(tmp_path, "\n".join(lines), size=size) as shop:
        begin(shop, "old", "new")
        for number in range(25):
            assert any(f"{number + 1:3}" in line and "old" in line for line in shop.lines)
            shop.press("y")


def test_a_low_window_scrolls_the_menu(tmp_path):
    with opened(tmp_path, "one\ntwo", name="a.py", size=(40, 12)) as shop:
        shop.press("Alt+E")
        assert "Undo" in shop.text
        shop.press("Up")
        shop.click(*shop.find("Delete line"))
        assert "two" in cursor_line(shop) and "one" not in shop.text
