# The magnified style
Set Size 120x60
Run kaleidoscope --size 36 --generation 20 --palette ice
Type "m"
Golden kaleidoscope-grid.golden
Screenshot kaleidoscope-grid.png
