"""The glossary's data: nothing lacks an entry, and every example runs and prints what its comments say."""

import keyword
import re
import sys
from itertools import repeat

import pytest

from retrolife import crt, graph
from retrolife.content import load
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.python.dialect import PYTHON
from retrolife.dos.calls import KeyboardInput, ScreenOutput, attached, performing_on
from retrolife.programs.workshop.glossary.entries import glossary
from retrolife.programs.workshop.glossary.headings import folded
from retrolife.programs.workshop.glossary.index import LIST_WIDTH
from retrolife.programs.workshop.glossary.page import entry_lines
from retrolife.turbo.compiler import compiled
from retrolife.turbo.lexer import RESERVED
from retrolife.turbo.parser.scope import Standard
from retrolife.turbo.tree import Routine
from tests.turbo.units.machine import Console, run

PANE = 54  # columns, in the index of an 80-column screen
TYPED = "5"  # whenever an example asks
each_dialect = pytest.mark.parametrize("dialect", [PASCAL, PYTHON], ids=repr)


def entries_of(dialect):
    return list(dict.fromkeys(glossary(dialect).values()))


@pytest.fixture(scope="module")
def exported():
    """By the compiler's own tables."""
    units = compiled("uses Crt, Graph, Dos; begin end.").units
    return {name: symbol for unit in units for name, symbol in unit.exports.items()}


def test_all_that_pascal_has_is_explained(exported):
    refused, ours_only = {"asm", "inline"}, {"anybyte"}
    wanted = (exported.keys() | RESERVED) - refused - ours_only
    assert wanted - {name.lower() for name in glossary(PASCAL)} == set()


def test_all_that_python_has_is_explained():
    wanted = {*crt.__all__, *graph.__all__, *keyword.kwlist} - {"async", "await"}
    assert wanted - glossary(PYTHON).keys() == set()


def test_only_what_exists_is_explained_and_only_once(exported):
    def names_in(file, dialect):
        tables = [(name, table) for name, table in load(file).items() if dialect.name in table]
        return [name for first, table in tables for name in [first, *table.get("also", "").split()]]

    in_units = [name for part in load("glossary")["pascal"][1:] for name in names_in(part["file"], PASCAL)]
    assert {name.lower() for name in in_units} <= exported.keys()
    pascal = in_units + names_in("glossary_pascal", PASCAL)
    assert len(pascal) == len({name.lower() for name in pascal})
    in_modules = {folded(name) for name in [*crt.__all__, *graph.__all__]}
    for name, table in (load("glossary_crt") | load("glossary_graph")).items():
        assert ("python" in table) == (folded(name) in in_modules), name
    python = names_in("glossary_python", PYTHON)
    assert len(python) == len({*python} - {*crt.__all__, *graph.__all__})


def test_a_heading_is_written_out_only_where_no_interface_has_one(exported):
    for part in load("glossary")["pascal"]:
        for name, table in load(part["file"]).items():
            assert not ("heading" in table and isinstance(exported.get(name.lower()), Routine)), name
    for name, entry in glossary(PASCAL).items():
        if isinstance(exported.get(name.lower()), Routine | Standard):
            assert re.search(rf"(?m)^(procedure |function )?{name}\b", "\n".join(entry.headings)), name


@pytest.mark.parametrize(
    ("dialect", "name", "heading"),
    [
        (PASCAL, "GotoXY", "procedure GotoXY(X, Y: Byte);"),
        (PASCAL, "FreeMem", "procedure FreeMem(P: Pointer[; Size: LongInt]);"),
        (PASCAL, "GetFAttr", "procedure GetFAttr(var F; var Attr: Word);"),
        (PASCAL, "PointType", "PointType = record X, Y: Integer end;"),
        (PASCAL, "TextAttr", "var TextAttr: Byte;"),
        (PASCAL, "SolidFill", "SolidFill = 1;"),
        (PYTHON, "out_text_xy", "out_text_xy(x, y, text)"),
        (PYTHON, "YELLOW", "YELLOW = 14"),
    ],
)
def test_headings_come_from_the_units(dialect, name, heading):
    assert heading in glossary(dialect)[name].headings


@each_dialect
def test_an_example_uses_its_word_and_each_of_its_routines(dialect, exported):
    def is_routine(name):
        if dialect is PASCAL:
            return isinstance(exported.get(name.lower()), Routine | Standard) and not name.startswith("Mem")
        return callable(getattr(crt, name, None) or getattr(graph, name, None))

    for entry in entries_of(dialect):
        first, words = entry.names[0].lstrip("."), dialect.words(entry.example)
        if not first.isidentifier():
            assert first in entry.example
            continue
        for name in [first, *filter(is_routine, entry.names)]:
            assert dialect.words(name)[0] in words, name


@each_dialect
def test_every_entry_fits_the_index_and_the_dos_screen(dialect):
    assert max(map(len, glossary(dialect))) <= LIST_WIDTH
    for entry in entries_of(dialect):
        assert all(entry.headings) and entry.words.en and entry.words.ru, entry.names
        for language in ("en", "ru"):
            for spans in entry_lines(entry.names[0], entry, language, PANE):
                line = "".join(text for text, _ in spans)
                assert len(line.encode("cp866")) <= PANE, line


def run_pascal(example):
    if unit := re.match(r"unit (\w+);", example):
        compiled(f"uses {unit[1]}; begin end.", lambda _: example)
        return ""
    outcome = run(example, repeat(TYPED))
    assert (outcome.status, outcome.error) == (0, None)
    return outcome.printed


def run_python(example):
    console = Console(repeat(TYPED))
    perform = performing_on(console)
    with attached(perform), pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", ScreenOutput(perform))
        patch.setattr(sys, "stdin", KeyboardInput(perform))
        exec(example, {})
    return console.written


@pytest.mark.parametrize(
    ("dialect", "printed_by", "comment"),
    [(PASCAL, run_pascal, r"\{ (.*) \}"), (PYTHON, run_python, r"  # (.*)")],
    ids=["pascal", "python"],
)
def test_every_example_runs_and_prints_what_it_says(dialect, printed_by, comment, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    faults = {}
    for entry in entries_of(dialect):
        (tmp_path / "NOTE.TXT").write_text("Hello!\n")
        try:
            printed = [line.strip() for line in printed_by(entry.example).splitlines() if line.strip()]
            assert re.findall(comment, entry.example) in ([], printed)
        except Exception as error:
            faults[entry.names[0]] = repr(error)
    assert faults == {}
