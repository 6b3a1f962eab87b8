"""One mistake costs one step, whatever the program's names, layout and encoding."""

import pytest

from retrolife.assignment.steps import STEP_NAMES
from retrolife.assignment.templates import solution, starter
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.python.dialect import PYTHON
from retrolife.dialects.source import Source
from retrolife.grading.programs.finding import find_steps, with_our_names
from retrolife.grading.programs.marking import Program, mark_program
from retrolife.grading.programs.reading import fingerprint, is_our_answer, workshop_headings
from tests.assignment.mutation import NAMES, mutants
from tests.grading.fairness import disguised, signs
from tests.grading.samples import NO_BIRTHS, best_launcher, marked, program, said, source

ANSWERS = {dialect.name: Source(dialect.usual_file, solution(dialect, "en")) for dialect in (PYTHON, PASCAL)}
ONLY_SURVIVAL_BY_2 = ("((Near(i,j,Gen1)=2) or (Near(i,j,Gen1)=3))", "(Near(i,j,Gen1)=2)")


def of_source(text):
    return mark_program(Program(text), best_launcher())


@pytest.mark.parametrize("dialect", NAMES)
def test_the_steps_of_renamed_mutants_are_found_in_their_places(dialect):
    for seed, (_, place, text) in list(enumerate(mutants(dialect)))[::9]:
        found = find_steps(disguised(Source(NAMES[dialect], text), seed))
        assert sorted(found, key=lambda step: found[step].place.start) == [
            step for step in STEP_NAMES if step in found
        ], place
        assert len(found) >= 8 or "end' ->" in place, place  # without an `end` it cannot be read


@pytest.mark.parametrize(
    ("dialect", "old", "new", "seen"),
    [
        ("python", "0 <= ii < ROWS", "ii < ROWS", "X++++++++"),  # no whole run shows it
        ("python", "top += 1", "top += 2", "++++X++++"),
        ("python", '"LIFE", "a"', '"LIFE", "w"', "+++++X+++"),
        ("python", "x, y = 2, 2\n    while", "x, y = 3, 2\n    while", "++++++++X"),
        ("pascal", "(ii >= 1)", "(ii >= 0)", "X++++++++"),
        ("pascal", "EmptyLine(Bottom,", "EmptyLine(Top,", "++++X++++"),  # the runs blame others
    ],
)
def test_a_mistake_costs_one_step_under_other_names(dialect, old, new, seen):
    answer = ANSWERS[dialect]
    assert old in answer.text
    result = of_source(disguised(answer.with_text(answer.text.replace(old, new)), len(new)))
    assert signs(result) == seen, said(result)
    assert len(result.names) == 9 and "near(" not in said(result).lower()


def test_renaming_spares_strings_and_puts_namesakes_aside():
    text = "def count(i, j, gen): return gen[i][j]\nnear = 'count'\nprint(f'{count(1, 1, near)} count')\n"
    own = Source("a.py", text)
    assert with_our_names(own, find_steps(own)).text == (
        "def near(i, j, gen): return gen[i][j]\nnear_ = 'count'\nprint(f'{near(1, 1, near_)} count')\n"
    )


@pytest.mark.parametrize(
    "changes",
    [
        ("def near(i, j,", "def around(j, i,", "near(i, j, gen)", "around(j, i, gen)"),
        # Its history is kept by the main algorithm.
        (
            *(
                "def period(gen, i1, h):\n",
                "SEEN = []\ndef twin(gen, i1, h):\n    return SEEN.index(gen) if gen in SEEN else -1\n",
            ),
            *(
                "period(gen, i1, h) >=",
                "twin(gen, i1, h) >=",
                "        out(",
                "        SEEN.append(gen); out(",
            ),
        ),
    ],
    ids=["column first", "history"],
)
def test_a_routine_with_a_steps_shape_and_a_plan_of_its_own_is_no_mistake(changes):
    text = ANSWERS["python"].text
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    result = of_source(Source("life.py", text))
    assert result.ok, said(result)


