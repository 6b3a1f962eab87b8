"""The shipped tape passes right programs in several styles, and explains what is wrong with the others."""

import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import retrolife.tapes
from retrolife.cli.tape_host import TapeHost
from retrolife.drivers.headless import ScriptDriver
from retrolife.tapes.parser import read_tape
from retrolife.tapes.report import tape_lines
from retrolife.tapes.runner import TapeRunner
from retrolife.tapes.script import Check
from tests.tapes.playing import other

GENERATOR = Path(retrolife.tapes.__file__).parent / "shipped/generator.tape"
DATA = Path(__file__).parents[1] / "data"
needs_fpc = pytest.mark.skipif(not shutil.which("fpc"), reason="needs Free Pascal")

RUSSIAN_HELP = {
    "arrows - move the cursor": "стрелки - управление курсором",
    "Enter - set/clear a cell   Esc - run": "Ввод - фишка, Выход - пуск",
    "Home,End,PgUp,PgDn - row/board start/end": "нач/кон строки/поля",
}
TOGGLE = (
    "if Gen[Yc][Xc] = '*' then Gen[Yc][Xc] := '.' else Gen[Yc][Xc] := '*';\n            write(Gen[Yc][Xc])"
)
RIGHT = {
    "as it is": ("life.pas", {}, "utf-8"),
    "Russian help": ("life.pas", RUSSIAN_HELP, "utf-8"),
    "Russian help in CP866": ("life.pas", RUSSIAN_HELP, "cp866"),
    "a key before closing": (
        "life.pas",
        {"  close(Fout);\n  writeln": "  ReadKey; close(Fout);\n  writeln"},
        "utf-8",
    ),
    "a key each generation": ("life.pas", {"begin NewGen(": "begin ReadKey; NewGen("}, "utf-8"),
    "ReadLn before closing": ("pupils/own-way.pas", {"; ReadKey end else": "; ReadLn end else"}, "utf-8"),
    "Life, and a key": ("pupils/own-way.pas", {}, "utf-8"),
    "plain": ("pupils/plain.pas", {}, "utf-8"),
}
WRONG = [
    (
        {"GotoXY(1, i)": "GotoXY(2, i)"},
        "40 dots",
    ),
    ({f"write('{line}')": "" for line in RUSSIAN_HELP}, "help lines"),
    ({"Xc := 2; Yc := 2;\n  repeat": "Xc := 1; Yc := 1;\n  repeat"}, "should start at"),
    ({"GotoXY(Xc, Yc)": "GotoXY(Yc, Xc)"}, "one cell right"),
    ({"if Yc > 2": "if Yc > 1"}, "above row 2"),
    ({"if Xc > 2": "if Xc > 1"}, "left of column 2"),
    ({"Xc < NCscr-1 then": "Xc < NCscr then"}, "right of column 39"),
    ({"Yc < NSmax-1 then": "Yc < NSmax then"}, "below row 20"),
    ({"73: begin": "81:  begin", "81: begin": "73:  begin"}, "PgDn"),
    ({"      0: case": "      72: Yc := Yc-1;\n      0: case"}, "Letters should not"),
    ({"then Gen[Yc][Xc] := '.' else": "then else"}, "second Enter"),
    ({TOGGLE: TOGGLE.replace("[Yc][Xc]", "[Xc][Yc]")}, "rows and columns are swapped"),
    ({TOGGLE: TOGGLE.replace("[Yc][Xc]", "[22-Yc][Xc]")}, "the figure that was drawn"),
    (
        {TOGGLE: "if Gen[Yc][Xc] = '*' then write('.') else write('*'); Gen[Yc][Xc] := '*'"},
        "the figure that was drawn",
    ),
    ({"J1 := (NCscr-W) div 2+1": "J1 := (NCscr-W) div 2"}, "centred"),
    ({"(n = 2) and": "(n = 4) and"}, "Generation 1"),
    ({"'LIFE'": "'OUT.TXT'"}, "there is no file LIFE"),
    ({"  close(Fout);\n  writeln": "  close(Fout); close(Fout);\n  writeln"}, "without an error"),
]


def changed(name, changes, encoding="utf-8"):
    source = (DATA / name).read_text("utf-8")
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    return source.encode(encoding, "replace")


def compiled(folder, source):
    (folder / "life.pas").write_bytes(source)
    subprocess.run(["fpc", "-dVISUAL", "life.pas"], cwd=folder, check=True, capture_output=True)
    return other(str(folder / "life"), "40")


def scripted(path):
    return partial(ScriptDriver, str(path), TapeHost)


def reports(make, hurry=False):
    """In English and in Russian. In a hurry, a check is made only once."""
    tape = read_tape(str(GENERATOR))
    for place, step in enumerate(tape.steps):
        if hurry and isinstance(step.action, Check):
            tape.steps[place] = step._replace(action=Check(step.action.expectation, 0))
    outcome = TapeRunner(tape, make).play()
    return ["\n".join(tape_lines("generator", "generator", outcome, language)) for language in ("en", "ru")]


def assert_explained(english, russian, cause):
    assert english.startswith("FAIL") and cause in english
    assert not re.search(r"Expect|Wait|Until|[\\{}]", english + russian)
    assert re.search(r"generator:\d+: .*[а-я]{4}", russian) and not re.search("should|expected", russian)


@pytest.mark.posix
@needs_fpc
@pytest.mark.parametrize("style", RIGHT)
def test_right_pascal_passes(style, tmp_path):
    assert reports(compiled(tmp_path, changed(*RIGHT[style])))[0] == "ok   generator: 26 checks"


@pytest.mark.posix
@needs_fpc
@pytest.mark.parametrize(("changes", "cause"), WRONG, ids=[cause for _, cause in WRONG])
def test_wrong_pascal_is_explained(changes, cause, tmp_path, monkeypatch):
    monkeypatch.setattr("retrolife.tapes.runner.needs_rest", lambda _: True)
    assert_explained(*reports(compiled(tmp_path, changed("life.pas", changes)), hurry=True), cause)


def on_a_pty(path):
    return other(sys.executable, str(path))


@pytest.mark.parametrize("way", [scripted, pytest.param(on_a_pty, marks=pytest.mark.posix)])
@pytest.mark.parametrize("name", ["plain.py", "terse.py"])
def test_right_python_passes(name, way):
    assert reports(way(DATA / "pupils" / name))[0] == "ok   generator: 26 checks"


def test_a_script_may_pause_before_it_draws(tmp_path):
    pauses = "import retrolife.crt as c\nc.delay(2000)\nread = c.read_key\n"
    pauses += "c.read_key = lambda: (read(), c.delay(50))[0]\n"
    (tmp_path / "life.py").write_bytes(pauses.encode() + changed("pupils/plain.py", {}))
    assert reports(scripted(tmp_path / "life.py"))[0] == "ok   generator: 26 checks"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"evolve(start_gen())": "evolve(start_gen()[::-1])"}, "the figure that was drawn"),
        ({"code == 79": "code == 78"}, "End (codes 0, 79)"),
        ({"evolve(start_gen())": "start_gen()"}, "there is no file LIFE"),
    ],
)
def test_wrong_python_is_explained(changes, cause, tmp_path):
    (tmp_path / "life.py").write_bytes(changed("pupils/plain.py", changes))
    assert_explained(*reports(scripted(tmp_path / "life.py")), cause)
