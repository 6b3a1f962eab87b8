"""The command line on Windows, with its output in a pipe."""

import ctypes
import json
import subprocess
import sys

import pytest

from retrolife.cli.main import with_wildcards_expanded
from retrolife.language import locale_language

RETROLIFE = (sys.executable, "-m", "retrolife")
windows = pytest.mark.windows


def run(folder, *arguments):
    done = subprocess.run([*RETROLIFE, *arguments], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_wildcards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("LIFE2", "LIFE", "[a] 1", "a 2", "-ox"):
        (tmp_path / name).touch()
    given = ["check", "LIFE*", "[a] ?", "none*", "-o*", "~", "%TEMP%"]
    assert with_wildcards_expanded(given) == ["check", "LIFE", "LIFE2", "[a] 1", *given[3:]]


@windows
def test_run_and_check_by_wildcard(folder):
    for name in ("LIFE1", "LIFE2"):
        assert run(folder, "run", "glider", "-o", name)[0] == 0
    status, said, _ = run(folder, "check", "LIFE*")
    assert status == 0
    assert "LIFE1" in said and "LIFE2" in said
    status, *said = run(folder, "check", "none*")
    assert status and "no such file" in "".join(said)


@windows
def test_redirected_output_is_utf8_with_plain_line_ends(folder):
    _, worksheet, _ = run(folder, "lessons", "--lang", "ru")
    assert "глайдер" in worksheet and "\r" not in worksheet
    assert "нет такого файла" in run(folder, "view", "нет", "--lang", "ru")[2]


@windows
def test_a_closed_pipe_ends_it_quietly(folder):
    command = [*RETROLIFE, "run", "r-pentomino", "-o", "-"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@windows
@pytest.mark.parametrize(
    ("arguments", "named"), [(["edit"], "terminal"), (["play", "--pty", "generator"], "pty")]
)
def test_what_is_missing_is_named(folder, arguments, named):
    status, _, said = run(folder, *arguments)
    assert status == 2 and named in said


@windows
def test_a_tape_plays_a_script(folder):
    (folder / "моя.py").write_text("from retrolife.crt import *\nprint('Код', ord(read_key()))\n", "utf-8")
    (folder / "a.tape").write_text('Run\nType "ж"\nExpect "Код 1078"\n', "utf-8")
    status, said, errors = run(folder, "play", "--script", "моя.py", "a.tape")
    assert status == 0, said + errors


@windows
@pytest.mark.parametrize(
    ("number", "lang", "language"), [(0x419, "", "ru"), (0x409, "", "en"), (0x419, "C", "en")]
)
def test_the_language_is_that_of_windows(monkeypatch, number, lang, language):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, lang)
    monkeypatch.setattr(ctypes.windll.kernel32, "GetUserDefaultUILanguage", lambda: number)
    assert locale_language() == language


@windows
@pytest.mark.short
def test_pascal_needs_nothing_installed(folder):
    answer = run(folder, "workshop", "life.pas", "--solution", "--lang", "ru")[1]
    (folder / "life.pas").write_text(answer, "cp1251")
    status, said, errors = run(folder, "workshop", "life.pas", "--check", "--json")
    assert (status, said.count('"compiler": "built-in"')) == (0, 9), said + errors


@windows
@pytest.mark.short
def test_the_workshop_passes_the_answer_and_fails_a_mistake(folder):
    answer = run(folder, "workshop", "--solution")[1]
    (folder / "life.py").write_text(answer, "utf-8")
    status, said, errors = run(folder, "workshop", "--check", "--json")
    assert (status, len(said.splitlines())) == (0, 9), said + errors
    (folder / "life.py").write_text(answer + "\ndef near(i, j, gen):\n    return 0\n", "utf-8")
    status, said, _ = run(folder, "workshop", "--check", "--json")
    assert status == 1
    assert {"step": "near", "status": "wrong"}.items() <= json.loads(said.splitlines()[0]).items()
