"""A verdict's Case makes, under the debugger, the call that the check failed."""

from contextlib import closing

import pytest

from retrolife.assignment.checking import check
from retrolife.assignment.debugging import Debugged
from retrolife.assignment.steps import STEP_NAMES
from retrolife.child.protocol import Aim
from retrolife.child.scripted import ScriptedConsole
from retrolife.dialects.runner import Built, Setup
from retrolife.dos.disk import Disk
from tests.assignment.pupils import line_of, sample

pytestmark = pytest.mark.desktop

# Each step is made to fail in only some of its calls: before this text, when this holds.
_PYTHON = {
    "near": ("    return n\n", "n == 3 and j > 0"),
    "empty_line": ("            return False\n    return True\n\n\ndef empty_col", "i > 0"),
    "empty_col": ("            return False\n    return True\n\n\ndef new_gen", "j > 0"),
    "new_gen": ("            new[i][j] = ", "n == 3"),
    "transform": ("    sign_end = 0\n", "h > 1"),
    "out": ('        print("Поколение"', "count > 0 and file.tell() > 0"),
    "period": ("            return count\n", "count > 0"),
    "evolve": ("        count += 1\n", "count > 0"),
    "start_gen": ("            write(cell)\n", "x > 2"),
}
_PASCAL = {
    "near": ("  Near := n\n", "(n = 3) and (j > 1)"),
    "empty_line": ("EmptyLine := Pos", "(i > 1) and (Pos('*', Gen[i]) > 0)"),
    "empty_col": ("  EmptyCol := true", "(j > 1) and (Pos('*', Gen[1]) > 0)"),
    "new_gen": ("      if (n = 3) or", "(n = 3) and (Gen2[i] <> '')"),
    "transform": ("  if H >= NSmax-1", "H > 1"),
    "out": ("  writeln(Fout, 'Поколение", "Count > 0"),
    "period": ("    Count := Count+1\n  until eof", "Count > 0"),
    "evolve": ("    if SignEnd = 0 then begin NewGen", "Count > 0"),
    "start_gen": ("            write(Gen[Yc][Xc])", "Xc > 2"),
}


def _failing_python(step):
    place, condition = _PYTHON[step]
    indent = place[: len(place) - len(place.lstrip())]
    return sample("plain.py", (place, f"{indent}if {condition}: 1 // 0  # here\n{place}"))


def _failing_pascal(step):
    place, condition = _PASCAL[step]
    return sample("plain.pas", (place, f"\nif {condition} then RunError(200); {{here}}\n{place}"))


def _with_main_block(source):
    """Evolve's body becomes the program's."""
    text = source.text
    before, rest = text.split("function Evolve(var Gen2: tGen): integer;\nvar ")
    evolve, rest = rest.split("; Evolve := SignEnd\nend;\n")
    main = "var Gen2, " + evolve.replace("begin\n", "begin\n  StartGen(Gen2);\n", 1) + "\nend.\n"
    return source.with_text(before + rest.partition("var Start")[0] + main)


def _replay(source, step, tmp_path):
    others = [other for other in STEP_NAMES if other != step]
    verdicts = check(source, Setup(built=Built("built-in")), settled=others)
    (verdict,) = (one for one in verdicts if one.status != "right")
    assert (verdict.step, verdict.line) == (step, line_of(source, "here}" if verdict.compiler else "# here"))
    console = ScriptedConsole(iter(verdict.case.keys).__next__)
    with closing(Debugged(source, Setup(), console, Disk(tmp_path), verdict.case)) as program:
        program.start()
        first = program.look(0, []).place
        program.go(Aim("on", first.step, []))
        assert program.stop.fault.words == verdict.fault.words
        assert (first.step, program.look(0, []).place.line) == (1, verdict.line)
    return first.routine


@pytest.mark.parametrize("step", STEP_NAMES)
def test_in_python(step, tmp_path):
    assert _replay(_failing_python(step), step, tmp_path) == step


@pytest.mark.parametrize("step", STEP_NAMES)
def test_in_pascal(step, tmp_path):
    assert _replay(_failing_pascal(step), step, tmp_path).lower().startswith(step.replace("_", ""))


def test_a_main_block(tmp_path):
    assert _replay(_with_main_block(_failing_pascal("evolve")), "evolve", tmp_path) == ""
