# Replay in a large window
# The cells are as large as will hold the whole run.
Set Size 120x36
Run run pulsar
Run view
Type "d"
Right
Golden viewer-projector.golden
Screenshot viewer-projector.png
