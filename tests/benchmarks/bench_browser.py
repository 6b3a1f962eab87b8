"""The page in headless Chromium, beside a bare Pyodide page and the display's own frames."""

import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

from retrolife.assignment.templates import solution
from retrolife.dialects.python.dialect import PYTHON
from retrolife.web.runtime import cache_folder
from tests.benchmarks.report import Row
from tests.web.browser import Tab, build, profile, what_is_missing

STARTS, KEYS, SECONDS = 5, 200, 4
CHECKS, REST = 3, 5000  # the rest, in ms, lets the page's spare Python start
LAPTOP = {"viewport": {"width": 1366, "height": 700}, "reduced_motion": "no-preference"}
CURSOR_CELL = 18 * 16  # dots

# Pyodide as its makers load it, from a server on this computer.
BARE = """<script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
document.title = performance.now();
</script>"""

# Notes when each key goes down, and when and how much is drawn on the canvas.
WATCHER = """
Object.assign(window, { drawn: [], pressed: [] });
const { drawImage } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.drawImage = function (...given) {
    drawImage.apply(this, given);
    drawn.push([performance.now(), given[3] * given[4]]);
};
addEventListener("keydown", (event) => pressed.push(event.timeStamp), true);
"""

# For so many seconds: the dots of each drawing, and the number of the display's frames.
WATCH = """async (seconds) => {
    drawn.length = 0;
    let frames = 0;
    for (const end = performance.now() + seconds * 1000; performance.now() < end; frames++) {
        await new Promise(requestAnimationFrame);
    }
    return [drawn.map(([, dots]) => dots), frames];
}"""

REDRAWING = """    while True:
        for i in range(ROWS):
            for j in range(COLUMNS):
                goto_xy(j + 1, i + 1)
                write(gen[i][j])
        goto_xy(x, y)
"""

