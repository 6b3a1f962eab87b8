"""The workshop, `check` and the viewer, set against each other on the same files."""

import re
from io import BytesIO
from itertools import product

import pytest

from retrolife.assignment.judges.written import first_slip
from retrolife.errors import Refusal
from retrolife.formats.life_file.reader import LifeFile
from retrolife.life.pattern import Pattern
from retrolife.marking.run_file import Start, mark_file
from retrolife.programs.viewer.compare.program import beside_right_run
from retrolife.testing import start
from tests.assignment.pupils import blamed, verdict_on
from tests.assignment.test_styles import answer
from tests.marking.pupil_files import cells_of, generations, text_of

HEADERS = [
    *("Поколение {n}", "Step {n}", "Шаг{n}", "ХОД № {n}:", "第{n}代", "????? {n}", "{n}", "{n}-е поколение"),
    *("# Generation {n}", "! {n}", "*** Step {n} ***", "-- Step-{n} --", "...Step {n}...", "Gen[{n:03}]"),
    *("Step {n}, height {h}", "h = {h}, step {n}", "Generation {next} (index {n})", "\x1b[1mStep {n}\x1b[0m"),
    *("*" * 20 + " Step {n} " + "*" * 20, "\nStep {n}", "Step {n}\n", "{word} {n}"),
]
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp866", "cp1251", "koi8-r")
# One generation; a death; a period; and the width limit at once.
STARTS = ("*", "**/**/*.", "***", ".*./..*/***", "*" + "." * 38 + "*")


def spelled(written, header):
    return "".join(
        header.format(n=n, next=n + 1, h=len(rows), word="Step" if n else "Start")
        + "\n"
        + "\n".join(rows)
        + "\n"
        for n, rows in enumerate(written)
    )


def passes_workshop(content, right):
    return first_slip(content, tuple(map(tuple, right))) is None


def passes_check(content, picture):
    try:
        return mark_file(BytesIO(content), "LIFE", [Start("start", Pattern.from_picture(picture))]).ok
    except Refusal:
        return False


def viewer_says(content):
    differences = beside_right_run(LifeFile.from_bytes(content, "LIFE"), "LIFE", None, None).differences
    assert differences.done
    return (
        differences.describe(differences.pair(differences.first)).en
        if differences.count
        else differences.sameness().en
    )


@pytest.mark.parametrize("header", HEADERS)
def test_a_right_file_is_right_for_every_judge_however_it_is_spelled(header):
    for picture in STARTS:
        right = generations(cells_of(picture))
        for encoding, line_end in product(ENCODINGS, ("\n", "\r\n")):
            content = spelled(right, header).replace("\n", line_end).encode(encoding, "replace")
            assert passes_workshop(content, right), content
            assert passes_check(content, picture), content
            assert viewer_says(content) == "Every generation has the right cells.", content


def rows_changed(change):
    return lambda text: re.sub(r"(?m)^[.*]{40}$", lambda row: change(row[0]), text)


GLIDER = ".*./..*/***"
RIGHT = generations(cells_of(GLIDER))
WRONG = {
    "no births": lambda _: text_of(generations(cells_of(GLIDER), fault="no-births")),
    "the last left out": lambda _: text_of(RIGHT[:-1]),
    "one too many": lambda _: text_of([*RIGHT, RIGHT[1]]),
    "a header too many": lambda text: text + "Поколение 5\n",
    "the first left out": lambda _: text_of(RIGHT[1:]),
    "numbered from 1": lambda _: text_of(RIGHT, first=1),
    "numbered downwards": lambda text: re.sub(r" ([1-9])", r" -\1", text),
    "no numbers": lambda text: re.sub(r"\d", "", text),
    "no headers": lambda text: re.sub(r"П.*\n", "", text),
    "two runs": lambda text: text + text,
    "cut in a row": lambda text: text[:-9],
    "cut between rows": lambda text: text[:-41],
    "rows joined": lambda text: re.sub(r"\.\n\.", "..", text),
    "headers joined": lambda text: re.sub(r"(\d)\n", r"\1", text),
    "a row too many": lambda _: text_of([[*rows, "." * 40] for rows in RIGHT]),
    "off centre": rows_changed(lambda row: row[1:] + "."),
    "a leading space": rows_changed(lambda row: " " + row[1:]),
    "short rows": rows_changed(lambda row: row[:-1]),
    "another mark": rows_changed(lambda row: row.replace("*", "#")),
    "nothing": lambda _: "",
}


@pytest.mark.parametrize("mistake", WRONG)
@pytest.mark.parametrize("word", ["Поколение", "Step"])
def test_a_file_that_fails_check_fails_the_workshop(mistake, word):
    content = WRONG[mistake](text_of(RIGHT)).replace("Поколение", word).encode()
    assert not passes_workshop(content, RIGHT)
    # Rows that are all one short are right on a board 39 wide, unless the teacher names the board.
    assert passes_check(content, GLIDER) == (mistake == "short rows")


@pytest.mark.parametrize(
    "change",
    [lambda row: "  " + row, lambda row: row + "\n", " ".join, lambda row: row.replace("*", "O")],
    ids=["indented", "double spacing", "spaced", "letters"],
)
def test_the_workshop_also_asks_for_the_rows_that_its_task_describes(change):
    content = rows_changed(change)(text_of(RIGHT)).encode()
    assert (passes_check(content, GLIDER), passes_workshop(content, RIGHT)) == (True, False)


def test_a_program_that_passes_every_step_writes_a_file_that_check_and_the_viewer_take(tmp_path, monkeypatch):
    header = ('print("Generation", count', 'print("\\nStep", count')
    source = answer(
        "py",
        header,
        (
            "            else:\n                earlier",
            "            elif line.strip():\n                earlier",
        ),
    )
    assert blamed(source) == []
    monkeypatch.chdir(tmp_path)
    program = {"__name__": "pupil"}
    exec(source.text, program)
    program["evolve"]([list(row) for row in [*RIGHT[0], *["." * 40] * 18]])
    assert "\n\nStep 1\n" in (tmp_path / "LIFE").read_text("utf-8")
    assert passes_check((tmp_path / "LIFE").read_bytes(), GLIDER)
    with start("view LIFE", folder=tmp_path) as viewer:
        assert "Generation 0 of 4" in viewer.text


def test_period_may_not_answer_false_for_generation_0():
    verdict = verdict_on(answer("py", ("earlier.index(rows)", "earlier.index(rows) or False")), "period")
    assert (verdict.status, "False" in verdict.message.en) == ("wrong", True)
