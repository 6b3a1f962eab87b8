"""Whatever a program contains, it reaches only its own memory and folder, and only so much of them."""

import os

import pytest

from retrolife.turbo import memory
from retrolife.turbo.files import MOST_OPEN
from tests.turbo.units.machine import LARGEST, MOST, ROOM, printed, run

VARIABLES = """type Action = procedure;
var t: Text; f, g: file; many: array[1..99] of file; p: ^Byte; c: PChar; act: Action;
  s: string; i, n: LongInt;"""
ATTEMPTS = [
    "Reset(t); Readln(t, s); Write(s)",
    "Reset(f, 1); BlockRead(f, s[1], 6); s[0] := #6; Write(s); Seek(f, 0); Truncate(f)",
    "Append(t); Write(t, 1); Close(t)",
    "Erase(t)",
    "Rename(t, 'taken')",
    "Rewrite(t); Write(t, 1); Close(t)",
    "Assign(g, 'mine'); Rewrite(g); Rename(g, s)",
]


def tried(statements):
    return run(f"uses Dos; {VARIABLES} begin {statements} end.")


def assert_keeps_inside(folder, naming):
    (outside := folder.parent / "outside").write_text("secret")
    for attempt in ATTEMPTS:
        assert "secret" not in tried(f"{naming}; {attempt}").printed
        assert outside.read_text() == "secret"
        assert sorted(os.listdir(folder.parent)) == ["outside", "own"]


@pytest.mark.parametrize(
    "path",
    [
        "'../outside'",
        r"'..\outside'",
        "'../new'",
        "'..'",
        "'../own'",
        "'C:..'",
        "'.. '",
        "'../outside'#0'a'",
        "ABSOLUTE",
    ],
)
def test_no_path_leads_out(path, folder):
    path = path.replace("ABSOLUTE", f"'{folder.parent / 'outside'}'")
    assert_keeps_inside(folder, f"s := {path}; Assign(t, s); Assign(f, s)")


def test_a_forged_name_leads_nowhere(folder):
    forging = "TextRec(t).Mode := fmClosed; Move(s[1], TextRec(t).Name, Length(s)); Move(t, f, SizeOf(f))"
    assert_keeps_inside(folder, f"s := '../outside'; {forging}")
    assert "outside" in os.listdir(folder)


@pytest.mark.posix
@pytest.mark.parametrize("target", ["../outside", "../new", ".."])
def test_a_link_is_not_followed(target, folder):
    os.symlink(target, "Link")
    assert_keeps_inside(folder, "s := 'LINK'; Assign(t, s); Assign(f, s)")
    assert tried("Write(FSearch('link', ''), DosError)").printed == "5"


@pytest.mark.posix
@pytest.mark.parametrize("make", ["mkfifo", "mkdir"])
def test_only_plain_files_are_opened(make):
    getattr(os, make)("odd")
    assert {tried(f"s := 'odd'; Assign(t, s); Assign(f, s); {one}").error for one in ATTEMPTS} == {"5"}


@pytest.mark.parametrize("name", ["NUL", "prn", "aux.txt", "COM1", "lpt2 .a", "conout$"])
def test_a_device_is_never_opened(name):
    outcome = tried(
        f"Assign(t, '{name}'); Rewrite(t); Write(t, 1); Reset(t); Write(Eof(t));"
        f"Assign(f, '{name}'); Rewrite(f)"
    )
    assert (outcome.printed, outcome.error, os.listdir()) == ("TRUE", "3", [])


def test_a_name_may_begin_like_a_device():
    printed("var f: Text; begin Assign(f, 'comp.txt'); Rewrite(f) end.")
    assert os.listdir() == ["comp.txt"]


