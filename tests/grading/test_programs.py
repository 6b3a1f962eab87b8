"""Programs in styles of their own: the right are passed, the wrong failed, and the rest left unmarked."""

import pytest

from retrolife.assignment.templates import starter
from retrolife.child.launcher import Launcher
from retrolife.child.limits import Limits
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.python.dialect import PYTHON
from retrolife.dialects.source import Source
from retrolife.grading.programs.marking import Program, mark_program
from retrolife.grading.programs.reading import fingerprint, workshop_headings
from retrolife.grading.reports.wording import of_trial
from tests.grading.samples import FIXED_START, NO_BIRTHS, best_launcher, needs_fpc, program

posix = pytest.mark.posix
MENU = """writeln('Life'); readln; ClrScr; writeln('Enter - start'); repeat until ReadKey=#13;
 TextMode(CO40);"""


def marked(*arguments, **options):
    return mark_program(program(*arguments, **options), best_launcher())


def said(result):
    return " ".join([of_trial(trial).en for trial in result.trials] + [note.en for note in result.notes])


def pascal(*changes):
    return pytest.param(("own-way.pas", *changes), id=changes[-1][:30] if changes else "pas")


@pytest.mark.parametrize(
    "sample",
    [
        pytest.param(("titled.py",), id="titled"),
        pytest.param(("again.py",), id="again"),
        pytest.param(("in_curses.py",), marks=posix, id="curses"),
        pytest.param(("raw_input.py",), marks=posix, id="raw"),
        pascal(),
        pascal("TextMode(CO40);", MENU),
        pascal("else NewGen(Gen1,Gen2)", "else begin writeln(Count); ReadKey; NewGen(Gen1,Gen2) end"),
        pascal("SignEnd); ReadKey end", "SignEnd); repeat until ReadKey=#27 end"),
        pascal("SignEnd); ReadKey end", "SignEnd); repeat until KeyPressed end"),
    ],
)
def test_a_right_program_2_passes_on_all_five_starts(sample):
    result = marked(*sample)
    assert (result.kind, result.status, result.right) == ("program-2", "right", 5), said(result)


@pytest.mark.parametrize("name", ["titled.py", pytest.param("raw_input.py", marks=posix)])
def test_a_wrong_rule_is_found_with_no_sandbox_too(name):
    result = mark_program(program(name, colony=NO_BIRTHS), Launcher())
    assert (result.status, result.right) == ("wrong", 0)
    assert "no-births" in {trial.mark.cause for trial in result.trials}


def test_only_the_start_that_shows_a_mistake_is_failed():
    result = marked("own-way.pas", "for c:=0", "for c:=Count-1")
    assert [(each.start, each.mark.cause) for each in result.trials if each.status != "right"] == [
        ("glider", "stops-late")
    ]
    assert result.share == 0.9


def test_a_start_that_is_on_the_screen_and_turned_in_the_file_is_a_mistake():
    result = marked("titled.py", "generations(cells)", "generations({(y, x) for x, y in cells})")
    assert {trial.mark.cause for trial in result.trials} == {"wrong-start"}


@pytest.mark.parametrize(
    ("name", "old", "line"),
    [
        ("titled.py", "crt.delay(500)", 31),
        pytest.param("raw_input.py", "colony.save(cells)", 26, marks=posix),
    ],
)
def test_an_error_has_its_line(name, old, line):
    result = marked(name, old, "1 / 0")
    assert (result.status, {trial.line for trial in result.trials}) == ("wrong", {line})


@needs_fpc
def test_what_only_a_range_check_would_stop_is_right_with_a_note():
    result = marked("own-way.pas", "Hist[Count]:=Gen1;", "Hist[Count]:=Gen1; k:=0; if Gen1[k]='' then k:=1;")
    assert result.status == "right"
    assert "Turbo Pascal's settings" in said(result)


@pytest.mark.parametrize("sample", [pytest.param(("first.py",), id="first"), pascal(*FIXED_START)])
def test_a_program_1_is_run_once(sample):
    result = marked(*sample)
    assert (result.kind, result.status, result.out_of) == ("program-1", "right", 1)


def test_a_program_1_that_our_key_has_stopped_gets_no_verdict():
    stoppable = ("        seen.append", "        if crt.key_pressed(): return\n        seen.append")
    result = marked("first.py", colony=(*stoppable, "def step", "from retrolife import crt\ndef step"))
    assert result.status == "unmarked"


def test_clearing_the_screen_by_a_command_does_no_harm():
    assert marked("first.py", "import colony", "import colony, os\nos.system('exit')").status == "right"


