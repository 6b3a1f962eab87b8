# By hand: the pupil's move, checked
Set Size 80x24
Set Language ru
Run edit glider
Type "bp"
Space
Up
Space
Type "c"
Expect "Ошибка 1"
Golden lessons-hand-practice.golden
Screenshot lessons-hand-practice.png
