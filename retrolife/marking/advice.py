"""What to tell the pupil about each mistake."""

from typing import Literal

from retrolife.language import Text, counted, joined
from retrolife.life.neighbours import NEIGHBOURS
from retrolife.marking.coverage import END_FEATURES, MOVE_FEATURES, Feature
from retrolife.marking.faulty_rules import LIFE, RuleFault, Situation

Cause = Literal[
    RuleFault, "wrong-cells", "not-centred", "leading-space", "numbering",
    "stops-early", "stops-late", "unreadable", "wrong-start", "missing",
    "extra-rows", "no-newline", "several-runs",
]  # fmt: skip

_IN_RUSSIAN: dict[Cause, str] = {
    "no-births": "нет рождений",
    "in-place": "один массив",
    "counts-itself": "лишний сосед",
    "wrong-cells": "неверный ход",
    "not-centred": "не по центру",
    "leading-space": "пробел слева",
    "numbering": "нумерация",
    "stops-early": "не дописан",
    "stops-late": "лишние ходы",
    "unreadable": "не читается",
    "wrong-start": "не та фигура",
    "missing": "нет файла",
    "extra-rows": "лишние строки",
    "no-newline": "строки слиты",
    "several-runs": "не очищен",
}
TITLES = {cause: Text(cause, russian) for cause, russian in _IN_RUSSIAN.items()}

EVERY_MOVE_RIGHT = Text("Every move follows the rules.", "Все ходы сделаны по правилам.")
RIGHT_SO_FAR = Text(
    "Up to generation {number} every move follows the rules.",
    "До поколения {number} включительно все ходы сделаны по правилам.",
)

NONE_IS_BORN = Text(
    "Cells survive and die as they should, but none is born. ",
    "Фишки выживают и гибнут по правилам, но ни одна не рождается. ",
)
_FIRST_CELL = Text(
    "The first marked cell had {count}, so {fate}. ", "У первой отмеченной клетки {count}, значит, {fate}. "
)
_FATES = {  # by whether the cell is alive, and whether it is alive next
    (True, True): Text("it should survive", "фишка в ней должна выжить"),
    (True, False): Text("it should die", "фишка в ней должна погибнуть"),
    (False, True): Text("it should be born", "в ней должна родиться фишка"),
    (False, False): Text("it should stay empty", "она должна остаться пустой"),
}

NEVER_MOVED = Text(
    "The colony is not moved to the centre: each generation stays where the move left it. ",
    "Колония не сдвигается к центру: каждое поколение остаётся там, где оказалось после хода. ",
)
OFF_CENTRE_ACROSS = Text(
    "The colony begins in column {found}, not {expected}. Every generation, number 0 too, is written "
    "centred: a colony W wide begins in column ({size} - W) div 2 + 1.",
    "Левый край колонии стоит в столбце {found}, а должен быть в столбце {expected}. Каждое поколение, и "
    "нулевое тоже, выводится по центру поля: при ширине W оно начинается со столбца ({size} - W) div 2 + 1.",
)
OFF_CENTRE_DOWN = Text(
    "The colony begins in row {found}, not {expected}. Every generation, number 0 too, is written "
    "centred: a colony H high begins in row ({size} - H) div 2 + 1.",
    "Верхний край колонии стоит в строке {found}, а должен быть в строке {expected}. Каждое поколение, и "
    "нулевое тоже, выводится по центру поля: при высоте H оно начинается со строки ({size} - H) div 2 + 1.",
)
LEADING_SPACE = Text(
    "The rows begin with a space instead of a dot. The article builds the blank row from ' '. "
    "Start from the empty string: S0 := ''.",
    "Строки начинаются с пробела, а не с точки. В статье здесь опечатка: строку из точек там собирают, "
    "начиная с пробела. Начните с пустой строки: S0 := ''.",
)
_EXTRA_ROWS = Text(
    "Every generation has {rows}. A colony H high that begins in row I1 ends in row I1 + H - 1: check the "
    "limits of the loop that writes it.",
    "В каждом поколении {rows}. Колония высотой H занимает строки с I1 по I1 + H - 1: проверьте границы "
    "цикла вывода.",
)
_TOO_MANY = (
    Text("an empty row too many", "лишняя пустая строка"),
    Text("two empty rows too many", "две лишние пустые строки"),
)
_SIDES = (Text("above it", "сверху"), Text("below it", "снизу"))
NO_NEWLINE = Text(
    "Line ends are missing, so what should be several lines is one. End each row and each header: writeln, "
    'not write; in Python, print or "\\n".',
    "Строки слиты в одну: между ними нет перевода строки. Каждую строку поля и каждый заголовок выводите "
    'через writeln, а не write; в Python - через print или с "\\n" в конце.',
)
SEVERAL_RUNS = Text(
    "After generation {number} another run begins: the file was not emptied between runs. Open it with "
    'Rewrite, not Append, when a run starts; in Python, with "w". Only the first run is marked.',
    "После поколения {number} начинается другая игра: перед новым запуском файл не был очищен. В начале игры "
    'открывайте его через Rewrite, а не Append; в Python - в режиме "w". Проверена только первая игра.',
)
NUMBERING = Text(
    "Generation {number} is headed {label}. The start is number 0, and each move adds 1.",
    "У поколения {number} в заголовке стоит номер {label}. Исходная фигура - это поколение 0, и с каждым "
    "ходом номер растёт на единицу.",
)
ONLY_ONE = Text(
    "The file holds a single generation, headed {label}; it should hold them all, from 0. The cause is not "
    "known: the file may be begun anew for each generation, or written only at the end.",
    "В файле одно-единственное поколение, с номером {label}, а нужны все, начиная с нулевого. Причина "
    "неизвестна: возможно, файл создаётся заново на каждом ходу или запись идёт только в самом конце.",
)

