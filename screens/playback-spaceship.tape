# A spaceship's ending
Set Size 80x24
Set Language ru
Run edit lwss
Escape
Space
End
Expect "2 клетки влево"
Golden playback-spaceship.golden
Screenshot playback-spaceship.png
