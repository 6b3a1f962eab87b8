"""Marks in words: each file's mistakes, and the table of the class."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from retrolife.grading.class_folder import Pupils
from retrolife.language import Language, Text, counted, joined, printable
from retrolife.life.verdict import GENERATIONS, brief, verdict
from retrolife.marking import advice
from retrolife.marking.comparison import as_figure
from retrolife.marking.coverage import Feature
from retrolife.marking.mistakes import Mistake
from retrolife.marking.run_file import Mark, Start
from retrolife.paper.figure_text import figure_lines
from retrolife.paper.layout import Field, paragraph, table

AT_WORK = Text("Marking", "Проверяю")

_INDENT = "  "
_WIDE_ENOUGH = 60  # for more than a file, its verdict and a generation
_RIGHT = Text("right", "верно")
_RIGHT_FILE = Text(
    "{file}: right, {length} on the {board} board.", "{file}: верно, {length} на поле {board}."
)
_WRONG_FILE = Text(
    "{file}: wrong at generation {number}: {cause}", "{file}: ошибка в поколении {number}: {cause}"
)
_ALSO = Text("Also at generation {number}: {cause}", "Ещё одна ошибка, в поколении {number}: {cause}")
_NEVER = Text("Never exercised: {features}.", "В этой игре не встретились: {features}.")
_NEVER_BY = Text(
    "Never exercised by {pupils}: {features}.", "{pupils} - в сданных файлах не встретились: {features}."
)
_TOTAL = Text("{right} of {all} right.", "Верно: {right} из {all}.")
_FILE, _PUPIL, _VERDICT = Text("File", "Файл"), Text("Pupil", "Ученик"), Text("Verdict", "Итог")
_GENERATION, _RUN = Text("Generation", "Поколение"), Text("Run", "Исход игры")
_NO_START = Text("other", "прочее")
_COLUMNS = (
    *(Text("pupil", "Ученик"), Text("file", "Файл"), Text("verdict", "Итог")),
    *(Text("generation", "Поколение"), Text("comment", "Замечание")),
)


def marks_of(pupils: Pupils) -> list[Mark]:
    return [mark for marks in pupils.values() for mark in marks]


def detail_lines(pupils: Pupils, language: Language, width: int) -> list[str]:
    """Each wrong file's mistakes. A right file is described only when it is the only one."""
    marks = marks_of(pupils)
    told = [mark for mark in marks if len(marks) == 1 or mark.cause not in (None, "missing")]
    sections = [list(_told(mark, language, width)) for mark in told]
    if len(marks) > 1:  # a pupil with no run at all is told of once, however many starts were set
        for place, instead in {mark.file: mark.instead for mark in marks if mark.instead}.items():
            nothing = Mark(place, [Mistake("missing", 0, advice.NO_RUN + instead)])
            sections.append(list(_told(nothing, language, width)))
    return [line for section in sections for line in ("", *section)][1:]


def summary_lines(pupils: Pupils, starts: Sequence[Start], language: Language, width: int) -> list[str]:
    marks = marks_of(pupils)
    if len(marks) == 1:
        return []
    rows = (
        _pupils_by_starts(pupils, starts)
        if len(starts) > 1 and width >= _WIDE_ENOUGH
        else _files(marks, width)
    )
    notes = [_TOTAL.format(right=sum(mark.ok for mark in marks), all=len(marks)), *_unexercised(pupils)]
    return [
        *table(rows, language, width),
        "",
        *(line for note in notes for line in paragraph(note(language), width)),
    ]


def class_sheet(
    pupils: Pupils, starts: Sequence[Start], *, translated: bool = False
) -> Iterator[list[Field]]:
    if len(starts) > 1:
        yield from _pupils_by_starts(pupils, starts)
        return
    yield [column if translated else column.en for column in _COLUMNS]
    for pupil, marks in pupils.items():
        for mark in marks:
            comment = (
                joined(" ", filter(None, [mark.right, mark.mistakes[0].advice]))
                if mark.mistakes
                else _never(mark)
            )
            yield [printable(pupil), printable(mark.file), _verdict(mark), mark.generation, comment]


def _told(mark: Mark, language: Language, width: int) -> Iterator[str]:
    def indented(words: Text) -> list[str]:
        return [line for part in words(language).split("\n") for line in paragraph(part, width, _INDENT)]

    file = printable(mark.file)
    if mark.outcome:
        board, length, ending, last = mark.outcome
        heading = _RIGHT_FILE.format(file=file, length=counted(length, GENERATIONS), board=board)
        yield from paragraph(heading(language), width)
        yield from indented(verdict(ending, last)) + indented(_never(mark))
    for place, (cause, number, words, comparison, _) in enumerate(mark.mistakes):
        title = advice.TITLES[cause]
        if place:
            yield from ["", *indented(_ALSO.format(number=number, cause=title))]
        elif cause in ("missing", "unreadable"):
            yield from paragraph(f"{file}: {title(language)}", width)
        else:
            yield from paragraph(_WRONG_FILE.format(file=file, number=number, cause=title)(language), width)
        if mark.right and not place:
            yield from indented(mark.right)
        yield from indented(words)
        if comparison:
            yield ""
            yield from (
                _INDENT + line for line in figure_lines(as_figure(comparison), language, width - len(_INDENT))
            )


def _never(mark: Mark) -> Text:
    return _NEVER.format(features=advice.features(mark.unexercised))


def _verdict(mark: Mark) -> Text:
    return advice.TITLES[mark.cause] if mark.cause else _RIGHT


def _files(marks: list[Mark], width: int) -> list[list[Field]]:
    rows: list[list[Field]] = [[_FILE, _VERDICT, _GENERATION, _RUN]]
    for mark in marks:
        number = None if mark.cause == "missing" else mark.generation
        rows.append(
            [printable(mark.file), _verdict(mark), number, mark.outcome and brief(mark.outcome.ending)]
        )
    return rows if width >= _WIDE_ENOUGH and any(mark.ok for mark in marks) else [row[:-1] for row in rows]


def _pupils_by_starts(pupils: Pupils, starts: Sequence[Start]) -> list[list[Field]]:
    columns: list[str | None] = [start.name for start in starts]
    if any(mark.start is None for mark in marks_of(pupils)):
        columns.append(None)
    rows: list[list[Field]] = [
        [_PUPIL, *(_NO_START if name is None else printable(name) for name in columns)]
    ]
    for pupil, marks in pupils.items():
        cells = (dict.fromkeys(_verdict(mark) for mark in marks if mark.start == name) for name in columns)
        rows.append([printable(pupil), *(joined(", ", verdicts) for verdicts in cells)])
    return rows


def _unexercised(pupils: Pupils) -> Iterator[Text]:
    """For the pupils with no mistake, what none of their runs showed."""
    alike: dict[tuple[Feature, ...], list[str]] = defaultdict(list)
    for pupil, marks in pupils.items():
        right = [mark.unexercised for mark in marks if mark.ok]
        if right and all(mark.cause in (None, "missing") for mark in marks):
            alike[tuple(each for each in right[0] if all(each in other for other in right))].append(
                printable(pupil)
            )
    for features, names in alike.items():
        if features:
            yield _NEVER_BY.format(pupils=", ".join(names), features=advice.features(features))
