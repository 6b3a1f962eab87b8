# Any program under the debugger: a breakpoint, a watch and the calls
Set Size 80x24
Fixture fixtures/workshop-towers.txt towers.pas
Run workshop towers.pas
Down 8
Ctrl+F8
Ctrl+F9
Expect "Move"
Ctrl+F7
Type "Height[B]"
Enter
Ctrl+F9 3
F8
Ctrl+F3
Expect "The calls"
Golden workshop-debug-calls.golden
Screenshot workshop-debug-calls.png
