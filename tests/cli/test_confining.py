"""`grade` on computers that are set up otherwise. A script on PATH stands in for another bubblewrap."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from retrolife.child.launcher import PACKAGE
from retrolife.child.limits import Limits
from retrolife.child.pascal_only import PascalOnly
from retrolife.child.sandbox import Sandbox, why_no_sandbox
from retrolife.dialects.source import Source
from retrolife.grading.programs.marking import Program, mark_program
from retrolife.grading.programs.workplace import Workplace
from tests.child.test_reusing import run
from tests.child.test_sandbox import result_of
from tests.grading.samples import lay_out, needs_fpc, needs_sandbox, program

OLD = """for word; do case $word in
  --help) echo '    --tmpfs DEST'; exit;;
  --size) echo 'bwrap: Unknown option --size' >&2; exit 1;;
esac; done
exec {real} "$@"
"""
TRIAL = "from retrolife.child.sandbox import why_no_sandbox; print(why_no_sandbox())"


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    def put(script):
        file = tmp_path / "bwrap"
        file.write_text("#!/bin/sh\n" + script.replace("{real}", shutil.which("bwrap")), "utf-8")
        file.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")

    return put


@needs_sandbox
@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ("setting up uid map: Permission denied", "/etc/apparmor.d/bwrap"),
        ("loopback: Failed RTM_NEWADDR: Operation not permitted", "{ userns, }"),
        ("No permissions to create a new namespace, likely because", "unprivileged_userns_clone=1"),
        ("Creating new namespace failed: nesting depth or", "max_user_namespaces=10000"),
        ("Cannot mount {proc}", "bubblewrap"),
    ],
)
def test_a_failure_is_quoted_with_its_remedy(stand_in, words, remedy):
    stand_in(f"echo 'bwrap: {words}' >&2; exit 1")
    why = why_no_sandbox()
    assert all(part in text for part in (words, remedy) for text in (why.en, why.ru))


@needs_sandbox
def test_an_old_bubblewrap_works_and_the_folder_is_still_bounded(stand_in):
    stand_in(OLD)
    code = """import time
for n in range(int(sys.argv[1])):
    with open(str(n), 'wb') as file: file.write(bytes(1 << 20))
time.sleep(int(sys.argv[2])); print(0)"""
    sandbox = Sandbox(Limits(scratch=4 << 20))
    assert why_no_sandbox() is None
    assert (result_of(sandbox, code, 3, 0), result_of(sandbox, code, 6, 60)) == (0, 137)


@needs_sandbox
@pytest.mark.parametrize("limits", ["ulimit -v 800000; ulimit -t 30; ulimit -n 60", "ulimit -St 30"])
def test_a_users_own_limits_are_no_obstacle(limits):
    command = ["sh", "-c", f'{limits}; exec "$@"', "sh", sys.executable, "-c", TRIAL]
    assert subprocess.check_output(command, cwd=PACKAGE.parent) == b"None\n"


@needs_sandbox
def test_python_and_the_package_may_be_reached_through_links(tmp_path):
    (tmp_path / "prefix").symlink_to(sys.base_prefix)
    (tmp_path / "python").symlink_to(Path("prefix/bin", Path(sys.executable).resolve().name))
    (tmp_path / "retrolife").symlink_to(PACKAGE)
    subprocess.run([tmp_path / "python", "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    (tmp_path / "linked").symlink_to("venv")
    for python in ("python", "linked/bin/python"):
        assert subprocess.check_output([tmp_path / python, "-c", TRIAL], cwd=tmp_path) == b"None\n"


def pascal(text):
    launcher = PascalOnly()
    with launcher.scratch() as folder, Workplace(launcher, folder, {}, lambda: None) as place:
        return run(place, text, "life.pas")


def test_without_a_sandbox_only_the_built_in_pascal_is_run():
    assert mark_program(program("plain.pas"), PascalOnly()).status == "right"
    for name in ("plain.py", "in_curses.py"):
        marked = mark_program(program(name), PascalOnly())
        assert marked.status == "unmarked"
        assert "sandbox" in marked.trials[0].doubt.en or sys.platform == "win32"


@needs_fpc
def test_a_source_that_may_be_right_for_free_pascal_gets_no_verdict():
    def marked(text):
        return mark_program(Program(Source("life.pas", text)), PascalOnly())

    for text in ("uses SysUtils; begin end.", "begin\nWriteLn(1 << 2) end."):
        doubt = marked(text).trials[0].doubt.en
        assert "Free Pascal may compile it" in doubt
    assert "line 2" in doubt


def test_pascal_reaches_nothing_outside_its_folder(tmp_path):
    secret = lay_out(tmp_path, {"secret.inc": b"WriteLn('SecretWord');"}) / "secret.inc"
    words, files = pascal(f"""uses Dos; var F: Text; Found: SearchRec;
    begin {{$I-}} Assign(F, '{secret}'); Reset(F); Write(IOResult, ' '); Erase(F); Write(IOResult, ' ');
    FindFirst('{tmp_path / "*.*"}', AnyFile, Found); Write(DosError, ' [', GetEnv('PATH'), ']');
    Rewrite(F); Close(F); Rename(F, '../moved'); Assign(F, '{secret}'); Rewrite(F); Close(F) end.""")
    assert (words, files) == (["2", "2", "18", "[]"], {"moved": b"", "secret.inc": b""})
    marked = mark_program(Program(Source("life.pas", f"begin {{$I {secret}}} end.")), PascalOnly())
    assert marked.status == "unmarked"
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"WriteLn('SecretWord');"]


def test_pascals_room_on_the_disk_is_for_all_its_runs_together():
    text = """var F: file; Block: array[1..40000] of Byte;
    begin {$I-} Assign(F, 'NAME.o'); Rewrite(F, 1); BlockWrite(F, Block, 40000); Close(F);
    Write(IOResult) end."""
    launcher = PascalOnly(Limits(scratch=100_000))
    with launcher.scratch() as folder, Workplace(launcher, folder, {}, lambda: None) as place:
        results = [run(place, text.replace("NAME", name), "life.pas")[0] for name in "ABC"]
    assert results == [["0"], ["0"], ["101"]]


def test_a_pupils_file_is_never_loaded_in_place_of_pythons_own(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep + ".")
    launcher, companions = PascalOnly(), {"json.py": b"raise SystemExit"}
    with launcher.scratch() as folder, Workplace(launcher, folder, companions, lambda: None) as place:
        assert run(place, "begin Write('well') end.", "life.pas")[0] == ["well"]
