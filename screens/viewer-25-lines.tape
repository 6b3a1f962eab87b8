# The viewer in 25-line mode
# Tab or Alt+F9 shows the literal text.
Set Size 80x25
Run run r-pentomino
Run view
Tab
Right 6
Golden viewer-25-lines.golden
Screenshot viewer-25-lines.png
