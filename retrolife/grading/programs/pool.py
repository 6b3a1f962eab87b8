"""Marking many programs, on every core. The judges are Python, so each core gets a process."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing.synchronize import Event
from time import monotonic

from retrolife.child.launcher import Launcher
from retrolife.errors import Refusal
from retrolife.grading.programs.marking import Program, mark_program
from retrolife.grading.programs.result import Marked
from retrolife.language import Text, printable

_MINUTES = 10  # by the clock, for all the runs of one program; the limits on each run come far sooner
_MOST_WORKERS = 60  # Windows can wait for no more
_TOO_LONG = Text("Marking was stopped after {minutes} minutes.", "Проверка прервана через {minutes} мин.")
_BROKE_DOWN = Text(
    "retrolife itself failed on this program: {error}", "На этой программе дал сбой сам retrolife: {error}"
)

_cancelled: Event | None = None  # in a worker


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def mark_programs(
    programs: Sequence[Program], launcher: Launcher, progress: Callable[[int], None]
) -> list[Marked]:
    if len(programs) < 2:
        return [_mark(program, launcher) for program in programs]
    context = multiprocessing.get_context("spawn")
    cancelled = context.Event()
    workers = min(cores(), len(programs), _MOST_WORKERS)
    with ProcessPoolExecutor(workers, context, _start_worker, (cancelled,)) as pool:
        try:
            futures = [pool.submit(_mark, program, launcher) for program in programs]
            for done, _ in enumerate(as_completed(futures), 1):
                progress(done)
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)
    return [_broke_down(error) if (error := each.exception()) else each.result() for each in futures]


def _start_worker(cancelled: Event) -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    global _cancelled
    _cancelled = cancelled
    signal.signal(signal.SIGINT, lambda *_: None)  # the parent hears it too, and cancels
    threading.Thread(target=end_with_parent, daemon=True).start()


def _mark(program: Program, launcher: Launcher) -> Marked:
    deadline = monotonic() + 60 * _MINUTES

    def meanwhile() -> None:
        if _cancelled and _cancelled.is_set():
            raise KeyboardInterrupt
        if monotonic() > deadline:
            raise Refusal(_TOO_LONG, minutes=_MINUTES)

    try:
        return mark_program(program, launcher, meanwhile)
    except Exception as error:  # one odd program must not cost the class its marks
        return _broke_down(error)


def _broke_down(error: BaseException) -> Marked:
    return Marked.not_at_all(_BROKE_DOWN.format(error=printable(repr(error)[:200])))
