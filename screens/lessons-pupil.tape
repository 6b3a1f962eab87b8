# Changing the pupil
Set Size 80x24
Run lessons example-1 --pupil pupil-1
Type "2"
Enter
Type "qp"
Expect "Another name"
Golden lessons-pupil.golden
Screenshot lessons-pupil.png
