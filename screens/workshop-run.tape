# The pupil's program on the machine, in 40x25
Set Size 80x25
Fixture fixtures/workshop-whole.txt life.py
Run workshop
Ctrl+R
Expect Mode 40x25
Enter
Right
Enter
Right
Enter
Expect At 2 2 "***"
Golden workshop-run.golden
Screenshot workshop-run.png
