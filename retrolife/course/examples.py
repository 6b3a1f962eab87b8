"""The rules, the article's three examples, and the blinker on the edge."""

from retrolife.course.asking import fate_of, period_of, remains_of, settling
from retrolife.course.lesson import FIRST_MOVE, Figure, Lesson
from retrolife.course.questions import Count, Selection
from retrolife.language import Text
from retrolife.life.pattern import Pattern

_SAMPLE = Figure(Pattern.from_picture(".*../***./.*.*/...*"))
_SAMPLE_MOVE = _SAMPLE.first_move
_BLINKER = Figure.of("blinker")
_CORNER = Figure.of("triplet-a")
_ROW = Figure.of("row-of-seven")
_ON_EDGE = Figure(_BLINKER.pattern, on_edge=True)

_READ_AGAIN = Text("Read the rules once more.", "Перечитайте правила.")
_ASK_FOR_COUNTS = Text(
    "Open the figure and press N: every cell shows how many neighbours it has.",
    "Откройте фигуру и нажмите N: у каждой клетки появится число её соседей.",
)
_WHAT_BECOMES = Text("What becomes of this colony?", "Какая судьба ждёт эту колонию?")

_RULES = Lesson(
    "rules",
    Text("The rules", "Правила игры"),
    Text(
        "Counters (*) live in the cells of a board. A cell's neighbours are the counters in the eight cells "
        "around it. In one move:\n"
        "• a counter with 2 or 3 neighbours survives;\n"
        "• with fewer it dies of loneliness, with more of overcrowding;\n"
        "• an empty cell with exactly 3 neighbours gets a new counter.\n"
        "All this happens at once and gives the next generation. The start is generation 0.",
        "В клетках поля живут фишки (*). Соседями клетки считаются фишки в восьми клетках вокруг неё. "
        "За один ход:\n"
        "• фишка с двумя или тремя соседями выживает;\n"
        "• если соседей меньше или больше, фишка гибнет;\n"
        "• в пустой клетке ровно с тремя соседями рождается фишка.\n"
        "Всё это происходит одновременно, и получается новое поколение. Начальное поколение имеет номер 0.",
    ),
    (_SAMPLE,),
    (
        Selection(
            "survival",
            Text("With how many neighbours does a counter survive?", "При скольких соседях фишка выживает?"),
            (2, 3),
            _READ_AGAIN,
            among=range(9),
        ),
        Count(
            "birth",
            Text("How many neighbours does a birth take?", "Сколько соседей нужно для рождения?"),
            (3,),
            _READ_AGAIN,
            {2: Text("Two are enough only to survive.", "Двух хватает только на то, чтобы выжить.")},
        ),
        Count(
            "doomed",
            Text(
                "How many of this figure's counters die in the first move?",
                "Сколько фишек этой фигуры погибнет на первом ходу?",
            ),
            (len(_SAMPLE_MOVE.doomed),),
            _ASK_FOR_COUNTS,
        ),
        Count(
            "born",
            Text("And how many are born?", "А сколько родится?"),
            (len(_SAMPLE_MOVE.births),),
            _ASK_FOR_COUNTS,
        ),
    ),
    Text(
        "The commonest slip is to take a counter off, or put one on, before every cell has been counted. "
        "That is why the game by hand uses two colours: a doomed counter is still a neighbour, and a newborn "
        "one is not yet. A program needs two arrays for the same reason.",
        "Чаще всего ошибаются так: снимают или ставят фишку, ещё не досчитав соседей у остальных клеток. "
        "Потому вручную и играют фишками двух цветов: обречённая фишка всё ещё считается соседом, "
        "а новорождённая пока не считается. По той же причине программе нужны два массива.",
    ),
    stage="by-hand",
    forecast=FIRST_MOVE,
)

_EXAMPLE_1 = Lesson(
    "example-1",
    Text("Example 1. The blinker", "Пример 1. Мигалка"),
    Text(
        "Three counters in a row. Count the neighbours of each, then those of the empty cells beside them, "
        "and try to see the next generation before the computer shows it.\n"
        "If a figure comes back, the number of moves that this takes is called its period.",
        "Три фишки стоят в ряд. Сосчитайте соседей у каждой из них, потом у пустых клеток рядом и попробуйте "
        "представить себе следующее поколение раньше, чем его покажет компьютер.\n"
        "Если фигура повторяется, то число ходов от повтора до повтора называют её периодом.",
    ),
    (_BLINKER,),
    (
        period_of(
            _BLINKER,
            Text("What is the blinker's period?", "Каков период мигалки?"),
            {
                1: Text(
                    "After one move the row stands upright, and that is a different picture.",
                    "После одного хода ряд стоит вертикально, а это уже другая картина.",
                )
            },
        ),
    ),
    Text(
        "The two ends die, the middle survives, and counters are born on either side of it. So the row lies "
        "and stands by turns, for ever. A figure that comes back in the same place is called an oscillator.",
        "Крайние фишки гибнут, средняя выживает, а по обе стороны от неё рождаются новые. Поэтому ряд "
        "становится то вертикальным, то горизонтальным, и так без конца. Фигуру, которая повторяется на "
        "одном месте, называют осциллятором.",
    ),
)

