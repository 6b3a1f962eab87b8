"""The article's program 2: the start is drawn in the visual generator, and the rest is as in program 1.

The screen is counted from 1 and Python's lists from 0, so Pascal's Gen[Yc][Xc] is gen[yc - 1][xc - 1].
"""

from retrolife.crt import (
    BLACK,
    CO40,
    CO80,
    LIGHT_GRAY,
    clr_scr,
    goto_xy,
    ins_line,
    norm_video,
    read_key,
    text_background,
    text_color,
    text_mode,
    write,
)
from retrolife.language import Language, Text
from retrolife.originals.program1 import Evolve, Gen, finish

HELP_LINES = (
    Text("arrows - move the cursor", "стрелки - управление курсором"),
    Text("Enter - set/clear a cell   Esc - run", "Enter - уст/снять фишку Esc - выход"),
    Text("Home,End,PgUp,PgDn - row/board start/end", "Home,End,PgUp,PgDn - нач/кон строки/поля"),
)


def star(xc: int, yc: int, gen: Gen) -> None:
    text_color(BLACK)
    text_background(LIGHT_GRAY)
    goto_xy(xc, yc)
    gen[yc - 1][xc - 1] = "." if gen[yc - 1][xc - 1] == "*" else "*"
    write(gen[yc - 1][xc - 1])
    goto_xy(xc, yc)


def start_gen(gen: Gen, language: Language) -> None:
    ns_max, nc_scr = len(gen), len(gen[0])
    clr_scr()
    text_background(LIGHT_GRAY)
    text_color(BLACK)
    for row in gen:
        write(*row)
    # Writing the last cell of row 25 would scroll, so the help is written a row higher and pushed down.
    for y, line in enumerate(HELP_LINES, ns_max + 1):
        goto_xy(1, y)
        write(line(language))
    norm_video()
    goto_xy(1, ns_max + 1)
    ins_line()
    xc, yc = 2, 2
    goto_xy(xc, yc)
    while True:
        match ord(read_key()):
            case 27:  # Esc
                norm_video()
                clr_scr()
                return
            case 13:  # Enter
                star(xc, yc, gen)
            case 0:  # a special key: its scan code comes next
                match ord(read_key()):
                    case 72 if yc > 2:  # Up
                        yc -= 1
                    case 75 if xc > 2:  # Left
                        xc -= 1
                    case 77 if xc < nc_scr - 1:  # Right
                        xc += 1
                    case 80 if yc < ns_max - 1:  # Down
                        yc += 1
                    case 71:  # Home
                        xc = 2
                    case 79:  # End
                        xc = nc_scr - 1
                    case 73:  # PgUp
                        xc, yc = 2, 2
                    case 81:  # PgDn
                        xc, yc = nc_scr - 1, ns_max - 1
                goto_xy(xc, yc)


def main(gen: Gen, evolve: Evolve, language: Language) -> None:
    text_mode(CO40 if len(gen[0]) == 40 else CO80)
    start_gen(gen, language)
    finish(evolve(), language)