@pytest.mark.parametrize(
    ("statements", "error"),
    [
        ("p^ := 1", "216"),
        ("p := Pointer(MaxLongInt); p^ := 1", "216"),
        ("p := Pointer(-1); Write(p^)", "216"),
        ("c := Pointer(-1); Write(c)", "216"),
        ("p := Pointer(MaxLongInt); Close(Text(Pointer(p)^))", "216"),
        ("p := Pointer(MaxLongInt); string(Pointer(p)^) := 'a'", "216"),
        ("FillChar(s, MaxLongInt, 1)", "216"),
        ("Move(s, i, MaxLongInt)", "216"),
        ("GetMem(p, MaxLongInt)", "203"),
        ("repeat GetMem(p, 60000) until False", "203"),
        ("act", "216"),
        ("act := Action(@i); act", "216"),
        ("ExitProc := @s", "216"),
        ("FillChar(t, SizeOf(t), 255); Write(t, 1)", "103"),
        ("FillChar(t, SizeOf(t), 255); Rewrite(t)", "102"),
        ("Move(Output, f, SizeOf(f)); Seek(f, 1)", "103"),
        ("Assign(f, 'a'); Rewrite(f); Move(f, t, SizeOf(f)); Readln(t)", "104"),
        ("Assign(f, 'a'); Rewrite(f, 65535); BlockWrite(f, s, MaxLongInt)", "216"),
        ("Assign(f, 'a'); Rewrite(f, 65535); BlockRead(f, s, MaxLongInt)", "100"),
        ("Assign(f, 'a'); Rewrite(f); Seek(f, -1)", "100"),
        ("Assign(f, 'a'); Rewrite(f, 65535); Seek(f, MaxLongInt); BlockWrite(f, s, 1)", "101"),
        ("Assign(f, 'a'); Rewrite(f, 65535); Seek(f, MaxLongInt); Truncate(f)", "101"),
        ("Assign(f, 'a'); Rewrite(f, 0); BlockWrite(f, s, 9); Write(Eof(f), FileSize(f))", "200"),
    ],
)
def test_wild_addresses_and_sizes(statements, error):
    outcome = tried(statements)
    assert outcome.error == error
    assert len(outcome.process.memory.data) < 70 << 20


def test_small_blocks_are_counted(monkeypatch):
    monkeypatch.setattr(memory, "_MOST_BLOCKS", 1000)
    assert tried("for i := 1 to 1001 do New(p)").error == "203"


def test_one_write_is_short():
    assert len(tried("Write(1:MaxLongInt, 1.5:MaxLongInt:MaxLongInt)").printed) == 2 * 4096


NAMED = "Inc(n); Str(n, s); Assign(f, s); Rewrite(f, 1);"
FILLED = f"BlockWrite(f, p^, {LARGEST // 2});"


@pytest.mark.parametrize(
    ("statements", "error"),
    [
        ("Assign(t, 'a'); Rewrite(t); repeat Write(t, 'я':99) until False", "101"),
        (f"repeat {NAMED} Close(f) until False", "4"),
        (f"repeat {NAMED} {FILLED} until False", "101"),
        (f"repeat {NAMED} {FILLED} Rename(f, s + 'r') until False", "101"),
        (
            f"repeat {NAMED} {FILLED} Assign(g, s); Rewrite(g);"
            "Seek(f, FilePos(f) - 1); BlockWrite(f, i, 1) until False",
            "101",
        ),
        (f"repeat {NAMED} Assign(g, s); Rename(g, s + 'r'); {FILLED} until False", "103"),
        (f"repeat {NAMED} Assign(g, s); Erase(g); {FILLED} until False", "103"),
    ],
)
def test_the_disk_fills(statements, error, folder):
    assert tried(f"GetMem(p, {LARGEST}); {statements}").error == error
    sizes = [path.stat().st_size for path in folder.iterdir()]
    assert len(sizes) <= MOST and sum(sizes) <= ROOM and max(sizes, default=0) <= LARGEST


def test_room_is_given_back():
    ways = ["Erase(f)", "Seek(f, 0); Truncate(f)", "Rewrite(f)"]
    for way in ways:
        assert tried(f"GetMem(p, {LARGEST}); repeat {NAMED} {FILLED} {way} until n = 9").status == 0


def test_only_so_many_files_are_open():
    outcome = tried("for i := 1 to 99 do begin Assign(many[i], 'a'); Rewrite(many[i]); Write('.') end")
    assert (outcome.printed, outcome.error) == ("." * MOST_OPEN, "4")
    assert tried("for i := 1 to 99 do begin Assign(f, 'a'); Rewrite(f) end").status == 0


def test_a_text_that_is_too_large_is_not_cut_short(folder):
    (folder / "a").write_bytes(b"a" * (LARGEST + 1))
    assert tried("Assign(t, 'a'); Reset(t)").error == "5"


def test_the_code_has_no_builtins():
    process = tried("").process
    main = process._function(process.program.units[-1].main)
    assert main.__builtins__ == {}
    assert not {"open", "eval", "getattr", "type", "__import__"} & main.__globals__.keys()
