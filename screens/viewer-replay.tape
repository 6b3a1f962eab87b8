# Replay
# The run plays in place, here uncentred and with births and deaths coloured.
Set Size 80x23
Set Language ru
Run run r-pentomino
Run view
Type "4cd "
Sleep 400ms
Golden viewer-replay.golden
Screenshot viewer-replay.png
