"""What the commands that print a teacher's report share."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal

import click

Form = Literal["text", "json", "csv"]
Action = Callable[..., int | None]

REPORT_WIDTH = 80


def form_options(subject: str) -> Callable[[Action], Action]:
    """--json and --csv, which reach the command as `form`."""

    def add(action: Action) -> Action:
        @click.option("--json", "as_json", is_flag=True, help=f"Print one JSON object a {subject}.")
        @click.option("--csv", "as_csv", is_flag=True, help="Print a table for Excel.")
        @wraps(action)
        def with_form(*arguments: Any, as_json: bool, as_csv: bool, **options: Any) -> int | None:
            if as_json and as_csv:
                raise click.UsageError("Choose --json or --csv, not both.")
            return action(*arguments, form="json" if as_json else "csv" if as_csv else "text", **options)

        return with_form

    return add
