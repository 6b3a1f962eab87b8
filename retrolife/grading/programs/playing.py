"""Seeing a program's abilities from outside, by running it whole on our starts."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from io import BytesIO
from itertools import islice

from retrolife.assignment.judges.failure import failure_of
from retrolife.assignment.verdict import SOURCE, Verdict, words
from retrolife.content import prose
from retrolife.dialects.source import Source
from retrolife.formats.life_file.reader import open_in_rows
from retrolife.grading.programs import trials
from retrolife.grading.programs.planting import Planter, planters
from retrolife.grading.programs.result import Kind, ProgramResult, Seen, Trial
from retrolife.grading.programs.session import Session, run_on_crt
from retrolife.grading.programs.task import BLOCK, EDGES, REPEATING, Task
from retrolife.grading.programs.testimony import Played, abilities_shown
from retrolife.grading.programs.tour import Tour
from retrolife.grading.programs.typist import MANNERS, Manner, Typist, is_small
from retrolife.grading.programs.workplace import Workplace
from retrolife.language import Text, joined
from retrolife.life.board import NARROW, WIDE, Board
from retrolife.life.evolution import evolve
from retrolife.marking.compare import board_of
from retrolife.marking.run_file import Mark, Start, five_starts

_FIRST = five_starts()[0]
_MOST_LIMITS_MET = 2  # each takes long, so the other starts are then left out
_SPARE_GENERATIONS = 15  # after which a run that should have ended is stopped
_SEEN: dict[str, Seen] = {"right": "right", "wrong": "wrong"}
_MOST_PLACES = 4  # in a source that may list its start
_MOST_BY_CHANCE = 5  # cells: the typist presses Enter as often in looking for a generator
_OWN_RUN = 2000  # generations


def by_runs(source: Source, place: Workplace, task: Task, wanted: Collection[str]) -> ProgramResult:
    """Where only the generator is `wanted`, few runs are needed."""
    return _Player(source, place, task, set(wanted)).play()


class _Player:
    def __init__(self, source: Source, place: Workplace, task: Task, wanted: set[str]) -> None:
        self._source, self._place, self._task = source, place, task
        self._wants_generator, self._only_generator = "start_gen" in wanted, wanted == {"start_gen"}
        self._manners = list(MANNERS)
        self._played: list[Played] = []
        self._limits_met, self._has_run_away = 0, False
        self._generator: Verdict | None = None

    def play(self) -> ProgramResult:
        first = self._run(self._source, Typist(_FIRST.pattern, MANNERS[0]), _OWN_RUN)
        if first.fault and not first.compiled:
            return ProgramResult("unknown", (failure_of(first.fault).verdict(SOURCE, None),))
        if first.typist.found_generator:
            self._draw_all(first)
            return self._result("program-2", _SEEN[self._generator.status] if self._generator else "unseen")
        own = trials.with_its_own_start(first)
        self._keep(own, first)
        if own.mark:
            places = list(islice(planters(self._source, own.mark.first), _MOST_PLACES))
            if not self._only_generator and not any(self._plant_all(plant, own.mark) for plant in places):
                self._played.append(Played(Trial(None, doubt=prose("trials.not_planted"))))
            # Keys that were pressed blindly may have drawn that start.
            is_in_source = places or not first.typist.pressed or own.mark.first.population > _MOST_BY_CHANCE
            return self._result("program-1", "missing") if is_in_source else self._result("unknown", "unseen")
        is_idle = first.ended and not (first.files or first.lines_typed)
        return replace(self._result("unknown", "unseen"), does_nothing=is_idle)

    def _result(self, kind: Kind, generator: Seen) -> ProgramResult:
        found = [one.trial for one in self._played]
        notes = trials.notes_on(found)
        if self._manners[0].toggle == "Space":
            notes += (prose("trials.space"),)
        abilities = abilities_shown(self._played)
        if abilities["start_gen"] != "wrong":
            abilities["start_gen"] = generator
        verdicts = [self._generator] if self._generator and generator == "wrong" else []
        if any(_has_every_row(one) for one in self._played if one.trial.start == _FIRST.name):
            abilities["out"] = "wrong"  # such a file can be read, but it is not what the task asks for
            verdicts.append(Verdict("out", "wrong", prose("trials.every_row")))
        return ProgramResult(kind, tuple(verdicts), tuple(found), notes, abilities)

    # Running

    def _run(
        self, source: Source, typist: Typist, most_generations: int, old_files: Mapping[str, bytes] = {}
    ) -> Session:
        self._place.tidy()
        for name, content in old_files.items():
            (self._place.folder / name).write_bytes(content)
        session = Session(typist, old_files)
        if source.dialect.needs_terminal(source.text):
            from retrolife.grading.programs.terminal import run_on_terminal  # Windows has no pty

            run_on_terminal(source, self._place, session)
        else:
            run_on_crt(source, self._place, session, most_generations)
        self._limits_met += (
            bool(session.fault and session.fault.kind in ("time", "memory")) or session.stood_still
        )
        self._has_run_away |= session.ran_away
        return session

    def _starts(self) -> Iterator[Start]:
        """Those that would only show again that it does not stop are left out."""
        for start in self._task.all_starts(self._board()):
            is_hopeless = self._limits_met >= _MOST_LIMITS_MET or (self._has_run_away and start in REPEATING)
            if not is_hopeless or (start is BLOCK and self._wants_generator):
                yield start

    def _run_from(self, start: Start, source: Source, manner: Manner, tour: Tour | None = None) -> Session:
        """One start finds the first run's file still there."""
        most = 3 * len(evolve(start.pattern, WIDE)) + _SPARE_GENERATIONS  # a wrong rule may take longer
        earlier = (one for one in self._played if one.trial.start == _FIRST.name and start == REPEATING[-1])
        old = {one.trial.mark.file: one.content for one in earlier if one.trial.mark}
        return self._run(source, Typist(start.pattern, manner, tour), most, old)

    def _mark(self, session: Session, start: Start) -> Mark | None:
        quoted = Text("“{title}”", "«{title}»").format(title=self._task.title(start))
        return trials.mark_of(session, start, {start.name: quoted})

    def _keep(self, trial: Trial, session: Session, start: Start | None = None) -> None:
        if start:
            trial = trial._replace(pattern=start.pattern, title=self._task.title(start))
        content = session.files[trial.mark.file] if trial.mark else b""
        was_drawing = session.typist.found_generator and session.typist.is_drawing
        self._played.append(Played(trial, content, session.ended, was_drawing))

    # Program 2

    def _draw_all(self, first: Session) -> None:
        self._draw(_FIRST, first)
        if (trial := self._played[0].trial).doubt:
            self._played[0] = self._played[0]._replace(trial=trial._replace(start=None, pattern=None))
            return
        tour = Tour(self._board(), on_terminal=self._source.dialect.needs_terminal(self._source.text))
        for start in [BLOCK] if self._only_generator else islice(self._starts(), 1, None):
            if start is BLOCK:
                self._take_tour(tour)
            elif is_small(start.pattern) or tour.has_edges:
                self._draw(start)
        # A generator that cannot take our largest start has been found wrong by the tour.
        self._played = [one for one in self._played if not (one.trial.doubt and one.trial.start == EDGES)]

    def _board(self) -> Board:
        """The one that its first file shows, if ours can be played on it."""
        content = self._played[0].content
        board = board_of(open_in_rows(BytesIO(content), "LIFE", None)) if content else NARROW
        return board if NARROW.columns <= board.columns <= WIDE.columns else NARROW

    def _draw(self, start: Start, first: Session | None = None) -> None:
        """By the first manner that draws it, which is moved to the front for the next one."""
        failures = []
        for manner in self._manners[: None if is_small(start.pattern) else 1]:
            session, first = first or self._run_from(start, self._source, manner), None
            mark = self._mark(session, start)
            if session.typist.saw_start or (mark and mark.first == start.pattern):
                self._manners.insert(0, self._manners.pop(self._manners.index(manner)))
                return self._keep(trials.with_our_start(session, start, mark), session, start)
            failures.append(session)
        # A program that fails whichever keys it is given is wrong, drawn or not.
        if (fault := failures[0].fault) and all(each.fault and not each.lines_typed for each in failures):
            return self._keep(Trial(start.name, None, fault.words, fault.line), failures[0], start)
        return self._keep(Trial(start.name, doubt=prose("trials.not_drawn")), failures[0], start)

    def _take_tour(self, tour: Tour) -> None:
        """The block is drawn after it, and its file shows whether a cleared cell is truly gone."""
        session = self._run_from(BLOCK, self._source, self._manners[0], tour)
        mark, fault = self._mark(session, BLOCK), session.fault
        if mark and mark.first.population == BLOCK.pattern.population + 1 and tour.has_edges:
            tour.mistakes.append(prose("trials.tour.still_there"))
        elif mark and mark.first == BLOCK.pattern:
            self._keep(trials.with_our_start(session, BLOCK, mark), session, BLOCK)
        if fault and not tour.is_over and fault.kind != "output":
            self._generator = failure_of(fault).verdict("start_gen", None)
        elif tour.mistakes:
            self._generator = Verdict("start_gen", "wrong", joined(" ", tour.mistakes))
        elif tour.is_over:
            self._generator = Verdict("start_gen", "right", words("right"))

    # Program 1

    def _plant_all(self, plant: Planter, own: Mark) -> bool:
        """False if a change in that place is not seen to change generation 0.

        A run that does not begin with the start proves nothing, since it may be our change that broke it.
        """
        is_working = False
        for start in self._starts():
            session = self._run_from(start, plant(start.pattern), MANNERS[0])
            mark = self._mark(session, start)
            if (mark and mark.first == start.pattern) or (is_working and session.keeps_old_files):
                is_working |= start.pattern != own.first
                self._keep(trials.with_our_start(session, start, mark), session, start)
            elif is_working:
                doubt = prose("trials.not_taken")
                if session.fault and session.compiled:
                    doubt = joined(" ", [doubt, session.fault.words])
                self._keep(Trial(start.name, doubt=doubt), session, start)
            else:
                return False
        return True


def _has_every_row(played: Played) -> bool:
    if not played.trial.mark:
        return False
    return len(open_in_rows(BytesIO(played.content), "LIFE", None).first().rows) == NARROW.rows
