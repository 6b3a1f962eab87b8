"""A report that is saved among the class's own files replaces only an earlier report."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from retrolife.content import prose
from retrolife.dos.disk import BACKUP_ENDING, Disk
from retrolife.errors import Refusal
from retrolife.grading.reports.signs import is_report
from retrolife.language import printable

_LARGEST = 64 << 20  # bytes


def earlier_reports(disk: Disk, output: str, classes: Iterable[str]) -> set[Path]:
    """The reports that `output` and its backups hold. No other file in a class will be replaced."""
    if output == "-":
        return set()
    folder, file = os.path.split(output)
    is_inside = any(_lies_in(disk, output, name) for name in classes)
    reports = set()
    for name in disk.newest_first(folder, f"(?i){re.escape(file)}({BACKUP_ENDING})?"):
        if _is_report(disk, name):
            reports.add(disk.path(name))
        elif is_inside:
            disk.keep_input(name)
    if is_inside and disk.is_input(output):
        raise Refusal(prose("reports.replacing.handed_in"), name=printable(output))
    return reports


def _lies_in(disk: Disk, name: str, folder: str) -> bool:
    """As it is spelled, or with links followed."""
    spelled, around = (Path(os.path.abspath(disk.folder / each)) for each in (name, folder))
    return spelled.is_relative_to(around) or disk.path(name).is_relative_to(disk.path(folder))


def _is_report(disk: Disk, name: str) -> bool:
    with suppress(Refusal):
        return is_report(disk.read(name, _LARGEST))
    return False
