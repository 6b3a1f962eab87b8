"""What to tell the pupil about each mistake."""

from typing import Literal

from retrolife.classroom.marking.coverage import END_FEATURES, MOVE_FEATURES, Feature
from retrolife.classroom.marking.faulty_rules import LIFE, Rule, RuleFault, Situation
from retrolife.classroom.neighbours import NEIGHBOURS
from retrolife.language import Text, counted, joined

Cause = Literal[
    RuleFault, "wrong-cells", "not-centred", "leading-space", "numbering",
    "stops-early", "stops-late", "unreadable", "wrong-start", "missing",
]  # fmt: skip

_IN_RUSSIAN: dict[Cause, str] = {
    "no-births": "нет рождений",
    "in-place": "один массив",
    "counts-itself": "считает себя",
    "wrong-cells": "не те фишки",
    "not-centred": "не по центру",
    "leading-space": "пробел слева",
    "numbering": "нумерация",
    "stops-early": "ранний конец",
    "stops-late": "поздний конец",
    "unreadable": "не читается",
    "wrong-start": "не то начало",
    "missing": "нет файла",
}
TITLES = {cause: Text(cause, russian) for cause, russian in _IN_RUSSIAN.items()}

RULE_FAULTS: dict[RuleFault, Text] = {
    "no-births": Text(
        "Cells survive and die, but none is ever born. The article's NewGen leaves births out. "
        "Add them: an empty cell with exactly 3 neighbours comes alive.",
        "Фишки выживают и гибнут, но не рождаются. В процедуре NewGen из статьи рождения пропущены. "
        "Добавьте их: в пустой клетке, у которой ровно 3 соседа, появляется фишка.",
    ),
    "counts-itself": Text(
        "A live cell is counted among its own neighbours. "
        "When you count the 3x3 square round a cell, skip its middle.",
        "Фишка считается собственным соседом. Обходя квадрат 3x3 вокруг клетки, пропускайте его середину.",
    ),
    "in-place": Text(
        "One array holds both generations, so later cells count neighbours that have already changed. "
        "Count in the old array and write to a second one.",
        "Оба поколения хранятся в одном массиве, и соседи считаются по уже изменённым клеткам. "
        "Считайте соседей в старом массиве, а результат пишите во второй.",
    ),
}
ALSO_FITS = Text(
    "Another fault would write the same file ({causes}); a different start will tell them apart.",
    "Такой же файл дала бы и другая ошибка ({causes}); различить их поможет другое начало.",
)

CLIPPED = Text(
    "Cells along the colony's edge are lost. Step from the centred array, look at the cells all round the "
    "colony, and check the limits of the loops that copy and write it.",
    "Потеряны фишки с края колонии. Делайте ход из отцентрованного массива, просматривайте клетки со всех "
    "сторон колонии и проверьте границы циклов, которые её копируют и выводят.",
)
_OTHER_RULE = Text(
    "The whole file follows a different rule: {changes}. A cell should survive with 2 or 3 neighbours, "
    "and be born with exactly 3.",
    "Весь файл подчиняется другому правилу: {changes}. Фишка должна выживать при 2 или 3 соседях, "
    "а рождаться ровно при 3.",
)
_CHANGES = {  # by whether the cell is alive, and whether it is alive next
    (True, True): Text("a cell with {count} survives", "фишка выживает при {count}"),
    (True, False): Text("a cell with {count} dies", "фишка гибнет при {count}"),
    (False, True): Text("a cell is born with {count}", "фишка рождается при {count}"),
    (False, False): Text("no cell is born with {count}", "фишка не рождается при {count}"),
}
_WITH_NEIGHBOURS = Text("neighbour|neighbours", "соседе|соседях|соседях")
_FIRST_CELL = Text(
    "No usual fault explains the file. The first marked cell had {count}, so {fate}. "
    "Check how neighbours are counted, and that the new array is cleared before each move.",
    "Обычные ошибки файла не объясняют. У первой отмеченной клетки {count}, поэтому {fate}. "
    "Проверьте подсчёт соседей и то, что новый массив очищается перед каждым ходом.",
)
_FATES = {
    (True, True): Text("it should survive", "фишка в ней должна выжить"),
    (True, False): Text("it should die", "фишка в ней должна погибнуть"),
    (False, True): Text("it should be born", "в ней должна родиться фишка"),
    (False, False): Text("it should stay empty", "она должна остаться пустой"),
}

