"""The words that every form of the report shares."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from retrolife.assignment.steps import STEP_NAMED
from retrolife.content import prose
from retrolife.grading.excerpts import Excerpts
from retrolife.grading.programs.result import Trial
from retrolife.grading.roster.names import listed, russian_order
from retrolife.grading.scoring import WEIGHTS, Part, Row
from retrolife.grading.sorting import questions
from retrolife.language import Text, joined, printable
from retrolife.marking.run_file import Mark
from retrolife.paper.figure import Figure

PUPIL, SCORE, GRADE = Text("Pupil", "Ученик"), Text("Score", "Балл"), Text("Grade", "Оценка")
PARTS: dict[Part, Text] = {
    "program": Text("Program", "Программа"),
    "files": Text("LIFE files", "Файлы LIFE"),
    "lessons": Text("Lessons", "Уроки"),
}
_NOT_MARKED = Text("not marked", "не проверена")
_OUT_OF = Text("{right} of {all}", "{right} из {all}")
RIGHT, WRONG = Text("right", "верно"), Text("wrong", "ошибка")
_OWN_START = Text("the program's own start", "фигура из программы")

_PROGRAM_1 = Text("program 1: {count}", "программа 1: {count}")
_DOES_NOT_LOAD = Text("error in line {line}", "ошибка в строке {line}")
_LONGEST_NAME = 30
_AT_LINE = Text("Line {line}. ", "Строка {line}. ")
_AT_GENERATION = Text("It goes wrong at generation {number}. ", "Ошибка в поколении {number}. ")
_FROM = Text("{grade} from {least}", "{grade} - от {least}")


class Finding(NamedTuple):
    """Something that is not right. A remark gives its words, and a pupil's page pictures it too."""

    subject: Text | str
    words: Text
    line: int | None = None  # of the source, where there is an error
    figure: Figure | None = None
    mark: Mark | None = None
    excerpts: Excerpts | None = None


def _program_cell(row: Row) -> Text | None:
    marked = row.marked
    if marked and marked.does_not_load and marked.verdicts[0].line:
        return _DOES_NOT_LOAD.format(line=marked.verdicts[0].line)
    if marked is None or marked.status == "unmarked":
        return _NOT_MARKED if marked else None
    count = _OUT_OF.format(right=marked.right, all=marked.out_of)
    return _PROGRAM_1.format(count=count) if marked.kind == "program-1" else count


def part_cells(row: Row) -> list[Text | None]:
    """A few words on each part that was handed in, in the order of PARTS."""
    runs, answers = row.work.runs, row.work.answers
    return [
        _program_cell(row),
        _OUT_OF.format(right=sum(mark.ok for mark in runs), all=len(runs)) if runs else None,
        _OUT_OF.format(right=answers, all=len(questions())) if answers else None,
    ]


def step_title(row: Row, step: str) -> Text | str:
    """The ability, with the name of the pupil's routine for it, if one was called."""
    if step not in STEP_NAMED:
        return printable(row.program_name)
    title, own = prose(f"reports.abilities.{step}"), row.marked.names.get(step) if row.marked else None
    return title + f" ({printable(own[:_LONGEST_NAME])})" if own else title


def start_title(trial: Trial) -> Text:
    return trial.title if trial.start and trial.title else _OWN_START


def _of_mark(mark: Mark) -> Text:
    """The first mistake, and then what is right."""
    first = mark.mistakes[0]
    has_place = first.cause not in ("unreadable", "wrong-start", "numbering")
    place = _AT_GENERATION.format(number=first.generation) if has_place else Text("", "")
    return joined(" ", filter(None, [place + first.advice, mark.right if mark.follows_rules else None]))


def of_trial(trial: Trial) -> Text:
    if trial.doubt:
        return prose("reports.grades.could_not") + trial.doubt
    words = [_of_mark(trial.mark)] if trial.mark and not trial.mark.ok else []
    if trial.error:
        words.append(_at_line(trial.line) + trial.error)
    return joined(" ", words)


def _at_line(line: int | None) -> Text:
    return _AT_LINE.format(line=line) if line else Text("", "")


def _blamed_by_runs(row: Row) -> str | None:
    """The one ability that the wrong runs are about, if there is just one."""
    marked = row.marked
    has_wrong_run = marked and any(trial.status == "wrong" for trial in marked.trials)
    return marked.wrong_by_runs[0] if marked and has_wrong_run and len(marked.wrong_by_runs) == 1 else None


def step_findings(row: Row) -> Iterator[Finding]:
    for verdict in row.marked.verdicts if row.marked else ():
        if verdict.status == "wrong" and verdict.step != _blamed_by_runs(row):
            line = verdict.line if verdict.is_error else None
            words = _at_line(line) + verdict.explanation
            yield Finding(step_title(row, verdict.step), words, line, verdict.example)


