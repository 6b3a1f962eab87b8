"""Which of Pascal's compilers takes a source, and that the built-in one needs nothing installed."""

import shutil
import subprocess

import pytest

from retrolife.assignment.checking import check
from retrolife.assignment.running import compile_program, run_program
from retrolife.child.streams import Streams
from retrolife.dialects.runner import Setup
from retrolife.dialects.source import Source
from tests.assignment.pupils import blamed, sample, verdict_on

needs_fpc = pytest.mark.skipif(not shutil.which("fpc"), reason="needs fpc")

WITH_SYSUTILS = "uses SysUtils;\nbegin write(IntToStr(1)) end."


@pytest.fixture
def no_fpc(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def compiled(text):
    return compile_program(Source("a.pas", text), Setup())


@needs_fpc
@pytest.mark.parametrize(
    ("text", "compiler", "line"),
    [
        ("begin end.", "built-in", None),
        ("{ a { b } begin end.", "built-in", None),
        ("{$mode tp} uses Graph; begin end.", "built-in", None),
        ("begin\nx := 1 end.", "built-in", 2),
        ("begin\nPrintln(1) end.", "built-in", 2),
        (WITH_SYSUTILS, "fpc", None),
        ("{ a { b } c } begin end.", "fpc", None),
        ("{$mode objfpc} begin end.", "fpc", None),
        (WITH_SYSUTILS.replace("1", "x"), "fpc", 2),
    ],
)
def test_fpc_takes_only_what_needs_it_or_asks_for_it(text, compiler, line):
    ending = compiled(text)
    assert (ending.compiler, ending.line) == (compiler, line)


def test_without_fpc_what_needs_it_is_refused_by_name(no_fpc):
    ending = compiled(WITH_SYSUTILS)
    assert (ending.compiler, ending.line, ending.column) == ("built-in", 1, 6)
    assert "SysUtils" in ending.message.en and "Free Pascal" in ending.message.ru


@needs_fpc
@pytest.mark.posix
def test_fpc_that_is_set_to_russian_is_still_understood(monkeypatch, tmp_path):
    compiler = subprocess.run(["fpc", "-PB"], capture_output=True, text=True, check=True).stdout.strip()
    russian = (tmp_path / compiler).resolve().parent / "msg/errorru.msg"
    if not russian.exists():
        pytest.skip("fpc has no Russian messages")
    (tmp_path / ".fpc.cfg").write_text(f"#include /etc/fpc.cfg\n-Fr{russian}\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    ending = compiled(WITH_SYSUTILS.replace("1", "x"))
    assert ending.line == 2 and "The name x is unknown" in ending.message.en


@pytest.mark.parametrize(
    "change",
    [
        ("program Life;", "program Life;"),
        ("not (S[1] in ['.', '*'])", "S[1] = 'П'"),
        ("uses Crt;", "uses Crt; { a { in a comment }"),
        ("then exit(false);\n  EmptyCol := true", "then begin EmptyCol := false; i := NSmax end"),
        ("program Life;", "{$mode objfpc}{$H+} program Life;"),
    ],
    ids=["plain", "the article's header", "a brace", "a loop left by its counter", "Lazarus"],
)
def test_turbo_pascal_passes_with_nothing_installed(no_fpc, change):
    opening = ("begin\n  for i := 1 to NSmax do if", "begin EmptyCol := true;\n  for i := 1 to NSmax do if")
    assert {verdict.status for verdict in check(sample("plain.pas", change, opening))} == {"right"}


@pytest.mark.parametrize(
    ("change", "step"),
    [
        (("  n := 0;\n", ""), "near"),
        (("Jmin := 1; ", ""), "transform"),
        ((";\n  EmptyCol := true", ""), "empty_col"),
    ],
)
def test_a_variable_that_is_given_no_value_does_not_pass_by_luck(change, step):
    assert verdict_on(sample("plain.pas", change), step).status == "wrong"


def test_steps_may_use_a_unit_and_an_include_beside_the_source(tmp_path):
    (tmp_path / "SIZES.PAS").write_text("unit Sizes; interface const NSmax = 21; implementation end.")
    (tmp_path / "Width.inc").write_text("NCscr = 40;")
    source = sample(
        "plain.pas", ("uses Crt", "uses Crt, Sizes"), ("NSmax = 21; NCscr = 40;", "{$I width.INC}")
    )
    verdicts = check(source, Setup(modules=tmp_path))
    assert next(verdicts).status == "right"
    verdicts.close()
    [missing] = blamed(source)
    assert (missing.step, missing.line) == ("source", 3) and "Sizes" in missing.message.en


@pytest.mark.parametrize("first", ["", pytest.param("{$mode fpc}", marks=needs_fpc)])
def test_either_sees_the_end_of_its_input_and_gives_its_status(first):
    text = """var n, sum: longint;
    begin while not SeekEof do begin read(n); sum += n end; write(sum); Halt(7) end."""
    printed, lines = [], iter(["1 " * 300 + "\n", "2\n"])
    streams = Streams(lambda: next(lines, ""), printed.append, printed.append, print)
    ending = run_program(Source("a.pas", first + text), streams, Setup())
    assert ("".join(printed), ending.status) == ("302", 7)
