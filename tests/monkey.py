"""Random keys, clicks, pastes and resizes through every screen. Each visit finds what the last one left.

`python -m tests.monkey EVENTS [FIRST_SEED]` runs a long session; tests/test_monkey.py runs a short one.
`python -m tests.monkey debugger EVENTS [FIRST_SEED]` keeps to the debugger, the glossary and Replace.
"""

import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, deque
from contextlib import contextmanager, nullcontext, suppress
from itertools import cycle
from pathlib import Path
from traceback import walk_stack
from unittest import mock

from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.cli.output import Output
from retrolife.dos.disk import Disk
from retrolife.dos.events import Mouse, Paste, Resize
from retrolife.dos.keyboard import BREAK, NAMED, typed
from retrolife.dos.video import Size, VideoMemory
from retrolife.errors import Terminated
from tests.debugged import PROGRAMS, phrase

DATA = Path(__file__).parent / "data"
FILES = [
    DATA / "cases" / name
    for name in ("clean.life", "titled.life", "in-place.life", "marked.rle", "prose.txt")
]
FILES += [DATA / "faults" / name for name in ("no-newline.life", "extra-row.life")]
COMMANDS = (
    *("edit", "edit glider", "edit gosper-gun --board 80x21", "edit --pure", "keys", "run pulsar --show"),
    *("view", "view clean.life", "view titled.life", "lessons", "lessons task-1", "lessons task-8"),
    *("kaleidoscope", "kaleidoscope --size 30 --density 0.4 --edge wrap"),
    *("view clean.life in-place.life", "view in-place.life", "view no-newline.life", "lessons task-3"),
    *("explore acorn", "explore gosper-gun --generation 500", "workshop", "workshop life.pas"),
)
WINDOWS = [
    Size(*size) for size in [(80, 24)] * 4 + [(80, 23), (80, 25), (80, 50), (132, 60), (60, 20), (40, 12)]
]
PASTES = ("bo$2bo$3o!", ".*.\n***\n", "60o!", "not a pattern \x1b[2J", "", "14", "x" * 500)

_EVERYDAY = [
    NAMED[name] for name in ("Enter", "Enter", "Escape", "Space", "Up", "Down", "Down", "Left", "Right")
]
_LETTERS = [typed(letter) for letter in "abcdefghijklmnoprstuvwxyz0123456789+-,.?/ёфыьд"]
_ANY = [key for key in NAMED.values() if key != BREAK]
# The workshop takes letters as text, and is left with Ctrl+Q.
_WAY_OUT = [
    NAMED.get(name) or typed(name)
    for name in ["Escape", "Escape", "q", "y", "Escape", "q", "y", "Ctrl+Q", "n", "Escape", "Ctrl+Q", "n"]
]
_MOST_KEYS_TO_LEAVE = 100
EVENTS_A_VISIT = 400

# The workshop's screens that chance alone seldom finds, by the function that waits there.
_WAITING_IN = {
    **{"add_watch": "watch", "remove_watch": "unwatch", "evaluate": "evaluate", "show_calls": "calls"},
    **{"run_until": "condition", "show_entry": "word", "show_index": "index", "_ask_at_each": "replace"},
}
SCREENS = (*_WAITING_IN.values(), "paused", "past", "failed", "ended", "in a call", "boards", "its screen")


class Monkey:
    """A backend that acts at random for a number of events, and then tries to leave."""

    def __init__(self, seed, events):
        self.dice, self.events_left = random.Random(seed), events
        self.size, self.clock = self.dice.choice(WINDOWS), 0
        self.way_out = cycle(_WAY_OUT)
        self.is_cut_short = seed % 3 == 0  # by a signal, which leaves drafts for the next visit

    def show(self, frame):
        self.frame = frame
        assert len(frame.characters) == len(frame.attributes) == frame.mode.columns * frame.mode.rows
        assert not frame.cursor or frame.mode.holds(Size(*frame.cursor)), "the cursor is off the screen"

    def wait(self, until):
        dice = self.dice
        if until is not None and dice.random() < 0.5:
            self.clock = max(self.clock + 1, until)
            return None
        self.events_left -= 1
        if self.events_left < 0 and self.is_cut_short:
            raise Terminated(15)
        if self.events_left < 0:
            assert self.events_left > -_MOST_KEYS_TO_LEAVE, "no way out of:\n" + "\n".join(self.frame.lines())
            return next(self.way_out)
        kind = dice.random()
        if kind < 0.02:
            self.size = dice.choice([*WINDOWS, Size(dice.randint(1, 140), dice.randint(1, 60))])
            return Resize()
        if kind < 0.03:
            return Paste(dice.choice(PASTES))
        if kind < 0.13:
            action = dice.choice(["press", "press", "drag", "release", "wheel-up", "wheel-down"])
            return Mouse(action, *(dice.randint(1, max(1, side)) for side in self.frame.mode))
        return dice.choice(_EVERYDAY if kind < 0.55 else _LETTERS if kind < 0.88 else _ANY)

    def now(self):
        return self.clock

    def window(self):
        return self.size

    def dots(self):
        return Size(2, 4)

    def copy(self, text):
        pass


