"""Tasks 1 to 3: every figure of three, four and five counters."""

from retrolife.course.asking import becomes, dies, settling, which
from retrolife.course.lesson import Figure, Lesson
from retrolife.course.questions import Choice, Count
from retrolife.language import Text

_TRIPLETS = tuple(Figure.of(f"triplet-{letter}") for letter in "abcde")
_TETROMINOES = (Figure.of("block"), *(Figure.of(f"tetromino-{letter}") for letter in "islt"))
_R = Figure.of("r-pentomino")
_R_ON_ITS_SIDE = Figure(_R.pattern.turned())
_PENTOMINOES = (*(Figure.of(f"pentomino-{letter}") for letter in "oqtxpsuyzvw"), _R)

_TRAFFIC_LIGHT = Figure.of("traffic-light", Text("traffic light", "навигационные огни"))
_BEEHIVE = Figure.of("beehive", Text("beehive", "улей"))
_LOAF = Figure.of("loaf", Text("loaf", "каравай"))

# Eight letters at most, to stand under the narrowest figure.
_OUTCOMES = (
    (dies, Text("dies", "гибнет")),
    (becomes("block"), Text("block", "блок")),
    (becomes("blinker"), Text("blinker", "мигалка")),
    (becomes("beehive"), Text("beehive", "улей")),
    (becomes("loaf"), Text("loaf", "каравай")),
    (becomes("traffic-light"), Text("lights", "огни")),
    (lambda figure: figure.ending.end == "width", Text("too wide", "растёт")),
)


def _outcomes(figures: tuple[Figure, ...]) -> tuple[Text, ...]:
    return tuple(next(word for fits, word in _OUTCOMES if fits(figure)) for figure in figures)


_TASK_1 = Lesson(
    "task-1",
    Text("Task 1. Triplets", "Задача 1. Триплеты"),
    Text(
        "A triplet is three counters, each touching another by a side or a corner. Apart from turns and "
        "reflections there are five. Each is shown beside its mirror image. Find out what happens to both.",
        "Триплетом называют три фишки, каждая из которых касается другой стороной или углом. Если не "
        "различать повороты и отражения, триплетов пять. Рядом с каждым нарисовано его отражение в зеркале. "
        "Выясните, что станет с тем и с другим.",
    ),
    _TRIPLETS,
    (
        which("extinct", Text("Which triplets die out?", "Какие триплеты погибают?"), _TRIPLETS, dies),
        which(
            "block",
            Text(
                "Which ends as a block, a square of four?",
                "Какой триплет превращается в блок - квадрат из четырёх фишек?",
            ),
            _TRIPLETS,
            becomes("block"),
        ),
        which(
            "blinker",
            Text("Which never stops changing?", "Какой триплет никогда не перестаёт меняться?"),
            _TRIPLETS,
            becomes("blinker"),
        ),
        Choice(
            "mirrors",
            Text(
                "Does a triplet's fate differ from its mirror image's?",
                "Отличается ли судьба триплета от судьбы его отражения?",
            ),
            (3,),
            Text(
                "Run a lopsided triplet and compare the boards move by move.",
                "Запустите несимметричный триплет и сравнивайте поля ход за ходом.",
            ),
            options=(
                Text("yes, always", "да, всегда"),
                Text("for some triplets", "у некоторых триплетов"),
                Text("no, never", "нет, никогда"),
            ),
        ),
    ),
    Text(
        "The rules ask only how many neighbours a cell has, not on which side they are. So a reflected or "
        "turned figure lives the same life, reflected or turned, and it is enough to study one figure of "
        "each kind.",
        "Правилам важно только число соседей, а с какой стороны они стоят, безразлично. Поэтому отражённая "
        "или повёрнутая фигура проживает ту же жизнь, только отражённую или повёрнутую, и из всех таких "
        "фигур достаточно исследовать одну.",
    ),
    stage="mirrors",
    outcomes=_outcomes(_TRIPLETS),
)

