# Draw a glider, run it, page through its file
# The film that opens the README.
Output demo.gif
Set Size 80x25
Set TypingSpeed 180ms
Run edit

Sleep 700ms
Right@60ms 6
Down@60ms 3
Enter
Right
Down
Enter
Down
Enter
Left
Enter
Left
Enter
Sleep 900ms

Escape
Wait /period 4/
Sleep 3500ms

Enter
Expect "Поколение"
Home
Sleep 1200ms
Right@700ms 4
Sleep 2500ms
Golden demo.golden
