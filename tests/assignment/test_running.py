"""A whole program on the machine, a pupil's own rule, and the source file and texts they start from."""

import pytest

from retrolife.assignment import boards
from retrolife.assignment.running import Failed, own_rule, run_program
from retrolife.assignment.steps import STEPS
from retrolife.assignment.templates import solution, starter
from retrolife.child.launcher import Launcher
from retrolife.child.limits import Limits
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.python.dialect import PYTHON
from retrolife.dialects.runner import Setup
from retrolife.dialects.source import Source, decode_source
from retrolife.dos import cp866
from retrolife.dos.crt import Crt
from retrolife.dos.keyboard import BREAK, ENTER, ESC, RIGHT, typed
from retrolife.paper.figure_text import figure_lines
from tests.assignment.pupils import FOR_FPC, sample, skipped_without_its_compiler


class Keys:
    """A backend that gives a key whenever the program waits for one."""

    def __init__(self, keys):
        self.keys = list(keys)

    def show(self, frame):
        pass

    def wait(self, until):
        return self.keys.pop(0) if until is None else None

    def now(self):
        return 0


def run(source, *keys, **limits):
    skipped_without_its_compiler(source)
    crt = Crt(Keys(keys))
    ending = run_program(source, crt, Setup(launcher=Launcher(Limits(**limits))))
    return ending, crt, cp866.decode(bytes(crt.video.characters))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp866", "cp1251"])
@pytest.mark.parametrize(("name", "dialect"), [("life.py", PYTHON), ("life.pas", PASCAL)])
def test_the_answer_runs_in_40_columns_with_its_russian_right(name, dialect, encoding):
    source = decode_source(name, solution(dialect, "ru").replace("\n", "\r\n").encode(encoding))
    ending, crt, screen = run(source, ENTER, RIGHT, ENTER, RIGHT, ENTER, ESC, ENTER)
    assert (ending.kind, tuple(crt.mode)) == ("finished", (40, 25))
    assert screen.rstrip() == "Колония повторилась.".ljust(40) + "Нажмите любую клавишу."
    assert ending.life.count(b"*") == 9


@pytest.mark.parametrize(("name", "dialect"), [("life.py", PYTHON), ("life.pas", PASCAL)])
def test_the_starter_says_that_it_is_not_finished(name, dialect):
    ending, _, screen = run(Source(name, starter(dialect, "en")), ENTER)
    assert ending.kind == "finished" and screen.startswith("The program is not finished yet.")


@pytest.mark.parametrize("encoding", ["utf-8", "cp866", "cp1251"])
def test_pascal_reads_and_writes_russian_in_colour(encoding):
    text = "uses Crt; var S: string;\nbegin readln(S); ClrScr; TextAttr := $1E; write('Привет, ', S) end."
    _, crt, screen = run(decode_source("a.pas", text.encode(encoding)), typed("Я"), ENTER)
    assert (screen.strip(), crt.video.attributes[0]) == ("Привет, Я", 0x1E)


@pytest.mark.parametrize(
    ("name", "text", "kind", "line"),
    [
        ("a.py", "print(1)\nprint([][0])", "error", 2),
        ("a.py", "print(1)\nif", "source", 2),
        ("a.py", "print(1)\nwhile True: pass", "error", 2),
        ("a.py", "input()", "stopped", None),
        ("a.py", "exit()", "finished", None),
        ("a.pas", "var a: array[1..2] of byte; i: byte;\nbegin i := 3;\na[i] := 1\nend.", "error", 3),
        ("a.pas", "uses SysUtils; var i: byte;\nbegin i := 0;\nwrite(1 div i)\nend.", "error", 3),
        ("a.pas", "begin\nx := 1 end.", "source", 2),
        ("a.pas", "begin\nwrite(1)", "source", 2),
        ("a.pas", "var b: byte; begin\nrepeat b := 1 until false\nend.", "error", 2),
        ("a.pas", "begin readln end.", "stopped", None),
        ("a.pas", "begin halt end.", "finished", None),
    ],
)
@pytest.mark.parametrize("first", ["", FOR_FPC], ids=["", "fpc"])
def test_a_run_tells_how_it_ended(first, name, text, kind, line):
    text = first + text if name.endswith("pas") else text
    limits = {"run": 0.5} if "while" in text or "repeat" in text else {}
    ending, _, _ = run(Source(name, text), BREAK, **limits)
    assert (ending.kind, ending.line) == (kind, line)


def test_ctrl_c_keeps_the_life_that_was_written():
    ending, _, _ = run(Source("a.py", "open('LIFE', 'w').write('x')\ninput()"), BREAK)
    assert (ending.kind, ending.life) == ("stopped", b"x")


@pytest.mark.parametrize(
    ("name", "change"), [("plain.py", ("n == 3", "n == 9")), ("plain.pas", ("n = 3", "n = 9"))]
)
def test_a_wrong_rule_can_be_watched(name, change):
    with own_rule(sample(name, change), Setup()) as step:
        assert step(boards.drawn("***", 5, 5)) == boards.drawn("*", 6, 5)


def test_an_unwritten_rule_cannot_be_watched():
    with pytest.raises(Failed) as failed, own_rule(Source("a.py", starter(PYTHON, "en")), Setup()):
        pass
    assert failed.value.verdict.status == "missing"


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("dialect", [PYTHON, PASCAL], ids=str)
def test_every_text_fits_the_screen_and_its_code_page(dialect, language):
    assert max(map(len, starter(dialect, language).split("\n"))) <= 73
    for step in STEPS:
        lines = [
            line for text in (step.task(dialect), *step.hints(dialect)) for line in text(language).split("\n")
        ]
        lines += figure_lines(step.example(dialect), language, 70)
        assert [line for line in lines if line.startswith("  ") and len(line) > 70] == []
        assert [line for line in lines if cp866.decode(cp866.encode(line)) != line] == []
        assert step.line_in(Source(dialect.usual_file, starter(dialect, language)))


def test_pascal_writes_clears_and_scrolls_inside_its_window():
    text = """uses Crt; var i: byte; F: text;
    begin TextMode(CO40); for i := 1 to 5 do writeln('########');
      Window(3, 2, 6, 4); Window(0, 0, 99, 99); ClrScr; write('abcdefghijklmn');
      GotoXY(1, 1); DelLine; GotoXY(9, 1); InsLine; GotoXY(2, 2); ClrEol; i := WhereX * 10 + WhereY;
      Window(1, 1, 40, 25); GotoXY(1, 6); AssignCrt(F); Rewrite(F); write(F, i, ' ', WindMax); CursorOff
    end."""
    ending, crt, _ = run(Source("a.pas", text))
    rows = [crt.frame().line(row).rstrip() for row in range(1, 7)]
    assert rows == ["########", "##    ##", "##i   ##", "##mn  ##", "########", f"22 {24 * 256 + 39}"]
    assert (ending.kind, crt.frame().cursor) == ("finished", None)
