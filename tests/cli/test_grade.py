import json

import pytest

from retrolife.assignment.templates import starter
from retrolife.cli import confining
from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.dialects.python.dialect import PYTHON
from retrolife.dos.disk import Disk
from retrolife.grading.scoring import USUAL_SCALE, Scale
from retrolife.grading.sorting import questions
from retrolife.language import Text
from tests.grading.samples import (
    GLIDER,
    NO_BIRTHS,
    lay_out,
    lesson_marks,
    needs_sandbox,
    run_nothing,
    run_of,
    source,
)

RIGHT, WRONG = run_of(GLIDER), run_of(GLIDER, *NO_BIRTHS)
FIRST = {"first.py": source("first.py"), "colony.py": source("colony.py")}
ASKED = sorted(questions())


@pytest.fixture
def grade(tmp_path, capsys):
    def call(files, *arguments, name="class"):
        lay_out(tmp_path / "class", files)
        status = run_command(["grade", name, *arguments], Host(Disk(tmp_path), "en"))
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def rows(grade):
    def call(files, *arguments, **options):
        lines = grade(files, "--json", *arguments, **options)[1].splitlines()
        return {row["pupil"]: row for row in map(json.loads, lines)}

    return call


@pytest.fixture
def no_sandbox(monkeypatch):
    monkeypatch.setattr(confining, "why_no_sandbox", lambda: Text("none here", "её нет"))


@pytest.fixture
def unrun(monkeypatch):
    run_nothing(monkeypatch)


def test_everybody_has_a_row_in_russian_order(rows):
    found = rows(
        {
            "Яковлев/src/жизнь.py": source("plain.py"),
            "Ёлкин.zip": {"работа/life.py": source("plain.py", "i + 2", "i + 1")},
            "Егоров.zip": FIRST,
            "Жуков": None,
            "Белова.rar": b"Rar!\x1a\x07\x00",
            "Антонов/essay.txt": b"I did not have time.",
            "Волков/LIFE": WRONG,
        },
        "--trust",
    )
    assert [(name, row["ok"], row["grade"], row["marked"]) for name, row in found.items()] == [
        ("Антонов", False, None, False),
        ("Белова", False, None, False),
        ("Волков", False, "2", True),
        ("Егоров", True, "4", True),
        ("Ёлкин", False, "4", True),
        ("Жуков", False, None, True),
        ("Яковлев", True, "5", True),
    ]
    assert all(row["remarks"] for row in found.values() if not row["ok"])
    assert (found["Ёлкин"]["score"], found["Егоров"]["score"]) == (89, 89)  # a wrong near, and no generator


def test_a_teacher_may_set_only_program_1_and_add_starts(grade, rows, tmp_path):
    (tmp_path / "own.cells").write_text("OO.OO\n")
    picky = source(
        "colony.py",
        "    seen = []\n",
        "    seen = []\n    assert len({x for x, _ in cells}) != 4 or len(cells) != 4\n",
    )
    files = {"A.zip": FIRST, "B.zip": FIRST | {"colony.py": picky}}
    found = rows(files, "--trust", "--program-1", "--pattern", "own.cells")
    assert [(row["score"], row["grade"]) for row in found.values()] == [(100, "5"), (88, "4")]
    assert [run["start"] for run in found["B"]["program"]["runs"] if run["status"] != "right"] == [
        "own.cells"
    ]
    (tmp_path / "own.cells").write_text("O" * 39)
    status, _, complaint = grade(files, "--pattern", "own.cells")
    assert status == 2 and "own.cells: a start must have cells, and fit the 38x19" in complaint


def test_without_a_sandbox_no_python_runs_unless_trusted(grade, rows, tmp_path, no_sandbox):
    trace = tmp_path / "it-ran"
    files = {"Example.py": f"open({str(trace)!r}, 'w')".encode(), "Other/LIFE": RIGHT}
    assert all(words in grade(files)[2] for words in ("none here", "retrolife web", "--trust"))
    found = rows(files)
    assert not trace.exists()
    assert (found["Example"]["marked"], found["Example"]["grade"], found["Other"]["ok"]) == (
        False,
        None,
        True,
    )
    assert "--trust" in found["Example"]["remarks"][0]
    assert "your own rights" in grade(files, "--trust")[2]
    assert trace.exists()


