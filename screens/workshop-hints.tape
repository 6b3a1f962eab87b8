# Hints come one at a time
Set Size 80x23
Run workshop
Ctrl+D
Enter 2
Expect "Hint 2 of 3"
Golden workshop-hints.golden
Screenshot workshop-hints.png
