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

Form = Literal["text", "json", "csv", "xlsx", "html"]
Action = Callable[..., int | None]

REPORT_WIDTH = 80

_BY_EXTENSION: dict[str, Form] = {".csv": "csv", ".json": "json", ".jsonl": "json"}
_DOCUMENTS: dict[str, Form] = {".xlsx": "xlsx", ".html": "html", ".htm": "html"}
_NEVER_WRITTEN = (".xls", ".ods", ".pdf")

_translate_option = click.option(
    "--translate-headings", "translated", is_flag=True, help="Give the CSV headings in --lang."
)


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


def report_options(subject: str, *, documents: bool = False) -> Callable[[Action], Action]:
    """--json, --csv and -o, which reach the command as `report`.

    With `documents`, -o also takes .xlsx and .html, and headings always follow the language. Without, they
    do so with --translate-headings.
    """
    forms = _BY_EXTENSION | _DOCUMENTS if documents else _BY_EXTENSION

    def add(action: Action) -> Action:
        @wraps(action)
        def with_report(
            *arguments: Any, as_json: bool, as_csv: bool, output: str, **options: Any
        ) -> int | None:
            if as_json and as_csv:
                raise click.UsageError("Choose --json or --csv, not both.")
            extension = os.path.splitext(output)[1].lower()
            if documents and extension in _DOCUMENTS and (as_json or as_csv):
                raise click.UsageError("--json and --csv cannot be saved as .xlsx or .html.")
            if documents and extension in _NEVER_WRITTEN:
                raise click.UsageError("This report is saved as text, .xlsx, .html, .csv or .json.")
            if not documents and extension in (*_DOCUMENTS, *_NEVER_WRITTEN):
                raise click.UsageError("This report is saved as text, .csv or .json.")
            form: Form = "json" if as_json else "csv" if as_csv else forms.get(extension, "text")
            report = Report(form, output, options.pop("translated", True))
            return action(*arguments, report=report, **options)

        endings = ".xlsx, .html, .csv or .json" if documents else ".csv or .json"
        made: Action = output_option(
            "-", f"Save the report. A name that ends in {endings} chooses that form."
        )(with_report)
        if not documents:
            made = _translate_option(made)
        made = click.option("--csv", "as_csv", is_flag=True, help="Print a table for Excel.")(made)
        return click.option("--json", "as_json", is_flag=True, help=f"Print one JSON object a {subject}.")(
            made
        )

    return add
