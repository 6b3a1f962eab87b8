"""Many tapes on many programs, one after another or in processes of their own."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

from retrolife.content import prose
from retrolife.dos.disk import Disk
from retrolife.drivers.protocol import DriverMaker
from retrolife.errors import Refusal
from retrolife.language import Language, Text, printable
from retrolife.tapes.outputs import Film, Spectator
from retrolife.tapes.parser import read_tape
from retrolife.tapes.report import INDENT, failure_lines, tape_lines
from retrolife.tapes.runner import TapeResult, TapeRunner
from retrolife.tapes.script import Tape

_LAST_PICTURES = 500  # in the film of a failure


class TapeVerdict(NamedTuple):
    """What is kept of a play: words only, so that it can leave its process."""

    tape: str
    program: str
    lines: list[str]  # as `play` prints them
    failure: str | None  # in short
    seconds: float = 0.0
    is_mistake: bool = False  # in the tape, which was therefore not played


@dataclass(frozen=True)
class TapeJob:
    path: str
    name: str  # of the tape, in reports
    program: str  # likewise; empty for retrolife itself
    make: DriverMaker
    language: Language
    whole_keyboard: bool = False
    update: bool = False
    can_update: bool = True
    film: str | None = None  # where a failure's film goes, without the ending

    def play(self, tape: Tape, play: Callable[..., TapeResult] = TapeRunner.play) -> TapeVerdict:
        """`play` is given the runner and the outputs."""
        began, film = monotonic(), Film(_LAST_PICTURES)
        outputs: list[Spectator] = [film] if self.film else []
        outcome = play(TapeRunner(tape, self.make, update=self.update, can_update=self.can_update), *outputs)
        seconds, summary = monotonic() - began, None
        title = f"{self.program}  {self.name}" if self.program else self.name
        lines = list(tape_lines(title, self.name, outcome, self.language))
        if failure := outcome.failure:
            summary = next(failure_lines(self.name, failure, self.language))
            if self.film and failure.screen:
                lines += [INDENT + _saved(film, self.film + end)(self.language) for end in (".cast", ".gif")]
        return TapeVerdict(self.name, self.program, lines, summary, seconds)


def _saved(film: Film, name: str) -> Text:
    disk = Disk()
    try:
        disk.make_folder(os.path.dirname(name))
        disk.save(name, film.encoded(name), backup=False)
    except Refusal as refusal:
        return refusal.text
    return prose("tapes.batch.filmed", name=printable(name))


def film_names(folder: str, plays: Sequence[tuple[str, str]]) -> Iterator[str]:
    """For each tape and program, a name that no other has."""
    taken: set[str] = set()
    for tape, program in plays:
        words = re.findall(r"\w+", f"{tape.removesuffix('.tape')} {program}")
        stem = name = "-".join(words)[-80:]
        number = 1
        while name.casefold() in taken:
            name = f"{stem}-{(number := number + 1)}"
        taken.add(name.casefold())
        yield os.path.join(folder, f"{name}-failed")


def in_parallel(jobs: Sequence[TapeJob], processes: int) -> Iterator[TapeVerdict]:
    """In the order of the jobs, whichever ends first."""
    from concurrent.futures import BrokenExecutor  # these are slow to import, and a browser has no processes

    from retrolife.child.pool import pool

    try:
        with pool(_play_apart, jobs, processes) as futures:
            for future in futures:
                yield future.result()
    except BrokenExecutor:
        raise Refusal(prose("tapes.batch.lost")) from None


def _play_apart(job: TapeJob) -> TapeVerdict:
    try:
        return job.play(read_tape(job.path, whole_keyboard=job.whole_keyboard))
    except Refusal as refusal:  # the tape has changed since it was first read
        return mistaken(job.name, refusal, job.language)


def mistaken(tape: str, refusal: Refusal, language: Language) -> TapeVerdict:
    lines = refusal.text(language).split("\n")
    return TapeVerdict(tape, "", lines, lines[0], is_mistake=True)
