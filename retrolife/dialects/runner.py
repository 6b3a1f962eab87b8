"""What the dialects' runners share: the exchange with the child, and its faults. A child judges nothing."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import Any, Literal, NamedTuple

from retrolife.child.conversation import Conversation
from retrolife.child.fault import Fault, stopped
from retrolife.child.launcher import Child, Launcher
from retrolife.child.protocol import Done, Event, Failed, Garbled
from retrolife.dialects.beside import Beside
from retrolife.dialects.outline import Outline
from retrolife.dialects.signature import Rows, Signature
from retrolife.dialects.source import Source
from retrolife.dos.screen import Console
from retrolife.language import Language, Text
from retrolife.life.board import Board

UNSET = {"is": "unset"}  # stands for a result that the pupil's code never gave

Compiler = Literal["built-in", "fpc"]
Reason = Literal["goal", "endless", "interrupted"]


class Pause(Exception):
    """Under the debugger, the program waits to go on."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


@dataclass
class Built:
    """What earlier runners have found out, so that it is not compiled again."""

    compiler: Compiler | None = None  # that took the source
    by_fpc: dict[tuple[str, str], Any] = field(
        default_factory=dict
    )  # the latest text and harness: its messages


@dataclass(frozen=True)
class Setup:
    """Where and how a pupil's program is run."""

    language: Language = "en"
    launcher: Launcher = field(default_factory=Launcher)
    modules: Path | None = None  # the folder of the program's own modules, as a child knows it
    meanwhile: Callable[[], None] = lambda: None  # called while it works; may raise to cancel
    scratch: Path | None = None  # where it works; without one, it gets an empty folder
    beside: Beside | None = None  # the files that a whole run sees and changes
    seed: int | None = None  # for Randomize and `random`, which otherwise take the clock's
    is_marked: bool = False  # for a grade
    built: Built | None = (
        None  # shared by runners of one program, whose scratch folder and units stay the same
    )


class Reply(NamedTuple):
    value: Any  # not to be trusted: any JSON
    board: Any  # the given board, as the call left it
    output: str


