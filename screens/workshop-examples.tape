# The File menu's examples
Set Size 80x24
Run workshop
Alt+F
Up
Enter
Expect "Kaleidoscope"
Golden workshop-examples.golden
Screenshot workshop-examples.png