OFF_CENTRE_ACROSS = Text(
    "The colony begins in column {found}, not {expected}. Centre every generation, number 0 too, before "
    "writing it: a colony W wide begins in column ({size} - W) div 2 + 1.",
    "Колония начинается в столбце {found}, а не {expected}. Центрируйте перед записью каждое поколение, и "
    "нулевое тоже: колония ширины W начинается в столбце ({size} - W) div 2 + 1.",
)
OFF_CENTRE_DOWN = Text(
    "The colony begins in row {found}, not {expected}. Centre every generation, number 0 too, before "
    "writing it: a colony H high begins in row ({size} - H) div 2 + 1.",
    "Колония начинается в строке {found}, а не {expected}. Центрируйте перед записью каждое поколение, и "
    "нулевое тоже: колония высоты H начинается в строке ({size} - H) div 2 + 1.",
)
LEADING_SPACE = Text(
    "The rows begin with a space instead of a dot. The article builds the blank row from ' '. "
    "Start from the empty string: S0 := ''.",
    "Строки начинаются с пробела, а не с точки. В статье пустая строка поля строится из ' '. "
    "Начните с пустой строки: S0 := ''.",
)
NUMBERING = Text(
    "Generation {number} is headed {label}. The start is number 0, and each move adds 1.",
    "Поколение {number} записано под номером {label}. Счёт идёт с нуля, и каждый ход прибавляет 1.",
)

STOPS_EARLY = Text(
    "The file ends before generation {number}, but the run goes on. {ending}. Stop only when the colony is "
    "empty, equals an earlier one in every row, or is {columns} wide or {rows} high.",
    "Файл кончается перед поколением {number}, а игра продолжается. {ending}. Останавливайтесь, только если "
    "колония пуста, совпала с прежней во всех строках либо достигла ширины {columns} или высоты {rows}.",
)
LAST_LEFT_OUT = Text(
    "Only the last generation is missing. {ending}. Write the generation that ends the run, and then stop.",
    "Не хватает только последнего поколения. {ending}. Сначала запишите поколение, которым кончается игра, "
    "а потом останавливайтесь.",
)
CUT_OFF = Text(
    "The file breaks off inside generation {number}. The program may have crashed, or ended without closing "
    "the file: Close(Fout).",
    "Файл обрывается посреди поколения {number}. Видимо, программа завершилась аварийно или не закрыла файл: "
    "Close(Fout).",
)
GOES_ON = Text(
    "The run is over, but the file goes on. {ending}. ", "Игра окончена, а файл продолжается. {ending}. "
)
_REPEAT = Text(
    "Compare each centred generation with every earlier one, and stop once the first repeat is written.",
    "Сравнивайте каждое отцентрованное поколение со всеми прежними и остановитесь, записав первый повтор.",
)
WHEN_TO_STOP = {
    "extinct": Text(
        "The empty generation is not written, nor its header.",
        "Пустое поколение не пишут, как и его заголовок.",
    ),
    "stationary": _REPEAT,
    "periodic": _REPEAT,
    "width": Text("Stop once the width is {columns} or more.", "Остановитесь при ширине {columns} и больше."),
    "height": Text("Stop once the height is {rows} or more.", "Остановитесь при высоте {rows} и больше."),
}

WRONG_START = Text("Generation 0 is not {name}. ", "Поколение 0 - это не {name}. ")
NONE_OF_THE_STARTS = Text(
    "Generation 0 is none of {name}. ", "Поколение 0 не совпало ни с одним из начал: {name}. "
)
START_DIFFERS = Text("Check the cells that the program sets first.", "Проверьте начальную расстановку фишек.")
START_TURNED = Text(
    "It is that shape turned or mirrored. In Gen[i][j] the row comes first, counted from the top.",
    "Фигура та же, но повёрнута или отражена. В Gen[i][j] первым идёт номер строки, считая сверху.",
)
START_SKIPPED = Text(
    "It is the generation after it. Write the start before the first move.",
    "Это уже следующее поколение. Запишите начальное до первого хода.",
)

EMPTY_FILE = Text(
    "The file is empty. A program that ends without Close(Fout) loses what it wrote.",
    "Файл пуст. Если программа не вызвала Close(Fout), записанное пропадает.",
)
EMPTY_START = Text(
    "Generation 0 has no live cell. Write the array that holds the centred start.",
    "В поколении 0 нет ни одной фишки. Выводите тот массив, где лежит отцентрованное начало.",
)
WRONG_WIDTH = Text(
    "The rows of generation {number} have {found} cells, not {expected}. Write the board's full width.",
    "Длина строк в поколении {number} - {found}, а не {expected}. Пишите каждую строку во всю ширину поля.",
)
TOO_LARGE = Text("Generation 0 does not fit the {board} board.", "Поколение 0 не помещается на поле {board}.")
NO_RUN = Text("There is no run in this folder.", "В этой папке нет файла с поколениями.")
NO_RUN_OF = Text("There is no run of {name} in this folder.", "В этой папке нет файла с началом {name}.")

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
    endings = Text("other endings (", "другие окончания (") + joined(", ", ends) + ")"
    return joined(", ", [*moves, endings] if ends else moves)


def other_rule(rule: Rule) -> Text:
    changes = (
        _CHANGES[alive, (alive, count) in rule].format(count=counted(count, _WITH_NEIGHBOURS))
        for alive, count in sorted(rule ^ LIFE)
    )
    return _OTHER_RULE.format(changes=joined("; ", changes))


def first_cell(situation: Situation) -> Text:
    alive, count = situation
    return _FIRST_CELL.format(count=counted(count, NEIGHBOURS), fate=_FATES[alive, situation in LIFE])
