"""Assignments that take more than one Assign."""

from retrolife.turbo.rules.conversions import as_string
from retrolife.turbo.rules.numbers import number
from retrolife.turbo.rules.objects import NewVariable, link_of
from retrolife.turbo.rules.places import address_of, is_settled
from retrolife.turbo.tree import Assign, At, Call, Evaluate, Expression, Statement, Variable
from retrolife.turbo.types import POINTER, UNTYPED


def found_once(
    line: int, place: Variable | At, new_variable: NewVariable
) -> tuple[list[Statement], Variable | At]:
    """The statements that work out where a variable is, and the variable as it is then known."""
    if isinstance(place, Variable) or is_settled(place):
        return [], place
    base = new_variable(POINTER)
    return [Assign(line, base, place.base)], At(place.type, base, place.offset, place.is_fixed, place.last)


def assignment(
    line: int, target: Variable | At, value: Expression, new_variable: NewVariable
) -> list[Statement]:
    """An object keeps its own virtual methods."""
    if link_of(target) is None:
        return [Assign(line, target, value)]
    finding, target = found_once(line, target, new_variable)
    kept, link = new_variable(POINTER), link_of(target)
    assert link
    return [*finding, Assign(line, kept, link), Assign(line, target, value), Assign(line, link, kept)]


def characters_assigned(line: int, target: Expression, text: Expression) -> Statement:
    """To an array of them. The text is cut, or filled up with zeros."""
    arguments = [address_of(target), number(target.type.size), as_string(text)]
    return Evaluate(line, Call(UNTYPED, "put_characters", arguments))
