"""Pupils' programs, made by editing the right one. Each is a list of (old text, new text)."""

import subprocess
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "data" / "life.pas"

RULE = "if (n = 3) or ((n = 2) and (Gen1[i][j] = '*')) then Gen2[i][j] := '*'"
CLEAR = "for i := 1 to NSmax do Gen2[i] := S0;"
LOOPS = "for i := 1 to NSmax do\n    for j := 1 to NCscr do begin"
NOT_ITSELF = "and ((ii <> i) or (jj <> j)) "
CENTRE = "I1 := (NSmax-H) div 2+1; J1 := (NCscr-W) div 2+1;"
BLANK_ROW = "S0 := ''; for k := 1 to NCscr"
HEADER = "'Поколение ', Count)"
ROWS = "for i := I1 to I1+H-1 do writeln(Fout, Gen[i])"
WRITE = "if SignEnd <> 1 then OutGen(Gen1, I1, H, Count);"
REPEAT = "if CountP >= 0 then SignEnd := 4"
UNTIL = "until SignEnd > 0;"

IN_PLACE = [
    (CLEAR, "Gen2 := Gen1;"),
    ("Near(i, j, Gen1)", "Near(i, j, Gen2)"),
    (RULE, RULE + " else Gen2[i][j] := '.'"),
]
NO_BIRTHS = [(RULE, "if (Gen1[i][j] = '*') and (n in [2, 3]) then Gen2[i][j] := '*'")]
SPACE_IS_A_CELL = ("['.', '*']", "[' ', '.', '*']")
LEADING_SPACE = [(BLANK_ROW, "S0 := ' '; for k := 2 to NCscr"), SPACE_IS_A_CELL]
# Earlier generations are kept in memory, so the file may be laid out in any way.
REMEMBERING = [
    ("var Gen1, Gen2: tGen;", "var Seen: array[0..500] of tGen; m: longint; Gen1, Gen2: tGen;"),
    (
        "Period(Gen1, I1, H, CountP);",
        "for m := 0 to Count-1 do begin k := 1; while (k < NSmax) and (Seen[m][k] = Gen1[k]) do k := k+1;"
        "if Seen[m][k] = Gen1[k] then CountP := m end;",
    ),
    ("if SignEnd = 0 then begin", "if SignEnd = 0 then begin Seen[Count] := Gen1;"),
]
ALL_ROWS = [*REMEMBERING, (ROWS, "for i := 1 to NSmax do writeln(Fout, Gen[i])")]

RIGHT = {
    "as given": [],
    "header without a space": [(HEADER, "'Поколение', Count)")],
    "all 21 rows": ALL_ROWS,
    "title, blank lines and last words": [
        *REMEMBERING,
        ("rewrite(Fout);", "rewrite(Fout); writeln(Fout, 'Life, form 10');"),
        (HEADER, "#10'Generation ', Count:4)"),
        (UNTIL, UNTIL + "writeln(Fout, 'Generation ', Count, ' is the last');"),
    ],
    "indented rows": [*REMEMBERING, (ROWS, ROWS.replace("Gen[i]", "'    ', Gen[i]"))],
}

