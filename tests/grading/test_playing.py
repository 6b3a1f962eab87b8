"""Programs in styles of their own, seen from outside: the right pass, and the wrong fail."""

import pytest

from retrolife.child.launcher import Launcher
from retrolife.child.limits import Limits
from retrolife.dialects.source import Source
from retrolife.grading.programs.marking import Program, mark_program
from retrolife.grading.programs.planting import planters
from retrolife.grading.programs.playing import by_runs
from retrolife.grading.programs.task import Task
from retrolife.grading.programs.workplace import Workplace
from retrolife.life.pattern import Pattern
from tests.grading.fairness import signs
from tests.grading.samples import FIXED_START, NO_BIRTHS, best_launcher, marked, program, said

MENU = """writeln('Life'); readln; ClrScr; writeln('Enter - start'); repeat until ReadKey=#13;
 TextMode(CO40);"""


def toured(*sample):
    """Just one start, and the tour of the generator's keys."""
    work, launcher = program(*sample), best_launcher()
    with launcher.scratch() as folder, Workplace(launcher, folder, work.companions, lambda: None) as place:
        return by_runs(work.source, place, Task(), ["start_gen"])


def test_a_right_program_with_no_routines_has_every_ability():
    result = marked("titled.py")
    assert (result.kind, result.ok, signs(result)) == ("program-2", True, "+++++++++"), said(result)
    assert [trial.status for trial in result.trials] == ["right"] * 10


@pytest.mark.parametrize(
    "sample",
    [
        ("again.py",),
        pytest.param(("in_curses.py",), marks=pytest.mark.posix),
        pytest.param(("raw_input.py",), marks=pytest.mark.posix),
        ("own-way.pas", "TextMode(CO40);", MENU),
        (
            "own-way.pas",
            "else NewGen(Gen1,Gen2)",
            "else begin writeln(Count); ReadKey; NewGen(Gen1,Gen2) end",
        ),
        ("own-way.pas", "SignEnd); ReadKey end", "SignEnd); repeat until ReadKey=#27 end"),
        ("own-way.pas", "SignEnd); ReadKey end", "SignEnd); repeat until KeyPressed end"),
        ("own-way.pas", "gotoxy(Xc,Yc)\n", "gotoxy(1,22); write(ord(c):3); gotoxy(Xc,Yc)\n"),
    ],
    ids=lambda sample: sample[-1][-30:],
)
def test_a_right_generator_is_worked_whatever_its_manner(sample):
    result = toured(*sample)
    assert [trial.status for trial in result.trials] == ["right", "right"], said(result)
    assert result.abilities["start_gen"] == "right", said(result)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("71: Xc:=2; 79: Xc:=NCscr-1;", "", "should: End, Home."),
        ("73: begin Xc:=2; Yc:=2 end; 81:", "3: ; 4:", "should: PgDn, PgUp."),
        ("73: begin Xc:=2;", "73: begin", "should: PgUp."),
        ("Xc:=NCscr-1; Yc:=NSmax-1", "Yc:=NSmax-1", "should: PgDn."),
        ("if Xc>2 then", "if Xc>1 then", "over 39 cells, not 38"),
        ("if Yc<NSmax-1 then", "if Yc<NSmax-2 then", "over 18 cells, not 19"),
        ("then inc(Xc);", "then inc(Xc) else Xc:=2;", "→ key does not stop"),
        ("73: begin Xc:=2; Yc:=2 end; 81:", "81: begin Xc:=2; Yc:=2 end; 73:", "article is at fault"),
        ("write('.')", "write('*')", "off the screen"),
        ("Gen[Yc][Xc]:='.'; ", "", "still there"),
        ("#0: case ord(ReadKey) of", "#0: ; else case ord(c) of", "A letter is taken"),
    ],
)
def test_every_key_and_edge_of_a_generator_is_tried(old, new, words):
    result = toured("own-way.pas", old, new)
    assert result.abilities["start_gen"] == "wrong"
    assert words in said(result)
    assert ("article" in said(result)) == ("article" in words)


@pytest.mark.parametrize(
    ("change", "seen"),
    [
        (("if dx or dy", "if dx != dy"), "X++++++++"),
        (NO_BIRTHS, "+++X+++++"),
        (("w >= columns - 1", "w >= columns"), "++++X++++"),
        (("(columns - w) // 2", "(columns - w + 1) // 2"), "++++X++++"),
        (("range(h)", "range(h + 1)"), "+++++X+++"),
        (("range(h)", "range(-((21 - h) // 2), 21 - (21 - h) // 2)"), "+++++X+++"),
        (("cells in seen", "cells in seen[-1:]"), "++++++X++"),
        (("{len(seen)}", "{len(seen) + 1}"), "+++++++X+"),
        (('name, "w"', 'name, "a"'), "+++++++X+"),
    ],
    ids=lambda value: value[-1][:30] if isinstance(value, tuple) else value,
)
def test_the_runs_tell_the_abilities_apart(change, seen):
    result = marked("first.py", "columns=80", "columns=40", colony=change)
    assert signs(result) == seen[:-1] + "-", said(result)


@pytest.mark.parametrize(
    "is_skipped", ["y == 0", "y == h - 1 == max(b for _, b in old)", "y >= h", "y > max(b for _, b in old)"]
)
def test_a_comparison_of_generations_that_skips_a_row_is_seen(is_skipped):
    change = ("cells in seen", f"any(all({is_skipped} for _, y in old ^ cells) for old in seen)")
    result = marked("first.py", "columns=80", "columns=40", colony=change)
    assert signs(result) == "++++++X+-", said(result)