def test_without_a_sandbox_pascal_is_marked_and_nothing_is_said(grade, no_sandbox):
    status, _, errors = grade({"Example.pas": source("plain.pas")})[:3]
    assert (status, "sandbox" in errors) == (0, False)


@needs_sandbox
def test_the_sandbox_is_used_even_with_trust(grade, tmp_path):
    code = f"open({str(tmp_path / 'it-ran')!r}, 'w')".encode()
    assert grade({"Example.py": code, "Other.py": code}, "--trust")[::2] == (1, "")
    assert not (tmp_path / "it-ran").exists()


@pytest.mark.parametrize(
    ("others", "taken", "why"),
    [
        (["черновик.py", "life.py", "old/life.py"], "life.py", "drafts"),
        (["life_final.py", "life_v9.py"], "life_final.py", "earns the most"),
        (["life.py", "life_не_готово.py", "1_подготовка.py"], "life.py", "earns the most"),
        (["life2.py", "life10.py", "life.py"], "life10.py", "earns the most"),
    ],
)
def test_it_says_which_source_it_took(rows, unrun, others, taken, why):
    row = rows({"Example.zip": dict.fromkeys(others, source("plain.py"))})["Example"]
    assert row["program"]["file"] == taken
    assert why in row["remarks"][0]
    assert all(name in row["remarks"][0] for name in others)


ONE_STEP = b"def empty_line(i, gen): return '*' not in gen[i]\n"
TWO_STEPS = ONE_STEP + b"def empty_col(j, gen): return all(row[j] == '.' for row in gen)\n"


def test_where_names_do_not_tell_the_version_that_earns_most_is_taken(rows):
    files = {"life1.py": TWO_STEPS, "life2.py": ONE_STEP, "old.py": source("plain.py")}
    row = rows({"Example.zip": files}, "--trust")["Example"]
    assert (row["program"]["file"], row["score"]) == ("life1.py", 22)
    assert "it earns the most" in row["remarks"][0]


@pytest.mark.parametrize("name", ["test_life.py", "TestLife.py", "tests/all.py", "proverka.py"])
def test_a_program_stays_the_program_when_its_test_imports_it(rows, name):
    files = {"life.py": source("plain.py"), name: b"import life\nassert life.near\n"}
    row = rows({"Example.zip": files}, "--trust")["Example"]
    assert (row["program"]["file"], row["score"]) == ("life.py", 100)
    assert name in row["remarks"][0]


def test_of_many_sources_the_final_one_and_the_longest_are_marked(rows):
    scraps = {f"scrap{number}.py": b"print()" for number in range(4)}
    padded = {f"long{number}.py": ONE_STEP + b"#" * 999 for number in range(4)}
    files = {"A.zip": scraps | {"a.py": TWO_STEPS}, "B.zip": padded | {"итог.py": TWO_STEPS}}
    assert [row["program"]["file"] for row in rows(files, "--trust").values()] == ["a.py", "итог.py"]


def test_a_word_of_a_pupils_name_makes_no_draft(rows):
    files = {"Ученик Старый/Ученик Старый.life": WRONG, "Ученик Старый/LIFE": RIGHT}
    files |= {"Ученик Старый/старая.life": RIGHT, "Ученик Старый/oldest.life": WRONG}
    assert [each["file"] for each in rows(files)["Ученик Старый"]["files"]] == [
        *("LIFE", "oldest.life", "Ученик Старый.life")
    ]


def test_a_module_is_found_under_the_name_that_it_was_sent_with(rows):
    files = {
        "pupila_LATE_12_3456_first-1.py": FIRST["first.py"],
        "pupila_12_3457_colony-1.py": FIRST["colony.py"],
    }
    [row] = rows(files, "--trust").values()
    assert (row["pupil"], row["program"]["file"], row["score"]) == ("pupila", "first-1.py", 89)
    assert row["remarks"][0] == "Handed in late. No points are lost."


