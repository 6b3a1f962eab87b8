# The nine steps
Set Size 80x24
Run workshop
Type "return 0"
F9
Escape
F4
Expect "not written"
Golden workshop-steps.golden
Screenshot workshop-steps.png
