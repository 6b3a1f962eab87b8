"""The language, by the programs in language.txt."""

import shutil
import sys

import pytest

from retrolife.turbo.compiler import FILE, compiled
from tests.turbo.cases import CASES, by_fpc, by_us, process_of


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_program_does_what_it_should(case):
    assert by_us(case.text, case.files, case.typed) == case.outcome


@pytest.mark.skipif(not shutil.which("fpc"), reason="needs fpc")
@pytest.mark.parametrize("case", [one for one in CASES if "(TP)" not in one.name], ids=lambda case: case.name)
def test_free_pascal_agrees(case, tmp_path):
    assert by_fpc(tmp_path, case.text, case.files) == case.outcome


def lines_run(text):
    """As a debugger would step, with no line twice in a row."""
    lines = []

    def trace(frame, event, _):
        if event == "line" and frame.f_code.co_filename == FILE and lines[-1:] != [frame.f_lineno]:
            lines.append(frame.f_lineno)
        return trace

    process, before = process_of(compiled(text)), sys.gettrace()
    sys.settrace(trace)
    try:
        process.run()
    finally:
        sys.settrace(before)
    return lines


STEPPED = """program Steps;
const Start: Integer = 1;
var i: Integer;
procedure Outer;
  var k: Integer;
  procedure Inner;
  begin
    writeln
  end;
begin
  Inner;
  Exit
end;
begin
  for i := Start to 2 do
    if i = 1 then
      Continue
    else if i = 5 then
      writeln
    else
      Outer;
  case i of
    1: writeln;
    2:
      writeln
  end;
  repeat
    Dec(i)
  until i = 0
end."""

JUMPING = """label 1, 2;
var i: Integer;
begin
  goto 2;
  1: Inc(i);
  writeln;
  2: if i = 0 then
    goto 1
  else
    writeln;
  writeln
end."""


def test_each_statement_runs_on_its_own_line():
    calling = [10, 11, 7, 8, 9, 12]
    assert lines_run(STEPPED) == [
        14,
        15,
        16,
        17,
        15,
        16,
        18,
        21,
        *calling,
        15,
        22,
        23,
        24,
        25,
        27,
        28,
        29,
        27,
        28,
        29,
        30,
    ]


def test_a_goto_passes_through_no_other_line():
    assert lines_run(JUMPING) == [3, 4, 7, 8, 5, 6, 7, 10, 11, 12]
