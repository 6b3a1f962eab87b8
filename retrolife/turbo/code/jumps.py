"""Python has no goto. So the statements that a goto crosses are laid out flat, as labels and jumps."""

from retrolife.turbo.tree import Branch, Break, Continue, Expression, Goto, If, Label, Loop, Not, Statement
from retrolife.turbo.types import BOOLEAN


def has_jumps(body: list[Statement], *, leaving: bool = False) -> bool:
    """With `leaving`, Break and Continue count too, unless their loop is among these statements."""
    for statement in body:
        match statement:
            case Goto() | Label():
                return True
            case Break() | Continue() if leaving:
                return True
            case Loop() if has_jumps(statement.body):
                return True
            case If():
                parts = [statement.otherwise, *(branch.body for branch in statement.branches)]
                if any(has_jumps(part, leaving=leaving) for part in parts):
                    return True
    return False


def flattened(body: list[Statement], turn: Label | None = None, out: Label | None = None) -> list[Statement]:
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
            case Loop() if has_jumps([statement]):
                start, after, end = Label(line), Label(line), Label(line)
                flat += [start, _unless(line, statement.condition, end)]
                flat += [*flattened(statement.body, after, end), after]
                flat += [*flattened(statement.after, after, end), Goto(line, start), end]
            case If() if has_jumps([statement], leaving=True):
                end = Label(line)
                for branch in statement.branches:
                    other = Label(line)
                    flat.append(_unless(branch.line, branch.condition, other))
                    flat += [*flattened(branch.body, turn, out), Goto(line, end), other]
                flat += [*flattened(statement.otherwise, turn, out), end]
            case _:
                flat.append(statement)
    return flat


def _unless(line: int, condition: Expression, label: Label) -> If:
    return If(line, [Branch(line, Not(BOOLEAN, condition), [Goto(line, label)])])
