# By hand: the blinker on the edge
Set Size 80x24
Run lessons edge
Space
Type "3"
Space 2
Expect "Births: 1"
Golden lessons-hand-edge.golden
Screenshot lessons-hand-edge.png
