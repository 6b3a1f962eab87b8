# The viewer on an 80x24 terminal
# Two board rows share a line, so cells are square. A dot is an empty cell.
Set Size 80x24
Run run r-pentomino
Run view
Right 21
Golden viewer-folded.golden
Screenshot viewer-folded.png