def test_only_the_last_version_in_teams_counts(rows):
    runs = {"A/Life/Version 2/LIFE": WRONG, "A/Life/Version 10/LIFE": RIGHT, "B/Life/Version 1/LIFE": RIGHT}
    found = rows({f"Submitted files/{name}": run for name, run in runs.items()})
    assert {name: row["score"] for name, row in found.items()} == {"A": 100, "B": 100}
    assert "Life/Version 2/LIFE" in found["A"]["remarks"][1]


def test_work_in_doubt_gets_no_grade_though_it_is_right(grade, rows):
    files = dict.fromkeys(["life.py", "main.py", "game.py", "board.py"], source("plain.py"))
    found = rows(files, "--trust").values()
    assert [(row["score"], row["grade"], row["marked"]) for row in found] == [(100, None, False)] * 4
    assert all("one pupil's or several" in row["remarks"][0] for row in found)


@pytest.mark.parametrize("size", [50_000, 1 << 20])
@pytest.mark.parametrize("name", ["A/life.pas", "A/life.py", "life.pas", "A/LIFE", "A/notes.txt"])
def test_no_source_stalls_the_class(rows, unrun, name, size):
    """Work that grew as the square of the size would take more than an hour."""
    found = rows({name: b"{" * size, "B/LIFE": RIGHT}, "--require", "files")
    assert [row["ok"] for row in found.values()].count(True) == 1 and len(found) == 2


def test_an_untouched_starter_is_no_program(rows, unrun):
    blank = starter(PYTHON, "ru").encode()
    found = rows({"A.zip": {"life.py": blank}, "B.zip": {"life.py": blank, "a.py": ONE_STEP}, "C.pas": b""})
    assert [row["program"] and row["program"]["file"] for row in found.values()] == [None, "a.py", None]
    assert (found["A"]["grade"], found["A"]["remarks"]) == (
        None,
        ["Left out as empty, or as the untouched starter: life.py."],
    )


@pytest.mark.parametrize(
    ("names", "pupils"),
    [
        (["Иванов", "Иванов (1)", "Иванова", "Орлов", "Орлов_исправленный"], ["Иванов", "Иванова", "Орлов"]),
        (["life", "life (1)", "life (2)"], None),
        (["life_Иванов", "Жизнь Петров"], None),
        (["Ученик (1)", "Ученик (2)"], None),
    ],
)
def test_one_pupils_copies_are_joined_and_nobody_else_is(rows, unrun, names, pupils):
    assert sorted(rows({f"{name}.py": ONE_STEP for name in names})) == sorted(pupils or names)


def test_a_second_hand_in_takes_the_place_of_the_first(rows):
    [row] = rows({"A.zip": {"LIFE": WRONG}, "A (1).zip": {"LIFE": RIGHT}}).values()
    assert (row["score"], row["files"][0]["file"]) == (100, "A (1).zip/LIFE")
    assert "A.zip, A (1).zip" in row["remarks"][1]
    assert "later copy has them too: A.zip/LIFE" in row["remarks"][2]


def test_a_folder_and_a_zip_of_one_name_keep_their_files_apart(rows):
    row = rows({"A/life.py": ONE_STEP, "A.zip": {"life.py": TWO_STEPS}}, "--trust")["A"]
    assert (row["program"]["file"], row["score"]) == ("A.zip/life.py", 22)


def test_neither_of_a_folder_and_a_zip_of_one_name_is_the_later(rows):
    assert rows({"A/LIFE": WRONG, "A.zip": {"LIFE": RIGHT}})["A"]["score"] == 50


def test_a_source_from_notepad_is_a_source(rows, unrun):
    assert rows({"Example.py.txt": ONE_STEP})["Example"]["program"]["file"] == "Example.py.txt"


def test_a_program_is_required_where_half_the_class_has_one(rows, unrun):
    files = {"A/LIFE": RIGHT, "A/essay.docx": b"\0", "B.py": ONE_STEP, "Absent": None}
    assert rows(files)["A"]["score"] == 25
    assert "essay.docx" in rows(files)["A"]["remarks"][1]
    assert rows(files, "--require", "files")["A"]["score"] == 100
    assert rows(files | {"C/LIFE": RIGHT})["A"]["score"] == 100


