"""Python has no goto. So the statements that a goto crosses are laid out flat, as labels and jumps."""

from retrolife.turbo.tree import (
    Branch,
    Break,
    Continue,
    Expression,
    Goto,
    If,
    Label,
    Loop,
    Not,
    Statement,
    Turn,
)
from retrolife.turbo.types import BOOLEAN

_MOST_LOOPS = 18  # one inside another. Python allows 20, so deeper ones are laid out flat too.


class Jumps:
    """Of one routine."""

    def __init__(self, body: list[Statement]) -> None:
        self._crossed: set[Statement] = set()  # those that have a label or a goto within
        self._left: set[Statement] = set()  # those that have a Break or a Continue of an outer loop
        self._survey(body, None, 0)

    def __bool__(self) -> bool:
        return bool(self._crossed)

    def _survey(self, body: list[Statement], around: Statement | None, loops: int) -> None:
        for statement in body:
            match statement:
                case Goto() | Label():
                    self._crossed.add(statement)
                case Break() | Continue():
                    self._left.add(statement)
                case Loop() if loops == _MOST_LOOPS:
                    self._crossed.add(statement)
                    self._survey(statement.body + statement.after, statement, 0)
                case Loop():
                    self._survey(statement.body + statement.after, statement, loops + 1)
                case If():
                    for part in (statement.otherwise, *(branch.body for branch in statement.branches)):
                        self._survey(part, statement, loops)
            if around and statement in self._crossed:
                self._crossed.add(around)
            if isinstance(around, If) and statement in self._left:
                self._left.add(around)

    def flattened(
        self, body: list[Statement], turn: Label | None = None, out: Label | None = None
    ) -> list[Statement]:
        """No Label is left inside another statement, and no Goto inside a Loop.

        `turn` and `out` are where Continue and Break lead, within a loop that is being laid flat.
        """
        flat: list[Statement] = []
        for statement in body:
            line = statement.line
            match statement:
                case Continue() if turn:
                    flat.append(Goto(line, turn))
                case Break() if out:
                    flat.append(Goto(line, out))
                case Loop() if statement in self._crossed:
                    start, after, end = Label(0), Label(0), Label(0)
                    flat += [start] if statement.after else [start, _unless(line, statement.condition, end)]
                    flat += [Turn(line), *self.flattened(statement.body, after, end), after]
                    flat += [*self.flattened(statement.after, after, end), Goto(line, start, False), end]
                case If() if statement in self._crossed or statement in self._left:
                    end = Label(0)
                    for branch in statement.branches:
                        other = Label(0)
                        flat.append(_unless(line if branch.is_case else branch.line, branch.condition, other))
                        flat += [*self.flattened(branch.body, turn, out), Goto(0, end), other]
                    flat += [*self.flattened(statement.otherwise, turn, out), end]
                case _:
                    flat.append(statement)
        return flat


def _unless(line: int, condition: Expression, label: Label) -> If:
    return If(line, [Branch(line, Not(BOOLEAN, condition), [Goto(line, label, False)])])
