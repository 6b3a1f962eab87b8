import random

import pytest

from retrolife.dialects.source import Unencodable, decode_source
from retrolife.errors import Refusal

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp866", "cp1251", "koi8-r"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_source_keeps_its_encoding_and_line_ends(encoding, end):
    source = decode_source("a.pas", f"{{ Игра Жизнь }}{end}".encode(encoding))
    assert source.text == "{ Игра Жизнь }\n"
    assert source.with_text(source.text + "ё\n").encode() == f"{{ Игра Жизнь }}{end}ё{end}".encode(encoding)


def test_mixed_line_ends_stay_with_their_lines():
    source = decode_source("a.pas", b"a\r\nb\nc\r\n\x1a")
    assert source.with_text("new\n" + source.text).encode() == b"new\r\na\r\nb\nc\r\n\x1a"


def test_a_character_that_the_encoding_lacks_is_refused_until_it_is_utf8():
    source = decode_source("a.py", "# coding: cp1251\n# да\n".encode("cp1251"))
    source = source.with_text(source.text + "# π")
    with pytest.raises(Unencodable, match="Line 3"):
        source.encode()
    assert source.in_utf8().encode().decode() == "# coding: utf-8\n# да\n# π"


def test_any_bytes_are_written_back_as_they_came_in_every_reading():
    chance = random.Random(1)
    for _ in range(60):
        content = chance.choice([b"", b"\xef\xbb\xbf"]) + bytes(chance.choices(range(1, 256), k=30))
        source = decode_source("a.py", content)
        assert source.encoding in [reading.encoding for reading in source.readings()]
        assert {reading.encode() for reading in source.readings()} == {content}


@pytest.mark.parametrize(
    ("coding", "saved", "known", "read", "is_declared"),
    [
        ("", "cp1251", "koi8-r", "koi8-r", False),
        ("", "utf-8", "koi8-r", "utf-8", False),
        ("", "cp1251", "rot13", "cp1251", False),
        ("# coding: windows-1251", "cp1251", "koi8-r", "cp1251", True),
        ("# coding: cp1251", "utf-8", None, "utf-8", False),
        ("# coding: utf-8", "cp1251", None, "cp1251", False),
        ("# coding: rot13", "cp1251", None, "cp1251", False),
    ],
)
def test_what_the_file_says_outranks_a_choice_and_that_a_guess(coding, saved, known, read, is_declared):
    source = decode_source("a.py", f"{coding}\n# соседи клетки\n".encode(saved), known)
    assert (source.encoding, source.is_declared) == (read, is_declared)


@pytest.mark.parametrize("content", [b"MZ\0\0\xff", b"\xff\xfea\0b", b"\xef\xbb\xbf" * 2 + b"\xff"])
def test_what_is_not_text_is_refused(content):
    with pytest.raises(Refusal, match="not a text file"):
        decode_source("a.py", content)


@pytest.mark.parametrize("encoding", ["cp866", "cp1251", "koi8-r"])
@pytest.mark.parametrize(
    "words", ["ПОКОЛЕНИЕ", "ИГРА ЖИЗНЬ. НАЖМИТЕ ЛЮБУЮ КЛАВИШУ", "поколение", "колония погибла"]
)
def test_russian_in_one_case_is_read_rightly(words, encoding):
    text = f"begin writeln('{words}') end."
    assert decode_source("a.pas", text.encode(encoding)).text == text
