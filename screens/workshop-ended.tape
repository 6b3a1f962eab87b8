# When the program ends, one key opens its LIFE
Set Size 80x24
Set Language ru
Fixture fixtures/workshop-whole.txt life.py
Run workshop
Ctrl+F9
Enter
Right
Enter
Right
Enter
Escape
Space
Expect File LIFE "Поколение 2"
Expect "F3 Посмотреть LIFE"
Golden workshop-ended.golden
Screenshot workshop-ended.png
