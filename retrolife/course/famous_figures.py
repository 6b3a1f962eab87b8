"""Tasks 4 to 9: the figures that have names."""

from retrolife.course.asking import period_of, remains_of, settling
from retrolife.course.lesson import Figure, Lesson
from retrolife.course.questions import Choice, Count, Selection
from retrolife.language import Text

_FLIP_FLOPS = (
    Figure.of("beacon", Text("beacon", "бакен")),
    Figure.of("clock", Text("clock", "часы")),
    Figure.of("toad", Text("toad", "жаба")),
    Figure.of("barber-pole", Text("pole", "палка")),
)
_PINWHEEL = Figure.of("pinwheel")
_EIGHT = Figure.of("figure-eight")
_GLIDER = Figure.of("glider")
_PI = Figure.of("wide-pi")
_CAT = Figure.of("cheshire-cat")
_GRIN = Figure.of("grin", Text("the grin", "улыбка"))

_DIAGONALS = {
    (-1, -1): Text("up and left", "вверх и влево"),
    (1, -1): Text("up and right", "вверх и вправо"),
    (1, 1): Text("down and right", "вниз и вправо"),
    (-1, 1): Text("down and left", "вниз и влево"),
}
_PULSAR_POPULATIONS = tuple(_PI.run.pattern(_PI.settles_at + age).population for age in range(_PI.period))

_TASK_4 = Lesson(
    "task-4",
    Text("Task 4. Flip-flops", "Задача 4. Флип-флопы"),
    Text(
        "These four look nothing alike, yet players of Life put them in one family. Run each of them and "
        "find what they have in common.",
        "Эти четыре фигуры совсем не похожи, и всё же любители игры относят их к одному семейству. "
        "Запустите каждую и найдите, что у них общего.",
    ),
    _FLIP_FLOPS,
    (
        period_of(
            _FLIP_FLOPS[0],
            Text(
                "After how many moves does each come back?", "Через сколько ходов повторяется каждая из них?"
            ),
        ),
    ),
    Text(
        "A flip-flop has just two pictures and shows them in turn, like a switch. You already know the "
        "smallest: the blinker.",
        "У флип-флопа всего два состояния, и он перескакивает из одного в другое, как выключатель. Самый "
        "маленький флип-флоп вам уже знаком: это мигалка.",
    ),
    caveat=Text(
        "Our copy of the article has no pictures. That its pole is this short barber pole is our guess.",
        "В нашем экземпляре статьи нет рисунков. Мы лишь предполагаем, что палка выглядела так.",
    ),
)

_TASK_5 = Lesson(
    "task-5",
    Text("Task 5. The pinwheel", "Задача 5. Вертушка"),
    Text(
        "Four blocks hold up a fence, and three counters live inside it. Keep your eye on those three.",
        "Четыре блока подпирают ограду, а внутри неё живут три фишки. За ними-то и следите.",
    ),
    (_PINWHEEL,),
    (
        Choice(
            "inside",
            Text("What does the inside do at each move?", "Что на каждом ходу происходит внутри ограды?"),
            (2,),
            Text(
                "Step forwards and back between generations 0 and 1, watching only the inside.",
                "Несколько раз перейдите от поколения 0 к поколению 1 и обратно, глядя только внутрь ограды.",
            ),
            options=(
                Text("a quarter turn anticlockwise", "поворот на 90° против часовой стрелки"),
                Text("a quarter turn clockwise", "поворот на 90° по часовой стрелке"),
                Text("a half turn", "поворот на 180°"),
                Text("nothing", "ничего"),
            ),
        ),
        period_of(_PINWHEEL, Text("What is the pinwheel's period?", "Каков период вертушки?")),
    ),
    Text(
        "Four quarter turns make a whole one, while the fence and the blocks stand still. Yet no counter "
        "really moves: some die and others are born, and we see a rotation.",
        "Четыре четверти дают полный оборот, а ограда и блоки стоят на месте. При этом ни одна фишка никуда "
        "не движется: одни гибнут, другие рождаются, а нам видится вращение.",
    ),
)

_TASK_6 = Lesson(
    "task-6",
    Text("Task 6. The figure eight", "Задача 6. Восьмёрка"),
    Text(
        "Two solid squares touch at a corner. It is so crowded inside them that the figure seems bound to "
        "fall apart. Does it?",
        "Два сплошных квадрата касаются углами. Внутри у них такая теснота, что фигура, кажется, должна "
        "развалиться. Так ли это?",
    ),
    (_EIGHT,),
    (
        period_of(
            _EIGHT,
            Text("After how many moves is it itself again?", "Через сколько ходов она вновь станет собой?"),
        ),
    ),
    Text(
        "The figure earns its name twice over: by its look and by its period.",
        "Своё имя восьмёрка заслужила дважды: и видом, и периодом.",
    ),
)

