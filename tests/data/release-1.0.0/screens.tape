# Goldens of text, of pixels, and of an ending.
Set Size 80x25
Run edit glider --pure
Down 2
Enter
Golden pure.golden
Escape
Golden pure-ending.golden
Run run r-pentomino --board 80x21 --show --lang ru
Golden show.golden
Run kaleidoscope --pure --size 24
Sleep 2200ms
Golden kaleidoscope.golden
