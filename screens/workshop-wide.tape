# A wide window keeps the task beside the editor
Set Size 160x30
Run workshop life.pas
Expect "Near(3, 4, Gen)"
Expect "function EmptyLine"
Golden workshop-wide.golden
Screenshot workshop-wide.png
