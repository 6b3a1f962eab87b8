# A question with listed answers
Set Size 80x24
Set Language ru
Run lessons task-5
Enter
Down 2
Expect "по часовой стрелке"
Golden lessons-choice.golden
Screenshot lessons-choice.png
