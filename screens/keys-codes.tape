# What ReadKey returns
Set Size 80x24
Run keys
Up
Type "H"
PageDown
Alt+F9
Enter
Expect "0 72 Up"
Golden keys-codes.golden
Screenshot keys-codes.png
