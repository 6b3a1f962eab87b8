import pytest

from retrolife.testing import start

# In the order of release 1.0.0, whose tapes may count their way to an entry.
RELEASED = (
    *("Run the colony", "View the saved run", "Open a pattern", "Save the drawing", "Catalogue of shapes"),
    *("Drawing tools", "Lessons", "Play by hand", "Kaleidoscope", "Scan codes", "Mark pupils' files"),
    *("Census of all", "Русский язык", "Help", "Quit"),
)


def is_chosen(program, label):
    return program.attribute(*program.find(label)) == 0x0F


@pytest.fixture
def menu():
    with start("edit glider", size=(80, 24)) as program:
        program.press("F9")
        yield program


def test_down_and_up_reach_the_released_entries(menu):
    for label in (*RELEASED, "Quit"):
        assert is_chosen(menu, label)
        menu.press("Down")
    for label in reversed(RELEASED):
        assert is_chosen(menu, label)
        menu.press("Up")
    assert is_chosen(menu, "endless plane")


@pytest.mark.parametrize(("far", "back"), [("End", "Home"), ("PageDown", "PageUp")])
def test_the_ends_are_the_released_ones(menu, far, back):
    menu.press(far)
    assert is_chosen(menu, "Quit")
    menu.press(back)
    assert is_chosen(menu, "Run the colony")


def test_a_click_chooses_the_entry_under_it_and_a_heading_is_none(menu):
    menu.click(*menu.find("For the teacher"))
    assert is_chosen(menu, "Run the colony")
    menu.click(*menu.find("Scan codes"))
    assert "ReadKey" in menu.text


@pytest.mark.parametrize(("rows", "has_headings"), [(24, True), (23, True), (22, False)])
def test_headings_give_way_before_entries_do(menu, rows, has_headings):
    menu.resize(80, rows)
    assert all(label in menu.text for label in ("Menu", "Programming workshop", *RELEASED, "Esc - back"))
    assert ("For the teacher" in menu.text) == has_headings
