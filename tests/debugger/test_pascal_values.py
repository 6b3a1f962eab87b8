"""What the debugger shows of a Pascal program."""

import re

import pytest

from tests.debugger.driving import changed, debugging, variables
from tests.debugger.writing import watched_and_written
from tests.turbo.cases import by_us
from tests.turbo.generator import Generator

pytestmark = pytest.mark.desktop


@pytest.mark.parametrize("seed", [21])
def test_a_past_step_has_the_values_that_a_random_program_wrote_there(seed):
    text = re.sub(r"; (writeln\()", r";\n\1", re.sub(r":\d\)", ")", Generator(seed).program())).strip()
    with debugging(text) as session:
        pairs = list(watched_and_written(session, text, 100))
    assert session.printed == by_us(text)[0]
    assert len(pairs) > 3
    assert [watched for watched, _ in pairs] == [written for _, written in pairs]


_FILES = {
    "tally.pas": """unit Tally; interface var Total: Word; procedure Add(var n: Integer);
        implementation procedure Add(var n: Integer); begin Inc(Total); n := n + 10 end; end.""",
    "more.inc": "Inc(Count);\nInc(Count);",
}
_TEXT = """
    uses Tally;
    type Day = (Mon, Tue, Wed); Link = ^Item; Item = record X: Integer; Next: Link end;
      Shape = object Size: Byte; procedure Grow(By: Byte); end;
    const Days: set of Day = [Mon, Wed]; Primes: array[1..3] of Byte = (2, 3, 5);
    var X, Count: Integer; P: Link; R: Item; S: Shape; Name: string; Wide: array[1..2000] of Byte; Half: Real;
    procedure Shape.Grow(By: Byte);
    begin
      Size := Size + By
    end; {grown}
    function Sum(A: array of Byte; var Times: Integer): Integer;
    var Own: Integer;
      procedure Inner;
      begin
        Times := 7
      end; {inner}
    begin
      Own := A[2]; A[0] := 9;
      Inner;
      Sum := Own
    end; {summed}
    begin
      X := 1; Name := 'It''s'#13; Half := 0.5;
      New(P); P^.X := 4;
      S.Grow(2);
      Add(X);
      {$I more.inc}
      Count := Sum(Primes, X);
      repeat
        with R do
          X := 30 {field}
      until X = 7;
      Wide[2000] := 1;
      P^.X := 5;
      writeln(X, Total, MemAvail)
    end.
"""


@pytest.fixture(scope="module")
def ended():
    with debugging(_TEXT, _FILES) as session:
        assert session.run().reason == "ended"
        yield session


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("S.Grow", {"Days": "[Mon, Wed]", "Primes": "(2, 3, 5)", "Name": "'It''s'#13", "Half": "0.5"}),
        ("{grown}", {"By": "2", "Self": "(Size: 2)"}),
        ("Count := Sum", {"X": "11", "Count": "2", "R": "(X: 0; Next: nil)"}),
        ("Times := 7", {"Times": "11", "Own": "5", "A": "(9, 3, 5)", "Primes": "(2, 3, 5)"}),
        ("{summed}", {"Sum": "5", "Times": "7", "X": "7"}),
        ("{field}", {"X": "0", "Next": "nil"}),
        ("until", {"X": "7", "R": "(X: 30; Next: nil)"}),
    ],
)
def test_the_variables_in_reach(ended, line, values):
    (sight,) = ended.at(line)
    assert values.items() <= variables(sight).items()


def test_the_heap_and_a_unit_are_as_they_were(ended):
    watched = [
        [one.text for one in ended.at(line, ["P^.X", "Total"])[0].values[:2]] for line in ("Add", "writeln")
    ]
    assert watched == [["4", "0"], ["5", "1"]]


def test_a_change_is_marked_even_beyond_what_is_shown(ended):
    assert [changed(ended.at(line)[0]) for line in ("P^.X := 5", "Wide[2000]")] == [["Wide"], []]


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("Copy(Name, 1, 2) + 'я'", "'Itя'"),
        ("Days + [Tue]", "[Mon..Wed]"),
        ("Primes[X]", "<index>"),
        ("X div (X - 7)", "<error>"),
        ("Own", "<unknown>"),
        ("Sum(Primes, X)", "<call>"),
        ("Random(5)", "<call>"),
        ("New(Link)", "<call>"),
        ("Mem[$B800:0]", "<not_kept>"),
        ("@Half", "<not_kept>"),
    ],
)
def test_a_watch_is_right_or_cannot_tell(ended, expression, text):
    assert ended.watch(expression) == text


def test_a_watch_takes_nothing_from_the_heap():
    text = "type L = ^Word; var P: L;\nbegin\nNew(P);\nDispose(P);\nNew(P);\nwriteln(Ofs(P^), MemAvail)\nend."
    with debugging(text) as session:
        session.run("New(P);\nwriteln")
        session.watch("New(L)")
        session.run()
    assert session.printed == by_us(text)[0]


def test_a_watch_is_compiled_with_the_programs_switches():
    with debugging("{$mode objfpc} var A: SmallInt;\nbegin\nA := 300;\nwriteln(A * A)\nend.") as session:
        session.run()
        assert session.watch("A * A") == session.printed.strip() == "90000"


def test_a_goto_out_of_a_loop_leaves_its_steps_as_they_were():
    text = """
        label 1; var I, N: Integer;
        begin
          for I := 1 to 2 do N := N + I;
          repeat
            for I := 1 to 2 do if N > 9 then LEAVE;
            if N > 3 then
              N := 0;
            N := N + 1
          until N = 1;
        1: end.
    """
    lines = []
    for leaving in ("Halt", "goto 1"):
        with debugging(text.replace("LEAVE", leaving)) as session:
            session.run()
            lines.append([sight.place.line for sight in session.sights()])
    assert lines == [[3, 3, 3, *[5, 5, 5, 6, 8, 9], *[5, 5, 5, 6, 7, 8, 9], 10]] * 2
