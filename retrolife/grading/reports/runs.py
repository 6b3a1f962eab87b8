"""The report of `check`: each file's mistakes, and the table of the class."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from retrolife.content import load, prose
from retrolife.grading.class_folder import Pupils
from retrolife.language import Language, Text, counted, joined, printable
from retrolife.life.verdict import GENERATIONS, brief, verdict
from retrolife.marking import advice
from retrolife.marking.coverage import Feature
from retrolife.marking.mistakes import Mistake
from retrolife.marking.run_file import Mark, Start
from retrolife.paper.blocks import Block, Drawing, Entry, Paragraph, Section, Table
from retrolife.paper.layout import Field
from retrolife.paper.report import Report

AT_WORK = Text("Marking", "Проверяю")

_WIDE_ENOUGH = 60  # for more than a file, its verdict and a generation
_RIGHT = Text("right", "верно")
_FILE, _PUPIL, _VERDICT = Text("File", "Файл"), Text("Pupil", "Ученик"), Text("Verdict", "Итог")
_GENERATION, _RUN = Text("Generation", "Поколение"), Text("Run", "Исход игры")
_NO_START = Text("other", "прочее")


def marks_of(pupils: Pupils) -> list[Mark]:
    return [mark for marks in pupils.values() for mark in marks]


def runs_report(pupils: Pupils, starts: Sequence[Start], language: Language, *, translated: bool) -> Report:
    return Report(
        language,
        [Section(_details(pupils)), Section(_summary(pupils, starts, is_wide=True))],
        sheet=_sheet_rows(pupils, starts, translated),
        objects=(_as_object(pupil, mark) for pupil, marks in pupils.items() for mark in marks),
    )


def detail_lines(pupils: Pupils, language: Language, width: int) -> list[str]:
    return Section(_details(pupils)).lines(language, width)


def summary_lines(pupils: Pupils, starts: Sequence[Start], language: Language, width: int) -> list[str]:
    return Section(_summary(pupils, starts, is_wide=width >= _WIDE_ENOUGH)).lines(language, width)


def _details(pupils: Pupils) -> Iterator[Block]:
    """Each wrong file's mistakes. A right file is described only when it is the only one."""
    marks = marks_of(pupils)
    if len(marks) == 1:
        yield _told(marks[0])
        return
    yield from (_told(mark) for mark in marks if mark.cause not in (None, "missing"))
    # A pupil with no run at all is told of once, however many starts were set.
    for place, instead in {mark.file: mark.instead for mark in marks if mark.instead}.items():
        yield _told(Mark(place, [Mistake("missing", 0, prose("marking.no_run") + instead)]))


def _summary(pupils: Pupils, starts: Sequence[Start], *, is_wide: bool) -> Iterator[Block]:
    marks = marks_of(pupils)
    if len(marks) > 1:
        is_by_starts = len(starts) > 1 and is_wide
        yield Table(_pupils_by_starts(pupils, starts) if is_by_starts else _files(marks, is_wide))
        total = prose("reports.check.total", right=sum(mark.ok for mark in marks), all=len(marks))
        yield Paragraph(joined("\n", [total, *_unexercised(pupils)]))


def _sheet_rows(pupils: Pupils, starts: Sequence[Start], translated: bool) -> Iterator[list[Field]]:
    if len(starts) > 1:
        yield from _pupils_by_starts(pupils, starts)
        return
    yield [column if translated else column.en for column in load("reports")["check"]["columns"].values()]
    for pupil, marks in pupils.items():
        for mark in marks:
            sentences = [_never(mark)] if mark.ok else [mark.right, mark.mistakes[0].advice]
            comment = joined(" ", filter(None, sentences))
            yield [printable(pupil), printable(mark.file), _verdict(mark), mark.generation, comment]


def _as_object(pupil: str, mark: Mark) -> dict[str, object]:
    return {
        "file": mark.file,
        "ok": mark.ok,
        "generation": mark.generation,
        "cause": mark.cause,
        "pupil": pupil,
        "start": mark.start,
        "unexercised": mark.unexercised if mark.ok else None,
        "reasons": mark.mistakes[0].reasons if mark.mistakes else None,
        "comment": mark.mistakes[0].advice.en if mark.mistakes else None,
    }


def _told(mark: Mark) -> Entry:
    file = printable(mark.file)
    if mark.outcome:
        board, length, ending, last = mark.outcome
        title = prose("reports.check.right_file", file=file, length=counted(length, GENERATIONS), board=board)
        return Entry(title, [Paragraph(verdict(ending, last) + "\n" + _never(mark))])
    blocks: list[Block] = []
    for mistake in mark.mistakes:
        also = prose("reports.check.also", number=mistake.generation, cause=advice.title(mistake.cause))
        opening = also if blocks else mark.right
        blocks.append(Paragraph(joined("\n", filter(None, [opening, mistake.advice]))))
        if mistake.comparison:
            blocks.append(Drawing(mistake.comparison))
    if mark.cause in ("missing", "unreadable"):
        return Entry(joined(": ", [file, _verdict(mark)]), blocks)
    title = prose("reports.check.wrong_file", file=file, number=mark.generation, cause=_verdict(mark))
    return Entry(title, blocks)


def _never(mark: Mark) -> Text:
    return prose("reports.check.never", features=advice.features(mark.unexercised))


def _verdict(mark: Mark) -> Text:
    return advice.title(mark.cause) if mark.cause else _RIGHT


def _files(marks: list[Mark], is_wide: bool) -> list[list[Field]]:
    rows: list[list[Field]] = [[_FILE, _VERDICT, _GENERATION, _RUN]]
    for mark in marks:
        number = None if mark.cause == "missing" else mark.generation
        ending = mark.outcome and brief(mark.outcome.ending)
        rows.append([printable(mark.file), _verdict(mark), number, ending])
    return rows if is_wide and any(mark.ok for mark in marks) else [row[:-1] for row in rows]


def _pupils_by_starts(pupils: Pupils, starts: Sequence[Start]) -> list[list[Field]]:
    columns: list[str | None] = [start.name for start in starts]
    if any(mark.start is None for mark in marks_of(pupils)):
        columns.append(None)
    headings = (_NO_START if name is None else printable(name) for name in columns)
    rows: list[list[Field]] = [[_PUPIL, *headings]]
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
            never = tuple(each for each in right[0] if all(each in other for other in right))
            alike[never].append(printable(pupil))
    for features, names in alike.items():
        if features:
            yield prose("reports.check.never_by", pupils=", ".join(names), features=advice.features(features))
