"""What the commands that print a teacher's report share."""

import os
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

import click

from retrolife.cli.bilingual import UsageError
from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, output_option
from retrolife.content import prose
from retrolife.paper.report import Form, Report

Callback = Callable[..., int | None]

_BY_EXTENSION: dict[str, Form] = {".csv": "csv", ".json": "json", ".jsonl": "json"}
_DOCUMENTS: dict[str, Form] = {".xlsx": "xlsx", ".html": "html", ".htm": "html"}
_NEVER_WRITTEN = (".xls", ".ods", ".pdf")

class_list_option = click.option("--pupils", "class_list", type=FILE_NAME)


class ReportOptions(NamedTuple):
    """How a report is wanted, and where."""

    form: Form
    output: str
    translated: bool  # a table's headings follow the language

    def put(self, host: Host, report: Report) -> None:
        if self.output == "-" and self.form == "text":
            host.say("\n".join(report.lines()))
        elif self.output == "-" and self.form == "json":
            for line in report.json_lines():
                host.say(line)
        else:
            host.save(self.output, report.as_file(self.form))


def report_options(*, documents: bool = False) -> Callable[[Callback], Callback]:
    """--json, --csv and -o, which reach the command as `report`.

    With `documents`, -o also takes .xlsx and .html, and headings always follow the language. Without, they
    do so with --translate-headings.
    """
    forms = _BY_EXTENSION | _DOCUMENTS if documents else _BY_EXTENSION
    endings = ".xlsx, .html, .csv" if documents else ".csv"

    def add(callback: Callback) -> Callback:
        @wraps(callback)
        def with_report(
            *arguments: Any, as_json: bool, as_csv: bool, output: str, **options: Any
        ) -> int | None:
            if as_json and as_csv:
                raise UsageError(prose("reports.saving.not_both"))
            extension = os.path.splitext(output)[1].lower()
            if extension in (*_DOCUMENTS, *_NEVER_WRITTEN) and extension not in forms:
                raise UsageError(prose("reports.saving.saved_as", endings=endings))
            if extension in _DOCUMENTS and (as_json or as_csv):
                raise UsageError(prose("reports.saving.no_document"))
            form = forms.get(extension, "text")
            if as_json or as_csv:
                form = "json" if as_json else "csv"
            report = ReportOptions(form, output, options.pop("translated", True))
            return callback(*arguments, report=report, **options)

        made: Callback = output_option("-")(with_report)
        if not documents:
            made = click.option("--translate-headings", "translated", is_flag=True)(made)
        made = click.option("--csv", "as_csv", is_flag=True)(made)
        return click.option("--json", "as_json", is_flag=True)(made)

    return add
