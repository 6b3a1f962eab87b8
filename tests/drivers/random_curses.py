"""Draws at random with curses. Before each key it saves curses' idea of the screen."""

import _curses
import ctypes
import curses
import json
import locale
import random
import sys
from contextlib import suppress
from pathlib import Path

COLOURS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
EFFECTS = {
    "bold": curses.A_BOLD,
    "dim": curses.A_DIM,
    "italic": curses.A_ITALIC,
    "underline": curses.A_UNDERLINE,
    "blink": curses.A_BLINK,
    "reverse": curses.A_REVERSE,
    "hidden": curses.A_INVIS,
}
NCURSES = ctypes.CDLL(_curses.__file__)
LINES = str.maketrans("qxlkmj", "─│┌┐└┘")


def draw(screen, chance):
    rows, columns = screen.getmaxyx()
    effects = sum(chance.sample(list(EFFECTS.values()), chance.choice((0, 0, 1, 2))))
    screen.attrset(curses.color_pair(chance.randrange(64)) | effects)
    screen.move(chance.randrange(rows), chance.randrange(columns))
    words = "".join(chance.choices("abc XYZ.жщé░", k=chance.randrange(1, 60)))
    top = chance.randrange(rows - 2)
    chance.choice(
        [
            *[lambda: screen.addstr(words)] * 6,
            lambda: screen.addstr(chance.choice("*= ") * chance.randrange(100)),
            lambda: screen.hline(curses.ACS_HLINE, chance.randrange(1, columns)),
            lambda: screen.vline(curses.ACS_VLINE, chance.randrange(1, rows)),
            lambda: screen.insstr("inserted"[: chance.randrange(1, 9)]),
            lambda: screen.insdelln(chance.randrange(-5, 6)),
            lambda: screen.scroll(chance.randrange(-6, 7)),
            lambda: screen.setscrreg(top, chance.randrange(top + 1, rows)),
            lambda: screen.bkgdset(" ", curses.color_pair(chance.randrange(64))),
            screen.delch,
            screen.clrtoeol,
            lambda: chance.choice([screen.clrtobot, screen.box, screen.erase, screen.clear, screen.delch])(),
        ]
    )()


def believed_cell(y, x):
    """Python's inch mixes a letter past Latin-1 into the colour, so this asks the library itself."""
    cell, letters = ctypes.create_string_buffer(64), ctypes.create_unicode_buffer(8)
    bits, pair = ctypes.c_uint(), ctypes.c_short()
    NCURSES.mvin_wch(y, x, cell)
    NCURSES.getcchar(cell, letters, ctypes.byref(bits), ctypes.byref(pair), None)
    text, attributes = letters.value, bits.value
    ink, paper = (COLOURS[n] if n >= 0 else "" for n in curses.pair_content(pair.value))
    effects = [name for name, bit in EFFECTS.items() if attributes & bit]
    return text.translate(LINES) if attributes & curses.A_ALTCHARSET else text, ink, paper, effects


def main(screen):
    chance = random.Random(int(sys.argv[1]))
    curses.use_default_colors()
    for pair in range(1, 64):
        curses.init_pair(pair, pair % 8, pair // 8)
    screen.idlok(True)
    screen.scrollok(True)
    rows, columns = screen.getmaxyx()
    while True:
        for _ in range(chance.choice((1, 1, 3, 20))):
            with suppress(curses.error):  # writing past the last cell
                draw(screen, chance)
        cells = [[believed_cell(y, x) for x in range(columns)] for y in range(rows)]
        y, x = chance.randrange(rows), chance.randrange(columns)
        Path("believed.json").write_text(json.dumps({"cells": cells, "cursor": [x + 1, y + 1]}), "utf-8")
        screen.getch(y, x)


if __name__ == "__main__":
    locale.setlocale(locale.LC_ALL, "")
    curses.wrapper(main)
