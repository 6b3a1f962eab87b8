"""Graph's routines through Pascal. What they draw is tested with `Bgi` itself, which is the judge here."""

import re

import pytest

from retrolife.dos.bgi import Bgi
from retrolife.dos.calls import performing_on
from tests.turbo.units.machine import Console, run

VARIABLES = """const Corners: array[1..3] of PointType = ((X: -5; Y: 5), (X: 90; Y: 20), (X: 30; Y: 70));
  Bricks: FillPatternType = (255, 1, 1, 1, 255, 16, 16, 16);
var driver, mode, a, b: Integer; u, v: Word; s: string; p: Pointer;
  palette: PaletteType; pattern: FillPatternType; lines: LineSettingsType; texts: TextSettingsType;
  fills: FillSettingsType; view: ViewPortType; ends: ArcCoordsType;"""
CORNERS = [(-5, 5), (90, 20), (30, 70)]
BRICKS = bytes([255, 1, 1, 1, 255, 16, 16, 16])


def drawn(statements, units="Graph"):
    opening = r"s := 'Жук'; InitGraph(driver, mode, 'C:\BP\BGI');"
    return run(f"uses {units}; {VARIABLES} begin {opening} {statements} end.")


def picture(console):
    return bytes(console.surface.pixels), list(console.surface.palette)


def judged(calls):
    console = Console(())
    bgi = Bgi(performing_on(console))
    bgi.init_graph()
    for name, *arguments in calls:
        getattr(bgi, name)(*arguments)
    return picture(console)


def calls_in(statements):
    """Those with only numbers, `s` and truth values."""
    names = {name.replace("_", ""): name for name in dir(Bgi)}
    words = {"s": "Жук".encode("cp866"), "True": True}
    for name, arguments in re.findall(r"(\w+)(?:\((.*?)\))?", statements):
        yield names[name.lower()], *(words.get(one) or int(one) for one in arguments.split(", ") if one)


@pytest.mark.parametrize(
    "statements",
    [
        "PutPixel(5, 7, 12)",
        "SetColor(3); SetLineStyle(4, 61680, 3); Line(-9, 2, 70, 40)",
        "MoveTo(5, 9); MoveRel(3, 1); LineTo(40, 50); LineRel(-20, 8)",
        "SetWriteMode(1); Rectangle(5, 9, 40, 50); Line(5, 0, 5, 30)",
        "SetFillStyle(7, 2); Bar(5, 9, 40, 50); Bar3D(60, 30, 80, 70, 9, True)",
        "Circle(50, 40, 30); FloodFill(50, 40, 15)",
        "SetAspectRatio(5000, 10000); Arc(50, 40, 10, 200, 30)",
        "Ellipse(50, 40, 10, 200, 30, 12); FillEllipse(90, 80, 7, 20)",
        "PieSlice(50, 40, 10, 200, 30); Sector(150, 90, 20, 80, 40, 25)",
        "OutText(s); OutText(s); SetTextJustify(1, 0); OutTextXY(90, 50, s)",
        "SetTextStyle(1, 1, 4); OutTextXY(90, 50, s); SetUserCharSize(1, 2, 3, 1); OutTextXY(200, 50, s)",
        "Bar(0, 0, 99, 99); SetViewPort(9, 19, 50, 60, True); ClearViewPort; Line(0, 0, 99, 70)",
        "Bar(0, 0, 99, 99); ClearDevice; SetColor(2); GraphDefaults; Line(0, 0, 9, 7)",
        "SetBkColor(1); SetPalette(2, 60); SetRGBPalette(3, 10, 20, 30)",
        "SetGraphMode(1); SetActivePage(1); Bar(0, 0, 9, 9); SetVisualPage(1)",
    ],
)
def test_drawing(statements):
    assert picture(drawn(statements).console) == judged(calls_in(statements)) != judged([])


@pytest.mark.parametrize(
    ("statements", "calls"),
    [
        ("DrawPoly(3, Corners)", [("draw_poly", CORNERS)]),
        (
            "SetFillPattern(Bricks, 4); FillPoly(3, Corners)",
            [("set_fill_pattern", BRICKS, 4), ("fill_poly", CORNERS)],
        ),
        (
            "GetPalette(palette); palette.Colors[1] := 62; palette.Colors[2] := -1; SetAllPalette(palette)",
            [("set_palette", 1, 62)],
        ),
        (
            "PutPixel(19, 7, 9); GetMem(p, ImageSize(0, 0, 19, 7)); GetImage(0, 0, 19, 7, p^);"
            "PutImage(0, 0, p^, XorPut); PutImage(30, 40, p^, NormalPut)",
            [("put_pixel", 49, 47, 9)],
        ),
    ],
)
def test_drawing_from_memory(statements, calls):
    assert picture(drawn(statements).console) == judged(calls) != judged([])


