"""Random keys, clicks and buttons in the page, with the browser restarted between visits.

`python -m tests.web.monkey VISITS [FIRST_SEED]` runs a long session.
"""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.web.browser import build, visit

PUPILS = ("", "first", "Вторая")
PROGRAMS = ("edit", "edit", "workshop", "workshop", "lessons", "kaleidoscope")
KEYS = (
    *("Enter", "Enter", "Enter", "Escape", "Escape", "F2", "F2", "Up", "Down", "Left", "Right", "Backspace"),
    *("F3", "F4", "F5", "F6", "F9", "Ctrl+c", "Ctrl+x", "Ctrl+v", "Ctrl+z", *"abcekpqyz3"),
)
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


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    count, first = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    with TemporaryDirectory() as scratch, sync_playwright() as started:
        path = build(Path(scratch, "page.html"), "edit")
        files = visits(started, path, Path(scratch, "browser"), range(first, first + count), 600)
    print(f"{count} visits of 600 events left {files} files.")
