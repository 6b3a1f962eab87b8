# Raw terminal input and escape sequences.
import os
import select
import termios
import tty

import colony

cells, x, y = set(), 2, 2
saved = termios.tcgetattr(0)
tty.setraw(0)
print("\x1b[2J\x1b[H" + ("." * 40 + "\r\n") * 21, end="")
while True:
    print(f"\x1b[{y};{x}H", end="", flush=True)
    key = os.read(0, 1)
    if key == b"\r":
        cells ^= {(x, y)}
        print(".*"[(x, y) in cells], end="")
    elif key == b"\x1b":
        if not select.select([0], [], [], 0.05)[0]:
            break
        key = os.read(0, 3)[1:2].decode()
        dx, dy = colony.moves("ABDCHF56").get(key, (0, 0))
        x, y = min(max(x + dx, 2), 39), min(max(y + dy, 2), 20)
termios.tcsetattr(0, termios.TCSADRAIN, saved)
colony.save(cells)
