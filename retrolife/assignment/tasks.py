"""What each step asks, and its hints. A field in braces is filled for Python or for Pascal.

A line that begins with two spaces is code or a table, and is not wrapped.
"""

from typing import NamedTuple

from retrolife.language import Text


class Task(NamedTuple):
    job: Text  # one line
    common: Text
    python: Text
    pascal: Text
    hints: tuple[Text, ...]
    python_hint: Text  # the last, which shows code
    pascal_hint: Text


def _code(*lines: str) -> str:
    return "".join(f"\n  {line}" for line in lines)


_BEGIN = Text("You could begin like this:", "Начать можно так:")

_NEAR = Task(
    Text(
        "Count the live neighbours of the cell in row i, column j.",
        "Сколько соседей у клетки в строке i, столбце j.",
    ),
    Text(
        'Life is played on a board of 21 rows and 40 columns. A live cell is "*", and an empty one is ".". '
        "A cell's fate depends on its neighbours: the eight cells that touch it by a side or a corner.\n"
        "Count the live neighbours of the cell in row i, column j. The cell itself does not count. A cell "
        "on the edge has fewer neighbours, since there is no life beyond the board.",
        'Поле игры "Жизнь" состоит из 21 строки и 40 столбцов. Фишка (живая клетка) обозначается "*", '
        'пустая клетка - ".". Судьба клетки зависит от соседей: фишек в восьми клетках вокруг неё.\n'
        "Сосчитайте соседей клетки в строке i, столбце j. Сама клетка не в счёт. Не забудьте о краях: за "
        "пределами поля фишек нет.",
    ),
    Text(
        "gen is a list of rows, and gen[i][j] is a cell. Rows go from 0 to 20 and columns from 0 to 39; "
        "ROWS is 21 and COLUMNS is 40. Put your code in place of pass, and give the answer with return.",
        "Поле gen - список списков, gen[i][j] - клетка. Строки нумеруются от 0 до 20, столбцы от 0 до 39; "
        "ROWS равно 21, COLUMNS равно 40. Пишите код вместо слова pass, ответ верните через return.",
    ),
    Text(
        "Gen is an array of strings, and Gen[i][j] is a cell. Rows go from 1 to NSmax (21) and columns from "
        "1 to NCscr (40). Give the answer by assigning it to the function's name: Near := n.",
        "Gen - это массив строк, Gen[i][j] - клетка. Строки нумеруются от 1 до NSmax (21), столбцы от 1 до "
        "NCscr (40). Ответ присвойте имени функции: Near := n.",
    ),
    (
        Text(
            "Go over the 3x3 square with two loops, one inside the other: rows i-1 to i+1, columns j-1 to "
            "j+1.",
            "Обойдите квадрат 3x3 двумя вложенными циклами: строки от i-1 до i+1, столбцы от j-1 до j+1.",
        ),
        Text(
            "Before you look at a cell, make sure that it is on the board and is not the middle of the "
            "square.",
            "Прежде чем смотреть на клетку, убедитесь, что она лежит на поле и что это не центр квадрата.",
        ),
    ),
    Text(
        "range stops short of its second number, and gen[-1] is the last row rather than an error:",
        "range не доходит до второго числа, а gen[-1] - не ошибка, а последняя строка:",
    )
    + _code(
        "n = 0",
        "for ii in range(i - 1, i + 2):",
        "    for jj in range(j - 1, j + 2):",
        "        if 0 <= ii < ROWS and 0 <= jj < COLUMNS:",
        "            ...",
    ),
    _BEGIN
    + _code(
        "var ii, jj, n: integer;",
        "begin",
        "  n := 0;",
        "  for ii := i-1 to i+1 do",
        "    for jj := j-1 to j+1 do",
        "      if (ii >= 1) and (ii <= NSmax) and ...",
    ),
)

_ANSWER_PYTHON = Text(
    "Return True if it is empty, and False if not.", "Верните True, если там пусто, иначе False."
)
_ANSWER_PASCAL = Text(
    "The result is true if it is empty, and false if not.", "Результат: true, если там пусто, иначе false."
)
_ONE_IS_ENOUGH = Text(
    'One live cell is enough to answer "no". You can answer "yes" only after the loop has seen every cell.',
    'Для ответа "нет" хватит одной фишки. Ответить "да" можно только после цикла, просмотрев все клетки.',
)