_EXAMPLE_2 = Lesson(
    "example-2",
    Text("Example 2. Three counters, bent", "Пример 2. Три фишки домиком"),
    Text(
        "Three counters again, but the middle one has moved up by one cell. Does so small a change matter? "
        "Make your prediction, then check it.",
        "Снова три фишки, только средняя поднята на одну клетку. Изменит ли это что-нибудь? "
        "Сначала сделайте прогноз, а потом проверьте себя.",
    ),
    (_CORNER,),
    (
        fate_of(_CORNER, _WHAT_BECOMES),
        Count(
            "generation",
            Text("In which generation does that happen?", "В каком поколении это случится?"),
            (_CORNER.ending.generation,),
            Text(
                "Step through it. The start is generation 0.",
                "Пройдите по шагам. Счёт поколений идёт с нуля.",
            ),
            {
                _CORNER.ending.generation - 1: Text(
                    "That generation still has counters. Make one more move.",
                    "В этом поколении фишки ещё есть. Сделайте ещё один ход.",
                )
            },
        ),
    ),
    Text(
        "The first move leaves two counters side by side. Each has one neighbour, and two cannot give a "
        "birth, so the second move empties the board. An empty generation is not written to the LIFE file.",
        "После первого хода остаются две фишки рядом. У каждой только один сосед, а для рождения двух фишек "
        "мало, и после второго хода поле пустеет. Говорят, что популяция выродилась. Пустое поколение в файл "
        "LIFE не записывают.",
    ),
)

_EXAMPLE_3 = Lesson(
    "example-3",
    Text("Example 3. A row of seven", "Пример 3. Ряд из семи фишек"),
    Text(
        "A longer row has a much longer story. Try the first two or three moves by hand, and you will "
        "see why people leave this game to computers.",
        "У длинного ряда и история куда длиннее. Попробуйте сделать два-три хода вручную, и вы поймёте, "
        "почему эту игру поручают компьютеру.",
    ),
    (_ROW,),
    (
        settling(
            "settles",
            Text(
                "In which generation does the colony take its final form?",
                "В каком поколении колония принимает окончательный вид?",
            ),
            _ROW,
        ),
        remains_of(
            _ROW,
            Text("What does it turn into?", "Во что она превращается?"),
            *("block", "traffic-light", "honey-farm", "loaf"),
        ),
    ),
    Text(
        "A figure that a move leaves unchanged is called stable, or a still life. The ring of six counters "
        "is a beehive, and four of them placed like this are a honey farm. The article has these two names "
        "the other way round: it calls the ring пасека (honey farm) and the four улей (beehive).",
        "Фигуру, которая от хода к ходу не меняется, называют устойчивой. Кольцо из шести фишек принято "
        "называть ульем, а четыре улья, расставленные крестом, - пасекой. В статье наоборот: кольцо названо "
        "пасекой, а вся четвёрка ульем.",
    ),
    finds=(
        Figure.of("beehive", Text("beehive", "улей")),
        Figure.of("honey-farm", Text("honey farm", "пасека")),
    ),
    caveat=Text(
        "The article swaps the names of two figures here. We use the usual ones.",
        "В статье названия двух фигур перепутаны. Мы пользуемся общепринятыми.",
    ),
)

_EDGE = Lesson(
    "edge",
    Text("The blinker on the edge", "Мигалка на краю поля"),
    Text(
        "The rules were made for an endless board, and ours has edges. Here is the blinker again, this time "
        "in the very top row. There are no cells above it, and nobody will move it to the middle.",
        "Правила придуманы для бесконечного поля, а у нашего есть края. Перед вами знакомая мигалка, только "
        "лежит она в самой верхней строке. Выше клеток нет, и на середину её никто не передвинет.",
    ),
    (_ON_EDGE,),
    (
        Count(
            "population",
            Text("How many counters are there after one move?", "Сколько фишек будет после первого хода?"),
            (len(_ON_EDGE.first_move.after),),
            _ASK_FOR_COUNTS,
            {3: Text("Is there room for both births?", "Хватит ли места обеим новым фишкам?")},
        ),
        fate_of(
            _ON_EDGE,
            _WHAT_BECOMES,
            {
                _BLINKER.fate: Text(
                    "It would in the middle of the board. Make two moves here, on the edge.",
                    "Так было бы посреди поля. Сделайте два хода здесь, на краю.",
                )
            },
        ),
    ),
    Text(
        "One of the two births falls off the board, and the two counters that are left die of loneliness. "
        "The edge has changed the colony's fate. That is why the program allows no counter on the edge, "
        "centres every generation, and stops when even that is not enough.",
        "Одной из двух новых фишек негде родиться, а оставшаяся пара гибнет от одиночества. Край поля "
        "изменил судьбу колонии! Вот почему программа не даёт ставить фишки на край, каждое поколение "
        "переносит в центр, а когда и это не спасает, останавливается.",
    ),
    stage="by-hand",
)

EXAMPLES: tuple[Lesson, ...] = (_RULES, _EXAMPLE_1, _EXAMPLE_2, _EXAMPLE_3, _EDGE)