def test_a_start_that_is_on_the_screen_and_turned_in_the_file_is_the_generators_mistake():
    result = marked("titled.py", "generations(cells)", "generations({(y, x) for x, y in cells})")
    assert result.those_that_are("wrong") == ["start_gen"]
    assert result.trials[0].mark.cause == "wrong-start"


def test_an_error_has_its_line():
    result = toured("titled.py", "crt.delay(500)", "1 / 0")
    assert {trial.line for trial in result.trials} == {31}


def test_a_program_1_is_tried_on_our_starts_and_lacks_only_the_generator():
    result = marked("first.py")
    assert (result.kind, result.ok, signs(result)) == ("program-1", True, "++++++++-")
    assert (result.trials[0].start, result.trials[-1].pattern.width) == (None, 78)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "a.pas",
            "G[5][7]:='*'; { top }\nG[5][8]:='*';G[6,7] := '*' end",
            "G[2][2]:='*'; G[2][4]:='*'\n end",
        ),
        ("a.pas", "GotoXY(1, 1); ClrScr; Put(7, 5); Put(7, 6); Put(8, 5);", "ClrScr; Put(2, 2); Put(2, 4);"),
        ("a.py", "  g[5][7] = 1\n  g[5][8] = 1\n  g[6][7] = 1\n", "  g[1][1] = 1; g[1][3] = 1\n\n\n"),
        ("a.py", "run([(0, 0), (0, 1),\n (1, 0)])", "run([(1, 1), (1, 3)\n])"),
        ("a.py", "start = ['**', '*.']", "start = ['*.*']"),
        ("a.py", 'start = """\n**\n*.\n"""', 'start = """\n*.*\n"""'),
    ],
)
def test_a_start_is_put_where_the_programs_own_stands(name, before, after):
    source = Source(name, before)
    assert after in next(planters(source, Pattern.from_picture("**/*.")))(Pattern.from_picture("*.*")).text
    assert not list(planters(source, Pattern.from_picture("***")))


@pytest.mark.parametrize(
    "text",
    [
        "print('Life')",
        "print('Step 0', *[f'{\"**\":.^40}'] * 2, 'Step 1', *[f'{\"**\":.^40}'] * 2, sep='\\n', "
        "file=open('LIFE', 'w'), flush=True)",
    ],
)
def test_where_too_little_is_seen_there_is_no_verdict(text):
    result = mark_program(Program(Source("life.py", text)), best_launcher())
    assert (result.status, result.right) == ("unmarked", 0), said(result)


def test_a_start_that_the_program_ignores_earns_nothing_more():
    result = marked(
        "first.py",
        colony=("    seen = []\n", "    seen, cells = [], {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}\n"),
    )
    assert result.status == "unmarked"
    assert "could not be given ours" in said(result)


def test_a_program_1_that_our_key_has_stopped_gets_no_verdict():
    stoppable = ("        seen.append", "        if crt.key_pressed(): return\n        seen.append")
    result = marked("first.py", colony=(*stoppable, "def step", "from retrolife import crt\ndef step"))
    assert result.status == "unmarked"


def test_a_command_that_clears_the_screen_and_a_long_log_do_no_harm():
    log = "print(*range(3000), sep='\\n', file=open('log', 'w'), flush=True)"
    before = f"import colony, os; os.system('exit'); {log}"
    assert marked("first.py", "import colony", before).ok


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        (('key == "\\0"', 'key == "m"'), "arrows were not seen"),
        (('key == "\\r"', 'key == "x"'), "not seen to draw"),
        (('key == "\\x1b"', 'key == "g"'), "another key starts"),
        (("set(), 20", "{(3, 3), (3, 4), (4, 3), (4, 4)}, 20"), "may not be empty"),
        (("crt.read_key()\ncrt.clr", "int(input('How many? '))\ncrt.clr"), "typed input"),
        (("import colony", "import colony, pygame_that_is_absent"), "pygame_that_is_absent"),
        (("import colony", "import colony; open('start.txt')"), "not handed in"),
        (("import colony", "import colony, sys; sys.argv[1]"), "argv"),
        (('"life.txt"', '"/no/such/folder/life.txt"'), "/no/such/folder"),
    ],
)
def test_a_right_program_that_cannot_be_worked_gets_no_verdict(changes, why):
    result = marked("titled.py", *changes)
    assert result.status == "unmarked"
    assert why in said(result)


def test_a_run_that_time_cuts_short_while_it_draws_proves_nothing():
    stall = "else begin flush(Fout); while Count = 2 do GotoXY(1, 1); NewGen(Gen1,Gen2) end"
    work, launcher = (
        program("own-way.pas", *FIXED_START, "else NewGen(Gen1,Gen2)", stall),
        Launcher(Limits(run=0.5)),
    )
    with launcher.scratch() as folder, Workplace(launcher, folder, {}, lambda: None) as place:
        result = by_runs(work.source, place, Task(), ["start_gen"])
    assert [trial.status for trial in result.trials] == ["unmarked"]


def test_a_run_that_our_change_to_the_source_has_broken_is_not_held_against_it():
    result = marked(
        "first.py",
        "colony.save({(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}",
        "a, b, c, d, e = (1, 0), (2, 0), (0, 1), (1, 1), (1, 2)\ncolony.save({a, b, c, d, e}",
    )
    assert (result.status, result.those_that_are("wrong")) == ("unmarked", [])
    assert "Our change may be the cause" in said(result)


def test_a_program_that_only_animates_is_stopped():
    move = "crt.write(len(cells) % 7); crt.goto_xy(1, 1); cells.add(sum(range(99999)) + len(cells))"
    endless = f"while not crt.key_pressed(): {move}\nwith open"
    result = mark_program(program("titled.py", "with open", endless), Launcher(Limits(run=0.3)))
    assert result.status == "unmarked" and "no LIFE file" in said(result)