FAULTY = {
    ("no-births", "as the article prints it"): NO_BIRTHS,
    ("no-births", "only kills"): [
        (CLEAR, "Gen2 := Gen1;"),
        (RULE, "if (n < 2) or (n > 3) then Gen2[i][j] := '.'"),
    ],
    ("no-births", "all 21 rows"): NO_BIRTHS + ALL_ROWS,
    ("in-place", "row by row"): IN_PLACE,
    ("in-place", "column by column"): [
        *IN_PLACE,
        (LOOPS, "for j := 1 to NCscr do for i := 1 to NSmax do begin"),
    ],
    ("in-place", "inside the edge"): [
        *IN_PLACE,
        (LOOPS, "for i := 2 to NSmax-1 do for j := 2 to NCscr-1 do begin"),
    ],
    ("counts-itself", "no test"): [(NOT_ITSELF, "")],
    ("counts-itself", "a test that is always true"): [
        (NOT_ITSELF, "and ((ii <> i) or (jj <> j) or (i > 0)) ")
    ],
    ("wrong-cells", "only diagonal neighbours"): [(NOT_ITSELF, "and (ii <> i) and (jj <> j) ")],
    ("wrong-cells", "born with two"): [(RULE, "if n in [2, 3] then Gen2[i][j] := '*'")],
    ("wrong-cells", "takes itself off even when empty"): [(NOT_ITSELF, ""), ("Near := n", "Near := n-1")],
    ("wrong-cells", "new array not cleared"): [(CLEAR, "")],
    ("wrong-cells", "steps from the uncentred array"): [
        ("NewGen(Gen1, Gen2);", "Gen1 := Gen2; NewGen(Gen1, Gen2);")
    ],
    ("not-centred", "left where it lies"): [(CENTRE, "I1 := Imin; J1 := Jmin;")],
    ("not-centred", "rounded up"): [(CENTRE, CENTRE.replace("NCscr-W", "NCscr-W+1"))],
    ("not-centred", "centred at the start only"): [(CENTRE, CENTRE + "if Count > 0 then J1 := Jmin;")],
    ("not-centred", "all 21 rows, too high"): [*ALL_ROWS, (CENTRE, CENTRE + "if I1 > 1 then I1 := I1-1;")],
    ("leading-space", "in place of a dot"): LEADING_SPACE,
    ("leading-space", "before all the dots"): [
        (BLANK_ROW, "S0 := ' '; for k := 1 to NCscr"),
        ("string[80]", "string[90]"),
        SPACE_IS_A_CELL,
    ],
    ("leading-space", "and no births, as the article prints it"): LEADING_SPACE + NO_BIRTHS,
    ("numbering", "from 1"): [(HEADER, "'Поколение ', Count+1)")],
    ("numbering", "always 0"): [(HEADER, "'Поколение ', 0)")],
    ("stops-early", "last generation not written"): [(WRITE, WRITE.replace("<> 1", "= 0"))],
    ("stops-early", "ten generations"): [(UNTIL, "until (SignEnd > 0) or (Count = 10);")],
    ("stops-early", "limits too tight"): [("H >= NSmax-1", "H >= NSmax-4")],
    ("stops-early", "file not closed"): [("close(Fout);\n  writeln(S", "writeln(S")],
    ("stops-late", "no search for a repeat"): [(REPEAT, "if Count = 150 then SignEnd := 4")],
    ("stops-late", "no period but 1"): [
        *REMEMBERING,
        (REPEAT, "if (CountP = Count-1) or (Count = 150) then SignEnd := 4"),
    ],
    ("stops-late", "limits too loose"): [("H >= NSmax-1", "H >= NSmax"), ("W >= NCscr-1", "W >= NCscr")],
    ("stops-late", "a last header"): [(WRITE, "if SignEnd = 1 then H := 0; OutGen(Gen1, I1, H, Count);")],
    ("stops-late", "the empty generation"): [
        (WRITE, "if SignEnd = 1 then Gen1 := Gen2; OutGen(Gen1, I1, H, Count);")
    ],
    ("stops-late", "the old array once more"): [(WRITE, "OutGen(Gen1, I1, H, Count);")],
    ("unreadable", "stars and hashes"): [*REMEMBERING, (ROWS, ROWS.replace("Gen[i]", "Gen[i], '#'"))],
    ("unreadable", "writes the uncentred array"): [*REMEMBERING, (WRITE, WRITE.replace("Gen1", "Gen2"))],
    ("wrong-start", "rows for columns"): [
        ("then Gen[i][j] := '*'\n  end\nend;\n{$E", "then Gen[j][i] := '*'\n  end\nend;\n{$E")
    ],
    ("wrong-start", "moves before writing"): [
        ("StartGen(Gen2);", "StartGen(Gen2); Transform(Gen2, Gen1, I1, H, SignEnd); NewGen(Gen1, Gen2);")
    ],
}


def build(edits, folder):
    source = SOURCE.read_text(encoding="utf-8")
    for old, new in [*edits, ("Count := Count+1 end", "Count := Count+1; if Count > 400 then break end")]:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    (folder / "pupil.pas").write_text(source, encoding="utf-8")
    subprocess.run(["fpc", "pupil.pas"], cwd=folder, check=True, capture_output=True)


def write_life(folder, start, columns):
    picture = "\n".join(start.picture()) + "\n"
    subprocess.run([folder / "pupil", str(columns)], input=picture.encode(), cwd=folder, capture_output=True)
    return (folder / "LIFE").read_bytes()
