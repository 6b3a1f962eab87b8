# The catalogue
Set Size 80x24
F4
Type "c"
Type "c"
Expect "6x6, 18 cells"
Golden editor-catalogue.golden
Screenshot editor-catalogue.png
