# The gun, beyond the board
Set Size 80x24
Run explore gosper-gun --generation 120
Wait "a glider every 30 generations"
Golden explorer-gun.golden
Screenshot explorer-gun.png
