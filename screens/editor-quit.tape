# Quitting with a drawing that was never run
Set Size 80x24
Set Language ru
Enter
F10
Expect "Выйти из программы?"
Golden editor-quit.golden
Screenshot editor-quit.png
