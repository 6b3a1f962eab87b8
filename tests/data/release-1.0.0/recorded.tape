# Recorded by retrolife
Set Version 1
Set Size 80x25
Set Language en
Set Seed 22820
Run edit -o drawn.life

Sleep 1.75s
Enter
Right
Enter
Right
Enter
Sleep 350ms
Escape
Sleep 1.45s
Type "q"
