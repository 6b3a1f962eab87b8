"""Grading 30 programs and 300, on the command line and in the page. It reads memory from Linux's /proc.

`python -m tests.benchmarks.bench_grade 10 20` takes other numbers, and with one leaves out the larger class.
"""

import json
import re
import subprocess
import sys
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.benchmarks.report import Row
from tests.grading.samples import FIXED_START, NO_BIRTHS, source
from tests.grading.small_class import zipped
from tests.web.browser import Tab, build, profile, what_is_missing

_COLONY = {"colony.py": source("colony.py")}
# Ten pupils' files, and whether they are right. None needs a terminal, which the page would not run.
_TEN = [
    ({"life.py": source("plain.py")}, True),
    ({"life.py": source("terse.py")}, True),
    ({"life.pas": source("plain.pas")}, True),
    ({"life.py": source("plain.py", "i + 2", "i + 1")}, False),
    ({"life.pas": source("own-way.pas")}, True),
    ({"life.pas": source("own-way.pas", "for c:=0", "for c:=Count-1")}, False),
    ({"life.pas": source("own-way.pas", *FIXED_START)}, True),
    ({"life.py": source("titled.py"), **_COLONY}, True),
    ({"life.py": source("titled.py"), "colony.py": source("colony.py", *NO_BIRTHS)}, False),
    ({"life.pas": source("article-2.pas")}, True),
]
_TIMES_IN_PAGE, _NOISE, _MORE_MEMORY = 5, 1.1, 2


class Cost(NamedTuple):
    seconds: float
    megabytes: int  # at the peak, of the command's own process or of the page's
    rows: bytes

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.megabytes} MB"


def measure(few=30, many=300):
    with TemporaryDirectory() as scratch:
        small = _class(Path(scratch), few)
        command = _on_command_line(small, few)
        yield Row(f"Grading {few} programs", str(command), "", f"under {few} s", command.seconds < few)
        if many:
            large = _class(Path(scratch), many)
            large_command = _on_command_line(large, many)
            yield _scaling(f"Grading {many} programs", large_command, command, many / few)
        if missing := what_is_missing():
            yield Row("Grading in the page", missing, "", "", False)
            return
        path = build(Path(scratch, "page.html"), "edit")
        page = _in_page(path, small, command.rows)
        target, is_met = f"within {_TIMES_IN_PAGE} times", page.seconds < _TIMES_IN_PAGE * command.seconds
        yield Row(f"Grading {few} programs in the page", str(page), f"the command: {command}", target, is_met)
        if many:
            large_page = _in_page(path, large, large_command.rows)
            yield _scaling(f"Grading {many} programs in the page", large_page, page, many / few)


def _scaling(what, large, small, times):
    target = f"{times:g} times the time, and under {_MORE_MEMORY} times the memory"
    is_met = (
        large.seconds < _NOISE * times * small.seconds and large.megabytes < _MORE_MEMORY * small.megabytes
    )
    return Row(what, str(large), f"the smaller class: {small}", target, is_met)


def _works(pupils):
    return dict(zip((f"pupil-{n}" for n in range(pupils)), cycle(_TEN)))


def _class(folder, pupils):
    path = folder / f"class-{pupils}.zip"
    path.write_bytes(zipped({f"{pupil}.zip": zipped(files) for pupil, (files, _) in _works(pupils).items()}))
    return path


def _on_command_line(path, pupils):
    report, peak = path.with_suffix(".json"), 0
    command = [sys.executable, "-m", "retrolife", "grade", path, "--lang", "en", "-o", report]
    began = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, _peak(process.pid))
            sleep(0.05)
    cost = Cost(perf_counter() - began, peak, report.read_bytes())
    verdicts = {row["pupil"]: (row["ok"], row["marked"]) for row in map(json.loads, cost.rows.splitlines())}
    assert verdicts == {pupil: (right, True) for pupil, (_, right) in _works(pupils).items()}, verdicts
    return cost


def _in_page(page, path, rows):
    """From the drop to the table."""
    with sync_playwright() as playwright, profile(playwright) as context:
        tab, devtools = Tab(context, page), context.browser.new_browser_cdp_session()
        began = perf_counter()
        tab.drop(path)
        tab.desk_is("graded", timeout=0)
        seconds = perf_counter() - began
        processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
        peak = max(_peak(each["id"]) for each in processes if each["type"] == "renderer")
        assert tab.report("json") == rows
    return Cost(seconds, peak, rows)


def _peak(process):
    with suppress(OSError, TypeError):  # it has just ended
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1]) >> 10
    return 0


if __name__ == "__main__":
    sizes = [*map(int, sys.argv[1:]), 0][:2] if sys.argv[1:] else []
    for row in measure(*sizes):
        print(*row, sep=" | ", flush=True)
