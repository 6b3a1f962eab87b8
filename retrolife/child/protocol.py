"""All that a parent and its child say to each other. A message is a line of JSON: its name, then its fields.

The parent sends a request, and reads events until `Done` or `Failed`. After an event that `pauses`, the
child's clock stands still until it is answered, however long that takes.
"""

import json
from types import UnionType
from typing import Any, NamedTuple, get_args

from retrolife.child.changes import Drawn as Drawn
from retrolife.child.changes import Painted as Painted
from retrolife.dos.calls import CALLS

MOST_ITEMS = 96  # that a child sends of a list or a string; a board has fewer

# Requests


class Open(NamedTuple):
    """The first request to a child that is kept within limits."""

    text: str
    modules: str | None  # the folder of the program's own modules
    limits: list[Any]  # the fields of Limits
    on_terminal: bool = False  # it is run whole at once, on a terminal of its own; only `Failed` is sent
    name: str = ""  # of the source's file, without its folder
    encoding: str = "utf-8"  # of that file
    seed: int | None = None  # for Pascal's Randomize and Python's random, in place of the clock
    is_marked: bool = False  # for a grade
    is_debugged: bool = False  # it then takes `Aim` and `Look` whenever it waits


class Leave(NamedTuple):
    """Give up the program, and wait for another `Open`. This may come in place of an `Answer`."""


class Script(NamedTuple):
    """The only request to a child that runs a file as `python FILE` does, with no limits."""

    path: str


class Load(NamedTuple):
    """Load the definitions without the main part, and declare them."""

    steps: list[str]
    computing: list[str]  # those steps that use neither LIFE nor the screen
    seconds: float


class Forget(NamedTuple):
    """Load them again, so that the program's variables are as at its start."""


class Call(NamedTuple):
    step: str
    board: list[str]  # none, if the step takes none
    numbers: list[tuple[int, ...]]  # the other arguments, for each of several calls
    asks_places: bool  # the numbers then come before the board
    seconds: float
    has_screen: bool
    may_pause: bool  # without a screen, it may still wait for any key
    dirt: list[str]  # what a board that is to be filled holds on the way in


class Compile(NamedTuple):
    """Compile the whole program, and run none of it."""

    text: str = ""  # for Pascal: the source, perhaps with a harness included in it
    harness: str = ""


class Run(NamedTuple):
    """Run the whole program. The one value of its `Done` is the exit status."""

    has_files: bool = False  # it may ask for the files beside its source, and sends what it changes
    is_redirected: bool = False  # it has streams of text in place of a screen and a keyboard


class ClearLife(NamedTuple):
    """Make LIFE an empty file."""


class SendLife(NamedTuple):
    """Send LIFE in pieces. `Done` then has the names of the files in the folder."""


class Aim(NamedTuple):
    """Where to pause next. The one value of its `Done` is the kept step that this leads to, or None."""

    how: str  # "into" or "over" the statement, "back" over the one before, or "on"
    step: int  # from which, counted from 1; 0 is before the first
    breakpoints: list[int]  # lines; one without a statement stands for the next that has one
    to_line: int = 0  # one more, at which to pause if the `condition` holds, or there is none
    condition: str = ""
    endless_line: int | None = None  # of a loop that is known never to end


class Look(NamedTuple):
    """Send a `Sighting` for all that there is to see at a step. `Done` then has what a call has printed."""

    step: int  # 0 for the latest
    watches: list[str]
    has_calls: bool = False


class Answer(NamedTuple):
    value: object


# Events. Nothing in them is to be trusted but their types.


class Left(NamedTuple):
    """The reply to `Leave`. A child that is not fit for another program ends instead."""


class Started(NamedTuple):
    """The whole program has compiled."""


class Declared(NamedTuple):
    name: str
    line: int
    uses: list[str]
    is_routine: bool
    is_blank: bool
    value: object


class CrtCall(NamedTuple):
    """One of `CALLS`. Its line is just the call's name and its arguments."""

    name: str
    arguments: list[Any]


class Printed(NamedTuple):
    """Redirected output."""

    text: str
    is_error: bool


class WantsInput(NamedTuple):
    """The answer is some whole lines of redirected input, or none at its end."""


class WantsNames(NamedTuple):
    """The answer is the size and time of each file beside the source, by its name."""


