"""The faults of a program that a file can prove, and how to tell the pupil of those that spoil a move."""

from typing import Literal

from retrolife.language import Text, counted, joined
from retrolife.life.neighbours import AROUND
from retrolife.marking.diagnosis import Diagnosis
from retrolife.marking.faulty_rules import LIFE, MoveFault, Way

Reason = Literal[MoveFault, "leading-space", "extra-rows", "no-newline", "not-emptied", "not-moved"]

_FAULTS: dict[MoveFault, Text] = {
    "no-births": Text(
        "Births are left out, as in the article's NewGen, or their condition is never met. An empty cell "
        "with exactly 3 neighbours comes alive.",
        "Рождение фишек пропущено, как в процедуре NewGen из статьи, или его условие не выполняется. В "
        "пустой клетке, у которой ровно 3 соседа, должна появиться фишка.",
    ),
    "counts-itself": Text(
        "A live cell is counted among its own neighbours. "
        "When you count the 3x3 square round a cell, skip its middle.",
        "В число соседей попадает сама фишка. Обходя квадрат 3x3, пропускайте его центральную клетку.",
    ),
    "in-place": Text(
        "One array holds both generations, so later cells count neighbours that have already changed. "
        "Count in the old array and write to a second one.",
        "Оба поколения хранятся в одном массиве, поэтому соседи считаются по уже изменённым клеткам. "
        "Считайте соседей в старом массиве, а результат записывайте в новый.",
    ),
    "wrong-neighbours": Text(
        "{which} There are eight: rows i-1 to i+1 and columns j-1 to j+1, less only the cell itself. "
        "In Python that is range(i - 1, i + 2).",
        "{which} Соседних клеток восемь: строки с i-1 по i+1, столбцы с j-1 по j+1, кроме самой клетки. "
        "В Python это range(i - 1, i + 2).",
    ),
    "no-deaths": Text(
        "No cell ever dies. Either deaths are left out, or the new array is not cleared before the move.",
        "Фишки не гибнут: либо гибель не запрограммирована, либо новый массив не очищается перед ходом.",
    ),
    "no-growth": Text(
        "Cells just outside the colony's rectangle are never born. Look one cell beyond it on every side.",
        "Не рождаются фишки за границей прямоугольника, который занимает колония. Просматривайте поле на "
        "клетку дальше в каждую сторону.",
    ),
    "no-move": Text(
        "The colony never changes: the move is not made, or its result is not used.",
        "Колония не меняется: либо ход не делается, либо его результат нигде не используется.",
    ),
    "two-moves": Text(
        "Two moves are made for each generation written.", "Между соседними поколениями сделано по два хода."
    ),
    "side-lost": Text(
        "Each new generation loses an outermost row or column. Check the colony's first and last of each.",
        "У каждого нового поколения пропадает крайняя строка или крайний столбец. Проверьте, верно ли "
        "взяты границы колонии.",
    ),
    "board-edge": Text(
        "The colony touches the edge of the board, and cells are lost there. Move from the centred array.",
        "Колония упирается в край поля, и фишки там теряются. Перед каждым ходом сдвигайте её в центр.",
    ),
    "other-rule": Text(
        "{which} A cell should survive with 2 or 3 neighbours, and be born with exactly 3.",
        "{which} Фишка должна выживать при двух или трёх соседях, а рождаться - ровно при трёх.",
    ),
}
_SOME_NEIGHBOURS = Text("Some neighbours are not counted.", "Учитываются не все соседи.")
_NOT_COUNTED = Text("Neighbours are not counted {places}.", "Не учитываются соседи {places}.")
_TWICE = Text(" The one {place} is counted twice.", " Сосед {place} учтён дважды.")
_PLACES = {
    (-1, -1): Text("above left", "слева сверху"),
    (0, -1): Text("above", "сверху"),
    (1, -1): Text("above right", "справа сверху"),
    (-1, 0): Text("on the left", "слева"),
    (1, 0): Text("on the right", "справа"),
    (-1, 1): Text("below left", "слева снизу"),
    (0, 1): Text("below", "снизу"),
    (1, 1): Text("below right", "справа снизу"),
}
_SOME_RULE = Text("The numbers in the rule are wrong.", "В правилах стоят не те числа.")
_THIS_RULE = Text(
    "The whole file follows a different rule: {changes}.", "Все ходы сделаны по другому правилу: {changes}."
)
_CHANGES = {  # by whether the cell is alive, and whether it is alive next
    (True, True): Text("a cell with {count} survives", "фишка выживает при {count}"),
    (True, False): Text("a cell with {count} dies", "фишка гибнет при {count}"),
    (False, True): Text("a cell is born with {count}", "фишка рождается при {count}"),
    (False, False): Text("no cell is born with {count}", "фишка не рождается при {count}"),
}
_WITH_NEIGHBOURS = Text("neighbour|neighbours", "соседе|соседях|соседях")

_SEVERAL = Text(
    "More than one fault writes these very moves, and only another start can tell them apart.",
    "Точно такие же ходы получаются при разных ошибках; различить их можно только на другой фигуре.",
)
_TOO_SHORT = Text(
    "The cause is not known: the file is too short to show it. Try a start that lives longer.",
    "Причина неизвестна: ходов слишком мало, чтобы её определить. Запустите фигуру, которая живёт дольше.",
)
_UNKNOWN = Text(
    "The cause is not known: none of the usual faults writes this file.",
    "Причина неизвестна: ни одна из типичных ошибок такого результата не даёт.",
)


def explained(diagnosis: Diagnosis) -> Text:
    told = [_told(fault, [way for way in diagnosis.ways if way.fault == fault]) for fault in diagnosis.named]
    if len(told) > 1:
        return joined("\n", [_SEVERAL, *(joined(" ", [f"{n}.", each]) for n, each in enumerate(told, 1))])
    return told[0] if told else _TOO_SHORT if diagnosis.ways else _UNKNOWN


def _told(fault: MoveFault, ways: list[Way]) -> Text:
    """Of the details, only those that all the ways share."""
    which = _neighbours(ways) if fault == "wrong-neighbours" else _rule(ways)
    return _FAULTS[fault].format(which=which)


def _neighbours(ways: list[Way]) -> Text:
    lost = [words for cell, words in _PLACES.items() if all(cell not in way.counted for way in ways)]
    twice = [_PLACES[cell] for cell in AROUND if all(way.counted.count(cell) > 1 for way in ways)]
    words = _NOT_COUNTED.format(places=joined(", ", lost)) if lost else _SOME_NEIGHBOURS
    return words + _TWICE.format(place=twice[0]) if twice else words


def _rule(ways: list[Way]) -> Text:
    shared = frozenset.intersection(*((way.rule or LIFE) ^ LIFE for way in ways))
    changes = [
        _CHANGES[alive, (alive, count) not in LIFE].format(count=counted(count, _WITH_NEIGHBOURS))
        for alive, count in sorted(shared)
    ]
    return _THIS_RULE.format(changes=joined("; ", changes)) if changes else _SOME_RULE
