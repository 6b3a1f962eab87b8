# Replay of an 80-column run
# The figures go under a board that leaves no room beside it.
Set Size 80x24
Run run r-pentomino --board 80x21
Run view
Type "5"
Enter
Golden viewer-wide.golden
Screenshot viewer-wide.png
