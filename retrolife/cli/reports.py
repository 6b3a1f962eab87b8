"""What the commands that print a teacher's report share."""

import json
import os
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any, Literal, NamedTuple

import click

from retrolife.classroom.report_layout import Field, spreadsheet
from retrolife.cli.host import Host
from retrolife.cli.options import output_option

Form = Literal["text", "json", "csv"]
Action = Callable[..., int | None]

REPORT_WIDTH = 80

_BY_EXTENSION: dict[str, Form] = {".csv": "csv", ".json": "json", ".jsonl": "json"}


class Report(NamedTuple):
    """How a report is wanted, and where."""

    form: Form
    output: str
    translated: bool  # a table's headings follow the language

    def put_text(self, host: Host, text: str) -> None:
        if self.output == "-":
            host.say(text)
        else:  # without a BOM, older Notepads take UTF-8 for ANSI; without CRLF they show one line
            host.save(self.output, (text + "\n").replace("\n", "\r\n").encode("utf-8-sig"))

    def put_table(self, host: Host, rows: Iterable[Sequence[Field]]) -> None:
        host.save(self.output, spreadsheet(rows, host.language))

    def put_objects(self, host: Host, objects: Iterable[dict[str, object]]) -> None:
        lines = map(json.dumps, objects)
        if self.output == "-":
            for line in lines:
                host.say(line)
        else:
            host.save(self.output, (f"{line}\n".encode() for line in lines))


def report_options(subject: str) -> Callable[[Action], Action]:
    """--json, --csv, --translate-headings and -o, which reach the command as `report`."""

    def add(action: Action) -> Action:
        @click.option("--json", "as_json", is_flag=True, help=f"Print one JSON object a {subject}.")
        @click.option("--csv", "as_csv", is_flag=True, help="Print a table for Excel.")
        @click.option(
            "--translate-headings", "translated", is_flag=True, help="Give the CSV headings in --lang."
        )
        @output_option("-", "Save the report. A name that ends in .csv or .json chooses that form.")
        @wraps(action)
        def with_report(
            *arguments: Any, as_json: bool, as_csv: bool, translated: bool, output: str, **options: Any
        ) -> int | None:
            if as_json and as_csv:
                raise click.UsageError("Choose --json or --csv, not both.")
            extension = os.path.splitext(output)[1].lower()
            if extension in (".xlsx", ".xls", ".html", ".pdf"):
                raise click.UsageError("This report is saved as text, .csv or .json.")
            form: Form = "json" if as_json else "csv" if as_csv else _BY_EXTENSION.get(extension, "text")
            return action(*arguments, report=Report(form, output, translated), **options)

        return with_report

    return add
