"""The teacher's answer, rewritten in other styles, and with mistakes whose cause can be told."""

import pytest

from retrolife.assignment.checking import check
from retrolife.assignment.templates import solution
from retrolife.dialects.source import Source, dialect_of
from tests.assignment.pupils import blamed, skipped_without_its_compiler, verdict_on

OPENING = '    with open("LIFE", "a", encoding="utf-8") as file:\n'
FOUT = "var Fout: text;"


def answer(suffix, *changes):
    text = solution(dialect_of(f"life.{suffix}"), "en")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return skipped_without_its_compiler(Source(f"life.{suffix}", text))


TABLE = (
    ("# 5.", "ROOM = {}\nfor j in range(40): ROOM[j] = near(0, j, [['*'] * 40] * 21)\n# 5."),
    ("# 6.", "FULL = near(1, 1, [['*'] * 40] * 21)\n# 6."),
    ("if top == ROWS:", "if top == ROOM[0] * 7 + FULL - 8:"),
)
PREPARED_ROW = ((f"S0 = '{'.' * 40}';", ""), (FOUT, f"{FOUT} S0: tStr;"))

RIGHT = {
    "a file kept open": (
        "py",
        ("ROWS, COL", 'kept = open("LIFE", "a")\nROWS, COL'),
        (OPENING, "    for file in [kept]:\n"),
        ("    earlier = []\n", "    earlier = []\n    kept.flush()\n"),
        ('open("LIFE", "w").close()', "kept.truncate(0)"),
    ),
    "asking again after a bare except": (
        "py",
        ("if __name__", "while True:\n try: n = int(input()); break\n except: print('?')\nif __name__"),
    ),
    "a table worked out by a step": ("py", *TABLE),
    "the rest of Crt": (
        "pas",
        ("uses Crt;", "uses Crt, Dos;"),
        ("GotoXY(1, 23);", "Window(1, 23, 40, 25); ClrScr; DelLine; CursorOff; x := Lo(WindMax);"),
        ("x := 2; y := 2;\n  repeat", "Window(1, 1, 40, 25); CursorBig; x := 2; y := 2;\n  repeat"),
        ("TextMode(CO40);", "AssignCrt(Output); Rewrite(Output);"),
    ),
    "nested comments": ("pas", ("program Life;", "program Life; { a { b } begin end. } (* (* *) begin *)")),
    "comments that do not nest": ("pas", ("program Life;", "{$mode tp} program Life; { a { begin end. }")),
    "an object": ("pas", (FOUT, f"O = object constructor Init; end; {FOUT} constructor O.Init; begin end;")),
    "Delphi's names in the main block": (
        "pas",
        ("program Life;", "{$mode objfpc}"),
        ("assign(Fout, 'LIFE'); ", ""),
        ("close(Fout);\n  Evolve", "Evolve"),
        ("Ending := Evolve(Start);", "AssignFile(Fout, 'LIFE'); Ending := Evolve(Start); CloseFile(Fout);"),
    ),
    "preparations after a title screen": (
        "pas",
        (f"S0 = '{'.' * 40}';", ""),
        (FOUT, f"{FOUT} S0: tStr; Key: char;"),
        ("TextMode(CO40);", "Delay(500); Key := ReadKey; readln; S0 := StringOfChar('.', 40);"),
    ),
}


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_style_passes(style):
    assert [one.message.en for one in check(answer(*RIGHT[style])) if one.status != "right"] == []


def test_an_unclosed_file_is_written_however_long_its_call_takes():
    slow = '    for k in range(10**7 * (count == 0)): pass\n    for file in [open("LIFE", "a")]:\n'
    assert verdict_on(answer("py", (OPENING, slow)), "out").status == "right"


ALIVE = "function Alive(var G: tGen; i, j: integer): boolean; begin Alive := (i > 1) and (G[i][j] = '*') end;"


@pytest.mark.parametrize(
    ("step", "changes"),
    [
        ("near", ("py", ("ROWS, COL", "LIVE = 'o'\nROWS, COL"), ('"*"', "LIVE"))),
        ("new_gen", ("py", ('[["."] * COL', '[["*"] * COL'))),
        ("new_gen", ("py", ('return [["."]', '[["."]'))),
        ("near", ("py", *TABLE, ("n += 1", "n += gen"))),
        ("new_gen", ("pas", ("S0 = '.", "S0 = '"))),
        ("new_gen", ("pas", ("S0 = '.", "S0: string[80] = '"))),
        ("new_gen", ("pas", *PREPARED_ROW, ("TextMode(CO40);", "S0 := StringOfChar('.', 39);"))),
        (
            "near",
            (
                "pas",
                (FOUT, FOUT + ALIVE),
                ("(Gen[ii][jj] = '*')", "Alive(Gen, ii, jj)"),
                ("Gen[i][j] = '*' then EmptyCol", "Alive(Gen, i, j) then EmptyCol"),
            ),
        ),
    ],
)
def test_a_wrong_helper_or_constant_blames_only_the_first_step_that_uses_it(step, changes):
    assert [verdict.step for verdict in blamed(answer(*changes))] == [step]


PYTHON_TWO = ("py", ("n == 3", "n == 4"), ("x += 1", "x += 2"))
PASCAL_TWO = ("pas", ("n = 3", "n = 4"), ("x := x+1", "x := x+2"))


@pytest.mark.parametrize(
    "changes",
    [
        (*PYTHON_TWO, ("empty_gen", "pole"), ('["."] * COLUMNS for i', 'list("." * 40) for _')),
        (*PYTHON_TWO, ("ROWS, COL", "LIVE = '+'\nROWS, COL"), ('"*"', "LIVE"), ("'+'", "'*'")),
        PASCAL_TWO,
        (*PASCAL_TWO, *PREPARED_ROW, ("TextMode(CO40);", "S0 := StringOfChar('.', 40);")),
    ],
)
def test_two_mistakes_that_share_only_right_helpers_blame_two(changes):
    assert [verdict.step for verdict in blamed(answer(*changes))] == ["new_gen", "start_gen"]


@pytest.mark.parametrize(
    ("suffix", "change", "step", "cause"),
    [
        ("py", ("range(i1, i1 + h)", "range(i1, h)"), "out", "h is how many rows"),
        ("pas", ("I1 to I1+H-1", "I1 to H"), "out", "H is how many rows"),
        ("py", ("range(i1, i1 + h)", "range(h)"), "out", None),
        ("py", ("line.strip()", "line"), "period", "No twin is ever found.$"),
        ("py", ("if rows in", "if [] in"), "period", "No twin is ever found.$"),
        ("py", ("index(rows)", "index(rows) + 1"), "period", "1 too large"),
        ("py", ("gen = new_gen(gen)", "new_gen(gen)"), "evolve", "the move is not made"),
    ],
)
def test_a_cause_is_named_only_where_it_is_true(suffix, change, step, cause):
    verdict = verdict_on(answer(suffix, change), step)
    assert verdict.status == "wrong"
    assert cause in verdict.cause.en + "$" if cause else verdict.cause is None


def test_a_file_that_only_evolve_opens_is_told_as_the_cause():
    opened = ('open("LIFE", "w").close()', 'global fout\n    fout = open("LIFE", "w")')
    verdict = verdict_on(answer("py", (OPENING, "    for file in [fout]:\n"), opened), "out")
    assert verdict.cause.en.startswith("LIFE is opened in evolve")


def test_pascal_that_ends_within_a_declaration_gets_the_compilers_error():
    [verdict] = blamed(answer("pas").with_text("program Life;\nconst Rows = 21"))
    assert (verdict.step, verdict.line) == ("source", 2)
