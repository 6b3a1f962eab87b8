# The 80-column board
Set Size 80x25
Run edit gosper-gun --board 80x21
Expect "cells 36"
Golden editor-wide.golden
Screenshot editor-wide.png
