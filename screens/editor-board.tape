# The everyday editor, with its status line
Set Size 80x25
Run edit pulsar
Drag 4 4 8 4
Expect "cells 53"
Golden editor-board.golden
Screenshot editor-board.png
