"""The course on paper: the worksheet and the teacher's key."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from retrolife.course.gallery import Tile, figure_tiles, find_tiles, named_tiles, shelves
from retrolife.course.lesson import Lesson
from retrolife.course.progress import Progress
from retrolife.language import Language, Text

_WIDTH = 78
_BLANK = "_" * 24

_WORKSHEET = Text("The Game of Life: worksheet", 'Игра "Жизнь": рабочий лист')
_KEY = Text("The Game of Life: the teacher's key", 'Игра "Жизнь": ответы для учителя')
_PUPIL = Text("Name:", "Фамилия, имя:")
_PREDICTION = Text("My prediction:", "Мой прогноз:")
_ANSWER = Text("Answer:", "Ответ:")


def _paragraphs(text: str, first: str = "") -> Iterator[str]:
    for paragraph in text.split("\n"):
        indent = " " * len(first)
        yield from wrap(
            paragraph, _WIDTH, initial_indent=first, subsequent_indent=indent, break_on_hyphens=False
        )


def _pictures(tiles: Sequence[Tile]) -> Iterator[str]:
    for shelf in shelves(tiles, _WIDTH):
        lines = [""] * (shelf.height + 1)
        for _, column, tile in shelf.tiles:
            for row, text in enumerate([tile.label, *tile.lines]):
                lines[row] = lines[row].ljust(column) + text
        yield from (line.rstrip() for line in lines if line)
        yield ""


def _heading(lesson: Lesson, language: Language) -> list[str]:
    title = lesson.title(language)
    return ["", title, "-" * len(title)]


def _predictions(lesson: Lesson, language: Language) -> list[str]:
    """A blank for each figure."""
    if len(lesson.figures) == 1:
        return [f"{_PREDICTION(language)} {_BLANK * 2}"]
    blanks = (f"{number:>2}: {_BLANK * 2}" for number in range(1, len(lesson.figures) + 1))
    return [_PREDICTION(language), *blanks]


def worksheet(lessons: Sequence[Lesson], language: Language, pupil: str = "") -> Iterator[str]:
    yield from (_WORKSHEET(language), f"{_PUPIL(language)} {pupil or _BLANK}")
    for lesson in lessons:
        yield from _heading(lesson, language)
        yield from _paragraphs(lesson.introduction(language))
        yield ""
        yield from _pictures(figure_tiles(lesson, language))
        yield from _pictures(named_tiles(lesson.specimens, language))
        yield from [*_predictions(lesson, language), ""]
        for number, question in enumerate(lesson.questions, 1):
            yield from _paragraphs(question.asks(language), f"{number}. ")
            yield from (f"   [ ] {option(language)}" for option in question.options)
            if not question.options:
                yield f"   {_ANSWER(language)} {_BLANK}"


def answer_key(lessons: Sequence[Lesson], language: Language) -> Iterator[str]:
    yield _KEY(language)
    for lesson in lessons:
        yield from _heading(lesson, language)
        yield from _pictures(figure_tiles(lesson, language))
        for number, question in enumerate(lesson.questions, 1):
            yield from _paragraphs(question.asks(language), f"{number}. ")
            yield f"   {_ANSWER(language)} {question.solution(language)}"
        yield ""
        for number, figure in enumerate(lesson.figures, 1):
            yield from _paragraphs(
                lesson.forecast.outcome(figure)(language), f"{number:>2}: " if len(lesson.figures) > 1 else ""
            )
        yield ""
        yield from _paragraphs(lesson.conclusion(language))
        if lesson.finds:
            yield from ["", *_pictures(find_tiles(lesson, language))][:-1]


def score(progress: Progress, *lessons: Lesson) -> str:
    return f"{progress.answered(*lessons)}/{sum(len(lesson.questions) for lesson in lessons)}"
