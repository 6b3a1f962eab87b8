"""The printable report: the class's table, and then a page for each pupil, with each mistake pictured."""

from collections.abc import Iterator, Sequence

from retrolife.assignment.verdict import Verdict
from retrolife.grading.excerpts import Excerpts
from retrolife.grading.programs.result import Marked, Trial
from retrolife.grading.reports import wording
from retrolife.grading.reports.tables import summary
from retrolife.grading.reports.wording import GRADE, PARTS, PUPIL, RIGHT, SCORE, WRONG
from retrolife.grading.scoring import Row
from retrolife.language import Language, Text, in_language, joined, printable
from retrolife.life import catalogue
from retrolife.life.verdict import brief
from retrolife.marking.comparison import as_figure
from retrolife.marking.run_file import Mark
from retrolife.paper.figure import Figure, Listing, Panel
from retrolife.paper.page import (
    Content,
    Html,
    board,
    captioned,
    document,
    masthead,
    picture,
    table,
    tag,
    typeset,
)

_STYLE = """
.result { display: flex; gap: 10mm; margin: 0 0 3mm; font-size: 13pt }
.list { display: grid; grid-template-columns: repeat(3, 1fr); gap: 0 6mm; font-size: 9.5pt }
.list > div { display: flex; justify-content: space-between; gap: 3mm; padding: .8mm 0;
  border-bottom: .4pt solid #888; overflow-wrap: anywhere }
.small { margin-top: 2mm; font-size: 8.5pt }
td { overflow-wrap: anywhere }
td svg { margin: 0 auto }
figure pre { margin: 0; padding: 1mm; border: .5pt solid; font-size: 7pt; line-height: 1.1 }
"""
_LARGEST_CELL, _PICTURES_WIDTH, _PICTURE_HEIGHT = 4, 168, 40  # mm
_LINES_AROUND = 2
_LONGEST_LINE = 100

_TITLE = Text("Grades: {title}", "Оценки: {title}")
_SUGGESTED = Text("Suggested grade", "Предлагаемая оценка")
_BY_HAND = Text("To be marked by the teacher", "Работу проверит учитель")
_STATUSES = {
    "right": RIGHT,
    "wrong": WRONG,
    "missing": Text("not written", "не написано"),
    "waiting": Text("waits for another", "ждёт другого шага"),
    "unmarked": Text("not marked", "не проверено"),
}
_START, _VERDICT, _RUN = Text("Start", "Фигура"), Text("Verdict", "Итог"), Text("Run", "Исход игры")
_GOES_WRONG = Text("goes wrong at generation {number}", "первая ошибка - в поколении {number}")
_ANSWERED = Text("Questions answered: {count}.", "Верных ответов: {count}.")
_BEFORE, _EXPECTED = Text("Before", "Было"), Text("Expected", "Должно быть")
_FOUND, _GOT = Text("In the file", "В файле"), Text("Got", "Получилось")
_BOXED = Text("The cells that differ are boxed.", "Несовпадающие клетки обведены.")
_CORNER = Text(" (from row {top}, column {left})", " (со строки {top}, столбца {left})")
_ALSO = Text("Another mistake, at generation {number}. ", "Ещё одна ошибка, в поколении {number}. ")


def report(rows: Sequence[Row], title: str, language: Language) -> bytes:
    """Likeness between sources is for the teacher, so it is on no pupil's page."""
    heading = _TITLE.format(title=printable(title))(language)
    pages = (tag("section.new-page", _Page(row, language).content()) for row in rows)
    return document(
        heading, language, masthead(heading, language), _overview(rows, language), pages, style=_STYLE
    )


def _overview(rows: Sequence[Row], language: Language) -> Iterator[Content]:
    def cells(row: Row) -> list[str]:
        parts = [in_language(cell or "—", language) for cell in wording.part_cells(row)]
        return [printable(row.pupil), *parts, str(row.score) if row.is_marked else "?", row.grade or "—"]

    yield table((words(language) for words in (PUPIL, *PARTS.values(), SCORE, GRADE)), map(cells, rows))
    yield tag("p", summary(rows)(language))
    yield tag("p.small", typeset(wording.how_scored(rows[0])(language)))
    for pupils in dict.fromkeys(wording.likeness(row) for row in rows if row.same_as):
        yield tag("p.small", pupils(language))


