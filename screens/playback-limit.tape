# A run that met a limit
Set Size 80x24
Run edit gosper-gun
Escape 2
Expect "X Beyond"
Golden playback-limit.golden
Screenshot playback-limit.png
