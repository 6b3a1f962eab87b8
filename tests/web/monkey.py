"""Random keys, clicks and buttons in the page, with the browser restarted between visits.

`python -m tests.web.monkey VISITS [FIRST_SEED]` runs a long session, and
`python -m tests.web.monkey debugger VISITS [FIRST_SEED]` one in the debugger, the glossary and Replace.
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests import debugged
from tests.web.browser import build, visit

PUPILS = ("", "first", "Вторая")
PROGRAMS = ("edit", "edit", "workshop", "workshop", "lessons", "kaleidoscope")
KEYS = (
    *("Enter", "Enter", "Enter", "Escape", "Escape", "F2", "F2", "Up", "Down", "Left", "Right", "Backspace"),
    *("F3", "F4", "F5", "F6", "F9", "Ctrl+c", "Ctrl+x", "Ctrl+v", "Ctrl+z", *"abcekpqyz3"),
)
# What shows that a screen has been reached.
SCREENS = {
    "paused": r"step \d+\n",
    "past": r"steps? back\n",
    "failed": "to the cause",
    "ended": "(call|program) has ended. Shift",
    "in a call": r"Expected: .*step",
    "boards": "·  ·  ·",
    "watch": "═ Add a watch",
    "unwatch": "═ Remove a watch",
    "evaluate": "═ Evaluate",
    "calls": "═ The calls",
    "condition": "when this is true",
    "its screen": "Any other key goes",
    "word": r"═ \S+ \((the|unit|module)",
    "index": "Index of P",
    "replace": "Replace this one",
}
WINDOWS = ((800, 560), (1366, 700), (360, 640), (641, 333))
# Acts in the topmost dialog, or else on a notice. It never erases, downloads, or opens a system window.
ANSWER = """([chance, pupil]) => {
    const place = document.elementFromPoint(1, 1).closest("dialog") ?? document.getElementById("notices");
    if (place.id === "disks-dialog" && pupil) {
        document.getElementById("new-disk").value = pupil;
        return document.getElementById("disks-form").requestSubmit();
    }
    const buttons = [...place.querySelectorAll("button:enabled:not(#erase, #add-files, #download-all)")];
    buttons[Math.floor(chance * buttons.length)]?.click();
}"""


def act(tab, dice):
    kind = dice.random()
    if tab.page.locator("dialog[open]").count() or kind < 0.03:
        tab.page.evaluate(ANSWER, [dice.random(), dice.choice(PUPILS)])
    elif kind < 0.08:
        tab.page.dispatch_event(f"#programs [value={dice.choice(PROGRAMS)}]", "click")
    elif kind < 0.1:
        tab.page.dispatch_event(dice.choice(["#disks-button", "#files-button", "#hand-in-button"]), "click")
    elif kind < 0.15:
        tab.page.mouse.click(*tab.place(dice.randint(1, 40), dice.randint(1, 25)))
    else:
        tab.press(dice.choice(KEYS))


def visits(playwright, page, folder, seeds, events):
    """Fail on any error of the page's or the machine's. Gives the number of files that end up stored."""
    for seed in seeds:
        dice = random.Random(seed)
        with visit(playwright, page, folder) as tab:
            for _ in range(events):
                act(tab, dice)
            tab.page.wait_for_timeout(500)
            assert not tab.page.locator("#notice-machine, #notice-full").count(), seed
            stored = tab.stored()
    return sum(map(len, stored.values()))


def debug(tab, dice, name, met):
    """One command. Each start takes a new Python, so a spoilt text is put back before it is compiled."""
    if dice.random() < 0.03:
        tab.page.set_viewport_size(dict(zip(("width", "height"), dice.choice(WINDOWS), strict=True)))
    if dice.random() < 0.05:
        tab.page.mouse.click(*tab.place(dice.randint(1, 80), dice.randint(2, 24), 80))
    keys = [key for key in debugged.phrase(dice) if key != "Alt+L"]  # SCREENS is in English
    hints = tab.text.rpartition("\n")[2]
    if ("Ctrl+R" not in hints or SCREENS["replace"] in tab.text) and dice.random() < 0.7:
        keys = [dice.choice(["Escape", "Ctrl+C"])]
    elif "Ctrl+R Run" in hints and dice.random() < 0.5:
        keys = dice.choice([["F7"], ["F7"], ["F9", "Escape", "F7"]])
    for done, key in enumerate(keys, 1):
        tab.type(key) if len(key) == 1 else tab.press(re.sub(r"\+[A-Z]$", lambda end: end[0].lower(), key))
        tab.page.wait_for_timeout(40)
        tab.until("!/Compiling|Checking/.test(text)")
        text = tab.text
        met.update(screen for screen, sign in SCREENS.items() if re.search(sign, text))
        if "☼" in text and "Ctrl+R Run" in text:
            tab.press("Ctrl+a")
            tab.paste(debugged.PROGRAMS[name])
            tab.press("F2", "Ctrl+Home")
            return done
    return len(keys)


def debugging_visits(playwright, page, folder, seeds, events):
    """Fail on any error, or if a worker outlasts its pause. Gives the number of keys on each screen."""
    met = Counter(dict.fromkeys(SCREENS, 0))
    for seed in seeds:
        dice, done = random.Random(seed), 0
        name = list(debugged.PROGRAMS)[seed % len(debugged.PROGRAMS)]
        with visit(playwright, page, folder / str(seed)) as tab:
            tab.sign_in("pupil")
            tab.sees("F9/M menu")
            tab.press("Ctrl+c")
            tab.command(f"workshop {name}")
            while done < events:
                done += debug(tab, dice, name, met)
            tab.click("#programs [value=kaleidoscope]")
            tab.until(
                "text.includes('Generation') || document.querySelector('dialog[open] [value=leave]')?.click()"
            )
            tab.page.wait_for_timeout(3000)  # Chromium is slow to end a busy worker
            assert len(tab.page.workers) <= 2, seed  # the machine's, and the spare
            assert not tab.page.locator("#notice-machine, #notice-full").count(), seed
    return met


def main(playwright, scratch, arguments):
    is_for_debugger = arguments[0] == "debugger"
    count, first, *_ = map(int, [*arguments[is_for_debugger:], 0])
    seeds = range(first, first + count)
    if is_for_debugger:
        files = {name: program.encode() for name, program in debugged.PROGRAMS.items()}
        path = build(scratch / "page.html", "edit", files=files)
        for screen, keys in debugging_visits(playwright, path, scratch, seeds, 600).items():
            print(f"{screen:12}{keys:7}")
    else:
        files = visits(playwright, build(scratch / "page.html", "edit"), scratch / "browser", seeds, 600)
        print(f"{count} visits of 600 events left {files} files.")


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with TemporaryDirectory() as folder, sync_playwright() as started:
        main(started, Path(folder), sys.argv[1:])
