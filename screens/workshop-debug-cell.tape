# The debugger runs to the cell that comes out wrong
# Shift+F4 offers the condition. The board in use stands beside the expected one.
Set Size 80x24
Fixture fixtures/workshop-no-births.txt life.py
Run workshop
F9
Expect "A mistake in new_gen"
F7
Expect "step 1"
Down 4
Shift+F4
Expect "i == 4 and j == 7"
Enter
Expect "n: 3"
Golden workshop-debug-cell.golden
Screenshot workshop-debug-cell.png