@pytest.mark.parametrize(
    ("sample", "seen"),
    [
        (("article-1.pas", *ONLY_SURVIVAL_BY_2), "+++X++++-"),  # its blinker hides that
        (("article-2.pas", "79: Xc := NCscr-1;", ""), "++++++++X"),
        (("own-way.pas", "for c:=0", "for c:=Count-1"), "++++++X++"),
        (("own-way.pas", "Period(Gen1,CountP)", "Period(Gen2,CountP)"), "++++++X++"),  # before centring
        (("own-way.pas", "close(Fout)", ""), "++++++?X+"),
        (
            ("own-way.pas", "for jj:=j-1 to j+1", "for jj:=j-1 to j", "for c:=0", "for c:=Count-1"),
            "X+++++X++",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_a_program_laid_out_as_the_articles_is_on_the_same_scale(sample, seen):
    result = marked(*sample)
    assert signs(result) == seen, said(result)


def test_an_index_that_dos_let_stray_is_noted_and_needs_no_fpc():
    result = marked("own-way.pas", " and (jj<=NCscr)", "")
    assert result.ok, said(result)
    assert "Turbo Pascal's settings" in said(result)


def test_steps_that_wait_are_tried_with_ours_in_place_of_those_that_are_not_written():
    answer, blank = ANSWERS["python"].text, starter(PYTHON, "en")
    text = blank[: blank.index("def new_gen")] + answer[answer.index("def new_gen") :]
    assert signs(of_source(Source("life.py", text))) == "---++++++"


def test_calling_a_wrong_step_earns_nothing():
    steps = starter(PYTHON, "en").replace("    pass", "    return near(0, 0, [])")
    text = steps + "def near(i, j, gen): return 0\ndef empty_line(i, gen): return '*' not in gen[i]\n"
    assert of_source(Source("life.py", text)).those_that_are("right") == ["empty_line"]


def test_a_few_of_the_workshops_steps_are_marked_as_steps():
    result = of_source(Source("life.py", "def empty_line(i, gen):\n    return '*' not in gen[i]\n"))
    assert (result.kind, result.status, signs(result)) == ("steps", "wrong", "-+-------")


@pytest.mark.parametrize(
    ("sample", "line"), [(("own-way.pas", "n:=0;", "n:=0"), 11), (("plain.py", "def near", "df near"), 11)]
)
def test_a_source_that_does_not_compile_is_flagged_with_its_line(sample, line):
    result = marked(*sample)
    assert (result.status, result.does_not_load, result.verdicts[0].line) == ("unmarked", True, line)


def test_a_misprint_that_does_not_compile_is_laid_on_the_article():
    assert "article" in " ".join(
        note.en for note in marked("article-2.pas", "Gen[I1+j-1]", "Gen[I]+j-1]").notes
    )


@pytest.mark.parametrize("dialect", [PYTHON, PASCAL])
def test_our_answer_is_known_in_disguise_and_in_either_language(dialect):
    russian = Source(dialect.usual_file, solution(dialect, "ru"))
    assert is_our_answer(russian) and is_our_answer(disguised(ANSWERS[dialect.name], 1))
    assert not is_our_answer(program("plain" + dialect.suffixes[0]).source)
    assert not is_our_answer(Source(dialect.usual_file, starter(dialect, "en")))


@pytest.mark.parametrize(
    ("name", "count"),
    [("plain.py", 9), ("terse.py", 9), ("plain.pas", 9), ("own-way.pas", 5), ("titled.py", 0)],
)
def test_headings_are_counted_by_name_and_parameters(name, count):
    assert workshop_headings(program(name).source) == count


def test_likeness_sees_through_names_and_comments_and_no_further():
    def of(*sample):
        return fingerprint(program(*sample).source)

    assert of("own-way.pas") == of("own-way.pas", "Xc", "Column", "begin n:=0;", "BEGIN { count }\n n := 0;")
    assert of("own-way.pas") != of("own-way.pas", "Gen[Yc][Xc]", "Gen[Xc][Yc]")
    assert of("plain.py") == of("plain.py", "cell", "фишка", "x = y = 2\n", "x = y = 2  # the corner\n")
    assert of("plain.py") != of("plain.py", "i + 2", "i + 1")
    assert of("first.py") is None


def test_routines_that_only_look_like_steps_give_no_evidence():
    looks = (
        "def step(cells):",
        "def around(x, y, cells): return 0\ndef empty(y, cells): return 0\ndef step(cells):",
    )
    text = source("colony.py", *looks, *NO_BIRTHS).decode() + "save({(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)})"
    result = of_source(Source("life.py", text))
    assert signs(result) == "+++X++++-"
    assert not result.names and not any(verdict.example for verdict in result.verdicts)