_TASK_2 = Lesson(
    "task-2",
    Text("Task 2. Tetrominoes", "Задача 2. Тетрамино"),
    Text(
        "A tetromino is four counters joined side to side, so that a rook could walk over them. Apart from "
        "turns and reflections there are five. Find out what happens to each.",
        "Тетрамино состоит из четырёх фишек, которые примыкают друг к другу сторонами: их может обойти "
        "ладья. Если не различать повороты и отражения, таких фигур пять. Выясните, что ждёт каждую.",
    ),
    _TETROMINOES,
    (
        which(
            "stable",
            Text("Which tetromino does not change at all?", "Какое тетрамино совсем не меняется?"),
            _TETROMINOES,
            lambda figure: figure.run.pattern(1) == figure.pattern,
        ),
        settling(
            "beehives",
            Text(
                "Three become a beehive. In which generations? Take the figures in order.",
                "Три фигуры превращаются в улей. В каких поколениях (по порядку)?",
            ),
            *filter(becomes("beehive"), _TETROMINOES),
        ),
        settling(
            "traffic-light",
            Text(
                "One becomes a traffic light, that is four blinkers. In which generation?",
                "Одна фигура даёт навигационные огни (четыре мигалки). В каком поколении?",
            ),
            *filter(becomes("traffic-light"), _TETROMINOES),
        ),
    ),
    Text(
        "In the block every counter has three neighbours and no empty cell has more than two, so nothing "
        "happens. The article calls the traffic light навигационные огни (navigation lights), and the "
        "beehive пасека (honey farm).",
        "В блоке у каждой фишки три соседа, а у пустых клеток их не больше двух, поэтому ничего и не "
        "происходит. Навигационные огни называют ещё светофором, а улей в статье назван пасекой.",
    ),
    finds=(Figure.of("block", Text("block", "блок")), _BEEHIVE, _TRAFFIC_LIGHT),
    specimens=(_TRAFFIC_LIGHT, _BEEHIVE),
    outcomes=_outcomes(_TETROMINOES),
    caveat=Text(
        "Our copy of the article has lost its pictures, so the order of the figures is our guess.",
        "В нашем экземпляре статьи рисунки утрачены, поэтому порядок фигур мог быть другим.",
    ),
)

_TASK_3 = Lesson(
    "task-3",
    Text("Task 3. Pentominoes", "Задача 3. Пентамино"),
    Text(
        "Five counters joined side to side make 12 pentominoes. Sort them by fate.",
        "Из пяти фишек можно сложить 12 пентамино. Выясните судьбу каждого.",
    ),
    _PENTOMINOES,
    (
        which(
            "traffic-light",
            Text("Which become a traffic light?", "Какие фигуры превращаются в навигационные огни?"),
            _PENTOMINOES,
            becomes("traffic-light"),
        ),
        which("extinct", Text("Which die out?", "Какие фигуры погибают?"), _PENTOMINOES, dies),
        which(
            "loaf",
            Text(
                "Which become a loaf, a still life of seven counters?",
                "Какие превращаются в каравай - устойчивую фигуру из семи фишек?",
            ),
            _PENTOMINOES,
            becomes("loaf"),
        ),
        Count(
            "limit",
            Text(
                "One grows too wide for the board. In which generation?",
                "Одной фигуре не хватает ширины поля. В каком поколении?",
            ),
            (_R.ending.generation,),
            Text(
                "Find the figure that will not settle, and press End in its run.",
                "Найдите фигуру, которая никак не успокоится, запустите её и нажмите End.",
            ),
            {
                _R_ON_ITS_SIDE.ending.generation: Text(
                    "That is the height limit, met when the figure lies on its side. Stand it as in the "
                    "lesson.",
                    "Это предел высоты: так бывает, если положить фигуру на бок. Поставьте её, как в уроке.",
                )
            },
        ),
    ),
    Text(
        "The article says that six pentominoes die and one makes a loaf. In fact five die and two make "
        "loaves.\n"
        "The last figure is the famous r-pentomino. Upright, it meets the width limit in generation "
        "{upright}; on its side, the height limit in generation {on_side}. The rules do not care which way "
        "it lies, but our board is not square.",
        "В статье сказано, что погибают шесть пентамино, а каравай даёт одно. На самом деле погибают пять, "
        "а караваев получается два.\n"
        "Последняя фигура знаменита: это r-пентамино. В этом положении оно достигает предела ширины в "
        "поколении {upright}, а если положить его на бок, то предела высоты в поколении {on_side}. Правилам "
        "поворот безразличен, но поле-то у нас не квадратное.",
    ).format(upright=_R.ending.generation, on_side=_R_ON_ITS_SIDE.ending.generation),
    finds=(_TRAFFIC_LIGHT, _LOAF),
    specimens=(_TRAFFIC_LIGHT, _LOAF),
    outcomes=_outcomes(_PENTOMINOES),
    explored=_R,
    caveat=Text(
        "The article miscounts here, so trust the board. The figures' order is our guess.",
        "В статье здесь ошибка в подсчёте: верьте опыту. Порядок фигур в ней мог быть другим.",
    ),
)

SMALL_FIGURES: tuple[Lesson, ...] = (_TASK_1, _TASK_2, _TASK_3)
