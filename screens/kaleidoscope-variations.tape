# Size, a random start and the edge
Set Size 80x24
Run kaleidoscope --generation 74 --palette gold
Type "v"
Golden kaleidoscope-variations.golden
Screenshot kaleidoscope-variations.png
