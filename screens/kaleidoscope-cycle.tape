# The status line has found the cycle
Set Size 80x50
Run kaleidoscope --generation 376 --palette gold
Right
Expect "377 repeats 335"
Golden kaleidoscope-cycle.golden
Screenshot kaleidoscope-cycle.png