def test_a_left_over_life_costs_nothing_and_an_unread_archive_may_hold_the_final_version(rows):
    files = {"A.zip": FIRST | {"LIFE": WRONG}, "B.zip": {"life.py": ONE_STEP, "final.rar": b"Rar!\x1a"}}
    found = rows(files, "--trust")
    assert (found["A"]["score"], found["A"]["ok"], found["B"]["marked"]) == (89, False, False)


def test_alike_sources_are_noted_but_untouched_starters_are_not(rows, unrun):
    blank = starter(PYTHON, "ru").encode()
    sources = [source("plain.py"), source("plain.py", "gen", "pole"), source("terse.py"), blank, blank]
    found = rows({f"{name}.py": content for name, content in zip("ABCDE", sources, strict=True)})
    assert [row["same_as"] for row in found.values()] == [["B"], ["A"], [], [], []]


def test_lessons_join_in_and_never_lower_a_score_unless_required(rows):
    files = {
        "Few.zip": {"LIFE": RIGHT} | lesson_marks("", ASKED[:1]),
        "All.zip": {"LIFE": WRONG}
        | lesson_marks("", ASKED[:9])
        | lesson_marks("A", ASKED, "marks/" + "a" * 16),
        "Reset.zip": {"LIFE": RIGHT} | lesson_marks("", ASKED, f"marks/{'b' * 16}/reset-1"),
    }
    found = rows(files)
    assert [row["score"] for row in found.values()] == [50, 100, 100]
    assert (found["All"]["lessons"]["answered"], found["Reset"]["lessons"]) == (len(ASKED), None)
    assert rows(files, "--require", "lessons")["Reset"]["score"] == 50
    assert rows(files, "--require", "program")["Reset"]["score"] == 25


def test_a_shared_marks_folder_is_dealt_out_by_name(rows):
    marks = lesson_marks("пётр", ASKED[:3]) | lesson_marks("Анна", ASKED[:2], "marks/" + "c" * 16)
    found = rows({"Петр/LIFE": RIGHT} | marks)
    assert {name: row["lessons"]["answered"] for name, row in found.items()} == {"Анна": 2, "Петр": 3}


def test_one_pupils_own_zip_is_one_row(rows):
    files = {"Example.zip": {"LIFE": RIGHT, "task-3/LIFE": RIGHT} | lesson_marks("", ASKED[:1])}
    found = rows(files, name="class/Example.zip")
    assert (list(found), len(found["Example"]["files"])) == (["Example"], 2)


def test_a_program_is_never_taken_for_the_teachers_note(grade, rows, unrun):
    files = {"задание.py": b"print()", "задание 2.docx": b"", "Example/LIFE": RIGHT}
    assert list(rows(files)) == ["Example", "задание"]
    assert "work: задание 2.docx" in grade(files)[2]


def test_the_scale_can_be_changed_and_is_stated(grade):
    status, out, _ = grade({"A/LIFE": RIGHT, "B/LIFE": WRONG}, "--scale", "незачёт=0, зачёт=60")
    assert status == 1
    assert [line.split()[-1] for line in out.splitlines() if line[:2] in ("A ", "B ")] == ["зачёт", "незачёт"]
    assert "зачёт from 60" in " ".join(out.split())


@pytest.mark.parametrize(
    ("score", "given"),
    [(100, "5"), (95, "5"), (94, "4"), (75, "4"), (74, "3"), (50, "3"), (49, "2"), (0, "2")],
)
def test_a_grade_begins_at_its_least_score(score, given):
    assert Scale.parse(USUAL_SCALE).grade(score) == given


def test_a_score_of_exactly_50_or_75_keeps_its_grade(rows):
    found = rows({"A/1": RIGHT, "A/2": WRONG, "B/1": RIGHT, "B/2": RIGHT, "B/3": RIGHT, "B/4": WRONG})
    assert [(row["score"], row["grade"]) for row in found.values()] == [(50, "3"), (75, "4")]


