"""What Python's and Pascal's runners share: the exchange with the child, its limits, and its faults.

Besides Crt's calls, a child sends `["result", ...]` when it has done what it was asked, and
`["fault", kind, line, done, output, ...]` when the pupil's code went wrong.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from time import monotonic
from typing import Any, Literal, NamedTuple

from retrolife.assignment.boards import EMPTY
from retrolife.assignment.verdict import Rows
from retrolife.child.launcher import Child, Launcher
from retrolife.child.server import GLANCE, Channel, message_in
from retrolife.child.stopwatch import new_stopwatch
from retrolife.dialects.outline import Outline
from retrolife.dialects.source import Source
from retrolife.errors import Refusal
from retrolife.language import Language, Text, printable

CALL_SECONDS = 2.0  # of processor time, for one call
RUN_SECONDS = 10.0  # by the clock, for a whole program between its looks at the keyboard
LARGEST_LIFE = 1 << 24

Kind = Literal["error", "index", "input", "exit", "time", "output", "memory", "file", "crash"]
Screen = Callable[[Channel, str, list[Any]], None]  # performs one of Crt's calls

_LIMITS: dict[Kind, Text] = {
    "time": Text(
        "The program ran too long and was stopped. Look for a loop that never ends.",
        "Программа работала слишком долго и была остановлена. Поищите бесконечный цикл.",
    ),
    "output": Text(
        "The program kept printing without end and was stopped. Look for a loop that never ends.",
        "Программа без конца что-то выводила и была остановлена. Поищите бесконечный цикл.",
    ),
    "memory": Text(
        "The program used up its memory. Look for something that grows without end.",
        "Программе не хватило памяти. Поищите, что в ней растёт без конца.",
    ),
    "file": Text(
        "The program wrote too much to a file. Look for a loop that never ends.",
        "Программа записала в файл слишком много. Поищите бесконечный цикл.",
    ),
    "input": Text(
        "The program waits for typed input here. This step must work without it.",
        "Здесь программа ждёт ввода с клавиатуры, а этот шаг должен обходиться без него.",
    ),
    "exit": Text(
        "The whole program is ended here, but this step should only give its result.",
        "Здесь завершается вся программа, а шаг должен только выдать результат.",
    ),
    "crash": Text(
        "The program crashed, or ended itself without a word.",
        "Программа аварийно завершилась, ничего не сообщив.",
    ),
}


class Fault(Exception):
    """The pupil's code raised an error or met a limit."""

    def __init__(
        self, kind: Kind, words: Text | None = None, line: int | None = None, column: int | None = None
    ) -> None:
        self.kind, self.words, self.line, self.column = kind, words or _LIMITS[kind], line, column
        self.done = 0  # of the calls that were asked for together
        self.output = ""

    @property
    def is_costly(self) -> bool:
        """Whether it would be slow to meet it again."""
        return self.kind not in ("error", "index", "input", "exit")


class Reply(NamedTuple):
    value: Any  # not to be trusted: any JSON
    board: Any  # the given board, as the call left it
    output: str


