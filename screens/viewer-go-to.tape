# Going to a generation
# F7 or G asks for its number.
Set Size 80x24
Run run r-pentomino
Run view
F7
Type "44"
Golden viewer-go-to.golden
Screenshot viewer-go-to.png