def test_a_file_that_is_never_closed_is_a_mistake():
    result = marked("own-way.pas", "close(Fout)", "")
    assert (result.status, result.right) == ("wrong", 0)


def test_a_start_that_is_read_from_a_file_that_we_lack_gets_no_verdict():
    result = marked("own-way.pas", "assign(Fout,", "assign(Fout,'START'); reset(Fout); assign(Fout,")
    assert result.status == "unmarked"


def test_a_wrong_program_1_fails():
    result = marked("first.py", colony=NO_BIRTHS)
    assert (result.kind, result.status) == ("program-1", "wrong")


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        (('key == "\\0"', 'key == "m"'), "arrows were not seen"),
        (('key == "\\r"', 'key == "x"'), "not seen to draw"),
        (('key == "\\x1b"', 'key == "g"'), "another key starts"),
        (("set(), 20", "{(3, 3), (3, 4), (4, 3), (4, 4)}, 20"), "may not be empty"),
        (("crt.read_key()\ncrt.clr", "int(input('How many? '))\ncrt.clr"), "typed input"),
        (("import colony", "import colony, pygame_that_is_absent"), "pygame_that_is_absent"),
        (("import colony", "import colony; open('start.txt')"), "not handed in"),
        (("import colony", "import colony, sys; sys.argv[1]"), "argv"),
        (('"life.txt"', '"/no/such/folder/life.txt"'), "/no/such/folder"),
    ],
)
def test_a_right_program_that_cannot_be_worked_gets_no_verdict(changes, why):
    result = marked("titled.py", *changes)
    assert result.status == "unmarked"
    assert why in said(result)


def test_a_unit_that_we_lack_is_no_mistake_but_a_missing_semicolon_is():
    assert marked("own-way.pas", "uses Crt;", "uses Crt, GraphABC;").status == "unmarked"
    broken = marked("own-way.pas", "n:=0;", "n:=0")
    assert (broken.status, broken.trials[0].line) == ("wrong", 11)


def test_a_program_that_does_nothing_is_wrong():
    result = mark_program(Program(Source("life.py", "print('Life')\n")), best_launcher())
    assert (result.status, result.share) == ("wrong", 0)


def test_one_wrong_step_does_not_excuse_every_step_that_calls_it():
    steps = starter(PYTHON, "en").replace("    pass", "    return near(0, 0, [])")
    text = steps + "def near(i, j, gen): return 0\ndef empty_line(i, gen): return '*' not in gen[i]\n"
    result = mark_program(Program(Source("life.py", text)), best_launcher())
    assert (result.right, result.steps_counted) == (1, 7)


def test_a_run_that_time_cuts_short_while_it_draws_gets_no_verdict():
    stall = "else begin flush(Fout); while Count = 2 do GotoXY(1, 1); NewGen(Gen1,Gen2) end"
    stalling = program("own-way.pas", *FIXED_START, "else NewGen(Gen1,Gen2)", stall)
    assert mark_program(stalling, Launcher(Limits(run=0.5))).status == "unmarked"


def test_a_few_of_the_workshops_steps_are_marked_as_steps():
    text = "def empty_line(i, gen):\n    return '*' not in gen[i]\n"
    result = mark_program(Program(Source("life.py", text)), best_launcher())
    assert (result.kind, result.right) == ("steps", 1)


@pytest.mark.parametrize(
    ("name", "count"),
    [("plain.py", 9), ("terse.py", 9), ("plain.pas", 9), ("own-way.pas", 5), ("titled.py", 0)],
)
def test_headings_are_counted_by_name_and_parameters(name, count):
    assert workshop_headings(program(name).source) == count


@pytest.mark.parametrize(("name", "dialect"), [("a.py", PYTHON), ("a.pas", PASCAL)])
def test_the_starters_have_every_heading(name, dialect):
    assert workshop_headings(Source(name, starter(dialect, "ru"))) == 9


def test_likeness_sees_through_names_and_comments_and_no_further():
    def of(*sample):
        return fingerprint(program(*sample).source)

    assert of("own-way.pas") == of("own-way.pas", "Xc", "Column", "begin n:=0;", "BEGIN { count }\n n := 0;")
    assert of("own-way.pas") != of("own-way.pas", "Gen[Yc][Xc]", "Gen[Xc][Yc]")
    assert of("plain.py") == of("plain.py", "cell", "фишка", "x = y = 2\n", "x = y = 2  # the corner\n")
    assert of("plain.py") != of("plain.py", "i + 2", "i + 1")
    assert of("first.py") is None
