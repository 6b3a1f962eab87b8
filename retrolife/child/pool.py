"""Jobs that start children, on several cores. The jobs are Python, so each core gets a process."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from retrolife.errors import SIGNALLED, Terminated, handle_ending_signals, terminate

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_PROCESSES = 60  # Windows can wait for no more


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def pool(
    work: Callable[[Job], Result], jobs: Sequence[Job], processes: int
) -> Iterator[list[Future[Result]]]:
    """A future for each job. An exception in the `with`, such as Ctrl+C, ends them all."""
    others = set(multiprocessing.active_children())
    count = min(processes, len(jobs), _MOST_PROCESSES)
    with ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker) as executor:
        try:
            yield [executor.submit(_work_apart, work, job) for job in jobs]
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _start_worker() -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # the parent hears it too, and ends the workers
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _work_apart(work: Callable[[Job], Result], job: Job) -> Result:
    """A signal ends the job's children and removes its scratch folder before it ends this process."""
    try:
        handle_ending_signals(terminate)
        return work(job)
    except Terminated as ending:
        os._exit(SIGNALLED + ending.signal_number)
    finally:
        handle_ending_signals(signal.SIG_DFL)
