"""The sheet, the table and the pupils' pages, from rows whose marking is given."""

import csv
import json
import re
import shutil
import subprocess
from io import BytesIO, StringIO
from types import SimpleNamespace

import pytest
from openpyxl import load_workbook

from retrolife.assignment.steps import STEP_NAMES
from retrolife.assignment.verdict import Verdict
from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.dialects.source import decode_source
from retrolife.dos.disk import Disk
from retrolife.grading.programs.marking import Program
from retrolife.grading.programs.result import ProgramResult, Trial
from retrolife.grading.reports import abilities
from retrolife.grading.reports.grades import grades_report
from retrolife.grading.scoring import USUAL_SCALE, Row, Scale
from retrolife.grading.sorting import Sorted
from retrolife.language import Text
from tests.grading.samples import GLIDER, lay_out, run_of

WHY = Text("Why.", "Почему.")
ODD_NAMES = ["007", "1-2", "=A1", "&amp;", "<r>&</r>"]


def row(pupil, signs="+" * 9, scale=USUAL_SCALE, text="x = 1", companions=None):
    """With no signs, nothing was handed in. With only ?, there is no verdict, and line 2 is to blame."""
    made = Row(pupil, Sorted(), Scale.parse(scale))
    if signs:
        meanings = {sign: seen for seen, sign in abilities.SIGNS.items()}
        seen = {step: meanings[sign] for step, sign in zip(STEP_NAMES, signs, strict=False)}
        verdicts = tuple(Verdict(step, seen[step], WHY) for step in seen if seen[step] != "unseen")
        trials = () if verdicts else (Trial(None, doubt=WHY, line=2),)
        made.work.programs["life.py"] = Program(decode_source("life.py", text.encode()), companions or {})
        made.take_best({"life.py": ProgramResult("steps", verdicts, trials, abilities=seen)})
    return made


def written(rows, form, language="en"):
    return grades_report(rows, "8a", language).as_file(form)


