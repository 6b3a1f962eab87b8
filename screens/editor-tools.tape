# The drawing tools
Set Size 80x24
Set Language ru
Run edit glider
F9
Type "е"
Expect "Очистить поле"
Golden editor-tools.golden
Screenshot editor-tools.png
