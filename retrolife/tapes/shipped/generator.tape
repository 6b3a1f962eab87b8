# The keys and limits of the visual generator (program 2 of the article)
#
#     retrolife play generator --exec ./life
#
# It asks nothing about the wording of the help lines or about colours, so any language will do.
Set Version 1
Set WaitTimeout 3s
Run edit --pure

# An empty board of 40x21, help lines under it, and the cursor at 2,2
Expect@10s At 1 21 /\.{40}(?!\.)/
Expect At 1 1 /\.{40}(?!\.)/
Expect No At 1 22 "."
Expect /Enter/
Expect /Esc|ESC/
Expect Cursor 2 2

# Each arrow moves one cell
Right
Expect Cursor 3 2  # Right: 0, 77
Down
Expect Cursor 3 3  # Down: 0, 80
Left
Expect Cursor 2 3  # Left: 0, 75
Up
Expect Cursor 2 2  # Up: 0, 72

# The cursor stays off the top and left edges
Up
Right
Expect Cursor 3 2  # Up stops at row 2
Left 2
Down
Expect Cursor 2 3  # Left stops at column 2

# End and Home keep the row
End
Expect Cursor 39 3  # End: 0, 79, to column 39
Home
Expect Cursor 2 3  # Home: 0, 71, to column 2

# PgDn and PgUp go to the corners
PageDown
Expect Cursor 39 20  # PgDn: 0, 81, to 39,20
PageUp
Expect Cursor 2 2  # PgUp: 0, 73, to 2,2

# The cursor stays off the bottom and right edges
PageDown
Down
Left
Expect Cursor 38 20  # Down stops at row 20
Right 2
Up
Expect Cursor 39 19  # Right stops at column 39

# A letter is not the key that has its code, and other extended keys do nothing
Type "HHK"
Insert
F5
Left
Expect Cursor 38 19  # typed H (72) and K (75) are not Up and Left

# Enter sets and clears a cell, and the cursor stays
PageUp
Enter
Expect At 1 2 ".*."  # Enter sets a cell
Expect Cursor 2 2  # Enter leaves the cursor where it is
Enter
Expect At 1 2 "..."  # Enter again clears it

# Esc runs the colony: a blinker, centred, into the file LIFE
Enter
Right
Enter
Right
Enter
Expect At 1 2 ".***."
Escape
Expect File LIFE /^ ?\.{18}\*{3}\.{19}$/  # generation 0, centred
Expect File LIFE /(^ ?\.{19}\*\.{20}\n){3}/  # generation 1