_EMPTY_LINE = Task(
    Text("Tell whether row i has no live cell.", "Верно ли, что в строке i нет фишек."),
    Text(
        "To keep a colony in the middle of the board, we must know where it begins and ends. That takes two "
        "small functions, and this is the first.\nTell whether row i is empty: none of its 40 cells is "
        "alive.",
        "Чтобы держать колонию в центре поля, надо знать, где она начинается и где кончается. Для этого "
        "нужны две небольшие функции, и это первая.\n"
        "Определите, пуста ли строка i, то есть все ли её 40 клеток пусты.",
    ),
    _ANSWER_PYTHON,
    _ANSWER_PASCAL,
    (
        Text(
            "The row stays the same, and the column goes from {first} to {last_column}.",
            "Номер строки не меняется, а номер столбца пробегает значения от {first} до {last_column}.",
        ),
        _ONE_IS_ENOUGH,
    ),
    Text("Python can search a row by itself:", "Python умеет искать в строке и сам:")
    + _code('"*" in gen[i]'),
    Text("This is 0 when the row has no star:", "Это выражение равно 0, если звёздочки в строке нет:")
    + _code("Pos('*', Gen[i])"),
)

_EMPTY_COL = Task(
    Text("Tell whether column j has no live cell.", "Верно ли, что в столбце j нет фишек."),
    Text(
        "Now the same for a column. Tell whether column j is empty: none of its 21 cells is alive.",
        "Теперь то же для столбца. Определите, пуст ли столбец j, то есть все ли его клетки (их 21) пусты.",
    ),
    _ANSWER_PYTHON,
    _ANSWER_PASCAL,
    (
        Text(
            "The column stays the same, and the row goes from {first} to {last_row}. The row is still the "
            "first index: {gen}[i][j].",
            "Номер столбца не меняется, а номер строки пробегает значения от {first} до {last_row}. Первым "
            "индексом по-прежнему идёт строка: {gen}[i][j].",
        ),
        _ONE_IS_ENOUGH,
    ),
    _BEGIN + _code("for i in range(ROWS):", '    if gen[i][j] == "*":', "        return False"),
    _BEGIN + _code("EmptyCol := true;", "for i := 1 to NSmax do", "  if Gen[i][j] = '*' then ..."),
)

_NEW_GEN = Task(
    Text("Make the next generation by Conway's rules.", "Следующее поколение по правилам Конвея."),
    Text(
        "Make one move of the game. All the cells change at once, those on the edge too:\n"
        "  a live cell with 2 or 3 live neighbours survives;\n"
        "  a live cell with any other number dies;\n"
        "  an empty cell with exactly 3 live neighbours comes alive.",
        "Сделайте один ход игры. Все клетки, в том числе крайние, меняются одновременно:\n"
        "  фишка с 2 или 3 соседями выживает;\n"
        "  фишка с любым другим числом соседей гибнет;\n"
        "  в пустой клетке ровно с 3 соседями рождается фишка.",
    ),
    Text(
        "Return a new board, and leave gen as it was. empty_gen() gives an empty board.",
        "Верните новое поле, а gen оставьте как было. Пустое поле даёт функция empty_gen().",
    ),
    Text(
        "Read Gen1 and leave it as it was. Put the new generation in Gen2, which still holds something old. "
        "S0 is an empty row.",
        "Прежнее поколение лежит в Gen1, менять его нельзя. Новое запишите в Gen2; учтите, что там остались "
        "прежние данные. Пустая строка поля - это константа S0.",
    ),
    (
        Text(
            "Go over every cell, and ask your {near} how many neighbours it has.",
            "Переберите все клетки и для каждой узнайте число соседей у своей функции {near}.",
        ),
        Text(
            "Count on the old board and write on the new one. Otherwise the first changes spoil the later "
            "counts.",
            "Соседей считайте на старом поле, а пишите на новое. Иначе первые изменения испортят подсчёт.",
        ),
    ),
    _BEGIN
    + _code(
        "new = empty_gen()",
        "for i in range(ROWS):",
        "    for j in range(COLUMNS):",
        "        n = near(i, j, gen)",
        "        if n == 3 or ...",
    ),
    _BEGIN
    + _code(
        "for i := 1 to NSmax do Gen2[i] := S0;",
        "for i := 1 to NSmax do",
        "  for j := 1 to NCscr do begin",
        "    n := Near(i, j, Gen1);",
        "    if (n = 3) or ...",
    ),
)

