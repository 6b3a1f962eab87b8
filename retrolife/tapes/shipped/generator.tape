# The keys and limits of the visual generator (program 2 of the article)
#
#     retrolife play generator --exec ./life
#
# It asks nothing about the wording of the help lines or about colours, so any language will do.
# Checks are Waits, so a program may pause before it draws. A failure shows the latest Hint, in English or in Russian.
Set Version 1
Set WaitTimeout 3s
Set FileNames dos
Set Screen dos
Run edit --pure

Hint "At the start, rows 1 to 21 should each show 40 dots." "В начале в строках с 1-й по 21-ю должно быть по 40 точек."
Wait@10s /\A(\.{40}(?!\.).*\n){21}/
Expect No At 1 22 "...."
Hint "There should be help lines under the board." "Под полем должны быть строки подсказки."
Wait /\A(.*\n){21}\s*\S/
Hint "The cursor should start at column 2, row 2." "В начале курсор должен стоять в столбце 2, строке 2."
Wait Cursor 2 2

Hint "→ (codes 0, 77) should move the cursor one cell right." "Клавиша → (коды 0, 77) должна сдвигать курсор на клетку вправо."
Right
Wait Cursor 3 2
Hint "↓ (codes 0, 80) should move the cursor one cell down." "Клавиша ↓ (коды 0, 80) должна сдвигать курсор на клетку вниз."
Down
Wait Cursor 3 3
Hint "← (codes 0, 75) should move the cursor one cell left." "Клавиша ← (коды 0, 75) должна сдвигать курсор на клетку влево."
Left
Wait Cursor 2 3
Hint "↑ (codes 0, 72) should move the cursor one cell up." "Клавиша ↑ (коды 0, 72) должна сдвигать курсор на клетку вверх."
Up
Wait Cursor 2 2

# After a key that must do nothing comes one that moves, so the check cannot pass too early.
Hint "The cursor should not go above row 2. Pressed at 2,2: ↑ →" "Курсор не должен подниматься выше строки 2. В позиции 2,2 нажато: ↑ →"
Up Right
Wait Cursor 3 2
Hint "The cursor should not go left of column 2. Pressed at 3,2: ← ← ↓" "Курсор не должен уходить левее столбца 2. В позиции 3,2 нажато: ← ← ↓"
Left 2 Down
Wait Cursor 2 3

Hint "End (codes 0, 79) should take the cursor to column 39 of its row." "End (коды 0, 79) должна ставить курсор в столбец 39 той же строки."
End
Wait Cursor 39 3
Hint "Home (codes 0, 71) should take the cursor to column 2 of its row." "Home (коды 0, 71) должна ставить курсор в столбец 2 той же строки."
Home
Wait Cursor 2 3
Hint "PgDn (codes 0, 81) should take the cursor to column 39, row 20." "PgDn (коды 0, 81) должна ставить курсор в столбец 39, строку 20."
PageDown
Wait Cursor 39 20
Hint "PgUp (codes 0, 73) should take the cursor to column 2, row 2." "PgUp (коды 0, 73) должна ставить курсор в столбец 2, строку 2."
PageUp
Wait Cursor 2 2

Hint "The cursor should not go below row 20. Pressed: PgDn ↓ ←" "Курсор не должен опускаться ниже строки 20. Нажато: PgDn ↓ ←"
PageDown Down Left
Wait Cursor 38 20
Hint "The cursor should not go right of column 39. Pressed at 38,20: → → ↑" "Курсор не должен уходить правее столбца 39. В позиции 38,20 нажато: → → ↑"
Right 2 Up
Wait Cursor 39 19

Hint "Letters should not move the cursor: an arrow sends 0 before its code, and a letter does not. Pressed at 39,19: H H K ←" "Буквы не должны двигать курсор: у стрелки перед кодом приходит 0, а у буквы нет. В позиции 39,19 нажато: H H K ←"
Type "HHK" Left
Wait Cursor 38 19
Hint "Other keys should do nothing. Pressed at 38,19: Insert F5 ↑" "Остальные клавиши не должны ничего делать. В позиции 38,19 нажато: Insert F5 ↑"
Insert F5 Up
Wait Cursor 38 18

Hint "Enter should put * in the cell under the cursor, here column 4, row 3." "Enter должна ставить * в клетку под курсором, здесь это столбец 4, строка 3."
PageUp Right 2 Down Enter
Wait At 1 3 "...*."
Hint "After Enter the cursor should stay where it was. Writing moves it on, so put it back." "После Enter курсор должен остаться на месте. При выводе он сдвигается, его нужно вернуть."
Wait Cursor 4 3
Hint "A second Enter should take the * away again." "Повторное нажатие Enter должно снимать фишку."
Enter
Wait At 1 3 "....."

# This figure is unlike all its turns and reflections, and the cell just cleared lies within its box.
Hint "Enter was pressed at 2,3, 2,2, 3,2 and 4,2, so those four cells should show *." "Enter нажата в позициях 2,3, 2,2, 3,2 и 4,2: в этих четырёх клетках должны стоять *."
Left 2 Enter Up Enter Right Enter Right Enter
Wait /\A\.{40}.*\n\.\*{3}\.{36}.*\n\.\*\.{38}.*\n(\.{40}.*\n){18}/

# The article's program waits for a key before it closes its file, so Enter is pressed for as long as needed.
Hint "After Esc the program should write the generations to the file LIFE, in rows of 40 dots and stars, and close it." "После Esc программа должна записать поколения в файл LIFE, строками по 40 точек и звёздочек, и закрыть его."
Escape
Enter 20 Until File LIFE /^ ?[.*]{40}\s*$/
Hint "In LIFE, rows and columns are swapped. The row, y, is the first index of the board." "В файле LIFE строки перепутаны со столбцами. Первый индекс поля - это строка, то есть y."
Expect No File LIFE /\A(.*\n)??( ?\.{40}\s*\n)* ?\.+\*\*\.+\s*\n( ?\.+\*\.+\s*\n){2}/
Hint "LIFE should begin with the figure that was drawn, centred:\n  ..................***...................\n  ..................*....................." "Файл LIFE должен начинаться с нарисованной фигуры, сдвинутой в центр:\n  ..................***...................\n  ..................*....................."
Enter 20 Until File LIFE /\A((?! ?[.*]{40}).*\n| ?\.{40} *\n)* ?\.{18}\*{3}\.{19} *\n ?\.{18}\*\.{21} *$/
Hint "Generation 1 in LIFE should be:\n  ....................*...................\n  ...................**...................\n  ...................*...................." "Поколение 1 в файле LIFE должно быть таким:\n  ....................*...................\n  ...................**...................\n  ...................*...................."
Enter 20 Until File LIFE /^ ?\.{20}\*\.{19} *\n ?\.{19}\*\*\.{19} *\n ?\.{19}\*\.{20} *$/
Hint "The program should end without an error." "Программа должна завершиться без ошибки."
Sleep 0  # a tape's end is judged as a part of its last line
