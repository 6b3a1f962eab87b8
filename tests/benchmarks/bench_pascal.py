"""The built-in Pascal, on the command line and in the page."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

import retrolife
from retrolife.turbo.compiler import compiled
from tests.benchmarks.bench_browser import CHECKS, REST, watched_tab
from tests.benchmarks.bench_workshop import seconds
from tests.benchmarks.report import Row
from tests.web.browser import build, what_is_missing

PUPILS = Path(__file__).parents[1] / "data/pupils"
KALEIDOSCOPE = Path(retrolife.__file__).parent / "programs/workshop/examples/kaleido.pas.txt"
STEPS = 40

FILLING = """uses Graph;
var Driver, Mode, x, y: integer;
begin
  Driver := Detect; InitGraph(Driver, Mode, '');
  for y := 0 to GetMaxY do for x := 0 to GetMaxX do PutPixel(x, y, (x + y) mod 16)
end."""


def command(folder, *arguments):
    environment = {**os.environ, "RETROLIFE_HOME": str(folder), "PATH": ""}
    line = [sys.executable, "-m", "retrolife", *arguments]
    return lambda: subprocess.run(line, cwd=folder, env=environment, check=True, capture_output=True)


def compiling(folder):
    """plain.pas, with its routines again and again inside other procedures."""
    head, word, rest = (PUPILS / "plain.pas").read_text("utf-8").partition("function Near")
    routines, main = (word + rest).split("var Start: tGen;")
    copies = "".join(f"procedure Copy{n};\n{routines}begin end;\n" for n in range(7))
    text = f"{head}{copies}{routines}var Start: tGen;{main}"
    lines = text.count("\n")
    assert lines >= 1000
    (folder / "long.pas").write_text(text, "utf-8")
    fpc = ["fpc", "long.pas"]
    ours, theirs = seconds(
        lambda: compiled(text), lambda: subprocess.run(fpc, cwd=folder, check=True, capture_output=True)
    )
    return Row(
        f"Pascal: compiling {lines:,} lines", f"{ours:.2f} s", f"fpc: {theirs:.2f} s", "0.5 s", ours < 0.5
    )


def checking(where, pascal, python):
    return Row(
        f"Pascal: checking `plain.pas` {where}",
        f"{pascal:.2f} s ({pascal / python:.1f}x)",
        f"`plain.py`: {python:.2f} s",
        "at most 3x",
        pascal <= 3 * python,
    )


def filling(folder):
    (folder / "fill.pas").write_text(FILLING)
    (folder / "idle.pas").write_text(FILLING.replace("GetMaxY", "-1"))
    (folder / "t.tape").write_text("Screenshot drawn.png\n")
    plays = (
        command(folder, "play", "t.tape", "--update", "--script", one) for one in ("fill.pas", "idle.pas")
    )
    ours, idle = seconds(*plays)
    what = "Pascal: filling 640x480 by PutPixel, the whole command"
    return Row(what, f"{ours:.2f} s", f"with no pixel: {idle:.2f} s", "under 2 s", ours < 2)


def checked_in(tab, name):
    tab.command(f"workshop {name}")
    tab.sees("F9 Check")
    tab.page.wait_for_timeout(REST)
    tab.press("F9")
    began = perf_counter()
    tab.sees("Checking")
    tab.until("!text.includes('Checking')")
    spent = perf_counter() - began
    assert "All nine steps are right" in tab.text
    tab.press("Escape", "Alt+x")
    return spent


def kaleidoscope(tab):
    tab.command("workshop k.pas --run")
    tab.sees("ready")
    tab.press("Enter")
    began = perf_counter()
    tab.sees("ended")
    rate = STEPS / (perf_counter() - began)
    return Row(
        "Pascal: the kaleidoscope in the page",
        f"{rate:.2f} steps/s",
        "the original: 2",
        "2, less 5%",
        rate >= 1.9,
    )


def in_the_page(playwright, folder):
    """The kaleidoscope is our example, which here waits for a key and then ends after so many steps."""
    counted = (
        KALEIDOSCOPE.read_text("utf-8")
        .replace("  Driver := Detect;", "Write('ready'); ReadKey; var Steps := 0; Driver := Detect;")
        .replace("until KeyPressed;", f"; Inc(Steps) until KeyPressed or (Steps = {STEPS});")
        .replace("  CloseGraph", "CloseGraph; Write('ended')")
    )
    files = {name: (PUPILS / name).read_bytes() for name in ("plain.pas", "plain.py")}
    path = build(folder / "page.html", "workshop", files=files | {"k.pas": counted.encode()})
    with watched_tab(playwright, path) as tab:
        tab.say_name("pupil")
        tab.sees("F9 Check")
        tab.press("Alt+x")
        turns = [[checked_in(tab, name) for name in files] for _ in range(CHECKS)]
        yield checking("in the page", *map(median, zip(*turns, strict=True)))
        yield kaleidoscope(tab)


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        yield compiling(folder)
        checks = [
            command(folder, "workshop", shutil.copy(PUPILS / one, folder), "--check")
            for one in ("plain.pas", "plain.py")
        ]
        yield checking("on the command line", *seconds(*checks))
        yield filling(folder)
        if missing := what_is_missing():
            yield Row("Pascal in the page", f"not measured: {missing}", "", "", False)
            return
        with sync_playwright() as playwright:
            yield from in_the_page(playwright, folder)
