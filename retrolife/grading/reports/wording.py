"""The words that every form of the report shares."""

from collections.abc import Iterator, Sequence

from retrolife.assignment.steps import STEP_NAMED
from retrolife.assignment.verdict import Verdict
from retrolife.content import load
from retrolife.grading.programs.result import Kind, Trial
from retrolife.grading.roster.names import russian_order
from retrolife.grading.scoring import WEIGHTS, Part, Row
from retrolife.grading.sorting import QUESTIONS
from retrolife.grading.versions import listed
from retrolife.language import Text, joined, printable
from retrolife.life import catalogue
from retrolife.marking.run_file import Mark

PUPIL, SCORE, GRADE = Text("Pupil", "Ученик"), Text("Score", "Балл"), Text("Grade", "Оценка")
PARTS: dict[Part, Text] = {
    "program": Text("Program", "Программа"),
    "files": Text("LIFE files", "Файлы LIFE"),
    "lessons": Text("Lessons", "Уроки"),
}
NOT_MARKED = Text("not marked", "не проверена")
OUT_OF = Text("{right} of {all}", "{right} из {all}")
RIGHT, WRONG = Text("right", "верно"), Text("wrong", "ошибка")
OWN_START = Text("the program's own start", "фигура из программы")

_KINDS: dict[Kind, Text] = {
    "steps": Text("steps: {count}", "шаги: {count}"),
    "program-2": Text("starts: {count}", "фигуры: {count}"),
}
_PROGRAM_1 = Text("program 1: {verdict}", "программа 1: {verdict}")
_NO_RUN = Text("does not work", "не работает")
_AT_LINE = Text("Line {line}. ", "Строка {line}. ")
_AT_GENERATION = Text("Generation {number}. ", "Поколение {number}. ")
_TOTAL = Text("All right: {right} of {all}.", "Без ошибок: {right} из {all}.")
_TO_LOOK_AT = Text("To be marked by hand (?): {count}.", "Нужно проверить вручную (?): {count}.")
_FROM = Text("{grade} from {least}", "{grade} - от {least}")


def _words(name: str) -> Text:
    words: Text = load("reports")["grades"][name]
    return words


def program_cell(row: Row) -> Text | None:
    marked = row.marked
    if marked is None or marked.status == "unmarked":
        return NOT_MARKED if marked else None
    if marked.kind == "program-1":
        return _PROGRAM_1.format(verdict=RIGHT if marked.right else WRONG)
    if marked.kind == "unknown" or marked.does_not_load:
        return _NO_RUN
    return _KINDS[marked.kind].format(count=OUT_OF.format(right=marked.right, all=marked.out_of))


def part_cells(row: Row) -> list[Text | None]:
    """A few words on each part that was handed in, in the order of PARTS."""
    runs, answers = row.work.runs, row.work.answers
    return [
        program_cell(row),
        OUT_OF.format(right=sum(mark.ok for mark in runs), all=len(runs)) if runs else None,
        OUT_OF.format(right=answers, all=len(QUESTIONS)) if answers else None,
    ]


def step_title(row: Row, verdict: Verdict) -> str:
    assert row.source
    step = STEP_NAMED.get(verdict.step)
    return step.title(row.source.dialect) if step else printable(row.program_name)


def start_title(trial: Trial) -> Text:
    return catalogue.shape(trial.start).title if trial.start else OWN_START


def of_step(verdict: Verdict) -> Text:
    return _at_line(verdict.line if verdict.is_error else None) + verdict.explanation


def of_mark(mark: Mark) -> Text:
    """What is right, and then the first mistake."""
    first = mark.mistakes[0]
    has_place = first.cause not in ("unreadable", "wrong-start", "numbering")
    place = _AT_GENERATION.format(number=first.generation) if has_place else Text("", "")
    return joined(" ", filter(None, [mark.right, place + first.advice]))


