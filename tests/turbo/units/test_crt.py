import pytest

from tests.turbo.units.machine import printed, run


def played(statements, typed=(), variables=""):
    outcome = run(f"uses Crt; var i: Integer; {variables} begin {statements} end.", typed)
    assert outcome.status == 0
    return outcome


@pytest.mark.parametrize(
    ("statements", "rows"),
    [
        ("GotoXY(3, 2); Write('a'); GotoXY(81, 1); GotoXY(0, 1); Write(WhereX, WhereY)", ["", "  a42"]),
        ("GotoXY32(3, 2); GotoXY32(259, 1); Write(WhereX32, WhereY32)", ["", "  32"]),
        ("Write('ab'#10'c'#13'd'#8'e'#7)", ["ab", "e c"]),
        ("Write(#1#3#9#27#31)", ["☺♥○←▼"]),
        ("Write('abc'); GotoXY(2, 1); ClrEol; Write(WhereX)", ["a2"]),
        ("Writeln('abc'); ClrScr; Write('d')", ["d"]),
        ("Writeln('a'); Writeln('b'); GotoXY(1, 2); InsLine", ["a", "", "b"]),
        ("Writeln('a'); Writeln('b'); GotoXY(1, 1); DelLine", ["b"]),
        ("Window(2, 2, 4, 3); Write('abcdefg')", ["", " def", " g"]),
        ("Window32(2, 1, 3, 9); Window(1, 1, 81, 9); Write('abc')", [" ab", " c"]),
        ("Write('':160, 'a')", ["", "", "a"]),
        ("WindMin := $0101; WindMax := $0203; GotoXY(1, 1); Write('abcd')", ["", " abc", " d"]),
        ("i := WindMax; Window(1, 1, 2, 2); Write('a'); WindMax := i; Write('bcd')", ["abcd"]),
        ("Write('a'); WindMax := $FFFF; Write('b', WindMax)", ["ab65535"]),
        ("AssignCrt(f); Rewrite(f); Write(f, 'a'); Close(f)", ["a"]),
    ],
)
def test_the_screen(statements, rows):
    assert played(statements, variables="f: Text;").rows == rows


@pytest.mark.parametrize(
    ("statements", "attribute"),
    [
        ("", 0x07),
        ("TextColor(Yellow); TextBackground(Blue)", 0x1E),
        ("TextColor(Red + Blink); TextBackground(White)", 0xF4),
        ("TextColor(Blink); TextColor(Green)", 0x02),
        ("TextAttr := $9C", 0x9C),
        ("TextAttr := $1C; LowVideo", 0x14),
        ("HighVideo", 0x0F),
        ("TextAttr := $1C; Write(' '#13); NormVideo", 0x07),
        ("TextAttr := $1C; Write(' '); TextMode(CO80)", 0x07),
    ],
)
@pytest.mark.parametrize("drawing", ["Write('a')", "ClrScr", "ClrEol", "InsLine"])
def test_colours(statements, attribute, drawing):
    outcome = played(f"{statements}; {drawing}")
    assert outcome.console.video.attributes[0] == outcome.process.get("crt.textattr") == attribute


@pytest.mark.parametrize(
    ("mode", "size", "last_mode"),
    [
        ("CO40", (40, 25), 1),
        ("BW40", (40, 25), 0),
        ("BW80", (80, 25), 2),
        ("LastMode", (80, 25), 3),
        ("Lo(LastMode) + Font8x8", (80, 50), 259),
        ("$13", (80, 25), 3),
    ],
)
def test_text_modes(mode, size, last_mode):
    statements = f"Window(2, 2, 9, 9); Write('gone'); TextMode({mode}); TextMode(LastMode);"
    outcome = played(statements + "Write(LastMode, ' ', WindMin, ' ', Lo(WindMax) + 1, ' ', Hi(WindMax) + 1)")
    assert (outcome.console.mode, outcome.rows) == (size, [f"{last_mode} 0 {size[0]} {size[1]}"])


def test_the_window_can_be_read():
    statements = (
        "Window(2, 3, 70, 20); Write(WindMin, ' ', WindMax, ' ', WindMinX, WindMinY, WindMaxX, WindMaxY)"
    )
    assert played(statements).printed == f"{0x0201} {0x1345} 237020"


def test_keys():
    statements = "repeat until KeyPressed; for i := 1 to 5 do Write(Ord(ReadKey), ' '); Write(KeyPressed)"
    assert played(statements, ["a", "Up", "Enter", "Escape"]).printed == "97 0 72 13 27 FALSE"


def test_the_speaker_the_cursor_and_delay():
    console = played("Sound(440); CursorOff; Delay(250); Delay(-1)").console
    assert (console.tone, console.cursor_shown, console.delays) == (440, False, [250, 0])
    for showing in ("CursorOn", "CursorBig"):
        console = played(f"Sound(440); CursorOff; NoSound; {showing}").console
        assert (console.tone, console.cursor_shown) == (0, True)


def test_without_crt_a_tab_is_blanks():
    assert run("begin Write('a'#9'b') end.").rows == ["a       b"]


@pytest.mark.parametrize(
    "statements",
    [
        "Mem[$B800:162] := Ord('Ж'); Mem[SegB800:163] := $1E",
        "MemW[$B800:162] := $1E86",
        "screen[2, 2].Letter := 'Ж'; screen[2, 2].Colour := $1E",
        "cell := Ptr($B800, 162); cell^ := $1E86",
        "TextAttr := $1E; Write('Ж'); Move(screen[1, 1], screen[2, 2], 2); FillChar(screen, 2, 0)",
        "MemW[$B800:322] := $1E86; DelLine",
        "MemW[$B800:162] := $1E86; RunError(1)",
    ],
)
def test_video_memory(statements):
    variables = (
        "cell: ^Word; screen: array[1..25, 1..80] of record Letter: Char; Colour: Byte end absolute $B800:0;"
    )
    outcome = run(f"uses Crt; var {variables} begin {statements} end.")
    assert (outcome.rows, outcome.console.video.attributes[81]) == (["", " Ж"], 0x1E)


def test_video_memory_is_read_without_crt():
    assert printed("begin Write(MemW[$B800:0], ' '); Write(Chr(Mem[$B800:2])) end.") == f"{0x0720} 8"
