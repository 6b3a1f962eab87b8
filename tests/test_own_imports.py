"""A pupil's folder may hold a file of any name."""

import subprocess
import sys

import pytest

from retrolife.testing import script, spawn

LIBRARIES = {"blessed", "click", "jinxed", "pyte", "wcwidth", "PIL"}
# Uses its own platform.py and string.py, one before the screen is opened and one after.
MINE = """
import platform
from retrolife.crt import *
delay(0.5)
import string
write_ln(platform.WHOSE, " ", string.WHOSE)
read_key()
write_ln(ord(read_key()), read_ln())
print([1, 2][1] / 0)
"""


@pytest.fixture
def folder(tmp_path):
    """Every module that we might import has a namesake here, which ends the program."""
    for name in {*sys.stdlib_module_names, *LIBRARIES}:
        (tmp_path / f"{name}.py").write_text(f"raise SystemExit('ran {name}.py')", "utf-8")
    for name in "platform", "string":
        (tmp_path / f"{name}.py").write_text(f"WHOSE = 'my {name}'", "utf-8")
    (tmp_path / "mine.py").write_text(MINE, "utf-8")
    return tmp_path


def use(program):
    program.wait_for("my platform my string")
    program.resize(70, 25)
    program.press("Right", "я", "Enter")
    assert program.wait_for_exit() == 1
    assert "77я" in program.text and "ZeroDivisionError" in program.text and "ran " not in program.text


def test_a_script_runs_beside_any_file(folder):
    with script(folder / "mine.py") as program:
        use(program)


@pytest.mark.posix
def test_python_runs_a_program_beside_any_file(folder):
    with spawn([sys.executable, "mine.py"], folder=folder) as program:
        use(program)


def test_the_advice_to_use_a_terminal_is_given_beside_any_file(folder):
    done = subprocess.run([sys.executable, "mine.py"], cwd=folder, capture_output=True, encoding="utf-8")
    assert "needs a terminal" in done.stderr


@pytest.mark.parametrize("way", ["mine.py", "-m mine", "-m cProfile -o stats mine.py"])
def test_a_program_keeps_its_own_module_of_a_name_that_we_use(way, tmp_path):
    (tmp_path / "numbers.py").write_text("print('mine')\nSEVEN = 7", "utf-8")
    source = "import numbers as first, retrolife.crt, numbers\nprint(numbers is first, numbers.SEVEN)"
    (tmp_path / "mine.py").write_text(source, "utf-8")
    done = subprocess.run([sys.executable, *way.split()], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.stdout.split() == ["mine", "True", "7"], done.stderr