STOPS_EARLY = Text(
    "The file ends before generation {number}, but the run goes on. It should end so: {ending}. ",
    "Поколения {number} в файле уже нет, хотя игра ещё не окончена. Вот её верный исход. {ending}. ",
)
LAST_LEFT_OUT = Text(
    "Only the last generation is missing. {ending}. The generation that ends the run is written too. ",
    "Не хватает только последнего поколения, а его тоже нужно записать. {ending}. ",
)
DIED_OR_STOPPED = Text(
    "The cause is not known: a wrong rule may have killed the whole colony, or the program may have stopped. "
    "Print the array after the last move to see which.",
    "Причина неизвестна: либо из-за ошибки в правилах погибла вся колония, либо программа остановилась "
    "раньше времени. Чтобы это выяснить, выведите массив после последнего хода.",
)
WHY_IT_STOPPED = Text(
    "The cause is not known: the file does not show why the program stopped. A run ends only when the colony "
    "is empty, equals an earlier one in every row, or is {columns} wide or {rows} high.",
    "Причина неизвестна: по файлу не видно, почему программа остановилась. Игра кончается, только когда "
    "колония погибла, в точности повторилась либо доросла до ширины {columns} или высоты {rows}.",
)
CUT_OFF = Text(
    "The file breaks off inside generation {number}. The cause is not known: the program may have crashed, "
    "been stopped, or ended without closing the file: Close(Fout).",
    "Файл обрывается посреди поколения {number}. Причина неизвестна: программа могла завершиться с ошибкой, "
    "её могли прервать, а может быть, в ней забыто Close(Fout).",
)
GOES_ON = Text(
    "The run is over, but the file goes on. {ending}. ",
    "Игра уже окончена, а запись продолжается. {ending}. ",
)
REPEAT_HAS_MOVED = Text(
    "The repeat lies elsewhere on the board, where comparing rows cannot find it. "
    "Put the centring right first.",
    "Повторившаяся фигура стоит в другом месте поля, и построчным сравнением её не найти. Сначала добейтесь, "
    "чтобы колония была в центре.",
)
_REPEAT = Text(
    "A run ends with the first generation that, once centred, equals any earlier one.",
    "Игра кончается, как только колония, сдвинутая в центр, совпадёт с любым из прежних поколений.",
)
WHEN_TO_STOP = {
    "extinct": Text(
        "The empty generation is not written, nor its header.",
        "После гибели колонии в файл ничего не пишут, даже заголовок.",
    ),
    "stationary": _REPEAT,
    "periodic": _REPEAT,
    "width": Text(
        "A run ends once the width is {columns} or more.",
        "Игра кончается, как только ширина достигнет {columns}.",
    ),
    "height": Text(
        "A run ends once the height is {rows} or more.", "Игра кончается, как только высота достигнет {rows}."
    ),
}

