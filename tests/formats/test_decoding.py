import subprocess
import sys

import pytest

from retrolife.errors import Refusal
from retrolife.formats import cell_text
from retrolife.formats.decoding import CODE_PAGES, CYRILLIC_ENCODINGS, decode, decode_unicode, encoding_of
from retrolife.formats.patterns import read_pattern
from retrolife.life.pattern import Pattern

GLIDER = Pattern.from_picture(".*./..*/***")
PATTERNS = {
    "picture": "!Планер и всё\n.О. ! нос\n..о\nХхО\n",
    "spaced picture": ".\xa0О\xa0.\n.\xa0.\xa0О\nО\xa0О\xa0О\n",
    "hashes": "# глайдер\n.#.\n..#\n###\n",
    "1.05": "#Life 1.05\n#D Планер\n#P -1 -1\n.О\n..О\nООО\n",
    "rle": "#C Планер\nx\xa0=\xa03, y = 3\nbo$2bo$3o!\n",
    "post": "Вот планер: [code].О.\n..О\nООО[/code] Спасибо!\n",
    "assignments": "{ нос } Мир[1,2]:='О'; Мир[2,3]:='х'; (* бок *) Мир[3,1]:='Х'; // хвост\n"
    "WriteLn('Готово'); Мир[3,2]:='о'; Мир[3,3]:='*'",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", *CYRILLIC_ENCODINGS])
def test_one_comment_shows_the_encoding_of_a_long_program(encoding):
    text = "x = 1\n" * 5000 + "# соседи клетки\n\x1a"
    data = (text if encoding in CYRILLIC_ENCODINGS else "\ufeff" + text).encode(encoding)
    assert (encoding_of(data), decode(data)) == (encoding, text)


def test_a_picture_in_blocks_is_cp866():
    assert encoding_of("WriteLn('█▀▀█ █▀▀▀ ▀▀█▀▀'); WriteLn('█▄▄█ █▄▄▄   █');".encode("cp866")) == "cp866"


def test_the_caller_may_rule_code_pages_out():
    assert decode("УЧЕНИК ПЕРВЫЙ".encode("cp1251"), ("cp866", "cp1251")) == "УЧЕНИК ПЕРВЫЙ"


def test_our_own_formats_are_never_guessed():
    with pytest.raises(UnicodeDecodeError):
        decode_unicode("поколение".encode("cp866"))


@pytest.mark.parametrize("form", PATTERNS)
def test_no_guess_spoils_a_cell(form, monkeypatch):
    for guess in CODE_PAGES:
        monkeypatch.setattr(cell_text, "encoding_of", lambda data, guess=guess: guess)
        for encoding in ("utf-8", *CYRILLIC_ENCODINGS):
            assert read_pattern(PATTERNS[form].encode(encoding), "FILE").pattern == GLIDER, (encoding, guess)


def test_each_row_may_have_its_own_encoding():
    rows = ["!планер\n".encode("koi8-r"), ".О.\n".encode(), "..О\n".encode("cp866"), "ООО\n".encode("cp1251")]
    assert read_pattern(b"".join(rows), "FILE").pattern == GLIDER
    assert read_pattern(b"\xef\xbb\xbf" + b"".join(rows), "FILE").pattern == GLIDER


@pytest.mark.parametrize("encoding", CYRILLIC_ENCODINGS)
def test_another_letter_is_not_a_cell(encoding):
    with pytest.raises(Refusal, match="line 3, column 3: unknown character 'ж'"):
        read_pattern("!Это планер\n.О.\n..ж\nООО\n".encode(encoding), "FILE")


@pytest.mark.desktop
def test_unicode_does_not_wait_for_the_detector():
    code = (
        "import sys; from retrolife.formats.patterns import read_pattern\n"
        "for encoding in ('utf-8', 'utf-16'): read_pattern('!\\u044f\\n.O.'.encode(encoding), 'FILE')\n"
        "sys.exit('chardet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
