# A random fill
Set Size 80x24
F7
Down
Enter
F7
Expect "The whole board"
Golden editor-random.golden
Screenshot editor-random.png
