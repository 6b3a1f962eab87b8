# Task 3: twelve figures, the fates found so far, and what to look for
Set Size 80x23
Run lessons task-3
Type "1 2 3 4"
Enter
Type " 3"
End
Type "q"
Right 4
Type " 1"
End
Type "q"
Right 5
Type " 2"
End
Type "q"
Right 2
Type " 4"
End
Type "q"
Left 5
Expect "√1."
Expect "too wide"
Golden lessons-pentominoes.golden
Screenshot lessons-pentominoes.png
