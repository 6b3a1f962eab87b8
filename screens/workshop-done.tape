# All nine steps are right
Set Size 80x23
Set Language ru
Fixture fixtures/workshop-whole.txt life.py
Run workshop
Ctrl+K
Expect "Все девять шагов верны"
Golden workshop-done.golden
Screenshot workshop-done.png