_TASK_7 = Lesson(
    "task-7",
    Text("Task 7. The glider", "Задача 7. Глайдер"),
    Text(
        "Only five counters, and the best known figure in the game. Watch both its shape and its place "
        "on the board.",
        "Всего пять фишек, а это самая известная фигура игры. Следите не только за её формой, но и за тем, "
        "где она находится.",
    ),
    (_GLIDER,),
    (
        period_of(
            _GLIDER,
            Text(
                "After how many moves does its shape come back?", "Через сколько ходов повторяется её форма?"
            ),
            {
                _GLIDER.period // 2: Text(
                    "By then it is only a mirror image of itself. Go on.",
                    "Пока это лишь её зеркальное отражение. Идите дальше.",
                )
            },
        ),
        Choice(
            "direction",
            Text("Which way has it moved by then?", "Куда она за это время сдвигается?"),
            tuple(number for number, way in enumerate(_DIAGONALS, 1) if way == _GLIDER.ending.shift),
            Text(
                "Let it run on for a while after the ending.",
                "Дайте ей пожить подольше: после сообщения о повторе ходы можно продолжать.",
            ),
            options=tuple(_DIAGONALS.values()),
        ),
    ),
    Text(
        "Every four moves the glider flies one cell along a diagonal. The article's program centres each "
        "generation, so it sees only that the shape repeats: in the LIFE file the glider flaps on the spot.",
        "За каждые четыре хода глайдер (по-русски планер) пролетает одну клетку по диагонали. Программа из "
        "статьи переносит каждое поколение в центр и потому замечает только повтор формы: в файле LIFE "
        "глайдер кувыркается на месте.",
    ),
)

_TASK_8 = Lesson(
    "task-8",
    Text("Task 8. The letter П", "Задача 8. П-гептамино"),
    Text(
        "Seven counters make a wide Russian letter П. Be patient with it: this run is a long one, and its "
        "end is worth waiting for.",
        "Семь фишек сложены широкой буквой П. Наберитесь терпения: история будет долгой, но ждать стоит.",
    ),
    (_PI,),
    (
        settling(
            "settles",
            Text(
                "In which generation does the pulsar, its final figure, first appear?",
                "В конце концов получается пульсар. В каком поколении он появляется впервые?",
            ),
            _PI,
        ),
        period_of(_PI, Text("What is the pulsar's period?", "Каков период пульсара?")),
        Selection(
            "populations",
            Text(
                "How many counters does the pulsar have at each move of its period?",
                "Сколько фишек у пульсара в каждом поколении одного периода?",
            ),
            _PULSAR_POPULATIONS,
            Text(
                "Go once round the cycle and read the number of cells under the board.",
                "Пройдите один период по шагам: число фишек написано под полем.",
            ),
            among=range(1, 100),
        ),
    ),
    Text(
        "The figure's full name is pulsar CP {populations}, and now you know what the numbers mean. It is "
        "named after the stars whose signals come at strictly equal intervals.",
        "Полное имя этой фигуры - пульсар CP {populations}, и теперь вы знаете, откуда взялись числа. "
        "Названа она в честь звёзд, сигналы которых приходят через строго равные промежутки времени.",
    ).format(populations="-".join(map(str, _PULSAR_POPULATIONS))),
    finds=(Figure.of("pulsar", Text("pulsar", "пульсар")),),
    caveat=Text(
        "The figure is rebuilt from the article's text. Other books give the name "
        "pi-heptomino to a narrower figure.",
        "Фигура восстановлена по тексту статьи. В других книгах пи-гептамино называют иную фигуру, поуже.",
    ),
)

_TASK_9 = Lesson(
    "task-9",
    Text("Task 9. The Cheshire cat", "Задача 9. Чеширский кот"),
    Text(
        "Can you see the ears and the face? Lewis Carroll's cat could fade away until only its grin hung in "
        "the air. Go one move at a time, or you will miss the trick.",
        "Видите уши и мордочку? У Льюиса Кэрролла этот кот умел таять в воздухе, так что оставалась одна "
        "улыбка. Делайте по одному ходу, иначе пропустите фокус.",
    ),
    (_CAT,),
    (
        Count(
            "grin",
            Text(
                "In which generation is only the grin left, an arc of four counters?",
                "В каком поколении остаётся одна улыбка, дуга из четырёх фишек?",
            ),
            tuple(number for number in range(len(_CAT.run)) if _CAT.run.pattern(number) == _GRIN.pattern),
            Text(
                "Step slowly, and stop at two counters with one more raised at either end.",
                "Идите не спеша и ищите две фишки рядом и ещё по одной, приподнятой, с каждого края.",
            ),
            {
                _CAT.settles_at: Text(
                    "By then the grin has gone too. Step back.", "Тут уже нет и улыбки. Вернитесь назад."
                )
            },
        ),
        remains_of(
            _CAT,
            Text("What is left after the grin?", "Что остаётся после улыбки?"),
            *("beehive", "blinker", "block", "glider"),
        ),
    ),
    Text(
        "The grin lasts one move and leaves a block, the cat's paw print.\n"
        "The article's tasks end here. Now draw colonies of your own: some of them nobody has ever "
        "seen.",
        "Улыбка держится один ход, а потом остаётся блок - отпечаток кошачьей лапы.\n"
        "На этом задачи статьи кончаются. Теперь рисуйте свои колонии: среди них найдутся такие, каких ещё "
        "никто не видел.",
    ),
    finds=(_GRIN, Figure.of("block", Text("block", "блок"))),
)

FAMOUS_FIGURES: tuple[Lesson, ...] = (_TASK_4, _TASK_5, _TASK_6, _TASK_7, _TASK_8, _TASK_9)
