"""Marking a whole program by the files that it writes, and knowing when a run proves nothing."""

from io import BytesIO

from retrolife.content import prose
from retrolife.dialects.source import Source
from retrolife.errors import Refusal
from retrolife.grading.excerpts import excerpts_of
from retrolife.grading.programs.result import ProgramResult, Trial
from retrolife.grading.programs.session import Session, run_on_crt
from retrolife.grading.programs.typist import MANNERS, Manner, Typist
from retrolife.grading.programs.workplace import Workplace
from retrolife.language import Text, printable
from retrolife.life import catalogue
from retrolife.life.pattern import Placed
from retrolife.marking.run_file import Mark, Start, five_starts, mark_file

_ENDS_EARLY = ("stops-early", "unreadable")
_MOST_SET_BY_CHANCE = 2  # cells that keys pressed blindly may leave in a generator


def mark_whole(source: Source, place: Workplace) -> ProgramResult:
    starts, manners = five_starts(), list(MANNERS)
    first = _run(source, place, starts[0], manners[0])
    if not first.typist.found_generator:
        trial = _with_its_own_start(first)
        return ProgramResult("program-1" if trial.mark else "unknown", trials=(trial,), notes=_notes([trial]))
    trials = [_best_trial(source, place, starts[0], manners, first)]
    if trials[0].doubt:
        return ProgramResult("program-2", trials=(trials[0]._replace(start=None),))
    trials += [_best_trial(source, place, start, manners) for start in starts[1:]]
    notes = _notes(trials)
    if manners[0].toggle == "Space":
        notes += (prose("trials.space"),)
    return ProgramResult("program-2", trials=tuple(trials), notes=notes)


def _run(source: Source, place: Workplace, start: Start, manner: Manner) -> Session:
    place.tidy()
    typist = Typist(start.pattern, manner)
    if source.dialect.needs_terminal(source.text):
        from retrolife.grading.programs.terminal import run_on_terminal  # Windows has no pty

        return run_on_terminal(source, place, typist)
    return run_on_crt(source, place, typist)


def _best_trial(
    source: Source, place: Workplace, start: Start, manners: list[Manner], first: Session | None = None
) -> Trial:
    """The trial by the first manner that draws the start, which is moved to the front for the next one."""
    failures = []
    for manner in list(manners):
        session, first = first or _run(source, place, start, manner), None
        mark = _mark(session, start)
        if session.typist.saw_start or (mark and mark.first == start.pattern):
            manners.insert(0, manners.pop(manners.index(manner)))
            return _with_drawn_start(session, start, mark)
        failures.append(session)
    # A program that fails whichever keys it is given is wrong, drawn or not.
    if (fault := failures[0].fault) and all(each.fault and not each.lines_typed for each in failures):
        return Trial(start.name, None, fault.words, fault.line)
    return Trial(start.name, doubt=prose("trials.not_drawn"))


def _with_drawn_start(session: Session, start: Start, mark: Mark | None) -> Trial:
    if mark is None and not session.fault:
        return Trial(start.name, doubt=_unreadable(session) or prose("trials.not_sent"))
    found = mark.first if mark else start.pattern
    if found.population > start.pattern.population and found != Placed(start.pattern).stepped().pattern:
        return Trial(start.name, doubt=prose("trials.more_than_drawn"))
    return _judged(session, start.name, mark)


def _with_its_own_start(session: Session) -> Trial:
    mark, was_given_keys = _mark(session, None), session.typist.pressed > 0
    if mark and was_given_keys and mark.first.population <= _MOST_SET_BY_CHANCE:
        return Trial(None, doubt=prose("trials.no_generator"))
    if mark or (session.fault and not was_given_keys):
        return _judged(session, None, mark)
    if was_given_keys or session.lines_typed > 1:
        return Trial(None, doubt=prose("trials.no_generator") if was_given_keys else prose("trials.asks"))
    if not session.ended:
        return Trial(None, doubt=prose("trials.never_ends"))
    if session.lines_typed:
        return Trial(None, doubt=_unreadable(session) or prose("trials.asks"))
    unreadable = _unreadable(session)
    return Trial(None, error=unreadable or prose("trials.no_file"), wrote_nothing=not unreadable)


def _judged(session: Session, start: str | None, mark: Mark | None) -> Trial:
    """The trial. An error or a short file is the pupil's only if no guess of ours can have caused it."""
    fault = session.fault
    if fault and session.lines_typed:
        return Trial(start, doubt=prose("trials.asks"))
    if fault and fault.kind == "no-file" and (mark is None or mark.ok):
        return Trial(start, doubt=prose("trials.needs_a_file") + fault.words)
    if session.was_cut_short and mark and mark.cause in _ENDS_EARLY:
        return Trial(start, doubt=prose("trials.slow"))
    excerpts = excerpts_of(mark, session.files[mark.file]) if mark else None
    if fault:  # the file was never closed, so its end tells nothing
        kept = None if mark and mark.cause in _ENDS_EARLY else mark
        return Trial(start, kept, fault.words, fault.line, excerpts=excerpts)
    was_guessed = session.lines_typed > 1 or session.typist.may_have_interrupted or not session.ended
    if was_guessed and mark and mark.cause in _ENDS_EARLY:
        return Trial(start, doubt=prose("trials.cut_short"))
    return Trial(start, mark, excerpts=excerpts)


def _mark(session: Session, start: Start | None) -> Mark | None:
    """The mark of the first file that holds a run, whatever it is called. LIFE is tried first."""
    starts = [start] if start else []
    titles = {each.name: Text(each.name, catalogue.shape(each.name).title.ru) for each in starts}
    for name in sorted(session.files, key=lambda name: name.upper() != "LIFE"):
        try:
            return mark_file(BytesIO(session.files[name]), name, starts, titles=titles)
        except Refusal:
            continue
    return None


def _unreadable(session: Session) -> Text | None:
    """Why what it wrote is no run."""
    for name, content in session.files.items():
        try:
            if content:
                mark_file(BytesIO(content), printable(name))
        except Refusal as refusal:
            return refusal.text
    return None


def _notes(trials: list[Trial]) -> tuple[Text, ...]:
    notes = []
    for trial in trials:
        if trial.mark and trial.mark.file.upper() != "LIFE":
            notes.append(prose("trials.other_name", name=printable(trial.mark.file)))
        if trial.start and trial.mark and trial.mark.outcome and trial.mark.outcome.board.columns != 40:
            notes.append(prose("trials.other_width", columns=trial.mark.outcome.board.columns))
    return tuple(dict.fromkeys(notes))
