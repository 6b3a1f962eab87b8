# Marking a class
# F9, then P: the table of a folder of LIFE files, and each mistake with its likely cause.
Set Size 80x40
Fixture fixtures/class
Run edit
F9
Type "p"
Type "class"
Enter 3
Wait /2 of 5 right/
Expect "wrong at generation 1: no-births"
Golden marking-class.golden
Screenshot marking-class.png
