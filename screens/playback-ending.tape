# The ending
Set Size 80x24
Run edit row-of-seven
Escape 2
Expect "Stable from generation 14 (15 repeats it)"
Golden playback-ending.golden
Screenshot playback-ending.png