_TRANSFORM = Task(
    Text(
        "Move the colony to the centre, and tell whether the run must end.",
        "Перенос колонии в центр поля и признак конца игры.",
    ),
    Text(
        "A colony drifts and grows, so before each move we put it back in the centre. Find the smallest box "
        "that holds all the live cells. If it is {h} rows high and {w} columns wide, it moves so that\n"
        "  its top row is      {top_formula}\n"
        "  its left column is  {left_formula}\n"
        "{sign_end} tells whether the game can go on:\n"
        "  1  no cell is alive; the other results do not matter then\n"
        "  3  too wide: {w} is 39 or more\n"
        "  2  not too wide, but too tall: {h} is 20 or more\n"
        "  0  none of these\n"
        "A colony that is too wide or too tall is centred all the same.",
        "Колония смещается и растёт, поэтому перед каждым ходом её возвращают в центр. Найдите наименьший "
        "прямоугольник со всеми фишками. Пусть его высота {h}, а ширина {w}. После переноса\n"
        "  его верхняя строка  {top_formula}\n"
        "  его левый столбец   {left_formula}\n"
        "Признак {sign_end} говорит, можно ли играть дальше:\n"
        "  1  фишек нет; остальные результаты тогда не важны\n"
        "  3  предел ширины: {w} равно 39 или больше\n"
        "  2  по ширине предела нет, а по высоте есть: {h} равно 20 или больше\n"
        "  0  игра продолжается\n"
        "Колонию, дошедшую до предела, тоже нужно перенести в центр.",
    ),
    Text("Return four values, the new board first:", "Верните четыре значения, первым - новое поле:")
    + _code("return centred, i1, h, sign_end"),
    Text(
        "The colony is in Gen2. Put the centred one in Gen1, which still holds something old, and set I1, H "
        "and SignEnd.",
        "Колония дана в Gen2. Перенесите её в Gen1 (там остались прежние данные) и задайте I1, H и SignEnd.",
    ),
    (
        Text(
            "Go down from the top while {empty_line} says yes. If you run out of rows, the colony is "
            "extinct: deal with that first. Then find the bottom row, and with {empty_col} the two sides.",
            "Идите сверху вниз, пока {empty_line} отвечает, что строка пуста. Если строки кончились, "
            "колония погибла: этот случай разберите первым. Затем найдите нижнюю строку, а с помощью "
            "{empty_col} - левый и правый столбцы.",
        ),
        Text(
            "Both ends belong to the box, so its height is bottom - top + 1, and its width right - left + 1.",
            "Обе границы входят в прямоугольник: высота равна bottom - top + 1, ширина right - left + 1.",
        ),
    ),
    Text("Copy the box to an empty board:", "Перепишите прямоугольник на пустое поле:")
    + _code(
        "centred = empty_gen()",
        "for i in range(h):",
        "    for j in range(w):",
        "        centred[i1 + i][j1 + j] = gen[top + i][left + j]",
    ),
    Text("Copy the box to an empty board:", "Перепишите прямоугольник на пустое поле:")
    + _code(
        "for i := 1 to NSmax do Gen1[i] := S0;",
        "for i := 0 to H-1 do",
        "  for j := 0 to W-1 do",
        "    Gen1[I1+i][J1+j] := Gen2[Top+i][Left+j]",
    ),
)

