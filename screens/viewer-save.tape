# Saving a run under a name
# F2 or S makes an exact copy.
Set Size 80x24
Run run r-pentomino
Run view
F2
Type "R-PENT"
Golden viewer-save.golden
Screenshot viewer-save.png
