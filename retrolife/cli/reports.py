"""What the commands that print a teacher's report share: its form, its place, and what it may replace."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

from retrolife.cli.bilingual import UsageError
from retrolife.cli.host import Host
from retrolife.cli.options import FILE_NAME, output_option
from retrolife.content import prose
from retrolife.dos.disk import BACKUP_ENDING, Disk
from retrolife.errors import Refusal
from retrolife.grading.reports.signs import LARGEST_REPORT, is_report
from retrolife.language import printable
from retrolife.paper.report import Form, Report

Callback = Callable[..., int | None]

_BY_EXTENSION: dict[str, Form] = {".csv": "csv", ".json": "json", ".jsonl": "json"}
_DOCUMENTS: dict[str, Form] = {".xlsx": "xlsx", ".html": "html", ".htm": "html", ".zip": "zip"}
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

    With `documents`, -o also takes .xlsx, .html and .zip, and headings always follow the language. Without,
    they do so with --translate-headings.
    """
    forms = _BY_EXTENSION | _DOCUMENTS if documents else _BY_EXTENSION
    endings = ".xlsx, .html, .zip, .csv" if documents else ".csv"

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


def earlier_reports(disk: Disk, output: str, classes: Iterable[str]) -> set[Path]:
    """The reports that `output` and its backups hold.

    No other file in a class will be replaced, and no other zip anywhere: it may be the class as it was sent.
    """
    if output == "-":
        return set()
    folder, file = os.path.split(output)
    is_inside = any(_lies_in(disk, output, name) for name in classes)
    is_guarded = is_inside or file.lower().endswith(".zip")
    reports = set()
    for name in disk.newest_first(folder, f"(?i){re.escape(file)}({BACKUP_ENDING})?"):
        if _is_report(disk, name):
            reports.add(disk.path(name))
        elif is_guarded:
            disk.keep_input(name)
    if is_guarded and disk.is_input(output):
        why = prose("reports.replacing.handed_in") if is_inside else prose("reports.replacing.other_zip")
        raise Refusal(why, name=printable(output))
    return reports


def _lies_in(disk: Disk, name: str, folder: str) -> bool:
    """As it is spelled, or with links followed."""
    spelled, around = (Path(os.path.abspath(disk.folder / each)) for each in (name, folder))
    return spelled.is_relative_to(around) or disk.path(name).is_relative_to(disk.path(folder))


def _is_report(disk: Disk, name: str) -> bool:
    with suppress(Refusal):
        return is_report(disk.read(name, LARGEST_REPORT))
    return False
