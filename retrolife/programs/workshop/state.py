"""Where a pupil stands in the workshop."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from retrolife.assignment.own_steps import own_steps
from retrolife.assignment.steps import STEP_NAMED, STEPS, Step
from retrolife.assignment.verdict import Status, Verdict
from retrolife.course.progress import Progress
from retrolife.dos.machine import Machine
from retrolife.dos.video import Frame
from retrolife.language import Text
from retrolife.programs.drafts import Drafts
from retrolife.programs.workshop.debugger.state import Crash, Pause
from retrolife.programs.workshop.document import Document
from retrolife.programs.workshop.editor.editing import Editor
from retrolife.programs.workshop.editor.window import Window
from retrolife.ui.frames import Area
from retrolife.ui.menus import Menu


class Bar(NamedTuple):
    """A message across the top of the window. A red one stays while the pupil mends the mistake."""

    words: Text
    is_red: bool = False


@dataclass
class Workshop:
    document: Document
    progress: Progress
    drafts: Drafts
    window: Window
    menus: Sequence[Menu["WorkshopAction"]] = ()
    has_steps: bool = False  # or else it is any other program, and nothing speaks of steps
    own: Mapping[str, Step] = field(default_factory=STEP_NAMED.copy)  # as the source last had them
    step: Step = STEPS[0]  # the marked one, whose task F1 gives
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # of the latest check, by step
    failure: Verdict | None = None  # the latest that was shown
    bar: Bar | None = None
    error_line: int | None = None
    notice: Text | None = None  # in the window's bottom edge, until the next key
    hints_shown: Counter[str] = field(default_factory=Counter)
    task_scroll: Counter[str] = field(default_factory=Counter)
    sought: str = ""
    output: Frame | None = None  # the screen that the program left
    life: bytes | None = None  # and the LIFE that it wrote
    shape: int | None = None  # the last one watched
    pause: Pause | None = None  # the program under the debugger
    crash: Crash | None = None  # of the latest run
    breakpoints: set[int] = field(default_factory=set)  # lines, counted from 1
    watches: list[str] = field(default_factory=list)
    step_places: list[Area] = field(default_factory=list)
    finished: bool = False
    next_document: Document | None = None  # what to go on with, once finished

    @property
    def editor(self) -> Editor:
        return self.document.editor

    def status(self, step: Step) -> Status | None:
        """None until it has been checked."""
        return self.verdicts[step.name].status if step.name in self.verdicts else None

    def title(self, step: Step) -> str:
        return self.own[step.name].title(self.document.dialect)

    def go_to(self, line: int, column: int | None = None) -> None:
        """Both are counted from 1."""
        self.editor.go_to_line(line)
        if column:
            self.editor.move(self.editor.cursor._replace(offset=column - 1))
        self.window.centre()

    def report(self, bar: Bar, line: int | None = None, column: int | None = None) -> None:
        """How a run or a compilation has ended, with the cursor on any line that is at fault."""
        self.bar, self.error_line = bar, line
        if line:
            self.go_to(line, column)

    def turn_to(self, step: Step) -> None:
        """Mark a step, and bring the cursor into it. Where it is still the starter's, typing can begin."""
        source, editor, self.step = self.document.source, self.editor, step
        self.own = own_steps(source)
        if not (heading := self.own[step.name].line_in(source)):
            return
        headings = (one.line_in(source) for one in self.own.values())
        above = [line for line in headings if line and line <= editor.cursor.row + 1]
        body = [line.strip() for line in editor.lines[heading : heading + 3]]
        if body[:1] == ["pass"]:
            self.go_to(heading + 1)
            editor.move(editor.cursor._replace(offset=len(editor.line)), selecting=True)
        elif body == ["begin", "", "end;"]:
            self.go_to(heading + 2)
        elif heading != max(above, default=0):
            self.go_to(heading)


WorkshopAction = Callable[[Machine, Workshop], object]