_OUT = Task(
    Text("Add a generation to the end of the file LIFE.", "Запись поколения в конец файла LIFE."),
    Text(
        "The colony's history is kept in a text file named LIFE. Add one generation to its end. First comes "
        'a header line: a word and the number {count}, such as "Generation 0". Then come {h} rows of the '
        "board, beginning with row {i1}. Write each row whole, all 40 cells, on a line of its own, even if "
        "it is empty. Write nothing else, and no blank lines.",
        "История колонии хранится в текстовом файле LIFE. Допишите в его конец одно поколение. Сначала идёт "
        'заголовок: слово и номер {count}, например "Поколение 0". За ним - {h} строк поля, начиная со '
        "строки {i1}. Каждую пишите целиком, все 40 клеток, даже если фишек в ней нет. Больше ничего в "
        "файле быть не должно, пустых строк тоже.",
    ),
    Text(
        "Open the file for adding, which keeps what it holds:",
        "Откройте файл для дозаписи, тогда прежнее не сотрётся:",
    )
    + _code('with open("LIFE", "a", encoding="utf-8") as file:', "    print(..., file=file)"),
    Text("The file Fout is already open. Leave it open:", "Файл Fout уже открыт, закрывать его не нужно:")
    + _code("writeln(Fout, ...)"),
    (
        Text(
            "The header is written once, before the loop. The last row to write is {i1} + {h} - 1.",
            "Заголовок пишется один раз, до цикла. Последняя нужная строка имеет номер {i1} + {h} - 1.",
        ),
    ),
    Text(
        "A row is a list, and join makes a line of it:",
        "Строка поля - это список; в текст его склеивает join:",
    )
    + _code("for i in range(i1, i1 + h):", '    print("".join(gen[i]), file=file)'),
    Text("A row is a string, and can be written at once:", "Строку поля можно вывести сразу целиком:")
    + _code("for i := I1 to I1+H-1 do writeln(Fout, Gen[i])"),
)

_PERIOD = Task(
    Text(
        "Find this generation's twin in LIFE: its number, or -1.",
        "Номер такого же поколения в файле LIFE или -1.",
    ),
    Text(
        "If a generation has been seen before, everything will repeat, and the game can stop. Read LIFE, "
        "which your {out} has written, and look for a twin of this generation: one that has exactly the "
        "same {h} rows as {gen} has from row {i1} on, and no more rows than that.\n"
        "The answer is the twin's number, or -1 if there is none. The file holds at least one generation, "
        "and they are numbered 0, 1, 2 and so on. Do not change the file.",
        "Если поколение уже встречалось, дальше всё повторится, и игру можно закончить. Прочитайте файл "
        "LIFE, который записала ваша {out}, и поищите двойника: поколение ровно из {h} строк, точно таких "
        "же, как в {gen} начиная со строки {i1}.\n"
        "Ответ - номер двойника или -1, если его нет. В файле есть хотя бы одно поколение, номера идут "
        "подряд: 0, 1, 2 и так далее. Менять файл нельзя.",
    ),
    Text(
        "Read it in the encoding in which it was written:", "Читайте файл в той же кодировке, в какой писали:"
    )
    + _code('with open("LIFE", encoding="utf-8") as file:', "    for line in file:"),
    Text(
        "Put the answer in CountP. Fout is open for writing, and must be so again when you finish:",
        "Ответ запишите в CountP. Файл Fout открыт для записи, и таким же его нужно оставить:",
    )
    + _code(
        "close(Fout); reset(Fout);", "... readln(Fout, S) ... eof(Fout) ...", "close(Fout); append(Fout)"
    ),
    (
        Text(
            'A line that begins with "." or "*" is a row. Any other line is a header, and begins a '
            "generation.",
            'Если строка файла начинается с "." или "*", это клетки. Иначе это заголовок нового поколения.',
        ),
        Text(
            "Gather a generation's rows, and only then compare: first their number, then each row. No "
            "header follows the last generation, so take care not to miss it.",
            "Соберите все строки поколения и лишь потом сравнивайте: сначала их число, затем сами строки. "
            "За последним поколением заголовка нет: не потеряйте его.",
        ),
    ),
    Text("Two lists can be compared whole, with ==:", "Два списка можно сравнить целиком, через ==:")
    + _code(
        'rows = ["".join(row) for row in gen[i1:i1 + h]]',
        "earlier = []",
        "...",
        '        if line[0] in ".*":',
        "            earlier[-1].append(line.strip())",
        "        else:",
        "            earlier.append([])",
    ),
    Text(
        "With the first header read, one generation goes so:",
        "Когда заголовок прочитан, поколение читается так:",
    )
    + _code(
        "n := 0;",
        "repeat",
        "  readln(Fout, S);",
        "  Header := not (S[1] in ['.', '*']);",
        "  if not Header then begin n := n+1; Old[n] := S end",
        "until Header or eof(Fout);",
    ),
)

