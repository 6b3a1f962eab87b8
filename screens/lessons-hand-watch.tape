# By hand: stacks, white counters and the numbers of neighbours
Set Size 80x24
Run lessons rules
Space
Type "0n"
Space 2
Expect "Births: 4"
Golden lessons-hand-watch.golden
Screenshot lessons-hand-watch.png
