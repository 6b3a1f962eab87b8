"""Holds the emulator against curses' own idea of the screen, and against tmux given the same bytes.

    python -m tests.drivers.judges [SEEDS]

Each comparison yields, for every screen, a list of the differences. The tests run a small share.
"""

import json
import random
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep

from retrolife.dos.disk import Disk
from retrolife.dos.video import Size
from retrolife.drivers.emulator import Emulator
from retrolife.drivers.inputs import Silent, terminal_key, typing_key
from retrolife.drivers.protocol import Settings
from retrolife.drivers.pty import CommandDriver
from retrolife.pictures.cells import Cell, Style

WINDOW = Size(80, 24)
SAMPLE = "".join(f"{n} def f(x):\t'жизнь 日本語 é' # {'long ' * (n % 23)}\n" for n in range(200))
# The command, and the keys to choose from. A word that names no key is typed.
PROGRAMS = {
    "vim": (
        ["vim", "-u", "NONE", "-i", "NONE", "-nN", "+syntax on", "+set number ruler", "sample.py"],
        "j 9j $ G gg dd p u x Ctrl+F Ctrl+B Ctrl+D Ctrl+U Ctrl+E Ctrl+Y End Home PageDown :vsplit\n :only\n",
    ),
    "less": (["less", "sample.py"], "Down Up Space b d u G g Right Left End Home /жизнь\n n -S\n"),
    "nano": (
        ["nano", "sample.py"],
        "Down Up End Home PageDown PageUp Ctrl+K Ctrl+U Enter Ctrl+Right Alt+N 語 ab",
    ),
    "dialog": (
        ["dialog", "--checklist", "Выбор 日本", "18", "50", "9"]
        + [word for n in range(40) for word in (f"tag{n}", f"пункт {n}", "off")],
        "Down Down Up PageDown PageUp End Home Space Tab",
    ),
    "mc": (["mc", "--nosubshell"], "Down Up Tab End Home PageDown Insert F9 Right Left Ctrl+U Alt+T"),
}


class Tapped(CommandDriver):
    """Keeps all that the program writes."""

    def __init__(self, command, folder):
        environment = {"HOME": str(folder), "LESSHISTFILE": "-"}
        super().__init__(command, Disk(folder), Settings(WINDOW, quiet_time=30, environment=environment))
        self.written, feed = bytearray(), self._terminal.feed
        self._terminal.feed = lambda data: (self.written.extend(data), feed(data))


@contextmanager
def running(command):
    with TemporaryDirectory() as name:
        (Path(name) / "sample.py").write_text(SAMPLE, "utf-8")
        for number in range(40):
            (Path(name) / f"файл-{number}.txt").touch()
        driver = Tapped(command, Path(name))
        driver.deadline, driver.folder = monotonic() + 300, Path(name)
        try:
            driver.start(())
            yield driver
        finally:
            driver.close()


def emulated(data):
    terminal = Emulator(WINDOW, lambda answer: None, reads_viewport=False, encoding="utf-8")
    terminal.feed(data)
    return terminal.screen()


class Tmux:
    """A pane that shows the bytes given to it."""

    def __enter__(self):
        self._folder = TemporaryDirectory()
        self._command = ["tmux", "-u", "-f", "/dev/null", "-S", f"{self._folder.name}/socket"]
        size = ["-x", str(WINDOW.columns), "-y", str(WINDOW.rows)]
        self._run("new-session", "-d", *size, "stty raw -echo; printf '\\033]2;0\\a'; exec cat >/dev/null")
        self._count = 0
        self._await_title()
        self._tty = open(self._run("display", "-p", "#{pane_tty}").strip(), "wb")
        return self

    def __exit__(self, *_):
        self._tty.close()
        self._run("kill-server")
        self._folder.cleanup()

    def _run(self, *words):
        environment = {"LC_ALL": "C.UTF-8", "PATH": "/usr/local/bin:/usr/bin:/bin"}
        done = subprocess.run([*self._command, *words], capture_output=True, check=True, env=environment)
        return done.stdout.decode()

    def _await_title(self):
        end = monotonic() + 30
        while self._run("display", "-p", "#{pane_title}").strip() != str(self._count):
            assert monotonic() < end, "tmux does not answer"
            sleep(0.005)

    def differences(self, data, screen):
        """tmux writes its pane out as plain letters and SGR, and only that much of the emulator reads it."""
        self._count += 1
        self._tty.write(data + b"\x1b]2;%d\a" % self._count)
        self._tty.flush()
        self._await_title()
        ask = ("capture-pane", "-peN", ";", "display", "-p", "#{cursor_x} #{cursor_y} #{cursor_flag}")
        *rows, cursor, _ = self._run(*ask).split("\n")
        theirs = emulated(("\x1b)0" + "\r\n".join(rows)).encode())
        x, y, shown = map(int, cursor.split())
        # It leaves out the erased cells at a row's end, whatever their colour.
        ends = [emulated(row.encode()).cursor.column - 1 for row in rows]
        cells = [
            [
                *row[:end],
                *(
                    new if old.text == new.text == " " else old
                    for old, new in zip(row[end:], ours[end:], strict=True)
                ),
            ]
            for row, ours, end in zip(theirs.cells, screen.cells, ends, strict=True)
        ]
        return differences(screen, cells, (min(x + 1, WINDOW.columns), y + 1) if shown else None)


