# curses, with a title, and a key before the file is closed.
import curses
import time

import colony

KEYS = [
    vars(curses)["KEY_" + key] for key in ("UP", "DOWN", "LEFT", "RIGHT", "HOME", "END", "PPAGE", "NPAGE")
]
MOVES = colony.moves(KEYS)


def main(screen):
    screen.addstr(5, 5, "Life. Press any key")
    screen.getch()
    cells, x, y = set(), 1, 1
    while True:
        for row in range(21):
            screen.addstr(row, 0, "".join(".*"[(column, row) in cells] for column in range(40)))
        screen.move(y, x)
        key = screen.getch()
        if key == 27:
            break
        if key == 10:
            cells ^= {(x, y)}
        dx, dy = MOVES.get(key, (0, 0))
        x, y = min(max(x + dx, 1), 38), min(max(y + dy, 1), 19)
    with open("LIFE", "w", encoding="utf-8") as file:
        for lines in colony.generations(cells):
            file.write("\n".join(lines) + "\n")
            screen.addstr(22, 0, lines[0])
            screen.refresh()
            time.sleep(0.3)
        screen.getch()


curses.wrapper(main)
