# Ctrl+F1 explains the word under the cursor
Set Size 80x24
Run workshop draw.pas
Ctrl+A
Type "floodfill"
Ctrl+F1
Expect "procedure FloodFill"
Golden workshop-word.golden
Screenshot workshop-word.png
