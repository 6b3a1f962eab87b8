# A triplet and its mirror images, run side by side
Set Size 80x24
Run lessons task-1
Right
Space
Type "0"
Expect "Upside down"
Golden lessons-mirrors.golden
Screenshot lessons-mirrors.png
