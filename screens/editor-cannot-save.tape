# LIFE is someone's program
Set Size 80x24
Run convert block -o LIFE
Run edit glider
Escape
Expect "left alone"
Golden editor-cannot-save.golden
Screenshot editor-cannot-save.png
