"""One run of a whole program as a trial: what its file shows, and knowing when it proves nothing."""

from collections.abc import Mapping
from io import BytesIO

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.grading.excerpts import excerpts_of
from retrolife.grading.programs.result import Trial
from retrolife.grading.programs.session import Session
from retrolife.language import Text, printable
from retrolife.life.board import NARROW, WIDE
from retrolife.life.pattern import Placed
from retrolife.marking.run_file import Mark, Start, mark_file

_ENDS_EARLY = ("stops-early", "unreadable")
_USUAL_WIDTHS = (NARROW.columns, WIDE.columns)
_MOST_SET_BY_CHANCE = 2  # cells that keys pressed blindly may leave in a generator


def with_our_start(session: Session, start: Start, mark: Mark | None) -> Trial:
    if session.keeps_old_files:
        return Trial(start.name, error=prose("verdicts.keeps_old"))
    if mark is None and not session.fault:
        return Trial(start.name, doubt=_unreadable(session) or prose("trials.not_sent"))
    found = mark.first if mark else start.pattern
    if found.population > start.pattern.population and found != Placed(start.pattern).stepped().pattern:
        return Trial(start.name, doubt=prose("trials.more_than_drawn"))
    return _judged(session, start.name, mark)


def with_its_own_start(session: Session) -> Trial:
    mark, was_given_keys = mark_of(session), session.typist.pressed > 0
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
    return Trial(None, error=_unreadable(session) or prose("trials.no_file"))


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


def mark_of(session: Session, start: Start | None = None, titles: Mapping[str, Text] = {}) -> Mark | None:
    """The mark of the first file that holds a run, whatever it is called. LIFE is tried first."""
    starts = [start] if start else []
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


def notes_on(trials: list[Trial]) -> tuple[Text, ...]:
    notes = []
    for trial in trials:
        if trial.mark and trial.mark.file.upper() != "LIFE":
            notes.append(prose("trials.other_name", name=printable(trial.mark.file)))
        if trial.mark and (outcome := trial.mark.outcome) and outcome.board.columns not in _USUAL_WIDTHS:
            notes.append(prose("trials.other_width", columns=outcome.board.columns))
    return tuple(dict.fromkeys(notes))
