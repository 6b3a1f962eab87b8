# The list of saved runs
# It is offered where there is no LIFE, and by O.
Set Size 80x24
Set Language ru
Run run glider -o GLIDER
Run run pulsar -o PULSAR
Run run r-pentomino -o R-PENT
Run view
Down 2
Golden viewer-open.golden
Screenshot viewer-open.png
