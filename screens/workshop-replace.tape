# Replacing, one match at a time
Set Size 80x24
Fixture fixtures/workshop-whole.txt life.py
Run workshop
Alt+N
Type "gen["
Enter
Type "board["
Enter
Type "y"
Expect "2 of"
Golden workshop-replace.golden
Screenshot workshop-replace.png
