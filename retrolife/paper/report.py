"""A report, and the forms in which it is written."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from retrolife.language import Language
from retrolife.paper.blocks import Block, Section
from retrolife.paper.bundle import bundle
from retrolife.paper.layout import Field, spreadsheet
from retrolife.paper.page import document

Form = Literal["text", "json", "csv", "xlsx", "html", "zip"]

WIDTH = 80


class Report(NamedTuple):
    """Its parts may be generators, so that only the form that is wanted is made. It is written only once."""

    language: Language
    blocks: Iterable[Block]  # for text and for a page
    title: str = ""
    style: Path | None = None  # the page's own CSS
    sheet: Iterable[Sequence[Field]] = ()  # for CSV; the headings come first
    objects: Iterable[dict[str, object]] = ()  # for JSON
    parts: Iterable[tuple[str, "Report"]] = ()  # for a zip: a page each, by name
    workbook: Callable[[], bytes] = bytes

    def lines(self, width: int = WIDTH) -> list[str]:
        return Section(self.blocks).lines(self.language, width)

    def page(self) -> bytes:
        body = (block.html(self.language) for block in self.blocks)
        return document(self.title, self.language, body, self.style)

    def json_lines(self) -> Iterator[str]:
        return map(json.dumps, self.objects)

    def as_file(self, form: Form) -> bytes:
        match form:
            case "text":  # without a BOM, older Notepads take UTF-8 for ANSI; without CRLF they show one line
                return "".join(f"{line}\r\n" for line in self.lines()).encode("utf-8-sig")
            case "json":
                return "".join(f"{line}\n" for line in self.json_lines()).encode()
            case "csv":
                return spreadsheet(self.sheet, self.language)
            case "html":
                return self.page()
            case "zip":
                return bundle((name, part.page()) for name, part in self.parts)
            case "xlsx":
                return self.workbook()
