# A program that is not Life has no steps
Set Size 80x24
Set Language ru
Run workshop
Alt+F
Up
Enter
Down
Enter
Expect "program Snake;"
Golden workshop-plain.golden
Screenshot workshop-plain.png