@pytest.mark.parametrize("scale", ["", "5", "5=90", "5=101,2=0", "5=0,4=0", "=0"])
def test_a_bad_scale_is_refused(grade, scale):
    status, out, error = grade({"A/LIFE": RIGHT}, "--scale", scale)
    assert (status, out, "least score" in error) == (2, "", True)


@pytest.mark.parametrize(
    ("arguments", "name", "why"),
    [
        ([], "absent", "no such folder"),
        ([], "class/A/LIFE", "neither a folder nor a zip"),
        ([], "class/B", "no pupil's work"),
        (["-o", "class/A/LIFE"], "class", "LIFE"),
        (["-o", "a.pdf"], "class", ".xlsx"),
        (["-o", "a.xlsx", "--json"], "class", "cannot be saved"),
    ],
)
def test_bad_input_is_named(grade, tmp_path, arguments, name, why):
    status, _, error = grade({"A/LIFE": RIGHT, "B": None}, *arguments, name=name)
    assert (status, why in error, (tmp_path / "class/A/LIFE").read_bytes()) == (2, True, RIGHT)


def test_the_report_has_a_page_a_pupil_with_each_mistake_pictured(grade, tmp_path):
    lay_out(
        tmp_path, {"class.zip": {"<b>/LIFE": WRONG, "Late/LIFE": run_of(GLIDER, "in seen", "in seen[1:]")}}
    )
    grade({}, "-o", "report.html", name="class.zip")
    _, wrong, late = (tmp_path / "report.html").read_text(encoding="utf-8").split("<section")
    assert "<h1>&lt;b&gt;</h1>" in wrong
    assert 'class="marked"' in wrong
    assert "<pre>Поколение 5" in late


def test_a_pupils_page_tells_of_each_part_and_points_at_an_error(grade, tmp_path):
    broken = source("plain.py", "def near(i, j, gen):", "def near(i, j, gen):\n    1 / 0")
    files = {
        **{f"Broken/{name}": content for name, content in lesson_marks("Broken", ASKED[:2]).items()},
        "Broken/life.py": broken,
        "Right/life.zip": FIRST,
        "Wrong/life.zip": {**FIRST, "colony.py": source("colony.py", *NO_BIRTHS)},
    }
    grade(files, "--trust", "-o", "report.html")
    _, erring, right, wrong = (tmp_path / "report.html").read_text(encoding="utf-8").split("<section")
    line = broken.decode().splitlines().index("    1 / 0") + 1
    assert f"<b>{line:3}     1 / 0</b>" in erring and "Neighbours (near)" in erring
    assert f"Questions answered: 2 of {len(ASKED)}." in erring
    assert "89 / 100" in right and "goes wrong" not in right
    assert "goes wrong at generation 1" in wrong and "The cells that differ are boxed." in wrong


def test_a_report_in_another_form_is_no_pupil(grade, rows, tmp_path):
    for name in ("m.xlsx", "m.xlsx", "out.html", "end.txt"):
        grade({"A/LIFE": RIGHT, "B/LIFE": WRONG}, "-o", f"class/{name}")
    (tmp_path / "class/m.xlsx.BAK").write_bytes((tmp_path / "class/m.xlsx").read_bytes())
    assert list(rows({"kim.txt": b"I did not have time."})) == ["A", "B", "kim"]


def test_a_damaged_workbook_does_not_stop_the_class(rows, tmp_path):
    book = (lay_out(tmp_path, {"book.zip": {"xl/workbook.xml": b"x"}}) / "book.zip").read_bytes()
    damaged = book[:-6] + b"\xff\xff\x00\x00" + book[-2:]  # its entry now lies before the file's start
    assert rows({"A/LIFE": RIGHT, "B/LIFE": RIGHT, "B/table.xlsx": damaged})["B"]["ok"]


def test_the_last_report_is_no_pupil(grade):
    for _ in range(3):
        assert grade({"A/LIFE": RIGHT}, "-o", "class/8a.txt")[:2] == (0, "All right: 1 of 1.\n")