def trial_findings(row: Row) -> Iterator[Finding]:
    """One for all the runs that went wrong in the same way. A mistake is told once, by its clearest run."""
    if not (marked := row.marked):
        return
    groups: dict[object, list[Trial]] = {}
    for trial in sorted(
        marked.trials, key=lambda one: not (one.mark and one.mark.mistakes and one.mark.mistakes[0].reasons)
    ):
        if trial.status != "right":
            groups.setdefault((trial.mark and trial.mark.cause, trial.error, trial.doubt), []).append(trial)
    left = len(groups) if marked.status == "unmarked" else len(marked.wrong_by_runs)
    for first, *others in groups.values():
        words = of_trial(first)
        if others and not first.doubt:
            words += prose("reports.grades.other_starts", starts=joined(", ", map(start_title, others)))
        subject = start_title(first) if first.start else printable(row.program_name)
        if not first.doubt and (step := _blamed_by_runs(row)):
            subject = joined(", ", [step_title(row, step), subject])
        if first.doubt or (left := left - 1) >= 0:
            yield Finding(subject, words, first.line, mark=first.mark, excerpts=first.excerpts)


def file_findings(row: Row) -> Iterator[Finding]:
    for mark in row.work.runs:
        if not mark.ok:
            excerpts = row.work.excerpts.get(mark.file)
            yield Finding(printable(mark.file), _of_mark(mark), mark=mark, excerpts=excerpts)


def notes(row: Row) -> list[Text]:
    """What is said of the work as a whole."""
    said = list(row.work.obstacles)
    if row.shares and not row.marked and not row.work.obstacles:
        said.append(prose("reports.grades.no_program"))
    said += row.work.notes
    if why := row.work.versions.why_taken(row.program_name):
        said.append(why)
    if row.marked:
        said += row.marked.notes
    return said


def remarks(row: Row) -> list[Text]:
    """Everything that is said to the teacher of a pupil's work, a paragraph each."""
    said = [*notes(row), *map(_remark, [*step_findings(row), *trial_findings(row)]), *of_abilities(row)]
    said += map(_remark, file_findings(row))
    if row.same_as:
        said.append(prose("reports.grades.same", pupils=listed(row.same_as)))
    return [Text(words.en.replace("\n", " "), words.ru.replace("\n", " ")) for words in said]


def _remark(finding: Finding) -> Text:
    return joined(": ", [finding.subject, finding.words])


def of_abilities(row: Row) -> Iterator[Text]:
    """Those that earn nothing, though no mistake was found in them."""
    if not (marked := row.marked):
        return
    missing, unseen = marked.those_that_are("missing"), marked.those_that_are("unseen")
    if marked.does_not_load:
        yield prose("trials.abilities.does_not_load")
    elif marked.kind == "program-1" and "start_gen" in missing:
        missing.remove("start_gen")
        yield prose("trials.abilities.no_generator")
    why = "too_little" if marked.status == "unmarked" else "unseen"
    for words, steps in (("missing", missing), (why, unseen)):
        if 0 < len(steps) < marked.out_of:  # where nothing was seen, the cause is told instead
            yield prose(
                f"trials.abilities.{words}", steps=joined(", ", (step_title(row, step) for step in steps))
            )


def summary(rows: Sequence[Row]) -> Text:
    total = prose("reports.grades.total", right=sum(row.ok for row in rows), all=len(rows))
    unmarked = sum(not row.is_marked for row in rows)
    return total + " " + prose("reports.grades.to_look_at", count=unmarked) if unmarked else total


def likeness(row: Row) -> Text:
    """The same sentence for every pupil of the group."""
    pupils = sorted([row.pupil, *row.same_as], key=russian_order)
    return prose("reports.grades.alike", pupils=printable(", ".join(pupils)))


def formula(row: Row) -> Text:
    weights = {str(part): weight for part, weight in WEIGHTS.items()}
    sentences = [prose("reports.grades.formula", **weights)]
    if row.required:
        parts = joined(", ", (PARTS[part] for part in row.required))
        sentences.append(prose("reports.grades.required", parts=parts))
    if len(row.required) < len(PARTS):
        sentences.append(prose("reports.grades.further_parts"))
    return joined(" ", sentences)


def how_scored(row: Row) -> Text:
    """The formula and the scale, which are the same for every row."""
    grades = joined(", ", (_FROM.format(grade=grade, least=least) for least, grade in row.scale.grades))
    return formula(row) + " " + prose("reports.grades.scale", grades=grades)
