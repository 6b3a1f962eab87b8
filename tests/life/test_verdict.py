import pytest

from retrolife.language import Text, counted
from retrolife.life import catalogue
from retrolife.life.board import NARROW
from retrolife.life.evolution import evolve
from retrolife.life.verdict import CELLS, ending_lines, verdict


@pytest.mark.parametrize(
    ("name", "english", "russian"),
    [
        ("row-of-seven", "from generation 14 (15 repeats it)", "С поколения 14 колония не меняется"),
        ("row-of-seven", "4 beehives (a honey farm)", "4 улья (пасека)"),
        ("glider", "1 cell right and 1 cell down", "1 клетку вправо и 1 клетку вниз"),
        ("lwss", "it moves 2 cells left.", "на 2 клетки влево."),
        ("pulsar", "period 3", "период 3"),
        ("triplet-a", "at generation 2", "погибла в поколении 2"),
        ("r-pentomino", "70 (width limit)", "предел ширины"),
        ("acorn", "65 (height limit)", "предел высоты"),
    ],
)
def test_an_ending_is_told_in_both_languages(name, english, russian):
    run = evolve(catalogue.shape(name).pattern, NARROW)
    words = verdict(run.ending, run.last)
    assert english in words.en
    assert russian in words.ru


@pytest.mark.parametrize(
    ("name", "released"),
    [
        ("triplet-a", "Колония погибла в поколении 2."),
        ("block", "Колония устойчива с поколения 0 (1 повторяет его)."),
        ("blinker", "Колония периодична с поколения 0 (2 повторяет его), период 2."),
        ("r-pentomino", "Колония слишком широка в поколении 70 (предел ширины)."),
        ("acorn", "Колония слишком высока в поколении 65 (предел высоты)."),
    ],
)
def test_the_pure_screens_keep_their_sentences(name, released):
    run = evolve(catalogue.shape(name).pattern, NARROW)
    pure, usual = ending_lines(run, None, pure=True)[0], ending_lines(run, None)[0]
    assert pure == Text(usual.en, released)


def test_numbers_agree_with_their_nouns():
    assert counted(1, CELLS) == Text("1 cell", "1 фишка")
    endings = [counted(number, CELLS).ru.split()[1] for number in (0, 2, 5, 11, 14, 21, 22, 112)]
    assert endings == ["фишек", "фишки", "фишек", "фишек", "фишек", "фишка", "фишки", "фишек"]
