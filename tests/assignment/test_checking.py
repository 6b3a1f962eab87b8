"""Right programs pass, one mistake blames one step, and no program can hurt the check."""

import os
import shutil
import sys
from contextlib import contextmanager
from itertools import product

import pytest

from retrolife.assignment import boards
from retrolife.assignment.checking import check
from retrolife.assignment.judges import cases
from retrolife.assignment.templates import solution, starter
from retrolife.child.launcher import Launcher
from retrolife.dialects.runner import Setup
from retrolife.dialects.source import Source, dialect_of
from retrolife.life.board import NARROW, WIDE
from tests.assignment import mutation
from tests.assignment.pupils import FOR_FPC, MISTAKES, blamed, line_of, sample, verdict_on

SLOW = ("prints-for-ever", "takes-all-memory", "endless-on-empty")  # the limits have tests of their own
CAUSES = {
    "short-range": "range(i - 1, i + 2)", "counts-itself": "its own", "negative-index-wraps": "-1",
    "index-error-at-the-edge": "only at the edge", "swapped-indices": "swapped", "shallow-copy": "gen.copy()",
    "one-row-many-times": "same list", "no-return": "return", "centred-from-one": "too far right, by 1",
    "rewrites-the-file": "afresh", "only-the-last": "only when it is the last",
    "keeps-the-old-file": "still there",
    "swapped-axes": "swapped", "no-zero-prefix": "sends 0 first", "and-for-or": "four corners",
    "no-births": "Births are left out", "never-cleared": "Gen2", "not-centred": "too far left, by 1",
    "write-for-writeln": "Line ends are missing", "pages-swapped": "The article is at fault",
}  # fmt: skip


def statuses(source):
    return " ".join(verdict.status for verdict in check(source))


@pytest.mark.parametrize("name", ["plain.py", "terse.py", "unguarded.py", "plain.pas", "modern.pas"])
def test_a_right_program_in_any_style_passes(name):
    assert [(one.step, one.message.en) for one in check(sample(name)) if one.status != "right"] == []


@pytest.mark.posix  # the oracle runs under ulimit
@pytest.mark.parametrize("dialect", mutation.NAMES)
def test_the_answer_passes_and_the_starter_is_unwritten(dialect):
    name = mutation.NAMES[dialect]
    assert statuses(Source(name, solution(dialect_of(name), "ru"))).split() == ["right"] * 9
    assert statuses(Source(name, starter(dialect_of(name), "ru"))).split() == ["missing"] * 9


@pytest.mark.parametrize(
    "mistake", [one for one in MISTAKES if one["name"] not in SLOW], ids=lambda one: one["name"]
)
def test_a_mistake_blames_its_step_and_has_its_cause_or_none(mistake):
    [verdict] = blamed(sample(mistake["base"], *mistake["change"]))
    assert (verdict.step, verdict.status) == (mistake["step"], "wrong")
    assert CAUSES[mistake["name"]] in verdict.cause.en if mistake["name"] in CAUSES else verdict.cause is None


@pytest.mark.posix  # the oracle runs under ulimit
@pytest.mark.parametrize("dialect", mutation.NAMES)
def test_a_sample_of_mutants_agrees_with_the_oracle(dialect):
    if dialect == "pascal" and not shutil.which("fpc"):
        pytest.skip("the oracle needs fpc")
    chosen = list(mutation.mutants(dialect))[3::110]
    outcomes = {place: mutation.outcome(dialect, step, text) for step, place, text in chosen}
    assert {"caught"} <= set(outcomes.values()) <= {"caught", "alike, and passed", "does not compile"}


@pytest.mark.parametrize("size", [NARROW, WIDE], ids=str)
def test_every_neighbourhood_is_tried_within_on_each_side_and_in_each_corner(size):
    seen = {}
    for board, (j, i) in product(cases.neighbourhoods(size), boards.every_cell(size)):
        square = "".join(row[max(j - 1, 0) : j + 2] for row in board[max(i - 1, 0) : i + 2])
        seen.setdefault((i == 0, i == 20, j == 0, j == size.columns - 1), set()).add(square)
    assert sorted(map(len, seen.values())) == [16] * 4 + [64] * 4 + [512]


def test_the_failing_board_is_the_smallest_and_an_odd_mistake_gets_no_cause():
    verdict = verdict_on(sample("plain.py", ("    return n\n", "    return n - (n == 7)\n")), "near")
    assert len(boards.live_cells(verdict.example.board)) == 7
    assert (verdict.example.expected.en, verdict.example.got.en, verdict.cause) == ("7", "6", None)


def test_a_step_waits_only_for_what_it_uses_and_two_mistakes_blame_two():
    source = sample("unguarded.py", ("return out", "return 0"), ("+ {'\\0H': -1", "+ {'\\0H': 1"))
    assert statuses(source) == "wrong right right right right right right right wrong"


@pytest.mark.parametrize(
    ("change", "step"),
    [
        (('[["."] * COLUMNS for _ in range(ROWS)]', '[["."] * COLUMNS] * ROWS'), "new_gen"),
        (("for _ in range(ROWS)]", "for _ in range(ROWS - 1)]"), "new_gen"),
        (("= 21, 40", "= 20, 40"), "near"),
    ],
)
def test_a_mistake_in_what_steps_share_blames_the_first(change, step):
    assert [verdict.step for verdict in blamed(sample("plain.py", change))] == [step]


