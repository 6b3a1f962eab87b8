"""Plays a right tape and a wrong one many times with every core busy, and counts the wrong verdicts.

python -m tests.drivers.flakes [PLAYS]
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.tapes.playing import played, python, tape_in

# A curses menu that takes its time over Enter.
MENU = """
import curses, time
def main(screen):
    chosen = 0
    while True:
        screen.addstr(0, 0, f"item {chosen}.")
        key = screen.getch()
        chosen = {curses.KEY_DOWN: chosen + 1, curses.KEY_END: 9}.get(key, chosen)
        if key == 10:
            time.sleep(0.03)
            screen.addstr(1, 0, "saved")
        if key == ord("q"):
            return
curses.wrapper(main)
"""
# With no time to try a check again, each must be right at its first look.
KEYS = "Set WaitTimeout 0 ; Down 3 ; Expect 'item 3.' ; Expect No 'saved' ; End ; Expect 'item 9.' ; Enter ; "
RIGHT = KEYS + "Expect Running ; Expect 'saved' ; Type 'q' ; Wait@10s Exit 0"
WRONG = KEYS + "Expect No 'saved'"


def main(plays):
    loads = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(os.cpu_count())]
    flakes = 0
    try:
        with TemporaryDirectory() as folder:
            for lines, failing_line in [(RIGHT, None), (WRONG, WRONG.count(";") + 1)] * plays:
                outcome = played(tape_in(Path(folder), lines), python(MENU))
                if (outcome.failure and outcome.failure.step.number) != failing_line:
                    flakes += 1
                    print(outcome.report, flush=True)
    finally:
        for load in loads:
            load.kill()
            load.wait()
    print(f"{flakes} wrong verdicts in {plays} plays of each tape")
    return int(flakes > 0)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 200))