class _Page:
    def __init__(self, row: Row, language: Language) -> None:
        self._row, self._language = row, language

    def content(self) -> Iterator[Content]:
        row, language = self._row, self._language
        yield masthead(printable(row.pupil), language)
        results = [(SCORE, f"{row.score} / 100"), (_SUGGESTED, row.grade)]
        shown = [tag("div", name(language), ": ", tag("b", value)) for name, value in results if value]
        yield tag("div.result", shown if row.is_marked else _BY_HAND(language))
        yield [tag("p", words(language)) for words in wording.notes(row)]
        if row.marked:
            yield tag("h2", PARTS["program"](language), ": ", printable(row.program_name))
            yield self._steps(row.marked) if row.marked.verdicts else self._trials(row.marked)
        if row.work.runs:
            yield tag("h2", PARTS["files"](language))
            yield self._list(
                [(printable(mark.file), "right" if mark.ok else "wrong") for mark in row.work.runs]
            )
            for mark in row.work.runs:
                if not mark.ok:
                    pictures = self._of_mark(mark, row.work.excerpts.get(mark.file))
                    yield self._mistake(printable(mark.file), wording.of_mark(mark), pictures)
        if answered := wording.part_cells(row)[-1]:
            yield tag("h2", PARTS["lessons"](language))
            yield tag("p", _ANSWERED.format(count=answered)(language))

    def _status(self, status: str) -> Content:
        words = _STATUSES[status](self._language)
        return tag("b", words) if status == "wrong" else words

    def _list(self, items: list[tuple[str, str]]) -> Html:
        return tag(
            "div.list",
            (tag("div", tag("code", name), tag("span", self._status(status))) for name, status in items),
        )

    def _prose(self, words: Text) -> list[Html]:
        return [tag("p", part) for part in words(self._language).split("\n")]

    def _mistake(self, title: Text | str, words: Text, *pictures: Content) -> Html:
        heading = tag("h3", in_language(title, self._language)) if title else ()
        return tag("div.whole", heading, self._prose(words), *pictures)

    def _steps(self, marked: Marked) -> Iterator[Content]:
        if not marked.does_not_load:
            yield self._list([(wording.step_title(self._row, each), each.status) for each in marked.verdicts])
        yield [tag("p.small", words(self._language)) for words in wording.of_waiting(self._row)]
        for verdict in marked.verdicts:
            if verdict.status == "wrong":
                yield self._mistake(
                    wording.step_title(self._row, verdict), wording.of_step(verdict), self._of_step(verdict)
                )

    def _of_step(self, verdict: Verdict) -> Iterator[Content]:
        if verdict.is_error:
            yield self._source_at(verdict.line)
        if verdict.example:
            yield self._example(verdict.example)

    def _trials(self, marked: Marked) -> Iterator[Content]:
        if marked.trials[0].start or marked.kind == "program-1":
            headings = (words(self._language) for words in (_START, Text("", ""), _VERDICT, _RUN))
            yield table(headings, map(self._trial_cells, marked.trials))
        for trials in wording.by_mistake(marked.trials):
            first = trials[0]
            pictures = [
                self._of_mark(first.mark, first.excerpts) if first.mark else (),
                self._source_at(first.line),
            ]
            yield self._mistake(
                wording.start_title(first) if first.start else "", wording.of_group(trials), pictures
            )

    def _trial_cells(self, trial: Trial) -> list[Content]:
        mark, run = trial.mark, Text("", "")
        if mark and mark.outcome:
            run = brief(mark.outcome.ending)
        elif mark:
            run = _GOES_WRONG.format(number=mark.generation)
        return [
            wording.start_title(trial)(self._language),
            picture(catalogue.shape(trial.start).pattern.picture(), side=1.8) if trial.start else "",
            self._status(trial.status),
            run(self._language),
        ]

    def _source_at(self, line: int | None) -> Content:
        if not line or not self._row.source:
            return ()
        numbered = list(enumerate(self._row.source.text.rstrip().split("\n"), 1))
        shown = [
            tag(
                "b" if number == line else "span",
                f"{number:3} {printable(text.expandtabs(4))[:_LONGEST_LINE]}\n",
            )
            for number, text in numbered[max(line - 1 - _LINES_AROUND, 0) : line + _LINES_AROUND]
        ]
        return tag("pre", shown) if shown else ()

    def _of_mark(self, mark: Mark, excerpts: Excerpts | None) -> Iterator[Content]:
        """The first mistake's picture, and then the others, each with its words."""
        for mistake in mark.mistakes:
            if mistake is not mark.mistakes[0]:
                yield self._prose(_ALSO.format(number=mistake.generation) + mistake.advice)
            if mistake.comparison:
                yield self._example(as_figure(mistake.comparison)), tag("p.small", _BOXED(self._language))
            elif shown := (excerpts or {}).get(mistake.generation):
                yield tag("div.label", _FOUND(self._language))
                yield tag("div.figures", (tag("figure", tag("pre", lines)) for lines in shown))

    def _example(self, example: Figure) -> Iterator[Content]:
        results = [(_EXPECTED, example.expected), (_GOT, example.got)]
        said = joined("; ", (label + ": " + words for label, words in results if words))
        if example.call:
            yield tag(
                "p.label", " — ".join(filter(None, [example.call(self._language), said(self._language)]))
            )
        boards = [each for each in example.panels if isinstance(each, Panel)]
        side = _side(
            sum(len(each.columns) for each in boards), max((len(each.rows) for each in boards), default=0)
        )
        yield tag("div.figures", (self._picture(each, side) for each in example.panels))

    def _picture(self, shown: Panel | Listing, side: float) -> Html:
        if isinstance(shown, Listing):
            return captioned(shown.caption(self._language), tag("pre", "\n".join(shown.lines)))
        caption = shown.caption
        if shown.first is not None:
            caption += _CORNER.format(
                top=shown.rows.start + shown.first, left=shown.columns.start + shown.first
            )
        grid = board(
            shown.cells, shown.columns, shown.rows, side=side, marked=shown.marked, edges=shown.edges
        )
        return captioned(caption(self._language), grid)


def _side(columns: int, rows: int) -> float:
    """Of a cell, so that the pictures of one mistake stand in a row."""
    return round(min(_LARGEST_CELL, _PICTURES_WIDTH / max(columns, 1), _PICTURE_HEIGHT / max(rows, 1)), 2)