WRONG_START = Text("Generation 0 is not {name}. ", "В поколении 0 должна быть фигура {name}. ")
NONE_OF_THE_STARTS = Text(
    "Generation 0 is none of {name}. ", "В поколении 0 должна быть одна из заданных фигур: {name}. "
)
START_DIFFERS = Text(
    "The file does not show whether it was entered wrongly or written wrongly.",
    "В файле фигура другая: её либо не так ввели, либо не так вывели.",
)
START_TURNED = Text(
    "It is that shape turned or mirrored. Check how it was entered, and that in Gen[i][j] the row comes "
    "first, counted from the top.",
    "В файле она повёрнута или отражена. Проверьте, так ли её ввели и не перепутаны ли индексы: в Gen[i][j] "
    "первым идёт номер строки, считая сверху.",
)
START_SKIPPED = Text(
    "It is the generation after it. The start is written before the first move.",
    "В файле она уже после первого хода, а записать её нужно до него.",
)
START_TURNED_OR_SKIPPED = Text(
    "It is that shape turned or mirrored, and also the generation after it. The file does not show which.",
    "В файле она либо повёрнута или отражена, либо записана уже после первого хода: выглядит это одинаково.",
)

EMPTY_FILE = Text(
    "The file is empty. The cause is not known: the program may have written nothing, or ended without "
    "Close(Fout).",
    "Файл пуст. Причина неизвестна: программа либо ничего не записала, либо не вызвала Close(Fout).",
)
EMPTY_START = Text(
    "Generation 0 has no live cell. It should show the start, centred.",
    "В поколении 0 нет ни одной фишки. Там должна быть исходная фигура, сдвинутая в центр поля.",
)
WRONG_WIDTH = Text(
    "The rows of generation {number} have {found} cells, not {expected}. A row is as wide as the board.",
    "В поколении {number} длина строки равна {found}, а должна быть {expected}, во всю ширину поля.",
)
TOO_LARGE = Text("Generation 0 does not fit the {board} board.", "Поколение 0 не помещается на поле {board}.")
NO_RUN = Text("There is no run here.", "Файла с поколениями нет.")
NO_RUN_OF = Text("There is no run of {name} here.", "Нет файла с поколениями для фигуры {name}.")
NOTHING_HANDED_IN = Text(" The folder is empty.", " Папка пуста.")
HANDED_IN = Text(" Handed in: {files}.", " Сдано: {files}.")
DOCUMENT = Text("a word processor's document", "документ текстового редактора")
NOT_RUN = Text(
    " `check` runs no programs; `retrolife grade` does.",
    " Команда `check` программ не запускает, для этого есть `retrolife grade`.",
)

_FEATURES: dict[Feature, Text] = {
    "births": Text("births", "рождение"),
    "survival": Text("survival", "выживание"),
    "loneliness": Text("death from loneliness", "гибель от одиночества"),
    "crowding": Text("death from crowding", "гибель от тесноты"),
    "centring": Text("re-centring", "сдвиг к центру"),
    "extinct": Text("extinction", "гибель колонии"),
    "stationary": Text("a stable colony", "устойчивая фигура"),
    "periodic": Text("a period", "период"),
    "width": Text("the width limit", "предел ширины"),
    "height": Text("the height limit", "предел высоты"),
}


def features(unexercised: tuple[Feature, ...]) -> Text:
    moves, ends = (
        [_FEATURES[feature] for feature in group if feature in unexercised]
        for group in (MOVE_FEATURES, END_FEATURES)
    )
    endings = Text("other endings (", "другие исходы игры (") + joined(", ", ends) + ")"
    return joined(", ", [*moves, endings] if ends else moves)


def extra_rows(above: int, below: int) -> Text:
    sides = [side for side, count in zip(_SIDES, (above, below), strict=True) if count]
    where = (
        Text(", ", " ") + sides[0]
        if len(sides) == 1
        else Text(", one above it and one below", ": сверху и снизу")
    )
    return _EXTRA_ROWS.format(rows=_TOO_MANY[above + below - 1] + where)


def first_cell(situation: Situation) -> Text:
    alive, count = situation
    return _FIRST_CELL.format(count=counted(count, NEIGHBOURS), fate=_FATES[alive, situation in LIFE])
