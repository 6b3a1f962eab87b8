"""What a program declares at its top level, and which of those names each declaration uses."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple


class Declaration(NamedTuple):
    line: int
    uses: Collection[str]
    is_routine: bool = False
    is_blank: bool = False  # a routine with nothing in its body
    value: object = None  # of a constant, or of a helper that needs nothing but constants


Outline = Mapping[str, Declaration]


def with_step_names(outline: Outline, steps: Mapping[str, str]) -> dict[str, Declaration]:
    """`steps` has each step's name by its routine's. A name that only looks like a step's is put aside."""
    names = {name: name + "_" for name in steps.values()} | dict(steps)
    return {
        names.get(name, name): one._replace(uses=[names.get(used, used) for used in one.uses])
        for name, one in outline.items()
    }


def reached(outline: Outline, names: Iterable[str]) -> set[str]:
    """These names, and all that they use by way of others."""
    found, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += outline[name].uses if name in outline else ()
    return found


def reaching(outline: Outline, names: Iterable[str]) -> set[str]:
    """These names, and all that use them by way of others."""
    users: dict[str, list[str]] = {}
    for name, declaration in outline.items():
        for used in declaration.uses:
            users.setdefault(used, []).append(name)
    return reached({name: Declaration(0, uses) for name, uses in users.items()}, names)
