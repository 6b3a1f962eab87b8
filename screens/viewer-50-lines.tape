# The viewer in 80x50
# The file's own text between three service lines, with the figures beside it.
Set Size 80x50
Set Language ru
Run run row-of-seven
Run view
Right 9
Golden viewer-50-lines.golden
Screenshot viewer-50-lines.png
