"""The compiler's errors, by the programs in mistakes.txt."""

import ast
import re
from pathlib import Path

import pytest

from retrolife import turbo
from retrolife.content import load
from retrolife.turbo.compiler import compiled
from retrolife.turbo.errors import CompileError

USUAL = """const N = 3; type Point = record x: Byte end;
var i, j: Integer; r: Real; b: Boolean; c: Char; s: string; f: Text;
  a: array[1..N] of Byte; t: Point; p: ^Point;
procedure Two(var a, b: Integer); begin end;
"""
FILES = {
    "itself.pas": "{$I itself}",
    "bare.pas": "begin end.",
    "blank.pas": "unit Blank; end.",
    "halved.pas": "unit Halved; interface end.",
    "misnamed.pas": "unit Other; interface implementation end.",
    "circle.pas": "unit Circle; interface uses Circle; implementation end.",
    "modern.pas": "unit Modern; interface implementation var i: Byte; initialization i := 1 end.",
    "wrong.pas": "unit Wrong; interface\nimplementation\nbegin x := 1 end.",
    **{
        f"chain{n}.pas": f"unit Chain{n}; interface uses Chain{n + 1}; implementation end." for n in range(40)
    },
}
MISTAKES = [
    line for line in Path(__file__).with_name("mistakes.txt").read_text("utf-8").splitlines()[3:] if line
]
# The limits are in test_limits.py, and it is the caller who reads files.
ELSEWHERE = {"too_deep", "too_long", "unreadable"}


def error_in(text):
    with pytest.raises(CompileError) as raised:
        compiled(text, lambda name: FILES.get(name.lower()))
    return raised.value


def cause_of(mistake):
    return mistake.split()[0].replace("expected_", "expected ")


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_has_its_cause_and_number_and_place(mistake):
    _, number, text = mistake.replace("¶", "\n").replace("{256}", "a" * 256).split(" ", 2)
    if text.startswith(":"):
        text = f"{USUAL}begin{text[1:]} end."
    elif not re.search(r"(^|\W)end\W*\.$|^begin", text):
        text += " begin end."
    lines = text.partition("§")[0].split("\n")
    error = error_in(text.replace("§", ""))
    assert (error.cause, error.place.in_program[:2]) == (cause_of(mistake), (len(lines), len(lines[-1]) + 1))
    assert ("lacks" if error.lacks else str(error.number or "-")) == number
    assert re.search("[а-я]", error.words.ru) and error.words.en != error.words.ru


def test_every_cause_can_be_raised():
    assert {*map(cause_of, MISTAKES), *ELSEWHERE} == set(load("turbo")["errors"])


def test_every_cause_in_the_source_has_words():
    causes = set()
    for path in Path(turbo.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(
                    ast.Name("CompileError") | ast.Attribute(attr="unexpected"), [ast.Constant(cause), *_]
                ):
                    causes.add(cause)
                case ast.Call(ast.Attribute(attr="expect"), [ast.Constant(token)]):
                    causes.add(f"expected {token}")
    assert len(causes) > 50
    assert causes <= set(load("turbo")["errors"])


def test_an_error_in_a_unit_names_the_file_and_its_line():
    error = error_in("\nuses Wrong; begin end.")
    assert error.place.in_program[:2] == (2, 6)
    assert error.words.en.startswith("Wrong.pas, line 3: The name x is unknown")
    assert error.words.ru.endswith("(Ошибка 3)")
