# Two runs side by side
# `view A B` opens at the first difference. Here one cell of the r-pentomino's generation 30 is lost.
Set Size 80x24
Fixture fixtures/lost-cell.life LOST
Run run r-pentomino
Run view LIFE LOST
Expect "First difference, generation 30: 1 cell."
Golden viewer-compare.golden
Screenshot viewer-compare.png
