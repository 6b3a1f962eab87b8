# The menu
Set Size 80x24
Run edit glider
F9
Expect "Kaleidoscope"
Golden editor-menu.golden
Screenshot editor-menu.png
