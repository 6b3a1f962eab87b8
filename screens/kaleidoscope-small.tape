# At 80x24 the middle is shown, and the arrows pan
Set Size 80x24
Set Language ru
Run kaleidoscope --generation 74 --palette paper
Up
Expect "видна часть"
Golden kaleidoscope-small.golden
Screenshot kaleidoscope-small.png
