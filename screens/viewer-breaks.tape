# A generation that breaks the rules
# N goes to it. The position bar has a mark for each.
Set Size 80x24
Fixture fixtures/lost-cell.life LIFE
Run view
Type "n"
Expect "Поколение 30  ! breaks the rules"
Golden viewer-breaks.golden
Screenshot viewer-breaks.png
