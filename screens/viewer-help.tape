# The viewer's keys
# F1 or H lists them.
Set Size 80x30
Set Language ru
Run run r-pentomino
Run view
F1
Golden viewer-help.golden
Screenshot viewer-help.png
