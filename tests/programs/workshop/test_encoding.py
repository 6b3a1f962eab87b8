"""Putting a wrong guess right. One short word in capitals, in CP1251, is taken for KOI8-R."""

from retrolife.testing import start

CONTENT = "# УЛЕЙ\r\nx = 1\r\n".encode("cp1251")
TO_DIALOG = ("Alt+E", *["Down"] * 9, "Enter")
FROM_KOI8_TO_CP1251 = (*TO_DIALOG, "Up", "Enter")


def opened(folder, content=None, name="life.py"):
    if content is not None:
        (folder / name).write_bytes(content)
    return start(["workshop", name], folder=folder, size=(80, 24))


def test_the_same_bytes_are_read_again_and_the_choice_is_remembered(tmp_path):
    with opened(tmp_path, CONTENT) as shop:
        assert "═ KOI8-R " in shop.text and "УЛЕЙ" not in shop.text
        shop.press("Alt+E")
        assert "Encoding: KOI8-R..." in shop.text
        shop.press("Escape", *FROM_KOI8_TO_CP1251)
        assert "═ CP1251 " in shop.text and "# УЛЕЙ" in shop.text
        shop.press("Ctrl+Q")
        assert shop.exit_status == 0
    assert (tmp_path / "life.py").read_bytes() == CONTENT
    with opened(tmp_path) as shop:
        assert "# УЛЕЙ" in shop.text
    with opened(tmp_path, "# уже в Юникоде".encode()) as shop:
        assert "# уже в Юникоде" in shop.text and "CP1251" not in shop.text


def test_what_was_typed_stays_as_typed_and_can_be_undone(tmp_path):
    with opened(tmp_path, CONTENT) as shop:
        shop.press("End")
        shop.paste(" моё")
        shop.press(*FROM_KOI8_TO_CP1251, "F2")
        assert (tmp_path / "life.py").read_bytes() == "# УЛЕЙ моё\r\nx = 1\r\n".encode("cp1251")
        shop.press("Ctrl+Z", "F2")
        assert (tmp_path / "life.py").read_bytes() == CONTENT


def test_the_choice_goes_with_the_text_to_another_name(tmp_path):
    with opened(tmp_path, CONTENT) as shop:
        shop.press(*FROM_KOI8_TO_CP1251, "Alt+F", "Down", "Enter")
        shop.type("other.py\n")
    with opened(tmp_path, name="other.py") as shop:
        assert "# УЛЕЙ" in shop.text


def test_a_file_in_latin_letters_is_saved_in_the_encoding_chosen(tmp_path):
    with opened(tmp_path, b"\n") as shop:
        shop.press(*TO_DIALOG, "Down", "Enter")
        shop.paste("# да")
        shop.press("F2")
    assert (tmp_path / "life.py").read_bytes() == "# да\n".encode("cp866")


def test_a_declared_encoding_is_only_shown(tmp_path):
    with opened(tmp_path, b"# coding: cp1251\n" + CONTENT) as shop:
        shop.press(*TO_DIALOG)
        assert "Encoding: CP1251" in shop.text and "not a guess" in shop.text
