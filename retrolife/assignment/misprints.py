"""The article's misprints, for pupils who write the program from its listings."""

from retrolife.language import Text
from retrolife.paper.blocks import Code, Handout, Heading, Items, Paragraph, Records, Section

_COLUMNS = (
    Text("Section and place", "Раздел и место"),
    Text("Printed", "Напечатано"),
    Text("Should be", "Должно быть"),
    Text("If it stays", "Если не исправить"),
)
_SILENT = (
    (
        "3.1, `Near`",
        "`ii<-NSmax`",
        "`ii<=NSmax`",
        Text(
            "no cell has neighbours, so everything dies at once",
            "соседей ни у кого нет, все фишки сразу гибнут",
        ),
    ),
    (
        "4.1, `NewGen`",
        Text("survival only", "только правило выживания"),
        Text("births too: see the listing below", "ещё и правило рождения (см. ниже)"),
        Text(
            "the blinker shrinks to one counter and dies",
            "от мигалки остаётся одна фишка, потом гибнет и она",
        ),
    ),
    (
        "4.2, `Transform`",
        Text(
            "the copying of `Gen2` into `Gen1` is a comment",
            "копирование `Gen2` в `Gen1` попало в комментарий",
        ),
        Text("a statement", "это оператор, он должен выполняться"),
        Text("every generation is empty", "все поколения пусты"),
    ),
    (
        Text("5, the blank row `S0`", "5, чистая строка `S0`"),
        Text("it starts from a space, `' '`", "её начинают с пробела: `' '`"),
        Text("the empty string, `''`", "с пустой строки: `''`"),
        Text("rows in LIFE begin with a space", "строки файла LIFE начинаются с пробела"),
    ),
    (
        "5, `StartGen1`",
        Text("it clears `Gen2`", "очищается `Gen2`"),
        Text("it clears its parameter, `Gen`", "очищается параметр `Gen`"),
        Text("no harm while it is called with `Gen2`", "ошибка не видна, пока процедуру вызывают для `Gen2`"),
    ),
    (
        Text("5, program 1's main algorithm", "5, основной алгоритм программы 1"),
        "`NCscr:=40`",
        Text("`NCscr:=80`; 40 is for program 2", "`NCscr:=80`; 40 столбцов - в программе 2"),
        Text("rows are half as long", "строки вдвое короче"),
    ),
    (
        "6, `Star`",
        Text("both branches print `*`", "в обеих ветвях выводится `*`"),
        Text("a dot when a counter is taken off", "когда фишку снимают, выводится точка"),
        Text("a cleared cell still shows a counter", "снятая фишка остаётся на экране"),
    ),
    (
        Text("6, the scan codes", "6, таблица скан-кодов"),
        "PgUp 81, PgDn 73",
        "PgUp 73, PgDn 81",
        Text("the two keys are swapped", "клавиши меняются ролями"),
    ),
)
_OBVIOUS = (
    (
        "3.3, `EmptyCol`",
        Text("the result is assigned to `EmptyLine`", "результат присваивается `EmptyLine`"),
        "`EmptyCol`",
    ),
    ("4.4, `Period`", "`Gen[I]+j-1]`", "`Gen[I1+j-1]`"),
    (
        Text("6, the first help line", "6, первая строка подсказки"),
        Text("a long dash", "длинное тире"),
        Text("a hyphen: code page 866 has no dash", "дефис: в кодировке 866 тире нет"),
    ),
)
_NEW_GEN = """\
for i := 1 to NSmax do
  for j := 1 to NCscr do begin
    n := Near(i, j, Gen1);
    if (n = 3) or ((n = 2) and (Gen1[i][j] = '*')) then Gen2[i][j] := '*'
  end;"""
_IN_THE_TASKS = (
    Text(
        "Task 3 says that six pentominoes die and one makes a loaf. In fact five die and two make loaves.",
        "В задаче 3 сказано, что шесть пентамино погибают, а одно превращается в каравай. На самом деле "
        "погибают пять, а караваев получается два.",
    ),
    Text(
        "Example 3 and task 2 call the ring of six counters a honey farm (пасека), and four such rings a "
        "beehive (улей). The usual names are the other way round.",
        "В примере 3 и задаче 2 кольцо из шести фишек названо пасекой, а четыре таких кольца - ульем. "
        "Принято наоборот: пасека состоит из ульев.",
    ),
)

MISPRINTS = Handout(
    Text("Misprints in the article", "Опечатки в статье"),
    (
        Paragraph(
            Text(
                "The prose of Yu. A. Sokolinsky's article is right, but several of its listings are not, at "
                "least in the electronic copy. Where the two disagree, trust the prose.",
                "В статье Ю. А. Соколинского всё объяснено верно, но в алгоритмах есть опечатки (по крайней "
                "мере, в электронной копии). Если текст и алгоритм расходятся, верьте тексту.",
            )
        ),
        Heading(Text("Those that a compiler lets through", "Опечатки, которых не заметит компилятор")),
        Records(_COLUMNS, _SILENT),
        Heading(Text("Those that you will notice at once", "Опечатки, которые видны сразу")),
        Records(_COLUMNS[:-1], _OBVIOUS),
        Heading(Text("The mended NewGen", "Исправленная процедура NewGen")),
        Paragraph(
            Text(
                "Clear `Gen2` first. Count neighbours in `Gen1` only, and write to `Gen2` only.",
                "Сначала очистите `Gen2`. Соседей считайте только в `Gen1`, а фишки ставьте только в `Gen2`.",
            )
        ),
        Code(_NEW_GEN),
        Section(
            (
                Heading(Text("Read this after you have done the tasks", "Прочитайте, когда решите задачи")),
                Items(_IN_THE_TASKS),
            ),
            "cut-off",
        ),
    ),
    """
h2 { margin-top: 4mm }
table { font-size: 9pt; line-height: 1.2 }
td { padding-block: .9mm }
td:first-child { width: 21% }
.cut-off { margin-top: 4mm; border-top: .75pt dashed }
""",
)
