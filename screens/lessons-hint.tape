# A wrong answer gets a hint
Set Size 80x24
Run lessons example-3
Type "15"
Enter
Expect "notices a repeat"
Golden lessons-hint.golden
Screenshot lessons-hint.png
