# A census
# F9, then A: the fate of all twelve pentominoes.
Set Size 80x25
Run edit
F9
Type "a"
Enter
Expect "How many cells"
Enter
Wait /12 shapes of 5 cells/
Expect "r-pentomino"
Golden marking-census.golden
Screenshot marking-census.png
