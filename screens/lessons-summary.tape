# A finished lesson's summary
Set Size 80x24
Run lessons task-9
Space
Type "2q6"
Enter
Type "3"
Enter
Expect "Your prediction came true"
Golden lessons-summary.golden
Screenshot lessons-summary.png
