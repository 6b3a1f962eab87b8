# Space sets and Enter runs; the cursor is a colour, in the far corner; it polls, and goes round again.
import colony

from retrolife import crt


def draw():
    cells, x, y = set(), 38, 19
    while True:
        crt.goto_xy(1, 1)
        for row in range(21):
            line = "".join("[]" if (column, row) in cells else "  " for column in range(39))
            crt.write_ln(line)
        crt.goto_xy(2 * x + 1, y + 1)
        crt.text_background(crt.RED)
        crt.write("[]" if (x, y) in cells else "  ")
        crt.norm_video()
        crt.goto_xy(1, 24)
        while not crt.key_pressed():
            crt.delay(20)
        key = crt.read_key()
        if key == "\r":
            return cells
        if key == " ":
            cells ^= {(x, y)}
        if key == "\0":
            dx, dy = colony.moves("HPKMGOIQ").get(crt.read_key(), (0, 0))
            x, y = min(max(x + dx, 1), 38), min(max(y + dy, 1), 19)


while True:
    crt.clr_scr()
    colony.save(draw())
    crt.write("Done. Any key draws another")
    crt.read_key()
