"""One child serves all of a pupil's runs, and no run can tell that it was not the first."""

from contextlib import contextmanager, suppress

import pytest

from retrolife.child.fault import Fault
from retrolife.child.scripted import ScriptedConsole
from retrolife.dialects.opening import opened
from retrolife.dialects.source import Source
from retrolife.grading.programs.workplace import Workplace
from tests.grading.samples import best_launcher, needs_fpc


class Abandoned(Exception):
    pass


def no_key():
    raise Abandoned


@contextmanager
def workplace(companions=()):
    """It notes our own children in `starts`, and commands in `programs`."""
    launcher = type(best_launcher())()
    python, program, starts, programs = launcher.python, launcher.program, [], []
    launcher.python = lambda *purpose: starts.append(purpose) or python(*purpose)
    launcher.program = lambda command, *rest: programs.append(command) or program(command, *rest)
    with launcher.scratch() as folder, Workplace(launcher, folder, dict(companions), lambda: None) as place:
        place.starts, place.programs = starts, programs
        yield place


def run(place, text, name="life.py"):
    """The screen's words and the files, when the program ends or wants a key."""
    place.tidy()
    console = ScriptedConsole(no_key)
    with opened(Source(name, text), place.setup) as runner, suppress(Abandoned):
        runner.run(console)
    return console.text.split(), place.written()


UNTIDY = """
import builtins, math, os, random, sys, helper
from retrolife import crt
helper.runs += 1
print(helper.runs, math.pi > 3, 'SEEN' in os.environ, hasattr(builtins, 'seen'), crt.CO40, *os.listdir())
print(random.random(), crt.where_y(), sys.stdin.closed); sys.stdin.close()
os.mkdir('deeper')
unclosed = open('LIFE', 'w'); unclosed.write('lost')
math.pi = builtins.seen = crt.CO40 = 0; os.environ['SEEN'] = '1'; os.chdir('deeper'); sys.path.clear()
def descend(depth):
    return descend(depth - 1) if depth else crt.read_key()
while True:
    try: descend(900)
    except: pass
    finally: open('../late', 'w').close()
"""


def test_a_python_run_leaves_nothing_to_the_next():
    with workplace({"helper.py": b"runs = 0"}) as place:
        first, *later = [run(place, UNTIDY) for _ in range(4)]
        assert first[0][:6] == ["1", "True", "False", "False", "1", "helper.py"]
        assert first[1] == {"LIFE": b""}
        assert later == [first] * 3
        assert len(place.starts) == 1


def test_a_pascal_run_leaves_nothing_to_the_next():
    text = """uses Crt; const Runs: Integer = 0; var F: Text;
    begin Inc(Runs); Randomize; WriteLn(Runs, ' ', TextAttr, ' ', Random(9999)); TextColor(Red);
    Assign(F, 'LIFE'); Rewrite(F); Write(F, 'lost'); ReadKey; Close(F) end."""
    with workplace() as place:
        first = run(place, text, "life.pas")
        assert (first[0][:2], first[1]) == (["1", "7"], {"LIFE": b""})
        assert run(place, text.replace("= 0", "= 5"), "life.pas")[0][0] == "6"
        assert run(place, text, "life.pas") == first
        assert len(place.starts) == 1


@needs_fpc
def test_free_pascal_compiles_a_text_once_for_all_its_runs():
    text = "uses SysUtils; begin Write(IntToStr(1)) end."
    with workplace() as place:
        assert [run(place, text.replace("1", n), "life.pas")[0] for n in "11122"] == [[n] for n in "11122"]
        assert len(place.starts) == 1  # the built-in compiler is asked once
        assert [command[0] for command in place.programs].count("fpc") == 3  # one is to choose it


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("1 / 0", 1),
        ("import os; os._exit(3)", 2),
        ("def main():\n kept = [0] * 20_000_000; input(); read_key()\nmain()", 2),
        ("kept = bytes(100_000_000); read_key()", 2),
        ("bytearray(1 << 30)", 2),
        ("import click", 2),
    ],
)
def test_a_child_that_is_the_worse_for_a_run_is_replaced(text, starts):
    with workplace() as place:
        with suppress(Fault):
            run(place, "from retrolife.crt import *\n" + text)
        assert run(place, "print('well')")[0] == ["well"]
        assert len(place.starts) == starts
