# The gallery of the author's eight
Set Size 80x50
Run kaleidoscope --generation 0 --palette carpet
Type "a"
Right
Expect "2/8: generation 69"
Golden kaleidoscope-gallery.golden
Screenshot kaleidoscope-gallery.png