class WantsFile(NamedTuple):
    """The answer is the content in base 64, or None if it is refused; and whether it is read-only."""

    name: str


class Paused(NamedTuple):
    """Before a statement, under the debugger. Any answer lets it go on."""

    reason: str  # it is at its "goal", or seems "endless", or is only "busy", and asks whether to go on


class Seen(NamedTuple):
    step: int
    first: int  # of the steps that are kept
    last: int
    line: int
    routine: str  # none in the main part
    is_done: bool  # the line has been done, and was the last of its call


class Shown(NamedTuple):
    """A variable or a watch."""

    name: str
    text: str  # with a `trouble`, the language's own words for it: one line, or one for each language
    is_changed: bool  # since the step before in the same call
    is_watch: bool = False
    trouble: str = ""  # why it has no value


class Cells(NamedTuple):
    """A variable that can be drawn as a board. Its indices are the program's own."""

    name: str
    rows: list[str]
    top: int
    left: int
    named: list[int]  # the cells that the line names: a row and a column for each
    named_rows: list[int]
    changed: list[int]  # as `named`


class Called(NamedTuple):
    routine: str
    arguments: str
    line: int
    depth: int


class FilePiece(NamedTuple):
    name: str
    start: int
    content: str  # in base 64
    is_last: bool


class Erased(NamedTuple):
    name: str


class MadeFolder(NamedTuple):
    name: str


class Done(NamedTuple):
    values: list[object]  # the result of each call
    board: object  # the given one as the calls left it, or None if it is unchanged
    output: str  # the end of what they printed


class Failed(NamedTuple):
    kind: str  # a Fault's
    error: str  # the language's own name or number for it; none if `words` are already a pupil's
    words: str
    line: int | None = None
    column: int | None = None
    done: int = 0  # of the calls that were asked for together
    output: str = ""
    suggestion: str | None = None  # a name that is spelt nearly as an unknown one
    absent: str | None = None  # a module that could not be found
    libraries: list[str] | None = None  # that were at work when it failed


Order = Open | Leave | Script | Load | Forget | Call | Compile | Run | ClearLife | SendLife
Aside = Aim | Look
Request = Order | Aside | Answer | Drawn | Painted
Question = WantsInput | WantsNames | WantsFile | Paused
Sighting = Seen | Shown | Cells | Called
FileChange = FilePiece | Erased | MadeFolder
Event = (
    Left
    | Started
    | Declared
    | Drawn
    | Painted
    | CrtCall
    | Printed
    | Question
    | FileChange
    | Sighting
    | Done
    | Failed
)

_REQUESTS = {kind.__name__: kind for kind in get_args(Request)}
_EVENTS = {kind.__name__: kind for kind in get_args(Event) if kind is not CrtCall}


class Garbled(ValueError):
    """A line that is no message."""


def pauses(event: Event) -> bool:
    return CALLS[event.name].waits if isinstance(event, CrtCall) else isinstance(event, Question)


def line_of(message: Request | Event) -> bytes:
    if isinstance(message, CrtCall):
        return json.dumps([message.name, *message.arguments]).encode() + b"\n"
    return json.dumps([type(message).__name__, *message]).encode() + b"\n"


def request_in(line: bytes) -> Request:
    name, *fields = json.loads(line)
    request: Request = _REQUESTS[name](*fields)
    return request


def event_in(line: bytes) -> Event:
    try:
        name, *fields = json.loads(line)
        if name in CALLS:
            event: Event = CrtCall(name, fields)
            is_typed = [type(field) for field in fields] == list(CALLS[name].parameters)
        else:
            event = _EVENTS[name](*fields)
            is_typed = all(map(_fits, event, type(event).__annotations__.values()))
    except (ValueError, TypeError, KeyError, RecursionError):
        is_typed = False
    if not is_typed:
        raise Garbled(line[:60].decode(errors="replace").strip())
    return event


def _fits(value: object, kind: Any) -> bool:
    if isinstance(kind, type):
        return isinstance(value, kind)
    if isinstance(kind, UnionType):
        return any(_fits(value, alternative) for alternative in kind.__args__)
    (item_kind,) = kind.__args__  # it is a list of these, which are plain
    return isinstance(value, list) and (item_kind in (object, Any) or {*map(type, value)} <= {item_kind})
