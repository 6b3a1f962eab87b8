# From the starter, through a wrong Near, to a right one
# The first try forgets that a negative index wraps round.
Set Size 80x24
Set Language ru
Run workshop
Type "n = 0"
Enter
Type "for y in range(i - 1, i + 2):"
Enter
Type "for x in range(j - 1, j + 2):"
Enter
Type `if y < ROWS and x < COLUMNS and (y, x) != (i, j):`
Enter
Type `n += gen[y][x] == "*"`
Enter
Backspace 3
Type "return n"
F9
Expect "Ошибка в near"
Escape
Expect At 1 23 "!near"
Up 2
Ctrl+Right
Type "min(y, x) >= 0 and "
F9
Expect At 1 23 "√near ►empty_line"
Expect File life.py "min(y, x) >= 0"
Golden workshop-near.golden
Screenshot workshop-near.png
