# Help
Set Size 80x24
Set Language ru
F1
Expect "Справка"
Golden editor-help.golden
Screenshot editor-help.png
