# Selecting lines and moving them right
Set Size 80x24
Fixture fixtures/workshop-whole.txt life.py
Run workshop
Down 2
Home 2
Shift+Down 3
Tab
Expect "15         for y in range"
Expect "18                 if gen[y][x]"
Golden workshop-select.golden
Screenshot workshop-select.png
