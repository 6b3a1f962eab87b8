# Played with --exec "python3 colours.py".
Set Size 40x6
Wait "done"
Golden outside.golden
