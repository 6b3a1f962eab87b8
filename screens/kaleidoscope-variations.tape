# Size, a random start and the edge
Set Size 80x24
Run kaleidoscope --generation 0
Type "v"
Golden kaleidoscope-variations.golden
Screenshot kaleidoscope-variations.png
