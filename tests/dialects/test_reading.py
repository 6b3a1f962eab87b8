"""What the dialects read out of a source, however broken, and how they spell the steps."""

import io
import sys
import tokenize
from contextlib import suppress

import pytest

from retrolife.assignment.steps import STEP_NAMED, STEPS
from retrolife.assignment.templates import solution
from retrolife.child.launcher import PACKAGE
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.pascal.reading import Program
from retrolife.dialects.python.dialect import PYTHON
from retrolife.dialects.source import Source
from retrolife.grading.programs import reading


@pytest.mark.parametrize(
    ("dialect", "text", "words"),
    [
        (PASCAL, "A:=B{x\n'}+'{ It''s' (* } *) // c\nEND", ["a", ":=", "b", "+", "'{ it'", "'s'", "end"]),
        (PASCAL, "a { never\nclosed", ["a", "{ never\nclosed"]),
        (PASCAL, "'never closed\nb", ["'never closed", "b"]),
        (PYTHON, "a = '#\\'' # b\nc", ["a", "=", "'#\\''", "c"]),
        (
            PYTHON,
            'def f():\n  """a\n  b"""\n  x = """c\nd"""',
            ["def", "f", "(", ")", ":", "x", "=", '"""c\nd"""'],
        ),
    ],
)
def test_comments_and_docstrings_are_no_words(dialect, text, words):
    assert dialect.words(text) == words


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="its tokenize looks inside f-strings")
def test_the_lexer_finds_the_strings_and_names_that_pythons_own_does():
    for path in PACKAGE.glob("dialects/**/*.py"):
        text = path.read_text("utf-8")
        theirs = list(tokenize.generate_tokens(io.StringIO(text).readline))
        strings = [(one.string.lstrip("rbf"), one.start[0]) for one in theirs if one.type == tokenize.STRING]
        ours = [(one.word, one.line) for one in PYTHON.tokens(text)]
        assert [one for one in ours if one[0][0] in "'\""] == strings
        assert {(one.string, one.start[0]) for one in theirs if one.type == tokenize.NAME} <= set(ours)


@pytest.mark.parametrize(
    ("dialect", "text", "names"),
    [
        (PYTHON, "import a.b as c, d\nif x: from e.f import g, h; import i", {"a", "d", "e", "i"}),
        (PYTHON, "# import a\ntext = '''\nimport b\n'''\nfrom . import c", set()),
        (PASCAL, "{ uses A; } program P; USES Crt,\n Dos; var uses2: byte;", {"crt", "dos"}),
    ],
)
def test_imports(dialect, text, names):
    assert dialect.imports(text) == names


def test_headings_and_calls_follow_from_the_table():
    assert [PASCAL.heading(step) for step in STEPS] == [
        "function Near(i, j: integer; var Gen: tGen): integer;",
        "function EmptyLine(i: integer; var Gen: tGen): boolean;",
        "function EmptyCol(j: integer; var Gen: tGen): boolean;",
        "procedure NewGen(var Gen1, Gen2: tGen);",
        "procedure Transform(var Gen2, Gen1: tGen; var I1, H, SignEnd: integer);",
        "procedure OutGen(var Gen: tGen; I1, H, Count: integer);",
        "procedure Period(var Gen: tGen; I1, H: integer; var CountP: integer);",
        "function Evolve(var Gen2: tGen): integer;",
        "procedure StartGen(var Gen: tGen);",
    ]
    assert " ".join(PYTHON.heading(step)[4:] for step in STEPS) == (
        "near(i, j, gen): empty_line(i, gen): empty_col(j, gen): new_gen(gen): transform(gen): "
        "out(gen, i1, h, count): period(gen, i1, h): evolve(gen): start_gen():"
    )
    period = STEP_NAMED["period"]
    assert [period.call(one, 9, 3).en for one in (PYTHON, PASCAL)] == [
        "period(gen, 9, 3)",
        "Period(Gen, 10, 3, CountP)",
    ]


@pytest.mark.parametrize(("dialect", "comment"), [(PYTHON, "'''\n{}\n'''"), (PASCAL, "(*\n{}\n*)")], ids=str)
def test_a_steps_line_is_that_of_its_heading_and_not_of_a_comment(dialect, comment):
    text, near = solution(dialect, "en"), STEPS[0]
    line = near.line_in(Source(dialect.usual_file, text + comment.format(near.heading(dialect))))
    assert text.split("\n")[line - 1] == near.heading(dialect)


# Work that grew as the square would take hours over each of these, so no clock is needed.
@pytest.mark.parametrize("name", ["a.pas", "a.py"])
@pytest.mark.parametrize(
    ("opening", "piece"),
    [
        *(
            ("", piece)
            for piece in ("{", "{$", "(*", "'", "def near(", "procedure a;", "var a:", "import a,")
        ),
        ('"""', "\\"),
        ("begin ", "a[ "),
    ],
)
def test_no_source_takes_long_to_read(name, opening, piece):
    source = Source(name, opening + piece * (200_000 // len(piece)) + " end.")
    assert not reading.is_untouched(source) or opening == '"""'
    assert reading.workshop_headings(source) == 0
    assert not source.dialect.needs_terminal(source.text)
    reading.fingerprint(source)
    with suppress(IndexError, ValueError):  # it is no whole program
        Program(source.text).prepared_variables([])
