# Opening a pattern
Set Size 80x24
Set Language ru
Run convert gosper-gun -o gun.rle
Run convert pulsar -o pulsar.cells
Run edit
F3
Type "gun.rle"
Expect "36x9"
Golden editor-open.golden
Screenshot editor-open.png
