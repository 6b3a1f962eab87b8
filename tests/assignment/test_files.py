"""A running program among the files beside its source."""

import os
import shutil

import pytest

from retrolife.assignment.running import run_program
from retrolife.assignment.templates import starter
from retrolife.child.launcher import Launcher
from retrolife.child.limits import Limits
from retrolife.dialects.beside import Beside
from retrolife.dialects.python.dialect import PYTHON
from retrolife.dialects.runner import Setup
from retrolife.dialects.source import Source
from retrolife.dos.crt import Crt
from retrolife.dos.disk import Disk
from retrolife.dos.keyboard import BREAK
from tests.assignment.test_running import Keys

NEEDS_FPC = pytest.mark.skipif(not shutil.which("fpc"), reason="needs fpc")


class Folder:
    def __init__(self, path):
        self.path, self.disk = path, Disk(path)
        path.mkdir()

    def put(self, files):
        for name, text in files.items():
            (self.path / name).write_text(text)

    def run(self, text, name="a.py", backend=None, **limits):
        self.put({name: text})
        crt, setup = Crt(backend or Keys([BREAK])), Setup("en", Launcher(Limits(**limits)), self.path)
        ending = run_program(Source(name, text), crt, setup, self.disk)
        self.screen = " ".join(" ".join(crt.frame().lines()).split())
        self.notes = [note.en for note in ending.notes.values()]
        return ending

    @property
    def files(self):
        return {path.name: path.read_text() for path in self.path.iterdir() if path.stem != "a"}


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "work")


DOUBLING = """var F: Text; S: string; begin Assign(F, 'INPUT.TXT'); Reset(F); Read(F, S); Close(F);
Assign(F, 'OUTPUT.TXT'); Rewrite(F); Write(F, S, S); Close(F); Assign(F, 'OLD'); Erase(F) end."""


@pytest.mark.parametrize(
    ("name", "text", "compiler"),
    [
        (
            "a.py",
            "open('OUTPUT.TXT', 'w').write(open('INPUT.TXT').read() * 2)\nimport os; os.remove('OLD')",
            None,
        ),
        ("a.pas", DOUBLING, "built-in"),
        pytest.param("a.pas", "uses SysUtils; " + DOUBLING, "fpc", marks=NEEDS_FPC),
    ],
)
def test_names_ignore_case_and_what_is_replaced_or_erased_has_a_backup(folder, name, text, compiler):
    folder.put({"input.txt": "ab", "Output.txt": "before", "old": "dear"})
    ending = folder.run(text, name)
    assert (ending.kind, ending.compiler) == ("finished", compiler)
    expected = {"input.txt": "ab", "Output.txt": "abab", "Output.txt.BAK": "before", "old.BAK": "dear"}
    assert folder.files == expected


def test_later_runs_leave_the_one_backup_until_somebody_else_writes_the_file(folder):
    folder.put({"log": "-"})
    for _ in range(3):
        folder.run("open('log', 'a').write('x')")
    assert folder.files == {"log": "-xxx", "log.BAK": "-"}
    folder.put({"log": "typed"})
    folder.run("open('log', 'w')")
    assert folder.files == {"log": "", "log.BAK": "typed"}


def test_the_usual_ways_to_look_at_files_see_them(folder):
    folder.put({"One.txt": "12345", "two.txt": "2"})
    text = """import glob, os, pathlib, shutil
print(os.path.getsize('ONE.TXT'), os.path.isfile('one.txt'), os.path.exists('no'))
print(*sorted(glob.glob('*.txt')))
print(len(list(pathlib.Path().glob('*.txt'))), pathlib.Path(__file__).with_name('TWO.txt').read_text())
shutil.copy('one.txt', 'three.txt'); os.rename('TWO.TXT', 'four.txt'); print(*os.listdir())"""
    folder.run(text)
    assert folder.screen == "5 True False One.txt two.txt 2 2 One.txt a.py four.txt three.txt"
    assert folder.files == {"One.txt": "12345", "three.txt": "12345", "four.txt": "2"}


class BreakLater(Keys):
    """Ctrl+C comes once the program has said so, whatever it is doing."""

    is_asked = False

    def show(self, frame):
        self.is_asked = "now" in frame.line(1)

    def wait(self, until):
        return BREAK if self.is_asked else None


@pytest.mark.parametrize(
    ("last", "kind"),
    [
        ("1 / 0", "error"),
        ("print('now'); input()", "stopped"),
        ("print('now'); time.sleep(60)", "stopped"),
        ("print('now')\nwhile True: pass", "stopped"),
    ],
)
def test_an_unclosed_file_is_kept_however_the_run_ends(folder, last, kind):
    text = "import time\nfiles = [open('out', 'w')]\nfiles[0].write('x')\n"
    assert folder.run(text + last, backend=BreakLater([])).kind == kind
    assert folder.files == {"out": "x"}


@pytest.mark.posix
def test_it_changes_neither_its_source_nor_what_a_link_leads_to(folder, tmp_path):
    (outside := tmp_path / "outside").write_text("safe")
    folder.put({"a.py.BAK": "older", "data": "seen"})
    (folder.path / "away").symlink_to(outside)
    (folder.path / "near").symlink_to("data")
    text = """import os
print(open('near').read(), os.path.exists('away'))
for name in ('A.PY', __file__, 'a.py.BAK', 'near'):
    for harm in (os.remove, lambda name: open(name, 'w')):
        try: harm(name)
        except PermissionError: print('no', end='')
open('away', 'w').write('x')"""
    folder.run(text)
    assert folder.screen == "seen False " + "no" * 8
    assert (outside.read_text(), (folder.path / "a.py").read_text()) == ("safe", text)
    assert folder.notes[0].startswith("away: is left as it was")


@pytest.mark.parametrize("name", ["../up", "a.py", "..", "x\0"])
def test_the_parent_checks_every_name_itself(folder, tmp_path, name):
    folder.put({"a.py": "mine"})
    beside = Beside(folder.disk, Source("a.py", "mine"), Limits())
    beside.write(name, b"x")
    beside.keep()
    assert list(beside.notes) == [name]
    assert [(path.name, path.read_text()) for path in tmp_path.rglob("*") if path.is_file()] == [
        ("a.py", "mine")
    ]


def test_only_the_files_that_it_opens_are_read_and_a_limit_is_told(folder):
    folder.put({f"{number}.txt": str(number) for number in range(2000)} | {"film": ""})
    os.truncate(folder.path / "film", 17 << 20)
    ending = folder.run("import os\nprint(open('1999.txt').read(), len(os.listdir()))\nopen('film')")
    assert (folder.screen, ending.line, folder.disk.looked_at) == ("1999 2002", 3, ["1999.txt"])
    assert folder.notes == ["film: is over 16 MB, so the program could not open it."]


def test_what_is_not_kept_is_told(folder):
    folder.run("import os\nos.mkdir('sub')\nfor name in ('sub/x', *'bcd'): open(name, 'w').close()", files=2)
    assert len(folder.files) == 2
    assert sorted(note.partition(": ")[2][:13] for note in folder.notes) == ["a folder is n", "is not kept, "]


@pytest.mark.parametrize(("text", "seen"), [("", "True"), (starter(PYTHON, "en"), "False")])
def test_only_the_life_program_begins_without_a_life(folder, text, seen):
    folder.put({"LIFE": "an earlier run"})
    folder.run(f"import os; print(os.path.exists('LIFE')); exit()\n{text}")
    assert (folder.screen, folder.files) == (seen, {"LIFE": "an earlier run"})
