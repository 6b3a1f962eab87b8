"""Where a program stops by itself: at an error, or in a loop that never ends."""

import time

import pytest

from retrolife.dialects.runner import Pause
from tests.debugger.driving import debugging, traced, variables

pytestmark = pytest.mark.desktop

_ERRORS = {
    "in a call": """
        def share(n):
            return 6 // n  # here
        for count in (2, 1, 0):
            share(count)
    """,
    "before a finally": """
        def share(n):
            try:
                return [6 // n for _ in "a"]  # here
            finally:
                n = 9
        try:
            share(0)
        except ZeroDivisionError:
            print("passing it on")
            raise
    """,
    "in Pascal": """
        function Share(n: Integer): Integer;
        begin
          Share := 6 div n {here}
        end;
        var count: Integer;
        begin for count := 2 downto 0 do Share(count) end.
    """,
    "before an exit procedure": """
        procedure Bye; var junk: string;
        begin
          junk := 'over the stack'
        end;
        procedure Share(var n: Integer);
        begin
          writeln(6 div n) {here}
        end;
        procedure Ask; var count: Integer; begin count := 0; Share(count) end;
        begin ExitProc := @Bye; Ask end.
    """,
}


@pytest.mark.parametrize("name", _ERRORS)
def test_an_error_stops_in_the_failing_call(name):
    with debugging(_ERRORS[name]) as session:
        reason, fault = session.run()
        sight = session.look(has_calls=True)
        assert (reason, fault.line, sight.place.line) == ("failed", *[session.line("here")] * 2)
        assert variables(sight)["n"] == "0"
        assert (sight.calls[0].routine.lower(), sight.calls[0].arguments) == ("share", "n=0")
        assert sight.calls[-1].routine == ""


@pytest.mark.parametrize(
    "text",
    [
        "def down(n, board):\n    down(n + 1, board)\ndown(0, [[1]])",
        "procedure Down(n: LongInt; board: string);\nbegin Down(n + 1, board) end;\nbegin Down(0, '') end.",
    ],
    ids=["python", "pascal"],
)
def test_endless_recursion_stops_in_its_deepest_call(text):
    with debugging(text) as session:
        assert session.run().reason == "failed"
        sight = session.look(has_calls=True)
    assert sight.place.line == 2
    assert int(variables(sight)["n"]) == sight.calls[0].depth - 1 > 900
    assert variables(sight)["board"] in ("[[1]]", "''")


@pytest.mark.parametrize("failing", ["import no_such_module", "print(\n    1 // 0)"])
def test_an_error_stops_where_its_statement_begins(failing):
    with debugging(f"for n in range(2):\n    pass\n{failing}") as session:
        session.run()
        assert [sight.place.line for sight in session.sights()] == [1, 2, 1, 2, 1, 3]


def test_a_long_chain_of_elif_is_run():
    with debugging(
        "n = 299\nif not n: pass\n" + "".join(f"elif n == {n}: print(n)\n" for n in range(300))
    ) as session:
        session.run()
    assert session.printed == "299\n"


def test_our_own_names_are_not_suggested():
    with debugging("print(turn)") as session:
        assert "#" not in session.run().fault.words.en


@pytest.mark.parametrize(
    "text",
    [
        "def f():\n    pass\nn = 0\nwhile n < 5:  # loop\n    f()",
        "var n: Byte;\nbegin\nwhile n < 5 do {loop}\n;\nend.",
        "var n: Byte;\nbegin\nrepeat {loop}\nn := 1\nuntil n = 5\nend.",
        "label 1; var n: Byte;\nbegin\n1: n := 1; goto 1 {loop}\nend.",
        "var n: Byte;\nbegin\nfor n := 1 to 5 do {loop}\nn := 1\nend.",
    ],
    ids=["python", "while", "repeat", "goto", "for"],
)
def test_a_loop_that_is_known_to_be_endless_is_paused_inside(text):
    with debugging(text) as session:
        line = session.line("loop")
        assert session.run(endless_line=line).reason == "endless"
        assert session.place.line in (line, line + 1)


def test_any_other_is_paused_in_the_loop_and_not_in_what_it_calls(monkeypatch):
    def wait(reason):
        if reason != "busy":
            raise Pause(reason)

    monkeypatch.setattr("retrolife.debugger.tracer.PATIENCE", 5000)
    text = "def f():\n    for i in range(50):\n        pass\nwhile True:\n    f()"
    with traced(text, wait) as (tracer, run), pytest.raises(Pause, match="endless"):
        run()
    assert tracer.history.steps[-1].line in (4, 5)


def test_a_pause_is_not_counted_against_the_time_limit():
    with debugging("n = 1\nprint(n)", run=0.3) as session:
        time.sleep(0.7)
        assert (session.run().reason, session.printed) == ("ended", "1\n")


def test_a_condition_need_not_be_a_number():
    with debugging("found = []\nfor n in range(5):\n    found += [n] * (n > 2)\n    pass") as session:
        session.run("pass", "found")
        assert variables(session.look()) == {"found": "[3]", "n": "3"}
