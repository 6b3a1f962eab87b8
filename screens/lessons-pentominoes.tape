# Task 3: twelve figures and four questions
Set Size 80x23
Run lessons task-3
Type "1 2 3 4"
Enter
Right 6
Expect "√1."
Golden lessons-pentominoes.golden
Screenshot lessons-pentominoes.png
