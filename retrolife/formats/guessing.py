"""What a file seems to be, for the message that refuses it."""

import re

from retrolife.formats.cell_text import cell_text
from retrolife.formats.decoding import LIVE_MARKS, plain_lines, unicode_form
from retrolife.language import Text

EMPTY = Text("an empty file", "пустой файл")
PATTERN = Text("a pattern", "файл с фигурой")
SOURCE = Text("a program's source", "исходный текст программы")
BARE_ROWS = Text("a picture with no `Поколение N` lines", "рисунок без строк `Поколение N`")
PROSE = Text("ordinary text", "обычный текст")
_BINARY = Text("a binary file", "двоичный файл")

_SIGNATURES = (
    (rb"PK(\x03\x04|\x05\x06)", "a zip archive (unpack it first)", "архив zip (сначала распакуйте его)"),
    (rb"\x1f\x8b", "a gzip archive (unpack it first)", "архив gzip (сначала распакуйте его)"),
    (
        rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
        "an archive (unpack it first)",
        "архив (сначала распакуйте его)",
    ),
    (rb"\x89PNG", "a PNG image", "изображение PNG"),
    (rb"GIF8[79]a", "a GIF image", "изображение GIF"),
    (rb"\xff\xd8\xff", "a JPEG image", "изображение JPEG"),
    (rb"BM.{4}\0{4}|RIFF.{4}WEBP|II\*\0|MM\0\*|P[1-6]\s+[#\d]", "an image", "изображение"),
    (rb"%PDF-", "a PDF document", "документ PDF"),
    (
        rb"\xd0\xcf\x11\xe0|\{\\rtf",
        "a word processor's document (save it as plain text)",
        "документ текстового редактора (сохраните его как обычный текст)",
    ),
    (rb"\x7fELF|MZ.{0,62}\0", "a compiled program (a binary file)", "готовая программа (двоичный файл)"),
)
_TEXT_SIGNATURES = (
    (
        r"\[M2\]",
        "a Macrocell file (save it from Golly as RLE)",
        "файл Macrocell (сохраните его в Golly как RLE)",
    ),
    (r"#MCell", "an MCell file (save it from Golly as RLE)", "файл MCell (сохраните его в Golly как RLE)"),
    (r"<!doctype|<html|<\?xml", "a web page or XML", "веб-страница или XML"),
)
_SOURCE_LINE = (
    r"(?im)^[ \t]*+(?:(?:program|procedure|uses|unit) \w++ ?[;(,]|begin[ \t]*+$|end[.;]"
    r"|#include|int main|def \w++\(|\d++ (?:print|for|dim|rem|open)\b)|:=[^\n]{0,80};|\);[ \t]*+$"
)
_PATTERN_LINE = r"(?im)^[ \t]*+(?:x ?= ?\d|#Life 1|!Name|[\dbo$]++!|\w++\[\d++(?:\]\[|, ?)\d++\] ?:?=)"
_SAMPLE_SIZE = 64 * 1024


def foreign_format(head: bytes) -> Text | None:
    """The name of a format that we never read."""
    for signature, english, russian in _SIGNATURES:
        if re.match(signature, head, re.DOTALL):
            return Text(english, russian)
    encoding, _ = unicode_form(head)  # all that is looked for is ASCII, so no code page need be guessed
    text = plain_lines(head[:_SAMPLE_SIZE].decode(encoding or "utf-8", "replace"))
    controls = len(re.findall("[\0-\x08\x0e-\x19\x1c-\x1f]", text))
    if controls > 1 + len(text) / 25 or (head and not head.strip(b"\0")):
        return _BINARY
    for opening, english, russian in _TEXT_SIGNATURES:
        if re.match(opening, text.lstrip(), re.IGNORECASE):
            return Text(english, russian)
    return None


def is_source(text: str) -> bool:
    return bool(re.search(_SOURCE_LINE, text[:_SAMPLE_SIZE]))


def has_pattern_line(text: str) -> bool:
    return bool(re.search(_PATTERN_LINE, text))


def seems_to_be(head: bytes) -> Text:
    """What a file that is not a run is, from its first bytes."""
    if foreign := foreign_format(head):
        return foreign
    text = plain_lines(cell_text(head[:_SAMPLE_SIZE]))
    if not text.strip():
        return EMPTY
    if has_pattern_line(text):
        return PATTERN
    if is_source(text):
        return SOURCE
    rows = [line for line in text.split("\n") if not line.lstrip().startswith(("!", "#"))]
    marks = "".join("".join(rows).split())
    return BARE_ROWS if marks and not marks.strip(LIVE_MARKS + ".") else PROSE