class DebuggingMonkey(Monkey):
    """It mostly types whole commands, since a stray letter ends a pause. It counts the screens it meets."""

    def __init__(self, seed, events, program, met):
        super().__init__(seed, events)
        self.program, self.met, self.coming = program, met, deque()
        self.way_out = cycle([BREAK, *_WAY_OUT])
        self.is_cut_short = seed % 5 == 0

    def wait(self, until):
        dice, stack = self.dice, {frame.f_code.co_name: frame for frame, _ in walk_stack(sys._getframe())}
        if "glance" in stack and dice.random() < 0.9:  # a program is given time
            return BREAK if "_go" in stack and dice.random() < 0.1 else None
        shop = stack["_work"].f_locals["shop"] if "_work" in stack else None
        is_small = not self.size.holds(Size(80, 23))
        self.met.update((screen, is_small) for screen in self._screens(stack, shop))
        if self.events_left <= 0 or dice.random() < 0.04:
            return super().wait(until)
        self.events_left -= 1
        if dice.random() < 0.03:
            self.size = dice.choice([*WINDOWS, *[Size(dice.randint(36, 190), dice.randint(10, 64))] * 6])
            return Resize()
        if not self.coming and shop and "_obey" not in stack and shop.editor.text != self.program:
            self.coming += [NAMED["Ctrl+A"], Paste(self.program)]
        elif not self.coming:
            self.coming += [NAMED.get(name) or typed(name) for name in phrase(dice)]
        return self.coming.popleft()

    def _screens(self, stack, shop):
        yield from (screen for name, screen in _WAITING_IN.items() if name in stack)
        if (pause := shop and shop.pause) and "show_screen" in stack:
            yield "its screen"
        elif pause and "_obey" not in stack:
            reason = pause.program.stop.reason
            yield "past" if pause.steps_back else reason if pause.program.stop.is_final else "paused"
            yield from ["in a call"] * bool(pause.failure)
            yield from ["boards"] * any("·  ·" in line for line in self.frame.lines())


class Printed(Output):
    def __init__(self):
        self.lines = []

    def say(self, line):
        self.lines.append(line)


@contextmanager
def watching_for_cut_text(writers):
    """Fail when words fall off the screen, and count the writes of each module."""
    put = VideoMemory.put

    def checked(video, column, row, text, attribute):
        words = text.rstrip()
        fits = column >= 1 and column + len(words) - 1 <= video.mode.columns and 1 <= row <= video.mode.rows
        assert fits or not words, f"{text!r} at {column},{row} is cut off in {video.mode}"
        assert "\n" not in text, f"{text!r} was not wrapped"
        writers[sys._getframe(1).f_globals["__name__"]] += 1
        put(video, column, row, text, attribute)

    with mock.patch.object(VideoMemory, "put", checked):
        yield


@contextmanager
def watching_for_leftovers():
    """Fail if a child process or a scratch folder outlasts the command."""
    children, start = [], subprocess.Popen.__init__

    def noted(child, *arguments, **options):
        start(child, *arguments, **options)
        children.append(child)

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        with mock.patch.object(subprocess.Popen, "__init__", noted), mock.patch("tempfile.tempdir", scratch):
            yield
        assert not [child.args for child in children if child.poll() is None], "a child is left"
        assert not list(Path(scratch).iterdir()), "a scratch folder is left"


def _let_loose(monkey, seed, command, writers, folder):
    language, events = ("en", "ru")[seed % 2], monkey.events_left
    disk = Disk(Path(folder), confined=True)
    host = Host(disk, language, language, 1, lambda _: nullcontext(monkey), Printed())
    try:
        with watching_for_leftovers(), watching_for_cut_text(writers), suppress(Terminated):
            status = run_command(command.split(), host)
            is_broken_off = status == 130 and not monkey.size.holds(monkey.frame.least_window)  # by Ctrl+C
            assert status == 0 or is_broken_off, host.output.lines
    except Exception as error:
        error.add_note(f"seed {seed}: retrolife {command} --lang {language}, window {monkey.size}")
        raise
    return events - max(0, monkey.events_left)


def visit(seed, writers, folder):
    """Start one command, in one language, on what earlier visits left. Gives the number of random events."""
    for path in FILES:
        shutil.copy(path, folder)
    command = COMMANDS[seed // 2 % len(COMMANDS)]
    return _let_loose(Monkey(seed, EVENTS_A_VISIT), seed, command, writers, folder)


def debug(seed, met, folder, events=EVENTS_A_VISIT):
    """As `visit`, to a program with a mistake. `met` counts each screen, and whether its window was small."""
    name, program = list(PROGRAMS.items())[seed // 2 % len(PROGRAMS)]
    Path(folder, name).write_text(program, "utf-8")
    monkey = DebuggingMonkey(seed, events, program, met)
    return _let_loose(monkey, seed, f"workshop {name}", Counter(), folder)


def main(arguments):
    is_for_debugger = arguments[0] == "debugger"
    wanted, seed, *_ = map(int, [*arguments[is_for_debugger:], 0])
    done, writers, met = 0, Counter(), Counter()
    while done < wanted:
        with tempfile.TemporaryDirectory() as folder:
            for number in range(0 if is_for_debugger else 2 * len(COMMANDS)):
                done += visit(seed + number, writers, folder)
            for number in range(2 * len(PROGRAMS)):
                done += debug(seed + number, met, folder)
        seed += 2 * len(PROGRAMS if is_for_debugger else COMMANDS)
    print(f"{done} events, to seed {seed - 1}, drew from:", *sorted(writers), sep="\n  ")
    print("Events in a usual window, and in a small one:")
    for screen in SCREENS:
        print(f"  {screen:12}{met[screen, False]:7}{met[screen, True]:7}")


if __name__ == "__main__":
    main(sys.argv[1:])