class Runner(ABC):
    """Rows and columns are counted from 0 here, whatever the dialect."""

    def __init__(
        self,
        source: Source,
        language: Language,
        launcher: Launcher,
        scratch: Path,
        meanwhile: Callable[[], None],
        folder: Path | None,
    ) -> None:
        self.source, self.dialect, self.language = source, source.dialect, language
        self.outline: Outline = {}  # the steps go by their own names
        self.unusable: dict[str, Fault] = {}  # steps that are there, but cannot be called
        self.without_result: set[str] = set()  # functions that, says the compiler, set none
        self.left_life_open = False  # by the latest `evolve`, in Pascal
        self.has_started = False  # in a whole run: it has compiled
        self.slowest_call = 0.0  # seconds
        self.meanwhile = meanwhile
        self._launcher, self._scratch = launcher, scratch
        self._folder = folder  # where the program's own modules are
        self._child: Child | None = None
        self._ending = ExitStack()

    @abstractmethod
    def load(self) -> None:
        """Make the steps ready to call, and fill in the outline."""

    @abstractmethod
    def run(self, screen: Screen) -> None:
        """Run the whole program."""

    @abstractmethod
    def forget(self) -> None:
        """Put the program's variables back as they were at its start. LIFE stays."""

    @abstractmethod
    def clear_life(self) -> None: ...

    @abstractmethod
    def life(self) -> bytes: ...

    @abstractmethod
    def files(self) -> list[str]:
        """The names in the scratch folder."""

    @abstractmethod
    def _request(
        self, step: str, board: Rows, numbers: Sequence[int], dirt: Rows, seconds: float
    ) -> None: ...

    @abstractmethod
    def _error(self, line: int | None, *details: Any) -> Fault: ...

    def call(
        self,
        step: str,
        board: Rows = EMPTY,
        numbers: Sequence[int] = (),
        *,
        dirt: Rows = EMPTY,
        seconds: float = 0,
        screen: Screen | None = None,
    ) -> Reply:
        """With no numbers, `near` and the two `empty_` steps give a list: every cell's, row's or column's.

        `dirt` is what Pascal's other board holds on the way in. `seconds` is time beyond the usual limit.
        """
        seconds += CALL_SECONDS
        self._request(step, board, numbers, dirt, seconds)
        began = monotonic()
        match self._reply(step, self._result(seconds, screen)):
            case [value, after, str(output)]:
                if step not in ("evolve", "start_gen"):
                    self.slowest_call = max(self.slowest_call, monotonic() - began)
                return Reply(value, board if after is None else after, output)
        raise Fault("crash")

    def _reply(self, step: str, result: list[Any]) -> list[Any]:
        return result

    def stop(self) -> None:
        self._child = None
        self._ending.close()

    def _start(self, child: AbstractContextManager[Child]) -> Child:
        self.stop()
        self._child = self._ending.enter_context(child)
        return self._child

    def _result(self, seconds: float, screen: Screen | None = None) -> list[Any]:
        """The child keeps the limit, as it knows the line. Here is a later one, in case it cannot."""
        assert self._child
        patience, stopwatch, looked = 5 * seconds + 2, new_stopwatch(), monotonic()
        try:
            while (line := self._child.receive(GLANCE)) != b"":
                if monotonic() - looked >= GLANCE or line is None:
                    if stopwatch.read() > patience:
                        raise Fault("time")
                    self.meanwhile()
                    stopwatch.resume()
                    looked = monotonic()
                if line:
                    name, *arguments = self._message(line)
                    if name == "result":
                        return arguments
                    self._take(name, arguments, screen)
                    if name in ("read_key", "key_pressed", "read_ln", "delay"):
                        stopwatch.restart()
            return self._ended(self._child)
        except BaseException as error:
            if not (isinstance(error, Fault) and self._survives(error)):
                self.stop()
            raise

    def _message(self, line: bytes) -> list[Any]:
        try:
            return message_in(line)
        except Refusal:
            raise Fault("crash") from None

    def _take(self, name: str, arguments: list[Any], screen: Screen | None) -> None:
        assert self._child
        if name == "fault":
            raise self._fault(arguments)
        if screen is None:
            raise Fault("crash")
        try:
            screen(self._child, name, arguments)
        except Refusal:
            raise Fault("crash") from None

    def _fault(self, arguments: list[Any]) -> Fault:
        match arguments:
            case [str(kind), int() | None as line, int(done), str(output), *details]:
                line = line if line and 0 < line <= self.source.text.count("\n") + 1 else None
                known = [Fault(limit, line=line) for limit in _LIMITS if limit == kind]
                fault = known[0] if known else self._error(line, *details)
                fault.done, fault.output = done, output
                return fault
        return Fault("crash")

    def _survives(self, fault: Fault) -> bool:
        """Whether the child can take another call."""
        return False

    def _ended(self, child: Child) -> list[Any]:
        raise Fault("crash")


def translated(original: str, table: Sequence[tuple[str, str, str]]) -> tuple[Text, dict[str, str]]:
    """Our words from the first row whose pattern matches, and the pattern's groups, which fill them."""
    for pattern, english, russian in table:
        if found := re.match(pattern, original):
            return Text(english, russian).format(**found.groupdict()), found.groupdict()
    raise LookupError(original)  # a table's last row matches everything


def quoted(text: object) -> str:
    """A program's own words, cut short, and without what changes from run to run."""
    steady = re.sub(r" at 0x[0-9a-fA-F]+|[^\s'\"]*retrolife-\w+[/\\]+", "", str(text)[:1000])
    return printable(steady if len(steady) <= 160 else steady[:157] + "...")