def test_the_workbook_carries_its_grades_and_keeps_names_as_text():
    rows = [*map(row, ODD_NAMES), row("Some", "+x+++·+++"), row("Unmarked", "?" * 9), row("Absent", "")]
    content = written(rows, "xlsx", "ru")
    grades, remarks = load_workbook(BytesIO(content), data_only=True)
    heading, *lines = list(grades.values)[: len(rows) + 1]
    assert heading[:6] == ("Ученик", "Балл", "Оценка", "Исправленный балл", "Комментарий", "Соседи")
    assert [(name.strip(), *rest[:2]) for name, *rest in lines] == [
        *((name, 100, 5) for name in ODD_NAMES),
        *(("Some", 78, 4), ("Unmarked", "?", None), ("Absent", None, None)),
    ]
    assert "".join(lines[-3][5:14]) == "+x+++·+++" and "Почему." in remarks["C7"].value
    book = load_workbook(BytesIO(content))
    formulas = [cell for sheet in book for line in sheet.rows for cell in line if cell.data_type == "f"]
    assert [cell.coordinate for cell in formulas] == [f"C{number}" for number in range(2, 10)]
    [rule] = book.active.data_validations.dataValidation
    assert (str(rule.sqref), rule.type, rule.formula1, rule.formula2) == ("D2:D9", "decimal", "0", "100")


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_in_libreoffice_the_grade_follows_a_typed_score(tmp_path):
    scale = "отлично=95,4=75,+3=50,плохо=0"
    cases = [  # the name, what was seen, what is typed, and the grade
        *((name, "+" * 9, None, "отлично") for name in ODD_NAMES[:4]),
        ("Lowered", "+" * 9, 94.5, "4"),
        ("To nothing", "+" * 9, 0, "плохо"),
        ("Raised", "+" + "x" * 8, 50, "+3"),
        ("Unmarked", "?" * 9, None, ""),
        ("By hand", "?" * 9, 95, "отлично"),
        ("Absent", "", None, ""),
        ("Late", "", 75, "4"),
    ]
    book = load_workbook(BytesIO(written([row(name, signs, scale) for name, signs, *_ in cases], "xlsx")))
    for number, (_, _, typed, _) in enumerate(cases, 2):
        book.active[f"D{number}"] = typed
    book.save(tmp_path / "marks.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    in_utf_8 = "csv:Text - txt - csv (StarCalc):44,34,76"
    command = ["soffice", profile, "--headless", "--convert-to", in_utf_8, "marks.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=300)
    _, *lines = csv.reader((tmp_path / "marks.csv").read_text("utf-8").splitlines())
    assert [(line[0], line[2]) for line in lines[: len(cases)]] == [
        (name, grade) for name, *_, grade in cases
    ]


def test_a_workbook_with_corrections_outlasts_later_runs(tmp_path, capsys):
    lay_out(tmp_path / "class", {"A/LIFE": run_of(GLIDER), "B/LIFE": run_of(GLIDER)})

    def grade():
        assert run_command(["grade", "class", "-o", "class/m.xlsx"], Host(Disk(tmp_path), "en")) == 0
        return capsys.readouterr().err

    assert grade() == grade() == ""
    book = load_workbook(tmp_path / "class/m.xlsx")
    book.active["D3"] = 0
    book.save(tmp_path / "class/m.xlsx")
    corrected = (tmp_path / "class/m.xlsx").read_bytes()
    assert "kept as class/m.xlsx.kept-1.BAK" in grade()
    assert grade() == grade() == ""
    assert (tmp_path / "class/m.xlsx.kept-1.BAK").read_bytes() == corrected


def test_csv_and_json_add_the_abilities_to_what_was_released():
    rows = [row("=A1", "+x+++·+++"), row("Absent", "")]
    heading, some, absent = csv.reader(
        StringIO(written(rows, "csv", "ru").decode("utf-8-sig")), delimiter=";"
    )
    assert ";".join(heading[:9]) == (
        "Ученик;Балл;Оценка;Программа;Файлы LIFE;Уроки;Проверенный файл;Замечания;Соседи"
    )
    assert (some[:3], some[8:10], some[13]) == (["'=A1", "78", "4"], ["верно", "ошибка"], "не написано")
    assert absent[8:] == [""] * 11
    seen = json.loads(written(rows, "json").splitlines()[0])["program"]["abilities"]
    assert (list(seen), seen["empty_line"], seen["out"]) == (list(STEP_NAMES), "wrong", "missing")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_table_shows_the_abilities_within_80_columns(language):
    wide = row("Константинопольская-Длиннофамильная Александра", "+x+++·+?+", "неудовлетворительно=0")
    wide.work.answers, wide.work.runs = 10, [SimpleNamespace(ok=True)]
    lines = grades_report([wide], "8a", language).lines()
    heading = next(at for at, line in enumerate(lines) if "123456789" in line)
    assert lines[heading].index("123456789") == next(
        line.index("+x+++·+?+") for line in lines[heading:] if "+x" in line
    )
    assert max(map(len, lines)) <= 80 and any(re.match(r"\+.(right|верно), x", line) for line in lines)


def test_only_a_pupil_with_no_verdict_has_their_source_on_their_page():
    text = "import colony\nbad = '<b>\x1b'\n" + "y" * 5000 + "\n" + "z = 1\n" * 2000
    modules = {"colony.py": b"in_module = 1", "unused.py": b"in_other = 1"}
    rows = [row("A", "?" * 9, text=text, companions=modules), row("B", text=text)]
    _, unmarked, marked = written(rows, "html").decode().split("<section")
    listing = unmarked.partition("Source: life.py")[2]
    assert "  1 import colony\n<b>  2 bad = &#x27;&lt;b&gt;?&#x27;</b>\n  3 yyy" in listing
    assert "y…\n" in listing and "1000 z = 1</pre>" in listing and "1000 lines of 2003" in listing
    assert "in_module" in listing and "in_other" not in listing
    assert "<span>Score</span><span></span>" in unmarked and "colony" not in marked
