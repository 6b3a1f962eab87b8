# A cut-off file
# It opens up to the cut.
Set Size 80x24
Fixture fixtures/cut-off.life LIFE
Run view
Golden viewer-cut-off.golden
Screenshot viewer-cut-off.png
