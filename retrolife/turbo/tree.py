"""A program as the parser leaves it: every name resolved, every type checked, and few kinds of node.

A field, an element and the target of a pointer are all `At`. Every loop is a `Loop`, and `case` is an `If`.
"""

from dataclasses import dataclass, field
from typing import Any

from retrolife.turbo.errors import CompileError, Place
from retrolife.turbo.types import SINGLE, Ordinal, Procedural, Record, Set, Type

_HIGHEST = 150  # nodes, one upon another. Python's own compiler has little stack in a browser.


@dataclass(eq=False)
class Expression:
    """Its value is a number, the bytes of a string, the bits of a set, or the address of anything else."""

    type: Type
    height: int = field(init=False)

    def __post_init__(self) -> None:
        self.height = 0
        for value in vars(self).values():
            for part in value if isinstance(value, list) else (value,):
                if isinstance(part, Expression) and part.height >= self.height:
                    self.height = part.height + 1
        if self.height > _HIGHEST:
            raise CompileError("too_deep")


@dataclass(eq=False)
class Constant(Expression):
    value: Any


@dataclass(eq=False)
class Variable(Expression):
    name: str
    owner: "Routine | None"  # none if it lasts as long as the program
    is_addressed: bool = False
    is_fixed: bool = False  # a `const` parameter

    @property
    def is_in_memory(self) -> bool:
        """The rest are Python's own variables, which are faster."""
        is_simple = bool(self.type.format) or isinstance(self.type, Set)
        return self.is_addressed or not is_simple or self.type is SINGLE


@dataclass(eq=False)
class Address(Expression):
    variable: Variable


@dataclass(eq=False)
class At(Expression):
    """What lies in memory at `base + offset`."""

    base: Expression
    offset: int = 0
    is_fixed: bool = False
    last: Expression | None = None  # the last index of an open array or an open string


@dataclass(eq=False)
class Operation(Expression):
    operator: str  # Python's, or else "div" or "mod"
    left: Expression
    right: Expression
    bounds: tuple[int, int] | None = None  # of a whole result, before it is wrapped


@dataclass(eq=False)
class Retyped(Expression):
    """The same value, with another type. It is no variable, even if its operand is."""

    operand: Expression
    bounds: tuple[int, int] | None = None


@dataclass(eq=False)
class Not(Expression):
    operand: Expression


@dataclass(eq=False)
class Wrapped(Expression):
    """A whole number cut down to the bytes of its type."""

    type: Ordinal
    operand: Expression


@dataclass(eq=False)
class Checked(Expression):
    operand: Expression
    low: Expression
    high: Expression
    error: int


@dataclass(eq=False)
class Saved(Expression):
    """A value that is also put in a variable, so that it need not be worked out twice."""

    variable: Variable
    operand: Expression


@dataclass(eq=False)
class Call(Expression):
    """Of a routine, of a procedural value, or of the library's function of this name."""

    callee: "Routine | Expression | str"
    arguments: list[Expression]
    keeps_error: bool = False  # for IOResult


@dataclass(eq=False)
class RoutineValue(Expression):
    routine: "Routine"


@dataclass(eq=False)
class Statement:
    line: int  # 0 for the compiler's own work, at which a debugger has no reason to stop


@dataclass(eq=False)
class Assign(Statement):
    target: Variable | At
    value: Expression


@dataclass(eq=False)
class Evaluate(Statement):
    value: Expression


@dataclass(eq=False)
class Branch:
    line: int
    condition: Expression
    body: list[Statement]
    is_case: bool = False


@dataclass(eq=False)
class If(Statement):
    branches: list[Branch]
    otherwise: list[Statement] = field(default_factory=list)


@dataclass(eq=False)
class Loop(Statement):
    condition: Expression
    body: list[Statement]
    after: list[Statement]  # after each turn, even one cut short by Continue


@dataclass(eq=False)
class Label(Statement):
    owner: "Routine | None" = None
    is_placed: bool = False


@dataclass(eq=False)
class Goto(Statement):
    label: Label
    is_written: bool = True  # or else it is a part of a loop or a choice that is laid flat


class Turn(Statement):
    """Begins the body of a loop that is laid flat. Only a debugger minds it."""


class Break(Statement):
    pass


class Continue(Statement):
    pass


class Exit(Statement):
    pass


@dataclass(eq=False)
class Object(Record):
    """The one type that has routines."""

    parent: "Object | None" = None
    methods: "dict[str, Routine]" = field(default_factory=dict)  # the inherited ones too
    virtuals: "list[Routine]" = field(default_factory=list)  # in the order of their table
    private: "dict[str, Unit]" = field(default_factory=dict)  # the only unit that sees each such member
    table: "Variable | None" = None  # an instance's size, and then the virtual methods
    link: int | None = None  # the offset at which a constructor leaves the table's address

    def descends_from(self, other: Type) -> bool:
        return self is other or bool(self.parent and self.parent.descends_from(other))


@dataclass(eq=False)
class Routine:
    name: str
    type: Procedural
    place: Place
    outer: "Routine | None" = None  # that it is nested in
    kind: str = "procedure"  # the word that begins it
    of_object: Object | None = None
    slot: int = 0  # of a virtual method, in its object's table
    native: str = ""  # its name in the library, if it is written in Python
    received: list[Variable] = field(default_factory=list)  # one for each argument of a Call
    copied: list[tuple[Variable, Expression]] = field(default_factory=list)  # open arrays, and their sizes
    variables: list[Variable] = field(default_factory=list)
    routines: "list[Routine]" = field(default_factory=list)
    result: Variable | None = None
    sets_result: bool = False
    opening: list[Statement] = field(default_factory=list)  # gives variables their first values
    body: list[Statement] | None = None
    line: int = 0  # where its block begins
    first_line: int = 0  # of its `begin`
    last_line: int = 0
    # For a debugger: each line's scope and switches, and how many of the unit's were declared before it.
    scopes: dict[int, Any] = field(default_factory=dict)
    names_before: int = 0


@dataclass(eq=False)
class Unit:
    """Or the program itself."""

    name: str
    main: Routine  # its statements
    exports: dict[str, Any] = field(default_factory=dict)
    variables: list[Variable] = field(default_factory=list)
    routines: list[Routine] = field(default_factory=list)
    presets: list[Statement] = field(default_factory=list)  # done before any unit starts
    used: "list[Unit]" = field(default_factory=list)
    loops: list[range] = field(default_factory=list)  # the lines of each `while` and `repeat`
    is_native: bool = False  # its routines are written in Python
    uses_video: bool = False  # by its address
