"""Where the page runs a class's programs: each in a worker that is given that pupil's files and no others."""

import pickle
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from retrolife.backends.browser.port import Port
from retrolife.child.launcher import Child
from retrolife.cli.browser.launcher import Worker, await_python, new_worker
from retrolife.cli.browser.twin import Twin
from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.grading.programs.marking import Program
from retrolife.grading.programs.result import ProgramResult
from retrolife.grading.whole_class import Spreading
from retrolife.language import Language

_GLANCE = 100  # ms between reports of progress


class PageSandbox(Spreading):
    """It remembers its verdicts, so a class is soon graded again with another scale or list."""

    def __init__(self, port: Port) -> None:
        super().__init__()
        self._port = port
        self._earlier: dict[bytes, ProgramResult] = {}

    @contextmanager
    def python(self, module: str, folder: Path, language: Language) -> Iterator[Child]:
        port = new_worker(self._port, self.limits, self.limits.scratch, is_sealed=True)
        try:
            await_python(port)
            port.send("run", module=module, folder=str(folder), language=language, files=[], hasTwin=True)
            yield Worker(port, Twin(port, folder, self.limits))
        finally:
            port.stop()

    def program(self, command: Sequence[str], folder: Path) -> AbstractContextManager[Child]:
        raise Refusal(prose("misuse.browser.no_fpc"))

    def spread(
        self,
        mark: Callable[[Program, Callable[[], None]], ProgramResult],
        programs: Sequence[Program],
        progress: Callable[[int], None],
    ) -> list[ProgramResult]:
        """The markers take turns in this Python, each while the others wait for their children."""
        keys = list(map(pickle.dumps, programs))
        results = {place: self._earlier[key] for place, key in enumerate(keys) if key in self._earlier}
        waiting, is_stopped = deque(place for place in range(len(keys)) if place not in results), False

        def meanwhile() -> None:
            if is_stopped:
                raise InterruptedError

        def take_turns() -> None:
            while waiting and not is_stopped:
                place = waiting.popleft()
                source = programs[place].source
                if source.dialect.needs_terminal(source.text):
                    results[place] = ProgramResult.not_at_all(prose("web.no_terminal"))
                else:
                    results[place] = mark(programs[place], meanwhile)

        have_ended = self._port.in_turns(take_turns)
        try:
            progress(len(results))
            while not have_ended(_GLANCE):
                progress(len(results))
        finally:
            is_stopped = True
            while not have_ended(_GLANCE):
                pass
        self._earlier = {keys[place]: each for place, each in results.items() if each.status != "unmarked"}
        return [results[place] for place in range(len(keys))]