def of_trial(trial: Trial) -> Text:
    if trial.doubt:
        return _words("could_not") + trial.doubt
    words = [of_mark(trial.mark)] if trial.mark and not trial.mark.ok else []
    if words and trial.start:  # a mark knows its start by the English name alone
        words = [Text(words[0].en, words[0].ru.replace(trial.start, start_title(trial).ru))]
    return joined(" ", words + ([_at_line(trial.line) + trial.error] if trial.error else []))


def _at_line(line: int | None) -> Text:
    return _AT_LINE.format(line=line) if line else Text("", "")


def by_mistake(trials: Sequence[Trial]) -> list[list[Trial]]:
    """The runs that are not right. Those that went wrong in the same way stand together."""
    groups: dict[object, list[Trial]] = {}
    for trial in trials:
        if trial.status != "right":
            groups.setdefault((trial.mark and trial.mark.cause, trial.error, trial.doubt), []).append(trial)
    return list(groups.values())


def of_group(trials: list[Trial]) -> Text:
    others = _words("other_starts").format(starts=joined(", ", map(start_title, trials[1:])))
    return of_trial(trials[0]) + (others if trials[1:] and not trials[0].doubt else "")


def notes(row: Row) -> list[Text]:
    """What is said of the work as a whole."""
    said = list(row.work.obstacles)
    if row.shares and not row.marked and not row.work.obstacles:
        said.append(_words("no_program"))
    said += row.work.notes
    if why := row.work.versions.why_taken(row.program_name):
        said.append(why)
    if row.marked:
        said += row.marked.notes
    return said


def remarks(row: Row) -> list[Text]:
    """Everything that is said to the teacher of a pupil's work, a paragraph each."""
    said = [*notes(row), *_of_program(row)]
    said += [joined(": ", [printable(mark.file), of_mark(mark)]) for mark in row.work.runs if not mark.ok]
    if row.same_as:
        said.append(_words("same").format(pupils=listed(row.same_as)))
    return [Text(words.en.replace("\n", " "), words.ru.replace("\n", " ")) for words in said]


def _of_program(row: Row) -> Iterator[Text]:
    if not row.marked:
        return
    for verdict in row.marked.verdicts:
        if verdict.status == "wrong":
            yield joined(": ", [step_title(row, verdict), of_step(verdict)])
    if absent := [step_title(row, each) for each in row.marked.verdicts if each.status == "missing"]:
        yield _words("not_written").format(steps=", ".join(absent))
    yield from of_waiting(row)
    for trials in by_mistake(row.marked.trials):
        subject = start_title(trials[0]) if trials[0].start else printable(row.program_name)
        yield joined(": ", [subject, of_group(trials)])


def of_waiting(row: Row) -> Iterator[Text]:
    verdicts = row.marked.verdicts if row.marked and not row.marked.does_not_load else ()
    steps = [step_title(row, each) for each in verdicts if each.status == "waiting"]
    if row.marked and steps:
        yield _words("waiting").format(steps=", ".join(steps), counted=row.marked.steps_counted)


def summary(rows: Sequence[Row]) -> Text:
    total = _TOTAL.format(right=sum(row.ok for row in rows), all=len(rows))
    unmarked = sum(not row.is_marked for row in rows)
    return total + " " + _TO_LOOK_AT.format(count=unmarked) if unmarked else total


def likeness(row: Row) -> Text:
    """The same sentence for every pupil of the group."""
    return _words("alike").format(
        pupils=", ".join(map(printable, sorted([row.pupil, *row.same_as], key=russian_order)))
    )


def how_scored(row: Row) -> Text:
    """The formula and the scale, which are the same for every row."""
    sentences = [_words("formula").format(**{str(part): weight for part, weight in WEIGHTS.items()})]
    if row.required:
        sentences.append(
            _words("required").format(parts=joined(", ", (PARTS[part] for part in row.required)))
        )
    if len(row.required) < len(PARTS):
        sentences.append(_words("further_parts"))
    grades = joined(", ", (_FROM.format(grade=grade, least=least) for least, grade in row.scale.grades))
    return joined(" ", [*sentences, _words("scale").format(grades=grades)])
