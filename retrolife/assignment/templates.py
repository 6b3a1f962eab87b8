"""The file that a pupil starts from, and the teacher's answer, which is the same file filled in."""

from importlib.resources import files

from retrolife.assignment.steps import STEPS
from retrolife.dialects.source import Dialect
from retrolife.language import Language, Text

_WORDS = {
    "TITLE": Text("The Game of Life, in nine steps.", 'Игра "Жизнь" за девять шагов.'),
    "BOARD": Text(
        'A board: "*" is a live cell, and "." an empty one.', 'Поле: "*" - фишка, "." - пустая клетка.'
    ),
    "MAIN": Text(
        "The main part is ready: draw a colony, then play it out.",
        "Главная часть готова: рисуем колонию и запускаем игру.",
    ),
    "HEADER": Text("Generation", "Поколение"),
    "HELP1": Text("arrows - move the cursor", "стрелки - управление курсором"),
    "HELP2": Text("Enter - set/clear a cell   Esc - run", "Enter - уст/снять фишку Esc - выход"),
    "HELP3": Text("Home,End,PgUp,PgDn - row/board ends", "Home,End,PgUp,PgDn - края строки/поля"),
    "END1": Text("The colony has died out.", "Колония погибла."),
    "END2": Text("The colony is too tall.", "Достигнут предел высоты."),
    "END3": Text("The colony is too wide.", "Достигнут предел ширины."),
    "END4": Text("The colony repeats itself.", "Колония повторилась."),
    "UNFINISHED": Text("The program is not finished yet.", "Программа ещё не дописана."),
    "ANY_KEY": Text("Press any key.", "Нажмите любую клавишу."),
}
# A step's comment, its empty body, and what parts it from the next.
_LAYOUT = {"python": ("# {}", "    pass", "\n\n\n"), "pascal": ("{{ {} }}", "begin\n\nend;", "\n\n")}


def starter(dialect: Dialect, language: Language) -> str:
    return _program(dialect, language, solved=False)


def solution(dialect: Dialect, language: Language) -> str:
    return _program(dialect, language, solved=True)


def _program(dialect: Dialect, language: Language, *, solved: bool) -> str:
    """The dialect's file holds the opening, the nine bodies and the main part, between lines of `%%`."""
    stored = files(__package__).joinpath("answers", f"{dialect}.txt").read_text(encoding="utf-8")
    opening, *bodies, main = stored.split("\n%%\n")
    comment, empty, gap = _LAYOUT[dialect]
    parts = [
        "\n".join(
            [
                comment.format(f"{number}. {step.job(language)}"),
                step.heading(dialect),
                body if solved else empty,
            ]
        )
        for number, (step, body) in enumerate(zip(STEPS, bodies, strict=True), 1)
    ]
    text = gap.join([opening, *parts, main])
    for name, words in _WORDS.items():
        text = text.replace(f"${name}", words(language))
    return text