_EVOLVE = Task(
    Text(
        "Play the whole game, writing LIFE afresh, and tell how it ended.",
        "Вся игра: записать файл LIFE заново и сказать, чем она кончилась.",
    ),
    Text(
        "Put your parts together. Begin LIFE afresh, and repeat for generations 0, 1, 2 and so on:\n"
        "  1. Centre the colony with {transform}.\n"
        "  2. If it is extinct, stop. An empty generation is not written.\n"
        "  3. From generation 1 on, look for a twin with {period}.\n"
        "     If there is one, {sign_end} becomes 4.\n"
        "  4. Write the generation with {out}, even if it is the last.\n"
        "  5. If {sign_end} is not 0, stop. Otherwise move with {new_gen}.\n"
        "The answer is {sign_end}: 1 extinct, 2 too tall, 3 too wide, 4 repeated.",
        "Соберите готовые части вместе. Начните файл LIFE заново и повторяйте для поколений 0, 1, 2 и так "
        "далее:\n"
        "  1. Перенесите колонию в центр: {transform}.\n"
        "  2. Если она погибла, конец. Пустое поколение не записывают.\n"
        "  3. Начиная с поколения 1 ищите двойника: {period}.\n"
        "     Если он нашёлся, {sign_end} становится равным 4.\n"
        "  4. Запишите поколение, даже если оно последнее: {out}.\n"
        "  5. Если {sign_end} не 0, конец. Иначе сделайте ход: {new_gen}.\n"
        "Ответ - {sign_end}: 1 гибель, 2 предел высоты, 3 предел ширины, 4 повтор.",
    ),
    Text("This empties the file, or makes it:", "Так можно очистить или создать файл:")
    + _code('open("LIFE", "w").close()'),
    Text(
        "The start is in Gen2. Open the file first, and close it last:",
        "Начальная колония дана в Gen2. Файл откройте в начале и закройте в конце:",
    )
    + _code("assign(Fout, 'LIFE'); rewrite(Fout);", "...", "close(Fout)"),
    (
        Text(
            "Keep the generation's number in a variable. It begins at 0, and grows by 1 with each move.",
            "Номер поколения храните в переменной: сначала 0, после каждого хода на 1 больше.",
        ),
        Text(
            "The order matters. Written before {period} is asked, a generation would be its own twin. And 0 "
            "is a twin's number too: only -1 means none.",
            "Порядок важен: если записать поколение до вызова {period}, оно найдёт само себя. И помните, "
            "что 0 - тоже номер двойника; его нет только при ответе -1.",
        ),
    ),
    _BEGIN
    + _code(
        "count = 0",
        "while True:",
        "    gen, i1, h, sign_end = transform(gen)",
        "    if sign_end == 1:",
        "        return 1",
    ),
    Text("Two boards take turns:", "Два поля работают по очереди:")
    + _code(
        "repeat",
        "  Transform(Gen2, Gen1, I1, H, SignEnd);",
        "  ...",
        "  if SignEnd = 0 then NewGen(Gen1, Gen2)",
        "until SignEnd > 0;",
    ),
)

