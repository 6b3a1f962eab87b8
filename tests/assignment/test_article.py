"""The article's programs are right answers, and its misprints are its own fault."""

import pytest

from retrolife.assignment.checking import check
from retrolife.assignment.copied import misprints_in
from retrolife.assignment.own_steps import board_of_source, own_steps
from retrolife.assignment.steps import STEP_NAMES
from retrolife.assignment.templates import solution, starter
from retrolife.dialects.source import Source, decode_source, dialect_of
from retrolife.life.board import NARROW, WIDE
from tests.assignment.pupils import FOR_FPC, line_of, sample

ONE, TWO = "article-1.pas", "article-2.pas"
BY_FPC = ("{", FOR_FPC + "{")
AT_FAULT = "The article is at fault"
COPYING = "Gen1[I1+i-Imin][J1+j-Jmin] := Gen2[i][j]"
BIRTHS = "if (Gen1[i][j]='.') and (Near(i,j,Gen1)=3) then Gen2[i][j] := '*';"


def alone(source, step):
    """The verdict on one step, with the others settled, or else on a source that does not load."""
    verdicts = check(source, settled=set(STEP_NAMES) - {step})
    return next(one for one in list(verdicts) if one.step in (step, "source"))


def test_program_2_passes_nine_steps_under_its_own_names():
    content = sample(TWO).text.replace("\n", "\r\n").encode("cp866")
    source = decode_source("LIFE.PAS", content)
    assert [one.status for one in check(source)] == ["right"] * 9
    steps = [own_steps(source)[name] for name in ("out", "evolve", "start_gen")]
    assert [step.title(source.dialect) for step in steps] == ["Out", "(main)", "StartGen2"]
    places = ["procedure Out", "begin\n  TextMode", "procedure StartGen2"]
    assert [step.line_in(source) for step in steps] == [line_of(source, place) for place in places]


def test_program_1_passes_eight_under_fpc_and_is_told_of_the_ninth():
    *eight, ninth = check(sample(ONE, BY_FPC, ("(S[1]<>'.') and (S[1]<>'*')", "S[1]='П'")))
    assert [one.status for one in eight] == ["right"] * 8
    assert ninth.status == "missing" and ninth.message.en.startswith("This is program 1: StartGen1")


def test_python_may_have_80_columns_the_articles_names_and_life_in_small_letters():
    fixed = "def start_gen1():\n    return empty_gen()\n\n\ndef near"
    text = sample("plain.py", ("21, 40", "21, 80"), ("CO40", "CO80"), ("def near", fixed)).text
    text = text.replace("start_gen(", "start_gen2(").replace('"LIFE"', '"life"')
    assert [one.explanation.en for one in check(Source("life.py", text)) if one.status != "right"] == []


@pytest.mark.parametrize(
    ("name", "changes", "board"),
    [
        (ONE, [("NCscr", "Shirina")], WIDE),
        (ONE, [("NCscr = 80;", ""), ("NCscr", "80")], WIDE),
        (ONE, [("NCscr = 80", "NCscr = 81")], WIDE),
        (
            TWO,
            [("NCscr = 40", "Down = 80; NCscr = 40"), ("80:", "Down:"), ("string[NCscr]", "string[80]")],
            NARROW,
        ),
        ("plain.py", [("21, 40", "21, 80"), ("COLUMNS", "w_")], WIDE),
        ("terse.py", [("\ndef ", "\nprint('-' * 80)\ndef ")], NARROW),
    ],
)
def test_the_board_is_told_whatever_its_width_is_called(name, changes, board):
    text = sample(name).text
    for old, new in changes:
        text = text.replace(old, new)
    assert board_of_source(Source(name, text)) == board


@pytest.mark.parametrize("piece", ["a, ", "3 '*' ", "ii < - rows "])
def test_no_source_takes_long_to_read(piece):
    source = Source("a.pas", f"procedure NewGen; begin = '*' and n in [2, 3] {piece * 9999} end; begin end.")
    assert board_of_source(source) == NARROW and len(misprints_in(source)) <= 1


