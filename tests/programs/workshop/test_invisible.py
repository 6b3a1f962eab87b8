"""Characters that look like a space or like nothing."""

import pytest

from retrolife.dialects.fpc.errors import compiler_fault
from tests.programs.workshop.test_workshop import cursor_line, opened


def test_they_are_shown_named_saved_and_replaced(tmp_path):
    with opened(tmp_path, "", name="a.py") as shop:
        shop.paste("x\xa0=\xa01\u200b")
        assert "x·=·1¤" in cursor_line(shop) and "Pasted: no-break space U+00A0" in shop.text
        shop.press("Left")
        assert "Here: zero-width space U+200B" in shop.text
        shop.press("Home", "F2", "Home")
        assert "U+" not in shop.text and shop.read("a.py") == "x\xa0=\xa01\u200b"
        shop.press("F9")
        assert "invisible character: no-break space" in shop.text
        shop.press("Alt+N", "Enter", "Space", "Enter", "a")
        assert "x = 1¤" in cursor_line(shop)


@pytest.mark.parametrize("column", [7, 9])
def test_free_pascals_complaint_names_it_in_any_encoding(column):
    fault = compiler_fault("illegal character", "{яя} x\xa0:= 1", 1, column)
    assert "неразрывный пробел" in fault.words.ru and fault.column == 7
