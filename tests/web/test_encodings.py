"""The page carries the detector of encodings, and keeps a pupil's choice of one."""

from tests.web.browser import build, visit

SOURCE = "# УЛЕЙ\n".encode("cp1251")


def test_a_wrong_guess_is_put_right_once(playwright, tmp_path):
    page = build(tmp_path / "page.html", "workshop", "life.py", files={"life.py": SOURCE})
    with visit(playwright, page, tmp_path / "school") as tab:
        tab.say_name("")
        tab.sees("═ KOI8-R ")
        tab.press("Escape", "Right", *["Down"] * 9, "Enter", "Up", "Enter")
        tab.sees("═ CP1251 ")
        tab.comes_to_store("cp1251")
    with visit(playwright, page, tmp_path / "school") as tab:
        tab.say_name("")
        tab.sees("# УЛЕЙ")
        assert tab.file("life.py") == SOURCE
