# A pasted pattern, ready to turn or move
Set Size 80x25
Set Language ru
Run edit pond
Right 5
Down 3
Paste "bo$2bo$3o!"
Expect "поворот"
Golden editor-stamp.golden
Screenshot editor-stamp.png
