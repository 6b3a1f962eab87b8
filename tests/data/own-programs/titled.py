# A title, a cursor in the middle, a status line, life.txt, and an animation that any key stops.
import colony

from retrolife import crt

crt.text_mode(crt.CO40)
crt.goto_xy(10, 10)
crt.write("THE GAME OF LIFE. Press any key")
crt.read_key()
crt.clr_scr()
crt.write("." * 40 * 21)
cells, x, y = set(), 20, 11
while True:
    crt.goto_xy(1, 23)
    crt.write(f"x={x} y={y} cells={len(cells)}  ")
    crt.goto_xy(x, y)
    key = crt.read_key()
    if key == "\x1b":
        break
    if key == "\r":
        cells ^= {(x, y)}
        crt.write(".*"[(x, y) in cells])
    if key == "\0":
        dx, dy = colony.moves("HPKMGOIQ").get(crt.read_key(), (0, 0))
        x, y = min(max(x + dx, 2), 39), min(max(y + dy, 2), 20)
with open("life.txt", "w", encoding="utf-8") as file:
    for lines in colony.generations(cells):
        crt.clr_scr()
        print(*lines, sep="\n")
        print(*lines, sep="\n", file=file)
        crt.delay(500)
        if crt.key_pressed():
            break
    input("Press Enter")
