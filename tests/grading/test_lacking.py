"""A program goes unmarked for want of something only where that is why it failed."""

import pytest

from tests.grading.samples import marked, needs_sandbox, said

NO_SEMICOLON = ("n:=0;", "n:=0")


@pytest.mark.parametrize("name", ["mem", "sleep", "paramstr"])
def test_a_variables_name_does_not_excuse_a_missing_semicolon(name):
    result = marked("own-way.pas", "uses Crt;", f"uses Crt; var {name}: byte;", *NO_SEMICOLON)
    assert result.does_not_load
    assert "semicolon is missing" in said(result)


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("Mem[$40:$17]:=1;", "Mem"),
        ("Port[$61]:=0;", "Port"),
        ("asm mov ax, 13h end;", "asm"),
        ("Println(n);", "ABC"),
    ],
)
def test_what_only_another_compiler_has_gets_no_verdict(code, name):
    result = marked("own-way.pas", "n:=0;", "n:=0;" + code)
    assert result.status == "unmarked"
    assert name in said(result)


@pytest.mark.parametrize("unused", ["import threading", "argv = 0", "help = '/home/pupil/life'"])
@pytest.mark.parametrize("mistake", ["1 / 0", "if"])
def test_what_a_program_only_mentions_does_not_excuse_its_error(unused, mistake):
    result = marked("titled.py", "import colony", f"import colony\n{unused}", "crt.delay(500)", mistake)
    assert result.does_not_load if mistake == "if" else result.abilities["evolve"] == "wrong"


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("import sys\nnames = sys.argv[1:]\nnames[0]", "argv"),
        ("import sys\n_, name = sys.argv", "argv"),
        ("import sys\nif len(sys.argv) < 2: sys.exit()", "argv"),
        pytest.param("from threading import Thread\nThread().start()", "", marks=needs_sandbox),
        pytest.param("from subprocess import run\nrun(['clear'])", "subprocess", marks=needs_sandbox),
    ],
)
def test_a_failure_for_want_of_a_command_line_or_a_process_gets_no_verdict(code, name):
    result = marked("titled.py", "import colony", f"import colony\n{code}")
    assert result.status == "unmarked"
    assert "not available" in said(result) and name in said(result)


def test_a_step_that_fails_for_want_of_a_module_gets_no_verdict_and_one_that_is_wrong_does():
    assert marked("plain.py", "    n = 0\n", "    import absent_module\n").status == "unmarked"
    assert marked("plain.py", "    n = 0\n", "    import threading\n").status == "wrong"