def test_a_wrong_size_is_still_named():
    assert "nsmax is 22" in alone(sample(TWO, ("Nhelp = 3", "Nhelp = 2")), "transform").cause.en


@pytest.mark.parametrize(
    ("changes", "status", "words", "place"),
    [
        ([("  close(Fout)\nend.", "end.")], "wrong", "never closed", None),
        ([("SignEnd := 4", "SignEnd := 3")], "wrong", "it should be 4", None),
        ([("  StartGen2(Gen2);\n", "")], "wrong", "never calls", None),
        ([("assign(Fout, 'Life'); ", "")], "wrong", "no name yet", "rewrite"),
        (
            [BY_FPC, ("2(Gen2)", "2(\nGen2)"), ("Count+1 end", "1 div Count end")],
            "wrong",
            "zero",
            "1 div Count",
        ),
        ([("  StartGen2(Gen2);", "if ReadKey = '2' then StartGen2(Gen2);")], "missing", "Not checked", None),
        (
            [BY_FPC, ("StartGen2(var Gen", "StartGen2(Gen"), ("      ReadKey", "readln; close(Fout); halt")],
            "right",
            "",
            None,
        ),
    ],
)
def test_the_main_block_is_the_eighth_step(changes, status, words, place):
    source = sample(TWO, *changes)
    verdict = alone(source, "evolve")
    assert (verdict.step, verdict.status) == ("evolve", status) and words in verdict.explanation.en
    assert verdict.line == line_of(source, place or "begin\n  TextMode")


def test_a_main_block_that_only_tries_the_steps_out_is_not_the_eighth():
    pascal = dialect_of(ONE)
    text = starter(pascal, "en").replace("Ending := Evolve(Start);", "NewGen(Start, Start);")
    assert own_steps(Source(ONE, text))["evolve"].title(pascal) == "Evolve"


@pytest.mark.parametrize(
    ("step", "key", "changes"),
    [
        ("near", "near", [("ii<=NSmax", "ii<-NSmax")]),
        ("empty_col", "empty_col", [("EmptyCol := true", "EmptyLine := true")]),
        ("new_gen", "births", [(BIRTHS, ";")]),
        ("new_gen", "blank_row", [("S0 := ''", "S0 := ' '")]),
        ("transform", "copying", [(COPYING, f"{{ {COPYING} }}")]),
        ("period", "period", [("Gen[I1+j-1]", "Gen[I]+j-1]")]),
        ("start_gen", "star", [("write('.')", "write('*')")]),
    ],
)
def test_a_copied_misprint_is_the_articles_fault(step, key, changes):
    source = sample(TWO, *changes)
    [misprint] = misprints_in(source)
    assert misprint.key == key and misprint.words.en in alone(source, step).explanation.en


@pytest.mark.parametrize(
    ("step", "changes"),
    [
        ("transform", [("Jmax do\n", "Jmax do;\n")]),
        ("start_gen", [("73: begin Xc := 2; Yc := 2", "73: begin Xc := 39; Yc := 20")]),
        ("start_gen", [("write('.')", "write('*')"), ("Xc := 2; Yc := 2; Goto", "Xc := 3; Yc := 2; Goto")]),
    ],
)
def test_a_pupils_own_mistake_is_not(step, changes):
    verdict = alone(sample(TWO, *changes), step)
    assert verdict.status == "wrong" and AT_FAULT not in verdict.explanation.en


def test_misprints_that_do_no_harm_are_found_and_right_programs_have_none():
    harmless = sample(ONE, ("do Gen[i] := S0", "do Gen2[i] := S0"), ("'Период '", "'стрелки — '"))
    assert [one.key for one in misprints_in(harmless)] == ["clearing", "dash"]
    right = [sample(name) for name in (ONE, TWO, "plain.pas", "own-way.pas", "plain.py", "terse.py")]
    right += [Source(name, solution(dialect_of(name), "ru")) for name in ("a.py", "a.pas")]
    assert not any(map(misprints_in, right))