_START_GEN = Task(
    Text(
        "Let the user draw the first generation with the keys.",
        "Визуальный генератор: начальную колонию рисуют клавишами.",
    ),
    Text(
        "The screen has 40 columns and 25 rows; x is the column and y the row, both from 1. Fill rows 1 to "
        "21 with the empty board's dots. Rows 23 to 25 are free for help. The cursor starts at x=2, y=2, "
        "and never leaves x 2 to 39, y 2 to 20. Then obey the keys:\n"
        "  Enter  13     set or clear the cell; the cursor stays\n"
        "  Esc    27     finish\n"
        "  Up     0, 72    Down   0, 80    one cell\n"
        "  Left   0, 75    Right  0, 77    one cell\n"
        "  Home   0, 71    End    0, 79    to x=2; to x=39\n"
        "  PgUp   0, 73    PgDn   0, 81    to (2, 2); to (39, 20)\n"
        "A key with two codes takes two reads: first 0, then its own code. Any other key does nothing.",
        "На экране 40 столбцов и 25 строк; x - столбец, y - строка, счёт с 1. Заполните строки с 1 по 21 "
        "точками пустого поля. В строках 23-25 можно написать подсказку. Курсор сначала стоит в x=2, y=2 и "
        "не выходит за пределы: x от 2 до 39, y от 2 до 20. Затем выполняйте команды:\n"
        "  Enter  13     поставить или снять фишку; курсор на месте\n"
        "  Esc    27     закончить\n"
        "  вверх  0, 72    вниз   0, 80    на одну клетку\n"
        "  влево  0, 75    вправо 0, 77    на одну клетку\n"
        "  Home   0, 71    End    0, 79    в x=2; в x=39\n"
        "  PgUp   0, 73    PgDn   0, 81    в (2, 2); в (39, 20)\n"
        "Клавишу с двумя кодами читают дважды: сначала приходит 0, потом её код. Прочие клавиши ничего не "
        "делают.",
    ),
    Text(
        "The cell under the cursor is gen[y - 1][x - 1]. On Esc, return the board. You will need:\n"
        "  clr_scr()               clears the screen\n"
        "  goto_xy(x, y)           moves the cursor\n"
        "  write(text)             writes at the cursor, and moves it on\n"
        "  code = ord(read_key())  waits for a key, and gives its code",
        "Клетка под курсором - это gen[y - 1][x - 1]. По Esc верните поле. Вам понадобятся:\n"
        "  clr_scr()               очистить экран\n"
        "  goto_xy(x, y)           поставить курсор\n"
        "  write(text)             вывести текст; курсор сдвигается\n"
        "  code = ord(read_key())  дождаться клавиши и узнать её код",
    ),
    Text(
        "The cell under the cursor is Gen[y][x]. Gen holds something old at first, and the drawn board at "
        "the end. You will need:\n"
        "  ClrScr                clears the screen\n"
        "  GotoXY(x, y)          moves the cursor\n"
        "  write(S)              writes at the cursor, and moves it on\n"
        "  Code := ord(ReadKey)  waits for a key, and gives its code",
        "Клетка под курсором - это Gen[y][x]. Вначале в Gen лежат прежние данные, а в конце там должно быть "
        "нарисованное поле. Вам понадобятся:\n"
        "  ClrScr                очистить экран\n"
        "  GotoXY(x, y)          поставить курсор\n"
        "  write(S)              вывести текст; курсор сдвигается\n"
        "  Code := ord(ReadKey)  дождаться клавиши и узнать её код",
    ),
    (
        Text(
            "After 40 characters the cursor goes to the next row by itself, so write the rows with no line "
            "end. Writing the screen's very last cell scrolls it.",
            "После 40 символов курсор сам переходит на новую строку, поэтому перевод строки не нужен. "
            "Символ в самой последней клетке экрана сдвигает весь экран вверх.",
        ),
        Text(
            "Keep x and y in variables, and put the cursor there before each key. Enter changes two things: "
            "the board and the screen.",
            "Храните x и y в переменных и ставьте туда курсор перед каждым чтением клавиши. Enter меняет и "
            "поле, и экран.",
        ),
        Text(
            "The letter H has code 72, just as Up has. Only the 0 that comes first tells them apart.",
            "У латинской буквы H тот же код 72, что у стрелки вверх. Отличает их только 0, который приходит "
            "первым.",
        ),
    ),
    _BEGIN
    + _code(
        "while True:",
        "    goto_xy(x, y)",
        "    code = ord(read_key())",
        "    if code == 0:",
        "        code = ord(read_key())",
        "        if code == 72 and y > 2:",
        "            y -= 1",
        "        ...",
        "    elif code == 13:",
    ),
    _BEGIN
    + _code(
        "repeat",
        "  GotoXY(x, y);",
        "  Code := ord(ReadKey);",
        "  if Code = 0 then",
        "    case ord(ReadKey) of",
        "      72: if y > 2 then y := y-1;",
        "      ...",
        "until Code = 27",
    ),
)

TASKS = (_NEAR, _EMPTY_LINE, _EMPTY_COL, _NEW_GEN, _TRANSFORM, _OUT, _PERIOD, _EVOLVE, _START_GEN)
