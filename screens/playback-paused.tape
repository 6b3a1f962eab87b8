# A run, paused
Set Size 80x25
Run edit r-pentomino
Escape
Space
Home
Right 30
Expect "Generation 30"
Golden playback-paused.golden
Screenshot playback-paused.png
