"""What the commands that print a teacher's report share."""

import os
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from retrolife.cli.bilingual import UsageError, option
from retrolife.cli.host import Host
from retrolife.cli.options import output_option
from retrolife.content import prose
from retrolife.language import Text
from retrolife.paper.report import WIDTH, Form, Report

Callback = Callable[..., int | None]

REPORT_WIDTH = WIDTH

_BY_EXTENSION: dict[str, Form] = {".csv": "csv", ".json": "json", ".jsonl": "json"}
_DOCUMENTS: dict[str, Form] = {".xlsx": "xlsx", ".html": "html", ".htm": "html"}
_NEVER_WRITTEN = (".xls", ".ods", ".pdf")

_SUBJECTS = {
    "file": Text("a file", "каждый файл"),
    "shape": Text("a shape", "каждую фигуру"),
    "pupil": Text("a pupil", "каждого ученика"),
}
_JSON = Text("Print one JSON object {subject}.", "Вывести по одному объекту JSON на {subject}.")
_CSV = Text("Print a table for Excel.", "Вывести таблицу для Excel.")
_TRANSLATE = Text("Give the CSV headings in --lang.", "Писать заголовки в CSV на выбранном языке (--lang).")
_SAVE = Text(
    "Save the report. A name that ends in {endings} or .json chooses that form.",
    "Сохранить отчёт. Расширение {endings} или .json задаёт его формат.",
)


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


def report_options(subject: str, *, documents: bool = False) -> Callable[[Callback], Callback]:
    """--json, --csv and -o, which reach the command as `report`.

    With `documents`, -o also takes .xlsx and .html, and headings always follow the language. Without, they
    do so with --translate-headings.
    """
    forms = _BY_EXTENSION | _DOCUMENTS if documents else _BY_EXTENSION
    endings = ".xlsx, .html, .csv" if documents else ".csv"
    shared: list[Callable[[Callback], Callback]] = [
        option("--json", "as_json", is_flag=True, help=_JSON.format(subject=_SUBJECTS[subject])),
        option("--csv", "as_csv", is_flag=True, help=_CSV),
    ]
    if not documents:
        shared.append(option("--translate-headings", "translated", is_flag=True, help=_TRANSLATE))
    shared.append(output_option("-", _SAVE.format(endings=endings)))

    def add(callback: Callback) -> Callback:
        @wraps(callback)
        def with_report(
            *arguments: Any, as_json: bool, as_csv: bool, output: str, **options: Any
        ) -> int | None:
            if as_json and as_csv:
                raise UsageError(prose("reports.saving.not_both"))
            extension = os.path.splitext(output)[1].lower()
            if extension in (*_DOCUMENTS, *_NEVER_WRITTEN) and extension not in forms:
                raise UsageError(prose("reports.saving.saved_as").format(endings=endings))
            if extension in _DOCUMENTS and (as_json or as_csv):
                raise UsageError(prose("reports.saving.no_document"))
            form = forms.get(extension, "text")
            if as_json or as_csv:
                form = "json" if as_json else "csv"
            report = ReportOptions(form, output, options.pop("translated", True))
            return callback(*arguments, report=report, **options)

        made: Callback = with_report
        for decorate in reversed(shared):
            made = decorate(made)
        return made

    return add
