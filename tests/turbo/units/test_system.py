"""Where Turbo Pascal's System differs from Free Pascal's, or needs a keyboard."""

import pytest

from tests.turbo.units.machine import printed, run


@pytest.mark.parametrize(
    ("argument", "text"),
    [
        ("1.5", " 1.5000000000E+00"),
        ("-1234.5", "-1.2345000000E+03"),
        ("0.0", " 0.0000000000E+00"),
        ("0.00015:10", " 1.500E-04"),
        ("1.25:1", " 1.3E+00"),
        ("9.99:8", " 1.0E+01"),
        ("1.5:20", "    1.5000000000E+00"),
        ("1.5:10:-1", " 1.500E+00"),
        ("2.675:0:2", "2.68"),
        ("double", " 1.50000000000000E+0000"),
    ],
)
def test_a_real_is_written(argument, text):
    assert printed(f"const double: Extended = 1.5; begin Write({argument}) end.") == text


@pytest.mark.parametrize(("text", "code"), [("1e", 3), ("1e+", 4), ("1e999", 6)])
def test_val_finds_no_real(text, code):
    assert printed(f"var r: Real; c: Word; begin Val('{text}', r, c); Write(c) end.") == str(code)


def test_the_keyboard_is_read_a_line_at_a_time():
    text = """var a, b: Integer; c, d: Char; s: string; begin
      Read(a, b); Write(a + b, Eoln); Readln; Readln(s);
      Read(c, d); Write(s, Ord(c), Ord(d)); Readln; Write('.')
    end."""
    assert printed(text, ["1", "", " 2 rest", "Ёж", "", "last"]) == "3FALSEЁж1310."


def test_a_typed_word_is_no_number():
    assert run("var n: Integer; begin Readln(n) end.", ["five"]).error == "106"
    again = "var n: Integer; begin {$I-} repeat Readln(n) until IOResult = 0; Write(n) end."
    assert printed(again, ["five", "1.5", "5"]) == "5"


def test_random_is_borlands():
    """From seed 0, as Delphi and Turbo Pascal are known to give it."""
    text = """var i: Byte; begin
      for i := 1 to 10 do Write(Random(100), ' '); RandSeed := 1; Write(Random:0:6)
    end."""
    assert printed(text) == "0 3 86 20 27 67 31 16 37 42 0.031380"
    assert printed("begin Write(Random(0), RandSeed) end.") == "01"


def test_randomize_follows_the_computers_seed():
    text = "begin Randomize; Write(Random(60000), Random(60000)) end."
    assert run(text, seed=1).printed == run(text, seed=1).printed != run(text, seed=2).printed


@pytest.mark.parametrize(
    ("statements", "error"),
    [
        ("r := -1; r := Sqrt(r)", "207"),
        ("r := Ln(r)", "207"),
        ("r := Exp(r + 1000)", "205"),
        ("r := 1 / r", "200"),
        ("RunError(77)", "77"),
        ("GetMem(p, 4); FreeMem(p, 4); FreeMem(p, 4)", "204"),
        ("FreeMem(@r, 8)", "204"),
        ("Release(p)", "204"),
        ("Assign(f, 'a?b'); Rewrite(f)", "3"),
        ("Assign(f, 'a'); Rewrite(f); Rename(f, 'A')", "5"),
        ("Assign(f, 'a'); Rewrite(f, 1); FileMode := 0; Reset(f, 1); BlockWrite(f, r, 1)", "5"),
        ("Assign(f, 'a'); Rewrite(f, 1); BlockRead(f, r, 1)", "100"),
        ("Close(Output); Writeln", "103"),
    ],
)
def test_error_numbers(statements, error):
    assert run(f"var r: Real; p: Pointer; f: file; begin {statements} end.").error == error


def test_the_heap_is_counted_in_eights():
    text = """var p, q: Pointer; free: LongInt; begin
      free := MemAvail; GetMem(p, 1); GetMem(q, 9); Write(free - MaxAvail, ' ');
      FreeMem(p, 1); FreeMem(q, 9); Write(free - MemAvail, LongInt(HeapEnd) - LongInt(HeapPtr) = free)
    end."""
    assert printed(text) == "24 0TRUE"


def test_freed_memory_is_used_again():
    """Each loop takes more than the heap has, in all."""
    text = """var p, top: Pointer; size: Word; kept: PChar; free: LongInt; begin
      for size := 40000 to 43000 do begin GetMem(p, size); FreeMem(p, size) end;
      free := MemAvail;
      for size := 1 to 2000 do begin Mark(top); GetMem(p, 60000); kept := 'kept'; Release(top) end;
      Write(free = MemAvail); Release(HeapOrg); GetMem(p, 60000); FillChar(p^, 60000, '-'); Write(kept)
    end."""
    assert printed(text) == "TRUEkept"


def test_a_size_may_be_kept_in_an_integer():
    text = """var p: Pointer; size: Integer; free: LongInt; f: file; begin
      size := 20000; size := 2 * size; free := MemAvail; GetMem(p, size);
      Assign(f, 'a'); Rewrite(f, 1); BlockWrite(f, p^, size); Write(free - MemAvail, ' ', FileSize(f))
    end."""
    assert printed(text) == "40000 40000"


@pytest.mark.parametrize(
    ("main", "in_exit", "outcome"),
    [
        ("", "", ("0", 0, None)),
        ("Halt(3)", "", ("3", 3, None)),
        ("Halt", "Halt(4)", ("0", 4, None)),
        ("RunError(9)", "", ("9", None, "9")),
        ("RunError(9)", "Halt(1)", ("9", 1, None)),
        ("Halt(3)", "RunError(8)", ("3", None, "8")),
    ],
)
def test_how_a_program_ends(main, in_exit, outcome):
    ended = run(
        f"procedure Last; far; begin Write(ExitCode); {in_exit} end; begin ExitProc := @Last; {main} end."
    )
    assert (ended.printed, ended.status, ended.error) == outcome


def test_only_output_need_not_be_closed(folder):
    printed(
        "var f: Text; begin Assign(f, 'f'); Rewrite(f); Write(f, 1);"
        "Assign(Output, 'o'); Rewrite(Output); Write(2) end."
    )
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"f": "", "o": "2"}


def test_every_folder_is_the_programs_own(folder):
    text = """var s: string; begin
      MkDir('new'); ChDir('..'); RmDir('own'); GetDir(0, s); Write(s, ParamStr(0))
    end."""
    assert printed(text) == r"C:\C:\PROGRAM.EXE"
    assert list(folder.parent.rglob("*")) == [folder]


def test_the_printer_is_the_screen():
    assert printed("uses Printer; begin Writeln(Lst, 5:2) end.") == " 5\n"
