# The original, at generation 45
Set Size 120x60
Run kaleidoscope --pure
Sleep 22600ms
Golden kaleidoscope-pure.golden
Screenshot kaleidoscope-pure.png
