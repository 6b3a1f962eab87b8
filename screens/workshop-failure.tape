# A wrong result, drawn as cells
Set Size 80x24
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
Expect "A mistake in near"
Golden workshop-failure.golden
Screenshot workshop-failure.png