class Runner(ABC):
    """Rows and columns are counted from 0 here, whatever the dialect."""

    compiler: Compiler | None = None  # Pascal's runners name theirs
    asks_for_files = False  # or else those beside the source are copied into the scratch folder

    def __init__(self, source: Source, steps: Iterable[Signature], setup: Setup, scratch: Path) -> None:
        self.source, self.dialect = source, source.dialect
        self.outline: Outline = {}  # the steps go by their own names
        self.unusable: dict[str, Fault] = {}  # steps that are there, but cannot be called
        self.without_result: set[str] = set()  # functions that, says the compiler, set none
        self.left_life_open = False  # by the latest step that has a LIFE of its own
        self.has_started = False  # in a whole run: it has compiled
        self.status = 0  # with which a whole run ended, by `Halt`, `sys.exit` or an error
        self.slowest_call = 0.0  # seconds
        self._steps = {step.name: step for step in steps}
        self._setup, self._limits, self._scratch = setup, setup.launcher.limits, scratch
        self._conversation: Conversation | None = None
        self._ending = ExitStack()

    @abstractmethod
    def load(self) -> None:
        """Make the steps ready to call, and fill in the outline."""

    @abstractmethod
    def run(self, console: Console) -> None:
        """Run the whole program."""

    @abstractmethod
    def forget(self) -> None:
        """Put the program's variables back as they were at its start. LIFE stays."""

    @abstractmethod
    def clear_life(self) -> None: ...

    @abstractmethod
    def life(self) -> bytes:
        """As the steps have left it."""

    @abstractmethod
    def files(self) -> list[str]:
        """The names in the scratch folder."""

    @abstractmethod
    def _request(
        self, step: Signature, board: Rows, numbers: Sequence[int], dirt: Rows, seconds: float
    ) -> None: ...

    @abstractmethod
    def _fault(self, failed: Failed) -> Fault: ...

    def step(self, name: str) -> Signature:
        """As this source has it."""
        return self._steps[name]

    @property
    def board(self) -> Board:
        return next(iter(self._steps.values())).board

    def compile(self) -> None:
        """Raise the Fault of a source that does not compile."""
        self.load()

    def call(
        self,
        name: str,
        board: Rows = (),
        numbers: Sequence[int] = (),
        *,
        dirt: Rows = (),
        seconds: float = 0,
        console: Console | None = None,
    ) -> Reply:
        """A step that asks places gives a list: for the one in `numbers`, or with none, for every place.

        `dirt` is what a board to be filled holds on the way in. `seconds` is time beyond the usual limit.
        """
        step, seconds = self._steps[name], seconds + self._limits.call
        empty = ("." * step.board.columns,) * step.board.rows
        board = board or empty
        self._request(step, board, numbers, dirt or empty, seconds)
        began = monotonic()
        values, after, output = self._as_python_gives(step, self._result(seconds, console))
        if step.needs in (None, "open-life"):
            self.slowest_call = max(self.slowest_call, monotonic() - began)
        value = values if step.asks_places else next(iter(values), None)
        return Reply(value, board if after is None else after, output)

    def stop(self) -> None:
        self._conversation = None
        self._ending.close()

    def _start(self, child: AbstractContextManager[Child]) -> Conversation:
        self.stop()
        files = self._ending.enter_context(ExitStack())  # they are taken back once the child has ended
        self._conversation = Conversation(self._ending.enter_context(child), self._setup.meanwhile)
        if self._setup.beside and not self.asks_for_files:
            files.enter_context(self._setup.beside.copied_into(self._scratch))
        return self._conversation

    def _serve_run(self, console: Console) -> None:
        """Until a whole run ends, with its status."""
        match self._result(self._limits.run, console).values:
            case [int(status)]:
                self.status = status

    def _result(self, seconds: float, console: Console | None = None) -> Done:
        """The child keeps the limit, as it knows the line. Here is a later one, in case it cannot."""
        assert self._conversation
        may_go_on = False
        try:
            for event in self._conversation.events(5 * seconds + 2):
                if isinstance(event, Done):
                    may_go_on = True
                    return event
                if isinstance(event, Failed):
                    fault = self._fault(event)
                    self.status = int(event.error) if re.fullmatch("[0-9]{1,3}", event.error) else 1
                    if not 0 < (fault.line or 0) <= self.source.text.count("\n") + 1:
                        fault.line = None
                    may_go_on = self._survives(fault)
                    raise fault
                self._take(event, console)
            return self._ended(self._conversation.child)
        except Pause:
            may_go_on = True
            raise
        except TimeoutError:
            raise stopped("time", self._line_reached()) from None
        except Garbled:
            raise stopped("crash") from None
        except KeyboardInterrupt:
            self._take_last_files()
            raise
        finally:
            if not may_go_on:
                self.stop()

    def _take(self, event: Event, console: Console | None) -> None:
        assert self._conversation
        if console is None:
            raise stopped("crash")
        self._conversation.serve(event, console)

    def _take_last_files(self) -> None:  # noqa: B027
        """Ctrl+C is about to end the child."""

    def _as_python_gives(self, step: Signature, done: Done) -> Done:
        return done

    def _line_reached(self) -> int | None:
        """Where a child is that has not kept its own limit on time, if it can be made to tell."""
        return None

    def _survives(self, fault: Fault) -> bool:
        """Whether the child can take another call."""
        return False

    def _ended(self, child: Child) -> Done:
        """The result, or the Fault, of a child that has ended without a word."""
        raise stopped("crash")


def translated(original: str, table: Sequence[dict[str, Any]]) -> tuple[Text, dict[str, str]]:
    """Our words from the first row whose pattern matches, and the pattern's groups, which fill them."""
    for row in table:
        if found := re.match(row["pattern"], original):
            return row["words"].format(**found.groupdict()), found.groupdict()
    raise LookupError(original)  # a table's last row matches everything