# Enter sets or clears a cell, which the program then redraws with all the others.
KEY_TO_TEXT = """() => new Promise((resolve) => {
    const [screen, began] = [document.getElementById("screen"), performance.now()];
    const watcher = new MutationObserver(() => {
        watcher.disconnect();
        const spent = performance.now() - began;
        setTimeout(resolve, 150, spent);
    });
    watcher.observe(screen, { childList: true });
    document.getElementById("keyboard").dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
})"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def bare_page(folder):
    shutil.copytree(cache_folder(), folder)
    (folder / "index.html").write_text(BARE)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def watched_tab(playwright, path):
    with profile(playwright, **LAPTOP) as context:
        context.add_init_script(WATCHER)
        yield Tab(context, path)


def first_frame(playwright, path):
    """Each start has a new browser, so that nothing is cached. The two pages take turns."""
    ours, bare = [], []
    with bare_page(path.parent / "bare") as address:
        for _ in range(STARTS):
            with watched_tab(playwright, path) as tab:
                ours.append(tab.page.evaluate("drawn[0][0]"))
            with profile(playwright, **LAPTOP) as context:
                context.set_offline(False)
                page = context.new_page()
                page.goto(address)
                bare.append(float(page.wait_for_function("document.title").json_value()))
    return Row(
        "The page's first frame",
        f"{median(ours) / 1000:.2f} s",
        f"bare Pyodide is ready: {median(bare) / 1000:.2f} s",
        "no later",
        median(ours) <= median(bare),
    )


def idle(tab):
    drawings, _ = tab.page.evaluate(WATCH, SECONDS)
    return Row(
        "The page when idle",
        f"{len(drawings) / SECONDS:.1f} drawings/s of at most {max(drawings)} dots",
        f"the cursor's cell: {CURSOR_CELL} dots",
        "only the cursor",
        max(drawings) <= CURSOR_CELL,
    )


def key_to_canvas(tab):
    _, frames = tab.page.evaluate(WATCH, 1)
    tab.page.evaluate("drawn.length = pressed.length = 0")
    for number in range(KEYS):
        tab.press("Left" if number % 2 else "Right")
        tab.page.wait_for_timeout(50)  # sooner than the cursor blinks
    pressed, drawn = tab.page.evaluate("[pressed, drawn]")
    delays = [
        next(when for when, dots in drawn if when > key and dots > CURSOR_CELL) - key for key in pressed
    ]
    slow = quantiles(delays, n=20)[-1]
    return Row(
        "A key in the page, to the canvas",
        f"{median(delays):.1f} ms; 95% within {slow:.1f} ms",
        f"a display frame: {1000 / frames:.1f} ms",
        "one frame",
        slow <= 1000 / 60,
    )


def playing(tab, what):
    at_sixty(tab)
    drawings, frames = tab.page.evaluate(WATCH, SECONDS)
    rate = len(drawings) / SECONDS
    return Row(
        what, f"{rate:.1f} frames/s", f"the display: {frames / SECONDS:.1f}", "60, less 2%", rate >= 58.8
    )


def at_sixty(tab):
    while "60/s" not in tab.text:
        tab.type("+")
        tab.page.wait_for_timeout(200)


def redrawing(playwright, folder):
    """The answer, but its `start_gen` draws the whole board, cell by cell, before every key."""
    source = solution(PYTHON, "en").replace("    while True:\n        goto_xy(x, y)\n", REDRAWING)
    source = source.replace("            write(cell)\n", "")
    assert REDRAWING in source and "write(cell)" not in source
    (folder / "life.py").write_text(source)
    command = [sys.executable, "-m", "retrolife", "workshop", "--check"]
    path = build(folder / "redrawing.html", "workshop", files={"life.py": source.encode()})
    ours, desktop = [], []
    with watched_tab(playwright, path) as tab:
        tab.say_name("pupil")
        tab.sees("F9 Check")
        for _ in range(CHECKS):
            tab.page.wait_for_timeout(REST)
            began = perf_counter()
            subprocess.run(
                command, cwd=folder, env={"RETROLIFE_HOME": folder}, check=True, capture_output=True
            )
            desktop.append(perf_counter() - began)
            tab.press("F9")
            began = perf_counter()
            tab.sees("Checking")
            tab.until("!text.includes('Checking')", timeout=600_000)
            ours.append(perf_counter() - began)
            assert "All nine steps are right" in tab.text
        times = median(ours) / median(desktop)
        yield Row(
            "Checking a program that redraws, in the page",
            f"{median(ours):.1f} s ({times:.1f}x)",
            f"the command line: {median(desktop):.1f} s",
            "at most 4x",
            times <= 4,
        )
        tab.press("Ctrl+r")
        tab.sees("arrows - move")
        tab.page.wait_for_timeout(REST)
        delays = [tab.page.evaluate(KEY_TO_TEXT) for _ in range(KEYS // 4)]
        slow = quantiles(delays, n=20)[-1]
        yield Row(
            "A key in that program, to the screen",
            f"{median(delays):.0f} ms; 95% within {slow:.0f} ms",
            "1,680 calls of Crt for each key",
            "100 ms",
            slow <= 100,
        )


def measure() -> Iterator[Row]:
    if missing := what_is_missing():
        yield Row("The page", f"not measured: {missing}", "", "", False)
        return
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = build(Path(folder, "page.html"), "edit")
        yield first_frame(playwright, path)
        with watched_tab(playwright, path) as tab:
            yield idle(tab)
            yield key_to_canvas(tab)
            tab.press("Ctrl+c")
            tab.command("run acorn --board 200x200")
            tab.command("view --board 200x200")
            tab.sees("LIFE")
            tab.press("Space")
            yield playing(tab, "Replay of a 200x200 run in the page")
            tab.start("kaleidoscope", "alive")
            yield playing(tab, "The kaleidoscope in the page")
        yield from redrawing(playwright, Path(folder))
