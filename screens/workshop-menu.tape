# The menus name each key and its twin
# The starter for Pascal, at 80x23.
Set Size 80x23
Set Language ru
Run workshop life.pas
Escape
Right 2
Expect "Ctrl+F9  Ctrl+R"
Golden workshop-menu.golden
Screenshot workshop-menu.png
