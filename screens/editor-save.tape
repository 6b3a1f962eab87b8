# Saving asks before it replaces
Set Size 80x24
Run edit glider
F2
Enter
F2
Enter
Expect "already exists"
Golden editor-save.golden
Screenshot editor-save.png
