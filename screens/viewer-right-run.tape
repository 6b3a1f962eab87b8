# The right run beside a wrong one
# V, in Russian, a few generations after the mistake.
Set Size 80x24
Set Language ru
Fixture fixtures/lost-cell.life LIFE
Run view
Type "vnn"
Expect "Различие, поколение 32"
Golden viewer-right-run.golden
Screenshot viewer-right-run.png
