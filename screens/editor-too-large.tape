# A pattern that does not fit
Set Size 80x24
Paste "50o!"
Expect "38x19"
Golden editor-too-large.golden
Screenshot editor-too-large.png
