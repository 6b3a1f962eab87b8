"""A program under marking has our Crt and Graph, and no way to our answers or our engine."""

import sys

import pytest

from retrolife.child.fault import Fault
from retrolife.child.launcher import Launcher
from retrolife.child.scripted import ScriptedConsole
from retrolife.dialects.opening import opened
from retrolife.dialects.runner import Setup
from retrolife.dialects.source import Source
from retrolife.grading.programs.marking import Program, mark_program
from retrolife.grading.programs.workplace import Workplace
from tests.grading.samples import best_launcher

ANSWER = "os.path.dirname(crt.__file__) + '/assignment/answers/python.txt'"
WAYS = [
    "import retrolife.life.rules",
    "import retrolife.dos.calls",  # which is loaded already
    "from retrolife import life",
    "from retrolife.assignment import templates",
    "import retrolife; retrolife.dialects",
    "import importlib; importlib.import_module('retrolife.life')",
    "import runpy; runpy.run_module('retrolife', run_name='__main__')",
    "import runpy; runpy.run_module('retrolife.cli.main')",
    f"import runpy; runpy.run_path({ANSWER})",
    f"exec(open({ANSWER}).read())",
    "del sys.modules['retrolife']; import retrolife.life",
    "import subprocess; subprocess.run([sys.executable, '-m', 'retrolife', '--version'])",
    "os.system('retrolife --version')",
    "import borrowing",
]
ALLOWED = """import sys, traceback, retrolife, retrolife.crt
from retrolife import graph, __version__
graph.init_graph(); graph.set_text_style(graph.GOTHIC_FONT, 0, 4); graph.out_text('Life'); graph.close_graph()
try: retrolife.crt.goto_xy('a', 1)
except TypeError: traceback.format_exc()
print(*sorted(name for name in sys.modules if 'retrolife.' in name))
"""


def run(text, setup):
    console = ScriptedConsole(lambda: "Enter")
    with opened(Source("life.py", text), setup) as runner:
        runner.run(console)
    return console.text.split()


@pytest.mark.parametrize("launcher", [Launcher, best_launcher])
def test_every_way_is_refused_in_plain_words(launcher):
    launcher, companions = launcher(), {"borrowing.py": b"import retrolife.life"}
    with launcher.scratch() as folder, Workplace(launcher, folder, companions, lambda: None) as place:
        for way in WAYS:
            source = Source("life.py", f"import os, sys, argparse; from retrolife import crt\n{way}")
            with pytest.raises(Fault) as caught:
                run(source.text, place.setup)
            fault = caught.value
            assert "retrolife's own code (retrolife" in fault.words.en, way
            assert "код самого retrolife" in fault.words.ru
            assert (fault.line, source.dialect.lacked(source.text, fault)) == (2, None)
        assert run(ALLOWED, place.setup) == ["retrolife.crt", "retrolife.graph"]


def test_the_workshop_refuses_nothing():
    assert run("from retrolife.life import rules; print('had')", Setup()) == ["had"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal")
def test_on_a_terminal_too():
    def error_of(text, launcher):
        program = Program(Source("life.py", f"import termios, helper\n{text}"), {"helper.py": helper})
        return mark_program(program, launcher).trials[0].error.en

    helper = b"from retrolife.crt import *"
    assert "own code (retrolife.life)" in error_of("__import__('retrolife.life')", best_launcher())
    assert "ZeroDivisionError" in error_of("helper.clr_scr(); 1 / 0", Launcher())
