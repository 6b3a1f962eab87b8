# An exception puts the cursor on its line, under a red bar
Set Size 80x24
Set Language ru
Run workshop
Type "n = 0"
Enter
Type "return m"
Ctrl+Home
F9
Expect At 2 3 /.*\bm\b/
Golden workshop-error.golden
Screenshot workshop-error.png
