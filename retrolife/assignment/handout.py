"""The programming assignment. Its nine steps are the workshop's, in the workshop's own words."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from textwrap import dedent

from retrolife.assignment.steps import STEPS, Step
from retrolife.dialects.source import Dialect
from retrolife.language import Language, Text
from retrolife.paper.blocks import WIDTH, Block, Code, Handout, Heading, Paragraph, Section
from retrolife.paper.figure import Figure, Listing, Panel
from retrolife.paper.figure_text import figure_lines
from retrolife.paper.page import Html, board, captioned, tag, typeset

_TITLES = {
    "python": Text("Assignment: the program in Python", "Задание: программа на Python"),
    "pascal": Text("Assignment: the program in Pascal", "Задание: программа на Паскале"),
}
_FILES = {"python": "life.py", "pascal": "life.pas"}
_GOAL = Text(
    "Write a program that plays the Game of Life. It lets you draw a colony on the screen, works out its "
    "generations one after another, writes them to the file `LIFE`, and stops when the colony has died out, "
    "repeated itself or outgrown the board.",
    "Напишите программу для игры «Жизнь». Она даёт нарисовать колонию на экране, вычисляет одно поколение за "
    "другим, записывает их в файл `LIFE` и останавливается, когда колония погибнет, повторится или "
    "перерастёт поле.",
)
_HOW = Text(
    "Take the nine steps in order, and keep their headings as they are given: the check finds your work by "
    "them. The command `retrolife workshop {file}` opens an editor with the headings in place, checks each "
    "step and gives hints. If you use another editor, check with `retrolife workshop {file} --check`. "
    "Hand in the file `{file}`.",
    "Выполняйте девять шагов по порядку и не меняйте заголовки: по ним проверка находит вашу работу. "
    "Команда `retrolife workshop {file}` открывает редактор с готовыми заголовками, проверяет каждый шаг и "
    "даёт подсказки. Если вы пишете в другом редакторе, проверяйте себя командой "
    "`retrolife workshop {file} --check`. Сдать нужно файл `{file}`.",
)
_STEP = Text("Step {number}. {job}", "Шаг {number}. {job}")
_EXAMPLE = Text("Example", "Пример")
_RESULT = Text("Result: ", "Результат: ")

_STYLE = """
.step h2::after { content: ""; float: right; width: 4mm; height: 4mm; margin-top: .6mm; border: .75pt solid }
.step h2 { font-size: 12pt }
.step h2 + pre { font-size: 8.5pt; font-weight: bold; border-color: #000 }
.example { display: flex; justify-content: space-between; gap: 2mm 6mm; margin-top: 2mm; padding: 2mm 3mm;
  border: .5pt solid; border-radius: 1.5mm; break-inside: avoid }
.example > :first-child { flex: 1 0 40mm }
.example p { margin: 0 }
.example p code { white-space: normal }
.beside { display: grid; grid-template-columns: minmax(0, 1fr) 44mm; column-gap: 4mm;
  grid-template-rows: repeat(16, auto) 1fr }
.beside > * { grid-column: 1 }
.beside > pre { margin-top: 0 }
.beside > h2 { grid-column: 1 / -1 }
.beside > .example { grid-area: 2 / 2 / -1; align-self: start; display: block; margin: 0; font-size: 9.5pt }
.example pre { margin: 0; padding: 1mm; border: .5pt solid; font-size: 8pt; line-height: 1.1 }
.numbered { display: grid; grid-template-columns: auto auto; justify-content: start; gap: .4mm .8mm;
  font: 6pt/4mm Arial, sans-serif; text-align: center }
.numbered .across { display: flex; grid-column: 2; line-height: 1.2 }
.numbered .across > * { width: 4mm }
.numbered .down { grid-column: 1; text-align: right }
"""


def _drawn(shown: Panel | Listing, language: Language) -> Html:
    """A piece of a board with the numbers of its rows and columns, or some lines of a file."""
    if isinstance(shown, Listing):
        return captioned(shown.caption(language), tag("pre", "\n".join(shown.lines)))
    first = shown.first or 0
    across = tag("div.across", (tag("div", str(x + first)) for x in shown.columns))
    down = tag("div.down", (tag("div", str(y + first)) for y in shown.rows))
    grid = board(shown.cells, shown.columns, shown.rows, marked=shown.marked, edges=shown.edges)
    return captioned(shown.caption(language), tag("div.numbered", across, down, grid))


@dataclass(frozen=True)
class _Example:
    example: Figure

    def html(self, language: Language) -> Html:
        call, expected = self.example.call, self.example.expected
        words = tag(
            "div",
            tag("div.label", tag("b", _EXAMPLE(language))),
            tag("p", tag("code", call(language))) if call else (),
            tag("p", typeset((_RESULT + expected)(language))) if expected else (),
        )
        return tag(
            "div.example",
            words,
            tag("div.figures", (_drawn(shown, language) for shown in self.example.panels)),
        )

    def lines(self, language: Language) -> list[str]:
        return [f"{_EXAMPLE(language)}:", *figure_lines(self.example, language, WIDTH)]


def _task(words: str) -> Iterator[Block]:
    """A line that starts with two spaces is code or a table."""
    for is_code, group in groupby(filter(None, words.split("\n")), lambda line: line.startswith("  ")):
        lines = list(group)
        yield from [Code(dedent("\n".join(lines)))] if is_code else map(Paragraph, lines)


def _step(number: int, step: Step, dialect: Dialect, language: Language) -> Section:
    heading = Heading(_STEP.format(number=number, job=step.job)(language).removesuffix("."))
    task = _task(step.task(dialect)(language))
    example = step.example(dialect)
    look = "step.beside" if len(example.panels) == 1 else "step"
    return Section((heading, Code(step.heading(dialect)), *task, _Example(example)), look)


def assignment(dialect: Dialect, language: Language) -> Handout:
    opening = (Paragraph(_GOAL), Paragraph(_HOW.format(file=_FILES[dialect])))
    steps = (_step(number, step, dialect, language) for number, step in enumerate(STEPS, 1))
    return Handout(_TITLES[dialect], (*opening, *steps), _STYLE)
