# The rules, in Russian
Set Size 80x24
Set Language ru
Run lessons rules
Type "2 3"
Enter
Expect "Верно!"
Golden lessons-rules.golden
Screenshot lessons-rules.png
