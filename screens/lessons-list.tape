# The list of lessons, with a pupil's marks
Set Size 80x24
Run lessons example-1 --pupil pupil-1
Type "2"
Enter
Type "q"
Down 5
Expect "√ 1/1"
Golden lessons-list.golden
Screenshot lessons-list.png
