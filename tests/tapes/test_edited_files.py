"""Tapes and goldens that have been through an editor or a word processor."""

import pytest

from retrolife.errors import Refusal
from retrolife.tapes.lexer import Words
from retrolife.tapes.parser import parse
from tests.tapes.playing import played, tape_in

SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "no last newline": lambda text: text.rstrip().encode(),
    "a blank line more": lambda text: (text + "\n").encode(),
    "blank lines throughout": lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
    "CR and Ctrl-Z": lambda text: (text.replace("\n", "\r") + "\x1a").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_golden_saved_again_is_the_same_golden(tmp_path, way):
    tape = tape_in(tmp_path, "Run edit --pure ; Golden a.golden")
    other = tape_in(tmp_path, "Run edit --pure ; Enter ; Golden a.golden", "b.tape")
    played(tape, update=True)
    golden = tmp_path / "a.golden"
    golden.write_bytes(SAVED[way](golden.read_text(encoding="utf-8")))
    assert played(tape).report.startswith("ok ")
    assert "the screen differs" in played(other).report
    assert played(other, update=True).report.startswith("ok ")


@pytest.mark.parametrize(
    "line",
    [
        "Expect No File “LIFE”",
        "Expect No File «LIFE»",
        "Expect No File „my LIFE“",
        "Expect No File ‘LIFE’",
        "Expect No File LIFE”",
        'Expect No File “LIFE"',
        'Expect No File "LIFE”',
        "Expect No File “LIFE”# gone",
        "Expect “text”",
        "Type “abc”",
        "Run run glider --output=“LIFE”",
        "Golden “a.golden”",
    ],
)
def test_typographic_quotes_are_refused_by_name(line):
    with pytest.raises(Refusal, match=r"a\.tape:1: .*typographic quote"):
        parse(line, "a.tape")


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ('"“LIFE”"', "“LIFE”"),
        ("'«Жизнь» и ’' # “a comment”", "«Жизнь» и ’"),
        ("«Жизнь».txt", "«Жизнь».txt"),
        ("игра«Жизнь»", "игра«Жизнь»"),
        ("pupil’s.life", "pupil’s.life"),
    ],
)
def test_typographic_quotes_inside_a_string_or_a_name_are_text(written, name):
    words = Words(written)
    assert (words.name(), words.ended) == (name, True)
