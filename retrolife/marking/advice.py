"""The names of a file's mistakes, and advice that takes more than a look-up in content/marking.toml."""

from typing import Literal

from retrolife.content import prose
from retrolife.language import Text, counted, joined
from retrolife.life.evolution import Run
from retrolife.life.neighbours import NEIGHBOURS
from retrolife.life.verdict import headline
from retrolife.marking.coverage import END_FEATURES, MOVE_FEATURES, Feature
from retrolife.marking.faulty_rules import LIFE, RuleFault, Situation, fate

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

EMPTY_FILE = Text(
    "The file is empty. The cause is not known: the program may have written nothing, or ended without "
    "Close(Fout).",
    "Файл пуст. Причина неизвестна: программа либо ничего не записала, либо не вызвала Close(Fout).",
)
NO_RUN = Text("There is no run here.", "Файла с поколениями нет.")
NO_RUN_OF = Text("There is no run of {name} here.", "Нет файла с поколениями для фигуры {name}.")


def features(unexercised: tuple[Feature, ...]) -> Text:
    moves, ends = (
        [prose(f"marking.feature.{feature}") for feature in group if feature in unexercised]
        for group in (MOVE_FEATURES, END_FEATURES)
    )
    endings = Text("other endings (", "другие исходы игры (") + joined(", ", ends) + ")"
    return joined(", ", [*moves, endings] if ends else moves)


def first_cell(situation: Situation) -> Text:
    """What should have become of the first cell that is marked."""
    due = prose(f"marking.fate.{fate(situation, LIFE)}")
    return prose("marking.first_cell").format(count=counted(situation[1], NEIGHBOURS), fate=due)


def about_ending(words: Text, run: Run, number: int = 0) -> Text:
    """The words, with the run's ending and its board's limits filled in."""
    columns, rows = run.board
    return words.format(number=number, ending=headline(run.ending), columns=columns - 1, rows=rows - 1)


def when_to_stop(run: Run) -> Text:
    end = "repeat" if run.ending.period else run.ending.end
    return about_ending(prose(f"marking.when_to_stop.{end}"), run)
