# The acorn's ending, with the population plot
Set Size 80x24
Run explore acorn --generation 5206
Type "p"
Wait "13 gliders fly away"
Wait "Generation 5206"
Golden explorer-acorn.golden
Screenshot explorer-acorn.png
