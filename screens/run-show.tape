# Program 1
Set Size 80x25
Set Language ru
Run run r-pentomino --board 80x21 --show
Expect "Нажмите любую клавишу"
Golden run-show.golden
Screenshot run-show.png