def differences(screen, cells, cursor):
    found = [
        f"{x},{y}: {ours.text!r} {ours.seen}, not {theirs.text!r} {theirs.seen}"
        for y, rows in enumerate(zip(screen.cells, cells, strict=True), 1)
        for x, (ours, theirs) in enumerate(zip(*rows, strict=True), 1)
        if (ours.text, ours.seen) != (theirs.text, theirs.seen)
    ]
    return found + [f"the cursor: {screen.cursor}, not {cursor}"] * (screen.cursor != cursor)


def against_curses(seed, screens):
    with running([sys.executable, str(Path(__file__).with_name("random_curses.py")), str(seed)]) as driver:
        for _ in range(screens):
            driver.settle()
            believed = json.loads((driver.folder / "believed.json").read_text("utf-8"))
            cells = [
                [Cell(text, Style(ink, paper, frozenset(effects)), 0) for text, ink, paper, effects in row]
                for row in believed["cells"]
            ]
            yield differences(driver.screen(), cells, tuple(believed["cursor"]))
            driver.send(typing_key(" "))


def random_sequence(chance):
    """Each begins by placing the cursor: tmux and xterm differ on a cursor that is past the last column."""
    count, row = chance.randrange(1, 9), chance.randrange(1, 20)
    red, green, blue = (chance.randrange(256) for _ in range(3))
    styles = f"0 1 2 3 4 4:0 5 7 8 9 22 23 24 27 31 44 93 105 39 49 38;5;{red} 48:5:{green}"
    styles += f" 38:2::{red}:{green}:{blue} 48;2;{red};{green};{blue}"
    words = "".join(chance.choices([*"abc xyz.ж", "e\u0301"], k=chance.randrange(1, 120)))
    if len(words) > 20:  # when a wrap scrolls the screen, tmux does not colour the new row
        words = "\x1b[49m" + words
    choices = [
        *[words] * 5,
        *[f"\x1b[{chance.choice(styles.split())}m"] * 3,
        f"\x1b[{count}{chance.choice('ABCDEFGPSTXZ`d')}*",
        f"\x1b[{count}{chance.choice('@PSTX')}",
        f"\x1b[{row};1H\x1b[r\x1b[{row}H\x1b[{count}{chance.choice('LM')}",
        f"\x1b[{chance.randrange(3)}K",
        chance.choice(("\x1b[J", "\x1b[1J", "\x1bM", "\x1bD", "\x1bE", "\n", "\t*", "\x1bH", "\x1b[g")),
        f"\r=\x1b[{count}b",
        f"\x1b[{row};{row + chance.randrange(1, 6)}r",
        "\x1b(0lqqk\x1b(B",
        "\x1b7\x1b[H\x1b[31m!\x1b8?",
    ]
    return f"\x1b[{chance.randrange(1, 25)};{chance.randrange(1, 60)}H{chance.choice(choices)}"


def sequences_against_tmux(seed, screens):
    chance, terminal = random.Random(seed), Emulator(WINDOW, lambda answer: None, reads_viewport=False)
    with Tmux() as tmux:
        for _ in range(screens):
            data = "".join(random_sequence(chance) for _ in range(20)).encode()
            cut = chance.randrange(len(data))
            terminal.feed(data[:cut])
            terminal.feed(data[cut:])
            yield tmux.differences(data, terminal.screen())


def program_against_tmux(name, seed, screens):
    chance, (command, keys) = random.Random(seed), PROGRAMS[name]
    with running(command) as driver, Tmux() as tmux:
        for _ in range(screens):
            driver.settle()
            assert driver.screen().text.strip() and driver.status is None, driver.screen().text
            yield tmux.differences(bytes(driver.written), driver.screen())
            driver.written.clear()
            word = chance.choice(keys.split(" "))
            named = terminal_key(word)
            for key in [named] if named else [typing_key(c) or Silent(c) for c in word]:
                driver.send(key)


def main(seeds):
    runs = {"curses": against_curses, "tmux, random sequences": sequences_against_tmux}
    for name in filter(shutil.which, PROGRAMS):
        runs[f"tmux, {name}"] = lambda seed, screens, name=name: program_against_tmux(name, seed, screens)
    failed = False
    for title, run in runs.items():
        screens = [(seed, *screen) for seed in range(seeds) for screen in enumerate(run(seed, 30))]
        wrong = [screen for screen in screens if screen[2]]
        print(f"{title}: {len(screens) - len(wrong)} of {len(screens)} screens agree", flush=True)
        for seed, number, found in wrong[:3]:
            print(f"    seed {seed}, screen {number}: {'; '.join(found[:3])}")
        failed |= bool(wrong)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 20))
