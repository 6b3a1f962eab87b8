"""The entries of content/glossary_*.toml, as each language has them. glossary.toml describes the tables."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from textwrap import indent
from typing import Any, NamedTuple

from retrolife.content import load
from retrolife.dialects.dialect import Dialect
from retrolife.language import Text, joined
from retrolife.programs.workshop.glossary.headings import folded, pascal_declarations, python_declarations

Table = dict[str, Any]

_DECLARATION = re.compile(r"(?:var|const|type|label)\b| ")  # or a line that continues one


class Entry(NamedTuple):
    names: tuple[str, ...]  # a method's begins with a full stop
    origin: Text
    headings: tuple[str, ...]
    words: Text
    example: str  # a whole program


@cache
def glossary(dialect: Dialect) -> dict[str, Entry]:
    """By every name, in the order of the alphabet, with the signs last."""
    parts = load("glossary")[dialect.name]
    found = [(part, table, own) for part in parts for table, own in _declared_in(part, dialect)]
    spelling = {name: spelt for _, _, own in found for name, (spelt, _) in own.items()}
    entries: dict[str, Entry] = {}
    for part, table, own in found:
        sentences = [table[key] for key in ("says", f"in_{dialect.name}") if key in table]
        entry = Entry(
            tuple(spelt for spelt, _ in own.values()),
            table.get(f"{dialect.name}_origin", part["origin"]),
            tuple(table.get("heading", "").splitlines() or (heading for _, heading in own.values())),
            joined(" ", sentences).format(**spelling),
            _whole_program(table[dialect.name], part),
        )
        entries |= dict.fromkeys(entry.names, entry)
    return {name: entries[name] for name in sorted(entries, key=_place)}


def _place(name: str) -> tuple[bool, str, bool]:
    return not name.lstrip(".").isidentifier(), sort_key(name), name.startswith(".")


def sort_key(name: str) -> str:
    return folded(name).lstrip(".")


def name_for(word: str, dialect: Dialect) -> str | None:
    """As the glossary spells it, if it has the word."""
    if dialect.lexer.ignores_case:
        return next((name for name in glossary(dialect) if name.lower() == word.lower()), None)
    return word if word in glossary(dialect) else None


def _declared_in(part: Table, dialect: Dialect) -> Iterator[tuple[Table, dict[str, tuple[str, str]]]]:
    """The tables that this language has, each with the spelling and the heading of its names."""
    in_unit = pascal_declarations(part["unit"]) if "unit" in part else {}
    in_module = python_declarations(part["module"]) if "module" in part else {}
    in_python = {folded(name): (name, heading) for name, heading in in_module.items()}
    for first, table in load(part["file"]).items():
        if dialect.name in table:
            names = [first, *table.get("also", "").split()]
            if in_python:
                yield table, {name: in_python[folded(name)] for name in names if folded(name) in in_python}
            else:
                yield table, {name: (name, in_unit.get(folded(name), "").format(name)) for name in names}


def _whole_program(example: str, part: Table) -> str:
    lines = example.strip("\n").split("\n")
    if "frame" not in part or lines[-1] == "end." or lines[0].startswith("from retrolife"):
        return "\n".join(lines)
    declarations = list(takewhile(_DECLARATION.match, lines))
    before, margin, after = re.split(r"( *)STATEMENTS", part["frame"].strip())
    before = before.replace("DECLARATIONS\n", "".join(f"{line}\n" for line in declarations))
    return before + indent("\n".join(lines[len(declarations) :]), margin) + after
