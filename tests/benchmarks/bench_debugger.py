"""The debugger on a real pty and in the page: a step, a run to a breakpoint, and a full history."""

import bdb
import re
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

from retrolife.debugger.history import MOST_BYTES, MOST_STEPS
from tests.benchmarks.bench_browser import REST, watched_tab
from tests.benchmarks.bench_terminal import COMMAND, answers, seconds_until
from tests.benchmarks.report import Row
from tests.on_a_pty import Pty
from tests.web.browser import build, what_is_missing

PUPILS = Path(__file__).parents[1] / "data/pupils"
STEPS, GENERATIONS = 60, 5
MOST_MEMORY = 2 * MOST_BYTES  # beyond a plain run's

# Each makes a generation at every key. "Press a key" is only on its screen, and never in the editor.
PYTHON_MAIN = """gen, count = empty_gen(), 0
gen[9][19:21] = gen[10][18:20] = "**"
gen[11][19] = "*"
write("Press" + " a key")
while read_key():
    gen = new_gen(gen)
    count += 1
    write_ln("Made")
"""
PASCAL_MAIN = """var Gen, Next: tGen; Count: integer;
begin
  for Count := 1 to NSmax do Gen[Count] := S0;
  Gen[10][20] := '*'; Gen[10][21] := '*'; Gen[11][19] := '*'; Gen[11][20] := '*'; Gen[12][20] := '*';
  Count := 0; Write('Press' + ' a key');
  while ReadKey <> #0 do begin
    NewGen(Gen, Next); Gen := Next;
    Count := Count+1;
    WriteLn('Made')
  end
end.
"""
# Every step changes a value that is nearly as large as a history will copy.
HEAVY = """from retrolife.crt import *
write("Press" + " a key")
while read_key():
    for count in range(800):
        words = [f"{count:03}" * 20_000]
    write_ln("Made")
"""
PROGRAMS = {
    "life.py": (PUPILS / "plain.py").read_text("utf-8").partition("def transform")[0] + PYTHON_MAIN,
    "life.pas": (PUPILS / "plain.pas").read_text("utf-8").partition("procedure Transform")[0] + PASCAL_MAIN,
}
LANGUAGES = {"life.py": "Python", "life.pas": "Pascal"}

BYTES = {
    "F4": "\x1bOS",
    "F7": "\x1b[18~",
    "Shift+F7": "\x1b[18;2~",
    "Ctrl+F8": "\x1b[19;5~",
    "Ctrl+r": "\x12",
}
BYTES |= {"Ctrl+g": "\x07", "Ctrl+c": "\x03", "Enter": "\r", "Up": "\x1b[A", "Down": "\x1b[B"}

# Milliseconds from a key to a change of the screen's text that shows the words.
KEY_TO_WORDS = """([key, words]) => new Promise((resolve) => {
    const [screen, began] = [document.getElementById("screen"), performance.now()];
    const watcher = new MutationObserver(() => {
        if (!screen.textContent.includes(words)) return;
        watcher.disconnect();
        setTimeout(resolve, 20, performance.now() - began);
    });
    watcher.observe(screen, { childList: true });
    document.getElementById("keyboard").dispatchEvent(new KeyboardEvent("keydown", key));
})"""


class InTerminal:
    where, step_within = "in a terminal", 50

    def __init__(self, pty):
        self.pty = pty

    @property
    def text(self):
        self.pty.drain(0.05)
        return self.pty.text

    def press(self, *keys):
        self.pty.send("".join(BYTES.get(key, key) for key in keys))

    def sees(self, words):
        self.pty.expect(words)

    def rest(self):
        self.pty.drain(0.1)

    def timed(self, key, words=""):
        """Milliseconds until those words come, or else until anything does."""
        if not words:
            return answers(self.pty, [BYTES[key]])[0][0] * 1000
        self.pty.drain(0.05)
        self.press(key)
        return seconds_until(self.pty, words) * 1000

    def child_memory(self):
        """The peak resident size, in bytes."""
        tasks = Path(f"/proc/{self.pty.process.pid}/task").glob("*/children")
        statuses = [Path(f"/proc/{pid}/status") for task in tasks for pid in task.read_text().split()]
        return max(int(re.search(r"VmHWM:\s*(\d+)", one.read_text())[1]) for one in statuses) << 10


class InPage:
    where, step_within = "in the page", 100

    def __init__(self, tab):
        self.tab, self.press, self.sees = tab, tab.press, tab.sees

    @property
    def text(self):
        return self.tab.text

    def rest(self):
        self.tab.page.wait_for_timeout(REST)

    def timed(self, key, words=""):
        name = {"Up": "ArrowUp", "Down": "ArrowDown"}.get(key) or key.removeprefix("Shift+")
        return self.tab.page.evaluate(KEY_TO_WORDS, [{"key": name, "shiftKey": "Shift" in key}, words])


