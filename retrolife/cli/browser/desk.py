"""The teacher's desk: a worker that grades a class. It has no disk, so the class ends with it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, NoReturn

from retrolife.backends.browser.port import Message, Port
from retrolife.cli.browser.arrivals import lay_out_class, write_files
from retrolife.cli.browser.register import carried
from retrolife.cli.browser.sandbox import PageSandbox
from retrolife.cli.grade import graded
from retrolife.cli.host import Host
from retrolife.cli.output import Counting, Output
from retrolife.content import prose
from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.grading.reports import abilities, wording
from retrolife.grading.reports.grades import grades_report
from retrolife.grading.scoring import USUAL_SCALE, Row, Scale
from retrolife.language import Language, Text, in_language
from retrolife.paper.blocks import Only, Table
from retrolife.paper.layout import field_text

_CLASS = Text("class", "класс")  # the name of one that came as loose files


class _Marking(NamedTuple):
    rows: list[Row]
    name: str
    remarks: list[Text | str]  # about the class as a whole

    def table(self, language: Language) -> Message:
        report = grades_report(self.rows, self.name, language)
        on_page = (each for each in report.blocks if isinstance(each, Only) and each.form == "page")
        table = next(block for only in on_page for block in only.blocks if isinstance(block, Table))
        steps = abilities.asked_for(self.rows)
        key = [abilities.legend()] if steps else []
        headings, *lines = ([field_text(field, language) for field in line] for line in table.rows)
        alike = dict.fromkeys(wording.likeness(row) for row in self.rows if row.same_as)
        notes = [*key, *self.remarks, *alike, wording.how_scored(self.rows[0])]
        return {
            "title": report.title,
            "headings": headings,
            "abilities": [abilities.title(step)(language) for step in steps],
            "rows": [
                {"cells": cells, "remarks": row["remarks"], "isMarked": row["marked"]}
                for cells, row in zip(lines, report.objects, strict=True)
            ],
            "summary": wording.summary(self.rows)(language),
            "notes": [in_language(note, language) for note in notes],
        }

    def file(self, form: Any, language: Language) -> Message:
        report = grades_report(self.rows, self.name, language)
        stem = re.sub(r'[\\/:*?"<>| ]+', " ", report.title)
        return {"name": f"{stem}.{form}", "content": report.as_file(form)}


class _Progress(Output):
    def __init__(self, port: Port) -> None:
        self._port = port

    def say(self, line: str) -> None:
        pass

    @contextmanager
    def progress(self, label: str, total: int | None) -> Iterator[Counting]:
        yield lru_cache(1)(lambda done: self._port.send("progress", done=done, total=total))  # only news


class _DeskHost(Host):
    """It keeps its warnings in both languages."""

    def __init__(self, port: Port, folder: Path, language: Language) -> None:
        super().__init__(Disk(folder, confined=True), language, output=_Progress(port))
        self.remarks: list[Text | str] = []

    def warn(self, words: Text | str) -> None:
        self.remarks.append(words)

    complain = warn


def _checked(scale: str) -> str:
    """The command's own complaint names an option, which the form does not have."""
    try:
        Scale.parse(scale)
    except Refusal:
        raise Refusal(prose("web.bad_scale")) from None
    return scale


def _marked(port: Port, sandbox: PageSandbox, order: Message) -> _Marking:
    lists, patterns = carried(order, "classList"), carried(order, "patternFiles")
    with TemporaryDirectory() as folder:
        host = _DeskHost(port, Path(folder), order["language"])
        host.sandbox = sandbox
        name = lay_out_class(Path(folder), carried(order), _CLASS(host.language))
        write_files(Path(folder), [*lists, *patterns])
        rows, title = graded(
            host,
            "-",
            name=name,
            scale=_checked(order["scale"] or USUAL_SCALE),
            required=order["required"],
            is_program_1=order["isProgram1"],
            patterns=[*order["patterns"], *(file.name for file in patterns)],
            trust=False,
            class_list=lists[0].name if lists else None,
        )
    return _Marking(rows, title, host.remarks)


def main(script: Any) -> NoReturn:
    port = Port(script)
    sandbox, marking = PageSandbox(port), None
    port.send("ready", scale=Scale.parse(USUAL_SCALE).grades)
    while True:
        match message := port.receive(None) or {}:
            case {"kind": "grade"}:
                try:
                    marking = _marked(port, sandbox, message)
                    port.send("graded", en=marking.table("en"), ru=marking.table("ru"))
                except Refusal as refusal:
                    port.send("refused", en=refusal.text("en"), ru=refusal.text("ru"))
            case {"kind": "report", "form": form, "language": language} if marking:
                port.send("report", **marking.file(form, language))
