"""Text files, as people save them and as programs write them."""

import unicodedata

import pytest

from tests.turbo.units.machine import printed

TEXT = "2 3.5\nПривет, мой мир! Это файл с данными.\n\nЁжик 7\n"
READER = """var f: Text; n: Integer; r: Real; s: string; begin
  Assign(f, 'input.txt'); Reset(f); Readln(f, n, r); Write(n + r:0:1);
  while not Eof(f) do begin Readln(f, s); Write('|', s, Length(s)) end
end."""
READ = "5.5|Привет, мой мир! Это файл с данными.36|0|Ёжик 76"
ENCODINGS = ["utf-8", "utf-8-sig", "cp1251", "cp866", "koi8-r", "utf-16", "utf-16-be"]
OWN = ["utf-8", "cp866", "cp1251"]
FORMS = {
    "LF": TEXT,
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "mixed": TEXT.replace("\n", "\r\n", 1),
    "no last end": TEXT.rstrip(),
    "Ctrl-Z": TEXT + "\x1a\x1a",
}


@pytest.mark.parametrize("own", OWN)
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_reads_alike(encoding, own, folder):
    (folder / "INPUT.TXT").write_bytes(TEXT.encode(encoding))
    assert printed(READER, encoding=own) == READ


@pytest.mark.parametrize("text", [*FORMS.values(), unicodedata.normalize("NFD", TEXT)], ids=[*FORMS, "NFD"])
def test_every_form_reads_alike(text, folder):
    (folder / "input.txt").write_bytes(text.encode())
    assert printed(READER) == READ


def test_a_line_ends_with_two_characters(folder):
    (folder / "a").write_bytes("«…\n".encode())
    text = (
        "var c: Char; begin Assign(Input, 'a'); Reset(Input); repeat Read(c); Write(Ord(c):3) until Eof end."
    )
    assert printed(text) == " 34 63 13 10"


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["", "\x1a\x1a"])
def test_append_keeps_the_files_encoding(encoding, end, folder):
    (folder / "a").write_bytes((FORMS["CRLF"] + end).encode(encoding))
    printed("var f: Text; begin Assign(f, 'a'); Append(f); Write(f, 'я'); Close(f) end.")
    assert (folder / "a").read_bytes() == (FORMS["CRLF"] + "я").encode(encoding)


@pytest.mark.parametrize("own", OWN)
def test_a_text_is_written_in_the_programs_encoding(own, folder):
    text = "var f: Text; begin Assign(f, 'a'); Rewrite(f); Writeln(f, 'Привет, мир'); Close(f) end."
    printed(text, encoding=own)
    assert (folder / "a").read_bytes() == "Привет, мир\r\n".encode(own)


@pytest.mark.parametrize("own", OWN)
@pytest.mark.parametrize(
    "making",
    [
        "s := 'так'",  # in CP866 these three are UTF-8 too
        "s := '╔╗'",
        "s := 'я╗┐a'",
        "s := '╧ЁштхЄ, ьшЁ'",  # and this is CP1251
        "for i := 1 to 40 do s := s + 'слово'; s := s + '█'",
        "for i := 0 to 255 do if not (i in [10, 13, 26]) then s := s + Chr(i)",
    ],
)
def test_what_is_written_is_read_back(making, own):
    start = f"var f: Text; s, t: string; i: Integer; begin {making}; Assign(f, 'a');"
    writing = "Rewrite(f); Writeln(f, s); Append(f); Write(f, s);"
    reading = "Reset(f); Readln(f, t); Write(s = t); Read(f, t); Write(s = t, Eof(f)) end."
    assert printed(start + writing + reading, encoding=own) == "TRUE" * 3
    assert printed(start + reading, encoding=own) == "TRUE" * 3