@pytest.mark.parametrize("change", [("assign(Fout, 'LIFE'); ", ""), ("Period(Gen1, I1", "Period(Gen2, I1")])
def test_mistakes_in_evolve_that_most_runs_hide(change):
    assert verdict_on(sample("plain.pas", change), "evolve").status == "wrong"


def test_a_wrong_evolve_hands_over_its_life():
    verdict = verdict_on(sample("plain.py", ("count = 0\n", "count = 1\n")), "evolve")
    assert verdict.life.decode().splitlines()[0] == "Поколение 1" and "is headed 1" in verdict.cause.en


def test_pascal_headings_that_do_not_fit_leave_the_other_steps_checked():
    assert statuses(sample("own-way.pas")) == "right right right right right right wrong waiting right"


UNPLACED = ("n := Near(i, j, Gen);", "while true do GetMem(100000000);")  # these get the routine's line
posix = [pytest.mark.posix, pytest.mark.skipif(sys.platform == "darwin", reason="macOS keeps no such limit")]


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("plain.py", "while True: empty_gen()", "too long"),
        ("plain.py", "while True: print('x' * 4000)", "kept printing"),
        ("plain.py", "exit()", "whole program is ended"),
        ("plain.py", "n += near(i, j, gen)", "calls itself"),
        ("plain.py", "print(colums)", "Did you mean COLUMNS?"),
        pytest.param("plain.py", "9 ** 9 ** 9", "too long", marks=posix),
        pytest.param("plain.py", "n = [0] * 10**9", "memory", marks=posix),
        pytest.param("plain.py", "open('big', 'wb').write(bytes(20 << 20))", "too much", marks=posix),
        pytest.param("plain.py", "import ctypes; ctypes.string_at(0)", "crashed", marks=posix),
        ("plain.pas", "while true do n := 1;", "too long"),
        ("plain.pas", "while true do writeln('x');", "kept printing"),
        ("plain.pas", "readln(n);", "typed input"),
        ("plain.pas", "n := ord(ReadKey);", "typed input"),
        ("plain.pas", "n := Near(i, j, Gen);", "calls itself"),
        ("plain.pas", "n := Length(Gen[i+21]);", "out of its range"),
        ("plain.pas", "n := 1 div (i-i*j);", "zero"),
        ("plain.pas", "var p: pointer; while true do GetMem(p, 60000);", "memory"),
        (FOR_FPC, "while true do n := 1;", "too long"),
        (FOR_FPC, "while true do writeln('x');", "kept printing"),
        (FOR_FPC, "readln(n);", "typed input"),
        (FOR_FPC, "n := Near(i, j, Gen);", "calls itself"),
        (FOR_FPC, "n := Length(Gen[i+21]);", "out of its range"),
        pytest.param(FOR_FPC, "while true do GetMem(100000000);", "memory", marks=posix),
    ],
)
def test_a_limit_or_an_error_ends_with_its_cause_and_line(name, code, words):
    limits = {"call": 0.5} if words in ("too long", "kept printing") else {}
    start = "n = 0\n" if name.endswith("py") else "n := 0;\n"
    change = (start, f"{start}    {code}\n")
    source = sample("plain.pas", change, ("{", FOR_FPC + "{")) if name == FOR_FPC else sample(name, change)
    verdict = verdict_on(source, "near", **limits)
    assert words in verdict.message.en and verdict.is_error
    assert verdict.line == line_of(source, code) or code in UNPLACED


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("plain.pas", "n := 0;", "halt;"), ("plain.py", "n = 0", "__import__('os')._exit(0)")],
)
def test_ending_the_program_is_no_way_to_pass(name, old, new):
    assert verdict_on(sample(name, (old, new)), "near").status == "wrong"


def test_printing_a_result_is_no_way_to_pass():
    fake = """    import os; s = '["Done", [1], null, ""]\\n'; print(s); os.write(1, s.encode())\n"""
    assert verdict_on(sample("plain.py", ("    return n\n", fake)), "near").status == "wrong"


class Watching(Launcher):
    """Its scratch folder's name leads nowhere, as in a browser, where the child has its own file system."""

    def __init__(self):
        super().__init__()
        self.children = []

    @contextmanager
    def scratch(self):
        with super().scratch() as self.folder:
            yield self.folder / "nowhere"

    def python(self, module, folder, language):
        self.children.append(super().python(module, self.folder, language))
        return self.children[-1]

    def program(self, command, folder):
        raise FileNotFoundError


def test_python_is_checked_through_the_launchers_channel_alone():
    assert {verdict.status for verdict in check(sample("plain.py"), Setup(launcher=Watching()))} == {"right"}


def test_cancelling_leaves_no_process_and_no_folder():
    def cancel():
        if (launcher.folder / "looping").exists():
            raise KeyboardInterrupt

    launcher = Watching()
    source = sample("plain.py", ("    n = 0\n", "    while True: open('looping', 'w').close()\n"))
    with pytest.raises(KeyboardInterrupt):
        list(check(source, Setup(launcher=launcher, meanwhile=cancel)))
    assert launcher.children[0].status is not None and not launcher.folder.exists()


def test_a_module_beside_the_source_is_found_and_nothing_is_left_there(tmp_path):
    (tmp_path / "mine.py").write_text("def empty_line(i, gen): return '*' not in gen[i]")
    assert list(check(Source("a.py", "from mine import *"), Setup(modules=tmp_path)))[1].status == "right"
    assert os.listdir(tmp_path) == ["mine.py"]