def plain_run(user):
    """Milliseconds for each generation, without the debugger. The program is left running."""
    user.press("Ctrl+r")
    user.sees("Press a key")
    user.rest()
    return [user.timed("Enter", "Made") for _ in range(GENERATIONS)]


def to_breakpoint(user, program):
    """The same, each to a breakpoint after it. The program is left paused."""
    line = program[: program.index("Made")].count("\n") + 1
    user.press("Ctrl+c")
    user.sees("Ctrl+C")
    user.press("Ctrl+g", *str(line), "Enter", "Ctrl+F8")
    times = []
    for _ in range(GENERATIONS):
        user.press("Ctrl+r")
        user.sees("Press a key")
        if not times:
            user.rest()
        times.append(user.timed("Enter", "Shift+F7"))
    return times


def under_bdb():
    """Milliseconds for a generation, with a breakpoint elsewhere in its file."""

    class GoingOn(bdb.Bdb):
        def user_line(self, frame):
            self.set_continue()

    path, names, debugger = PUPILS / "plain.py", {"__name__": "plain"}, GoingOn()
    exec(compile(path.read_text("utf-8"), path, "exec"), names)
    debugger.set_break(str(path), names["evolve"].__code__.co_firstlineno + 1)
    began = perf_counter()
    debugger.runcall(names["new_gen"], names["empty_gen"]())
    debugger.clear_all_breaks()
    return (perf_counter() - began) * 1000


def stepping(user, name):
    """Inside the next generation, with its boards on the screen."""
    user.press("Up", "Up", "F4")
    user.sees("Press a key")
    user.press("Enter")
    user.sees("Shift+F7")
    forward = [user.timed("F7") for _ in range(STEPS)]
    back = [user.timed("Shift+F7") for _ in range(STEPS)]
    assert f"{STEPS} steps back" in user.text
    cursor = median(user.timed(key) for key in ["Up", "Down"] * 10)
    slow = [quantiles(times, n=20)[-1] for times in (forward, back)]
    return Row(
        f"Debugger, {LANGUAGES[name]}: a step {user.where}",
        f"{median(forward):.0f} ms, back {median(back):.0f} ms; 95% within {max(slow):.0f} ms",
        f"moving the cursor: {cursor:.0f} ms",
        f"{user.step_within} ms",
        max(slow) <= user.step_within,
    )


def generation(user, name, plain):
    times = to_breakpoint(user, PROGRAMS[name])
    has_bdb = name.endswith(".py") and isinstance(user, InTerminal)
    return Row(
        f"Debugger, {LANGUAGES[name]}: a generation to a breakpoint {user.where}",
        f"{median(times):.0f} ms, at most {max(times):.0f} ms",
        f"a plain run: {median(plain):.0f} ms" + (f"; bdb: {under_bdb():.0f} ms" if has_bdb else ""),
        "under 1 s",
        median(times) < 1000,
    )


def memory(user, what, plain):
    ours = user.child_memory()
    return Row(
        f"Debugger, {what}: the child with a full history",
        f"{ours >> 20} MB",
        f"a plain run: {plain >> 20} MB",
        f"at most {MOST_MEMORY >> 20} MB more",
        ours - plain <= MOST_MEMORY,
    )


def in_a_terminal(folder):
    for name, program in {**PROGRAMS, "heavy.py": HEAVY}.items():
        (folder / name).write_text(program, "utf-8")
        with Pty([COMMAND, "workshop", name], folder, (80, 24), RETROLIFE_HOME=str(folder)) as pty:
            user = InTerminal(pty)
            user.sees("Ctrl+R")
            plain, plain_memory = plain_run(user), user.child_memory()
            if name in PROGRAMS:
                yield generation(user, name, plain)
                assert int(re.search(r"step (\d+)", user.text)[1]) > MOST_STEPS
                yield stepping(user, name)
            else:
                to_breakpoint(user, program)
            yield memory(user, LANGUAGES.get(name, "large values"), plain_memory)


def in_the_page(playwright, folder):
    files = {name: program.encode() for name, program in PROGRAMS.items()}
    with watched_tab(playwright, build(folder / "page.html", "workshop", files=files)) as tab:
        user = InPage(tab)
        tab.say_name("pupil")
        tab.sees("Ctrl+R")
        for name in PROGRAMS:
            tab.press("Alt+x")
            tab.command(f"workshop {name}")
            tab.sees("Ctrl+R")
            yield generation(user, name, plain_run(user))
            yield stepping(user, name)


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        yield from in_a_terminal(Path(name))
        if missing := what_is_missing():
            yield Row("The debugger in the page", f"not measured: {missing}", "", "", False)
            return
        with sync_playwright() as playwright:
            yield from in_the_page(playwright, Path(name))
