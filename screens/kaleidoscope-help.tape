# Its keys
Set Size 80x24
Run kaleidoscope --generation 0
F1
Golden kaleidoscope-help.golden
Screenshot kaleidoscope-help.png
