"""What the debugger shows of a Python program."""

import json
import re
import subprocess
import sys
from ast import literal_eval
from contextlib import suppress
from pathlib import Path

import pytest

from tests.debugger.driving import changed, debugging, variables

pytestmark = pytest.mark.desktop

_HERE = Path(__file__).parent
_CHUNKS = re.split(r"(?m)^== ", (_HERE / "styles.txt").read_text("utf-8"))[1:]
STYLES = dict(chunk.split("\n", 1) for chunk in _CHUNKS)


def agrees(shown, recorded):
    with suppress(ValueError, SyntaxError):  # a set has no order
        return shown == recorded or not recorded or literal_eval(shown) == literal_eval(recorded)
    return False


def unrecorded(sights, events):
    """The first step that is not, in its turn, among the lines that were run."""
    events = iter(events)
    for sight in (one for one in sights if not one.place.is_done):
        shown = variables(sight)
        if not any(
            line == sight.place.line
            and all(agrees(text, names.get(name, "?")) for name, text in shown.items())
            for line, names in events
        ):
            return sight.place, shown
    return None


@pytest.mark.parametrize("name", STYLES)
def test_each_past_step_is_as_settrace_saw_it_and_the_output_is_the_same(name, tmp_path):
    (tmp_path / "p.py").write_text(STYLES[name], "utf-8")
    judge = subprocess.check_output([sys.executable, "-P", _HERE / "tracing.py", "p.py"], cwd=tmp_path)
    events, output = json.loads(judge)
    with debugging(STYLES[name]) as session:
        assert session.run().reason == "ended"
        sights = session.sights()
    assert session.printed == output
    assert len(sights) > 10
    assert unrecorded(sights, events) is None


def test_a_private_name_in_a_method():
    with debugging("class A:\n    def f(self, __x):\n        print()\nA().f(1)") as session:
        session.run("print")
        assert variables(session.look()) == {"self": "A()", "__x": "1"}


def test_a_comprehension_hides_no_variable_and_an_outer_function_does():
    text = """
        i, k = 1, 2
        squares = [i for i in range(2)]
        def outer():
            k = 5
            def inner(n):
                zeros = [n for i in range(2)]
                return zeros
            inner(0)
        match [3]:
            case [p]:
                outer()
    """
    with debugging(text) as session:
        session.run("return")
        assert variables(session.look()) == {
            **{"n": "0", "zeros": "[0, 0]"},
            **{"i": "1", "squares": "[0, 1]", "p": "3"},
        }
        assert session.watch("k") == "<not_kept>"
        assert variables(session.look(2)) == {"i": "1", "k": "2"}
        assert session.watch("p", 2) == "<unknown>"


_VALUES = """
    import math
    from collections import Counter, defaultdict, deque, namedtuple
    from datetime import datetime, tzinfo
    from enum import Enum
    from sys import argv
    Cell = namedtuple("Cell", "x y")
    class Colour(Enum):
        RED = 1
    class Node:
        def __init__(self):
            self.a = self.b = self.c = self.d = self.e = self.f = self.g = self.h = self
    class Name(str): pass
    class Zone(tzinfo): pass
    loop = [1]; loop.append(loop)
    cell, colour, node, name = Cell(1, 2), Colour.RED, Node(), Name("Ann")
    cells, pairs, counts = {cell}, {(1, 2)}, defaultdict(list, a=[1])
    data, queue, huge = bytearray(b"a"), deque([1]), Counter({"a": 10**5000})
    when, long, wide = datetime(2000, 1, 1, tzinfo=Zone()), list(range(10**5)), list(range(1000))
    wide[-1] = 0
    argv.append("later")
    print(wide[-1], len(loop))
"""


@pytest.fixture(scope="module")
def paused():
    with debugging(_VALUES) as session:
        session.run("print")
        yield session


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("loop", "[1, [...]]"),
        ("cell", "Cell(x=1, y=2)"),
        ("colour", "Colour.RED"),
        ("node", "Node(a=..., b=..., c=..., d=..., e=..., f=..., g=..., h=...)"),
        ("name", "Name('Ann')"),
        ("counts", "{'a': [1]}"),
        ("data", "bytearray(b'a')"),
        ("queue", "deque([1])"),
        ("huge", "Counter({'a': ...})"),
        ("when", "<datetime>"),
        ("long", str([*range(20)])[:-1] + ", ...]"),
    ],
)
def test_a_value_is_spelt(paused, name, text):
    assert variables(paused.look())[name] == text


def test_a_change_is_marked_even_beyond_what_is_shown(paused):
    last = paused.place.last
    assert [changed(paused.look(step)) for step in (last - 1, last)] == [["wide"], []]


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("cell.x + math.isqrt(long[99999])", "317"),
        ("[n * n for n in wide[:3] if (1, 2) in pairs]", "[0, 1, 4]"),
        ("cells", "{Cell(x=1, y=2)}"),
        ("colour.name", "'RED'"),
        ("wide[1000]", "<index>"),
        ("nothing", "<unknown>"),
        ("1 +", "<error>"),
        ("Node()", "<call>"),
        ("open('x', 'w')", "<call>"),
        ("datetime.now()", "<not_kept>"),
        *(
            (expression, "<not_kept>")
            for expression in (
                *(
                    "cell in pairs",
                    "(1, 2) in cells",
                    "isinstance(cell, tuple)",
                    "type(node)",
                    "repr([cell])",
                ),
                *("counts['b']", "-cell", "loop is loop[1]", "().__class__", "math.factorial(10**9)"),
                *("9**9**9", "sum(range(10**12))", "'a' * 10**10", "1 << 10**10"),
            )
        ),
    ],
)
def test_a_watch_is_right_or_cannot_tell(paused, expression, text):
    assert paused.watch(expression) == text


def test_a_watch_changes_nothing(paused):
    assert [paused.watch(one) for one in ("loop.pop(0)", "loop.pop(0)", "long.pop()", "len(long)")] == [
        *("1", "1", "99999", "100000")
    ]


def test_what_was_not_kept_is_not_taken_from_the_present(paused):
    earlier = paused.place.last - 1
    assert [paused.watch("len(argv)", step) for step in (earlier, 0)] == ["<not_kept>", "2"]
    assert paused.watch("long[5]", earlier) == "<not_kept>"
