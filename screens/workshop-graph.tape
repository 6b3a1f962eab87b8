# A Pascal program on Graph, from the examples
Set Size 80x24
Run workshop
Alt+F
Up
Enter
Down 3
Enter
Expect "tree.pas"
Ctrl+R
Sleep 5s
Golden workshop-graph.golden
Screenshot workshop-graph.png
