# The debugger in Python: from a wrong near to a right one
# F7 goes into the call that failed. A step back shows the index -1 taking the last column.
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
F7
Expect "step 1"
F7 5
Expect "•n: 1"
Shift+F7
Expect "1 step back"
Expect "gen[-1][-1] off the edge"
Golden workshop-debug-python.golden
Screenshot workshop-debug-python.png
Shift+F7
Expect "2 steps back"
Ctrl+Right
Type "min(y, x) >= 0 and "
F9
Expect At 1 23 "√near ►empty_line"
