"""What is a header, what is an ordinary line, and what is no run at all."""

import re
import subprocess
import sys

import pytest

from retrolife.formats.life_file import source
from retrolife.formats.patterns import read_pattern
from tests.formats.life_file.test_reader import CLEAN, EMPTY_ROW, RUN, assert_shows, opened
from tests.formats.samples import GLIDER, refusal

CODE_PAGES = ("cp866", "cp1251", "koi8-r")


def headed(header):
    def spelled(found):
        return header.format(n=found[1], cells=RUN.pattern(int(found[1])).population)

    return re.sub(r"Поколение (\d+)", spelled, CLEAN)


@pytest.mark.parametrize("word", ["Шаг", "Поколение"])
@pytest.mark.parametrize(
    "header", ["{} {{n}}", "{} {{n}}\nЖивых: {{cells}}", "Живых: {{cells}}\n{} {{n}}\n-----"]
)
@pytest.mark.parametrize(
    ("title", "closing"),
    [
        ("Игра Жизнь, 10 класс\n", "Период 2\n"),
        ("Жизнь 1.0\n*********\n", "Конец: 12 ходов\n*****\n"),
        ("Вариант 7\n" + EMPTY_ROW, "Период 2\n...и так далее\n"),
        ("Ученик Первый, 9 Б\nО. О. Ученик\n", "Шаг 11 повторяет шаг 9\nО. О. Ученик\n"),
    ],
)
def test_other_lines_with_numbers_are_not_headers(word, header, title, closing):
    assert_shows(opened(title + headed(header.format(word)) + closing), RUN)


def test_a_header_with_no_rows_is_known_by_its_wording():
    assert opened(headed("Step {n}") + "Step 12\n").last().number == 12
    assert opened(headed("Step {n}") + "Steps 12\n").last().number == 11


def test_a_minus_is_told_from_a_hyphen():
    assert opened(headed("Step-{n}")).last().number == 11
    assert opened(headed("Step {n}").replace("Step 0", "Step -1")).first().number == -1


@pytest.mark.parametrize("column", [3, 25])
def test_a_digit_in_a_row_is_a_slip_and_no_header(column):
    lines = headed("Step {n}").splitlines()
    lines[5] = lines[5][:column] + "5" + lines[5][column + 1 :]
    life = opened("\n".join(lines))
    assert [each.number for each in life] == list(range(len(RUN)))
    assert f"line 6, column {column + 1}: unknown character '5'" in refusal(life.check, life.nth(1))


@pytest.mark.parametrize(
    "text",
    [
        "!Found in 1970\n.O...\n..O..\nOOO..\n",
        "!Generation 0\n.O...\n..O..\nOOO..\n",
        "#Life 1.05\n#P 0 0\n.*.\n..*\n#P 0 2\n***\n",
        "x = 0, y = 0\n.o............$..o$3o!",
        "{ Glider 1\n.*.\n..*\n***\n}\nGen[1,2]:='*'; Gen[2,3]:='*';\n"
        "Gen[3,1]:='*'; Gen[3,2]:='*'; Gen[3,3]:='*';",
    ],
)
def test_a_pattern_with_a_number_above_its_rows_is_still_a_pattern(text):
    assert "is not a saved run" in refusal(opened, text)
    assert read_pattern(text.encode(), "FILE").pattern == GLIDER


@pytest.mark.parametrize(
    "text",
    [
        "Вариант 5\n",
        "Урок 1\n******\nТекст\n\nУрок 2\n******\nТекст\n",
        "Вопрос 1\n" + EMPTY_ROW + "Вопрос 2\n" + EMPTY_ROW,
        "def near(i=0):\n    ...\n",
    ],
)
def test_text_with_numbered_headings_is_no_run(text):
    assert "is not a saved run" in refusal(opened, text)


@pytest.mark.parametrize("guess", [*CODE_PAGES, "cp1252"])
@pytest.mark.parametrize("encoding", CODE_PAGES)
@pytest.mark.parametrize("mark", "*ОоХх")
def test_a_wrong_guess_of_the_encoding_spoils_no_cell(guess, encoding, mark, monkeypatch):
    monkeypatch.setattr(source, "encoding_of", lambda _: guess)
    text = "Жизнь\n" + headed("ШАГ {n}").replace("*", mark) + "." * 18 + "Конец" + "." * 17 + "\n"
    assert_shows(opened(text.encode(encoding)), RUN)


@pytest.mark.desktop
@pytest.mark.parametrize(
    ("header", "encoding", "guesses"),
    [
        ("Step {n}", "ascii", False),
        ("Шаг {n}", "utf-8", False),
        ("Поколение {n}", "cp866", False),
        ("Шаг {n}", "cp866", True),
    ],
)
def test_only_unknown_words_in_a_code_page_wait_for_a_guess(header, encoding, guesses):
    script = (
        "import sys; from retrolife.formats.life_file.reader import LifeFile\n"
        "list(LifeFile.from_bytes(sys.stdin.buffer.read(), 'LIFE')); print('chardet' in sys.modules)"
    )
    answer = subprocess.check_output([sys.executable, "-c", script], input=headed(header).encode(encoding))
    assert answer.split() == [str(guesses).encode()]


def test_of_two_numbers_that_count_up_from_0_the_steadier_is_the_generations():
    text = re.sub(r"Поколение (\d+)", lambda found: f"Deaths {min(int(found[1]), 9)}, step {found[1]}", CLEAN)
    assert_shows(opened(text), RUN)
