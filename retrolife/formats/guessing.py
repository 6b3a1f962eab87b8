"""What a file seems to be, for the message that refuses it."""

import re

from retrolife.content import prose
from retrolife.formats.cell_text import cell_text
from retrolife.formats.decoding import LIVE_MARKS, plain_lines, unicode_form
from retrolife.language import Text

# Each kind of file has its words in content/patterns.toml.
_SIGNATURES = {
    "zip": rb"PK(\x03\x04|\x05\x06)",
    "gzip": rb"\x1f\x8b",
    "archive": rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
    "png": rb"\x89PNG",
    "gif": rb"GIF8[79]a",
    "jpeg": rb"\xff\xd8\xff",
    "image": rb"BM.{4}\0{4}|RIFF.{4}WEBP|II\*\0|MM\0\*|P[1-6]\s+[#\d]",
    "pdf": rb"%PDF-",
    "document": rb"\xd0\xcf\x11\xe0|\{\\rtf",
    "program": rb"\x7fELF|MZ.{0,62}\0",
}
_TEXT_SIGNATURES = {"macrocell": r"\[M2\]", "mcell": r"#MCell", "markup": r"<!doctype|<html|<\?xml"}
_SOURCE_LINE = (
    r"(?im)^[ \t]*+(?:(?:program|procedure|uses|unit) \w++ ?[;(,]|begin[ \t]*+$|end[.;]"
    r"|#include|int main|def \w++\(|\d++ (?:print|for|dim|rem|open)\b)|:=[^\n]{0,80};|\);[ \t]*+$"
)
_PATTERN_LINE = r"(?im)^[ \t]*+(?:x ?= ?\d|#Life 1|!Name|[\dbo$]++!|\w++\[\d++(?:\]\[|, ?)\d++\] ?:?=)"
_SAMPLE_SIZE = 64 * 1024


def foreign_format(head: bytes) -> str | None:
    """Its kind, if that is a format that we never read."""
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return kind
    encoding, _ = unicode_form(head)  # all that is looked for is ASCII, so no code page need be guessed
    text = plain_lines(head[:_SAMPLE_SIZE].decode(encoding or "utf-8", "replace"))
    controls = len(re.findall("[\0-\x08\x0e-\x19\x1c-\x1f]", text))
    if controls > 1 + len(text) / 25 or (head and not head.strip(b"\0")):
        return "binary"
    for kind, opening in _TEXT_SIGNATURES.items():
        if re.match(opening, text.lstrip(), re.IGNORECASE):
            return kind
    return None


def is_source(text: str) -> bool:
    return bool(re.search(_SOURCE_LINE, text[:_SAMPLE_SIZE]))


def has_pattern_line(text: str) -> bool:
    return bool(re.search(_PATTERN_LINE, text))


def seems_to_be(head: bytes) -> str:
    """The kind of a file that is not a run, from its first bytes."""
    if foreign := foreign_format(head):
        return foreign
    text = plain_lines(cell_text(head[:_SAMPLE_SIZE]))
    if not text.strip():
        return "empty"
    if has_pattern_line(text):
        return "pattern"
    if is_source(text):
        return "source"
    rows = [line for line in text.split("\n") if not line.lstrip().startswith(("!", "#"))]
    marks = "".join("".join(rows).split())
    return "rows" if marks and not marks.strip(LIVE_MARKS + ".") else "text"


def described(kind: str) -> Text:
    return prose(f"patterns.kind.{kind}")