@pytest.mark.parametrize(
    ("statements", "values", "told"),
    [
        ("DetectGraph(a, b)", "driver, mode, a, b, GetGraphMode, GetMaxMode, GraphResult", "9 2 9 2 2 2 0"),
        ("GetModeRange(EGA, a, b)", "a, b, GetDriverName, GetModeName(2)", "0 1 EGAVGA 640 x 480 VGA"),
        (
            "GetAspectRatio(u, v)",
            "GetMaxX, GetMaxY, GetMaxColor, GetPaletteSize, u, v",
            "639 479 15 16 10000 10000",
        ),
        ("SetGraphMode(7); a := GraphResult", "a, GraphResult, GraphErrorMsg(grOk)", "-10 0 No error"),
        ("driver := 77; InitGraph(driver, mode, '')", "driver = grInvalidDriver", "TRUE"),
        ("SetGraphBufSize(9)", "InstallUserDriver(s, nil), RegisterBGIDriver(p) >= 0", "-11 TRUE"),
        ("", "InstallUserFont(s), RegisterBGIFont(p), TextWidth(s), TextHeight(s)", "3 3 24 8"),
        ("SetColor(4); SetBkColor(2); PutPixel(1, 99, 9)", "GetColor, GetBkColor, GetPixel(1, 99)", "4 2 9"),
        ("MoveTo(32767, -4); MoveRel(1, 0); a := GetX; b := GetY", "a, b", "-32768 -4"),
        (
            "SetUserCharSize(1, 1, 60000, 1); SetTextStyle(1, 0, 0); u := TextHeight(s); p := @u",
            "p <> nil",
            "TRUE",
        ),
        (
            "SetViewPort(1, 2, 3, 4, ClipOff); GetViewSettings(view)",
            "view.X1, view.Y2, view.Clip",
            "1 4 FALSE",
        ),
        (
            "SetLineStyle(4, 9, 3); GetLineSettings(lines)",
            "lines.LineStyle, lines.Pattern, lines.Thickness",
            "4 9 3",
        ),
        ("SetFillStyle(3, 5); GetFillSettings(fills)", "fills.Pattern, fills.Color", "3 5"),
        ("SetFillPattern(Bricks, 1); GetFillPattern(pattern)", "pattern[1], pattern[8]", "255 16"),
        ("SetTextStyle(2, 1, 5); GetTextSettings(texts)", "texts.Font, texts.CharSize, texts.Vert", "2 5 2"),
        ("SetPalette(6, 1); GetDefaultPalette(palette)", "palette.Size, palette.Colors[6]", "16 20"),
        ("Arc(50, 60, 0, 90, 9); GetArcCoords(ends)", "ends.X, ends.XStart, ends.YEnd", "50 59 51"),
        ("", "ImageSize(0, 0, 7, 1), ImageSize(0, 0, 639, 479)", "14 0"),
    ],
)
def test_asking(statements, values, told):
    outcome = drawn(f"{statements}; Write(" + re.sub(r", (?![^(]*\))", ", ' ', ", values) + ")")
    assert (outcome.printed, outcome.error) == (told, None)


@pytest.mark.parametrize("leaving", ["CloseGraph", "RestoreCrtMode"])
def test_back_to_text(leaving):
    outcome = drawn(f"Window(5, 5, 9, 9); TextColor(Red); {leaving}; Write(WindMin)", "Crt, Graph")
    assert (outcome.console.surface, outcome.rows, outcome.console.video.attributes[0]) == (None, ["0"], 4)


def test_a_filled_polygon_has_only_so_many_corners():
    assert [drawn(f"GetMem(p, 65535); FillPoly({count}, p^)").error for count in (8192, 8193)] == [
        None,
        "201",
    ]


def test_drawing_after_the_end_is_an_error():
    assert drawn("CloseGraph; PutPixel(1, 1, 1)").error == "BGI Error: Graphics not initialized"


@pytest.mark.parametrize(
    ("units", "statement", "is_seen"),
    [("Graph", "", True), ("Crt, Graph", "", False), ("Graph, Crt", "DirectVideo := False", True)],
)
def test_whether_writing_is_seen(units, statement, is_seen):
    assert any(drawn(f"{statement}; Write('a')", units).console.surface.pixels) == is_seen
