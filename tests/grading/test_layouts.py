"""A class as it really arrives. `check` and `grade` must see the same pupils in every layout."""

import json
import random

import pytest

from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.course.progress import Progress
from retrolife.dos.disk import Disk
from retrolife.grading.handover.packing import packed, to_hand_in
from retrolife.grading.roster.pupils import roster
from tests.grading.samples import DATA, GLIDER, lay_out, lesson_marks, run_nothing, run_of
from tests.grading.test_roster import zipped

RUN, PROGRAM, PDF = run_of(GLIDER), b"print('life')\n", b"%PDF-1.4"
ONE, TWO = "Ученик Первый", "Ученик Второй"
MARKS = lesson_marks("", [("rules", "survival")])


def content_of(name):
    if name.endswith(".zip"):
        return zipped({"life.py": PROGRAM})
    if name.endswith((".py", ".pas")):
        return b"import colony\n" if "first" in name else PROGRAM
    return PDF if name.endswith((".pdf", ".html", ".docx")) else MARKS.get(name, RUN)


@pytest.fixture
def pupils(tmp_path, capsys, monkeypatch):
    """Each pupil's number of files, with a ? after the name of one in doubt. Both commands must agree."""
    run_nothing(monkeypatch)

    def call(names, top="class.zip", class_list=None):
        files = [(name, content_of(name)) for name in names]
        lay_out(
            tmp_path, {top: zipped(files)} if top.endswith(".zip") else {f"{top}/{a}": b for a, b in files}
        )
        if class_list:
            (tmp_path / "list.txt").write_text("\n".join(class_list), "utf-8")
        with roster(Disk(tmp_path), [top], class_list and "list.txt") as found:
            works = found.works
            kept = {file.path for file in found.files() + found.left_out}
            assert len(kept) == len(found.files() + found.left_out) == len(names)
        for command in ("check", "grade"):
            options = ["--pupils", "list.txt"] if class_list else []
            assert run_command([command, top, "--json", *options], Host(Disk(tmp_path), "en")) < 2
            rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
            assert list(dict.fromkeys(row["pupil"] for row in rows)) == [work.pupil for work in works]
        assert not [row for row, work in zip(rows, works, strict=True) if work.doubts and row["grade"]]
        return {work.pupil + "?" * bool(work.doubts): len(work.files) for work in works}

    return call


LAYOUTS = {
    "Moodle, flat": (
        [f"{ONE}_1_assignsubmission_file_{name}" for name in ("life.py", "LIFE", "my_work.zip")]
        + [f"{TWO}_2_assignsubmission_onlinetext_onlinetext.html"],
        {ONE: 3, TWO: 1},
    ),
    "Moodle, in folders": (
        [
            f"{ONE}_1_assignsubmission_file_/LIFE",
            f"{ONE}_1_assignsubmission_onlinetext/onlinetext.html",
            f"{TWO}_2_assignsubmission_file/src/life.py",
        ],
        {ONE: 2, TWO: 1},
    ),
    "Moodle, one pupil": ([f"{ONE}_1_assignsubmission_file/{name}.py" for name in ("a", "b")], {ONE: 2}),
    "Moodle, namesakes": (
        [f"Participant_{number}_assignsubmission_file_LIFE" for number in (7, 8)],
        {"Participant (7)": 1, "Participant (8)": 1},
    ),
    "Canvas": (
        [
            "pupila_12_345_life.py",
            "pupila_12_346_LIFE",
            "pupilb_LATE_13_347_life-1.py",
            "pupilc_14_text.html",
            "ученикпервый_late_15_link.html",
            "pupil_d_16_348_work.zip",
        ],
        {"pupila": 2, "pupilb": 1, "pupilc": 1, "ученикпервый": 1, "pupil_d": 1},
    ),
    "Canvas, anonymous": (
        ["anon_aB3dE_345_life.py", "anon_aB3dE_346_LIFE", "LATE_anon_x9YzQ_347_life.py"],
        {"anon (aB3dE)": 2, "anon (x9YzQ)": 1},
    ),
    "numbers that are not Canvas's": (
        ["inf_8_1_Kim.py", "inf_8_2_Lee.py", "inf_9_2024_Kim.py", "inf_9_2024_Lee.py"],
        dict.fromkeys(["inf_8_1_Kim", "inf_8_2_Lee", "inf_9_2024_Kim", "inf_9_2024_Lee"], 1),
    ),
    "Google Classroom": (
        [f"Жизнь 8А/{name}" for name in (f"life - {ONE}.py", f"LIFE - {ONE}", f"{TWO} - Жизнь.py")],
        {ONE: 2, TWO: 1},
    ),
    "a title that is not Classroom's": (
        ["Kim - Big Gun.py", "Lee - Big Gun.py"],
        {"Kim - Big Gun": 1, "Lee - Big Gun": 1},
    ),
    "Teams": (
        [f"Student Work/Submitted files/{name}/Life/Version 1/LIFE" for name in (ONE, TWO)],
        {ONE: 1, TWO: 1},
    ),
    "the task beside the class": ([f"8А/{ONE}/LIFE", f"8А/{TWO}/LIFE", "Конвей.pdf"], {ONE: 1, TWO: 1}),
    "the task among the pupils": ([f"{ONE}/LIFE", f"{TWO}.pdf", "Игра Жизнь.pdf"], {ONE: 1, TWO: 1}),
    "a folder of papers": (["Материалы/Конвей.pdf", "inf/Kim/LIFE", "inf/Lee/LIFE"], {"Kim": 1, "Lee": 1}),
    "wrappers of any name": ([f"Осень/Вторник/{name}.py" for name in (ONE, TWO)], {ONE: 1, TWO: 1}),
    "logins in wrappers": (["Домашка/8А/kim.py", "Домашка/8А/lee.py"], {"kim": 1, "lee": 1}),
    "a class of one": ([f"Домашка/8А/{ONE}/src/life.py"], {ONE: 1}),
    "late work": (
        [f"{ONE}/LIFE", f"late/{TWO}.py", "late/pupil-3.py"],
        {ONE: 1, TWO: 1, "pupil-3": 1},
    ),
    "two classes": (
        ["8А/Kim/LIFE", "8А/Lee/LIFE", "8Б/Kim/LIFE"],
        {"Kim (8А)": 1, "Kim (8Б)": 1, "Lee": 1},
    ),
    "a pupil's own folders": ([f"{ONE}/Пушка/LIFE", f"{ONE}/Корабль/LIFE", f"{TWO}/LIFE"], {ONE: 2, TWO: 1}),
    "a surname like a word for final": (
        ["Ученица/LIFE", "Ученица Чистова/LIFE"],
        {"Ученица": 1, "Ученица Чистова": 1},
    ),
    "a surname that is a word for draft": (
        ["Ученик/LIFE", "Ученик Старый/LIFE"],
        {"Ученик": 1, "Ученик Старый": 1},
    ),
    "a name with a label": (
        ["Kim/LIFE", "Kim_final/LIFE", "Lee/LIFE", "Lee (1)/LIFE"],
        {"Kim?": 2, "Lee": 2},
    ),
    "four sources": (
        ["life.py", "main.py", "cells.py", "draw.py"],
        dict.fromkeys(["life?", "main?", "cells?", "draw?"], 1),
    ),
    "four sources in a wrapper": (
        [f"Домашка/{name}.py" for name in "1234"],
        {f"{name}?": 1 for name in "1234"},
    ),
    "four pupils": (
        [f"{name}.py" for name in ("kim", "lee", "li", "yu")],
        dict.fromkeys(["kim", "lee", "li", "yu"], 1),
    ),
    "downloads": (["LIFE", "LIFE (1)"], {"LIFE?": 1, "LIFE (1)?": 1}),
    "runs under numbers": (["1", "2", "3"], {"class?": 3}),
    "two who forgot their names": (
        [f"{ONE}.py", f"{TWO}.py", "life.py", "main.py"],
        {ONE: 1, TWO: 1, "life?": 1, "main?": 1},
    ),
    "one program and its helpers": (
        ["first.py", "colony.py", "test_first.py", "LIFE", "old/life.py"],
        {"class": 5},
    ),
    "logins under two wrappers": (
        [f"Осень/Вторник/{name}/LIFE" for name in ("kim", "lee")],
        {"kim": 1, "lee": 1},
    ),
    "logins under what may be a name": (
        [f"8А/Вторник/{name}.py" for name in ("kim", "lee")],
        {"Вторник?": 2},
    ),
    "folders of nobody's": (["lab1/LIFE", "lab2/LIFE"], {"lab1?": 1, "lab2?": 1}),
    "a lone pupil's runs": (["pupil-1/pent.life", "pupil-1/gl.life"], {"pupil-1": 2}),
    "logins under what looks like a name": (
        ["Computer Science/kim/LIFE", "Computer Science/lee/LIFE"],
        {"Computer Science?": 2},
    ),
    "numbered students": (["student1.life", "student2.life"], {"student1": 1, "student2": 1}),
    "drafts of two names": (["Kim_test.py", "Lee_test.py"], {"Kim_test": 1, "Lee_test": 1}),
    "a source and a zip": (["Kim.py", "life.zip"], {"Kim?": 1, "life?": 1}),
    "a project": (["src/life.py", "tests/life.py"], {"class": 2}),
    "versions under one name": (["Kim/Соснов_1.py", "Kim/Соснов_2.py", "Lee/LIFE"], {"Kim": 2, "Lee": 1}),
    "two people in one folder": ([f"Kim/{ONE}.py", f"Kim/{TWO}.py", "Lee/LIFE"], {"Kim?": 2, "Lee": 1}),
    "two groups, of folders and of files": (
        [
            "morning/kim/LIFE",
            "morning/lee/LIFE",
            *(f"evening/{name}.life" for name in ("li", "wu", "xu", "yu")),
        ],
        {"evening?": 4, "morning?": 2},
    ),
    "oddly named folders of one pupil": (
        [f"{ONE}/early/LIFE", f"{ONE}/later/LIFE", "kim/tries/LIFE", "kim/alpha.py", "kim/beta.py"],
        {"kim": 3, ONE: 2},
    ),
    "both folders of Teams": (
        [f"{folder} files/{name}/Life/LIFE" for folder in ("Submitted", "Working") for name in "AB"],
        {f"{name} ({folder} files)": 1 for folder in ("Submitted", "Working") for name in "AB"},
    ),
    "a stray program beside the marks": (
        ["A/LIFE", "B/LIFE", "life.py", *MARKS],
        {"A": 1, "B": 1, "life": 1, "marks": 1},
    ),
    "a hand-in with no comment": (
        ["life.py", "life2.py", "original/life.py", "опыты/LIFE", *MARKS],
        {"class": 5},
    ),
}


@pytest.mark.parametrize("top", ["class", "class.zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout(pupils, layout, top):
    names, wanted = LAYOUTS[layout]
    assert pupils(names, top) == wanted


@pytest.mark.parametrize(
    "names", [["mine.py"], ["zhiznj/mine.py", "zhiznj/LIFE"], ["essay.docx"], ["LIFE", "pent.life"]]
)
def test_a_zip_under_a_pupils_name_is_that_pupils(pupils, names):
    assert pupils(names, f"{ONE}.zip") == {ONE: len(names)}


@pytest.mark.parametrize("names", [[], ["mine.py"], ["mine.py", "other.py", "gun.life", "ship.life"]])
def test_a_zip_with_marks_is_a_hand_in_whatever_its_files_are_called(pupils, names):
    assert pupils([*names, *MARKS], "work.zip") == {"work": len(names) + 1}


@pytest.mark.parametrize("top", ["Computer Science - Life.zip", "inf_12_345_all.zip", f"{ONE}.zip"])
def test_a_class_is_never_one_pupil_because_of_its_zips_name(pupils, top):
    assert pupils(["pupil-1/LIFE", "pupil-2/LIFE"], top) == {"pupil-1": 1, "pupil-2": 1}
    assert all(
        name.endswith("?") or count == 1 for name, count in pupils(["kim/LIFE", "lee/LIFE"], top).items()
    )


def test_two_entries_of_one_name_may_be_namesakes_until_the_list_says_not(pupils):
    names = [f"{ONE}/LIFE", f"{ONE}/LIFE", f"{TWO}.zip", f"{TWO}.zip", "Kim.py"]
    assert pupils(names) == {f"{ONE}?": 2, f"{TWO}?": 2, "Kim": 1}
    assert pupils(names, class_list=[ONE, TWO, "Kim"]) == {ONE: 2, TWO: 2, "Kim": 1}


FOUR = ["life.py", "main.py", "cells.py", "draw.py"]


@pytest.mark.parametrize(
    ("names", "top", "class_list", "wanted"),
    [
        (FOUR, "Первый.zip", [ONE, TWO], {ONE: 4, TWO: 0}),
        (["Kim.py", "cells.py", "LIFE"], "Kim.zip", ["Kim", "Lee"], {"Kim": 3, "Lee": 0}),
        (
            ["Вторник/Kim.py", "Вторник/Lee.py", "Yu/LIFE"],
            "class",
            ["Kim", "Lee", "Yu"],
            {"Kim": 1, "Lee": 1, "Yu": 1},
        ),
        (FOUR, "class", [ONE], {ONE: 4}),
        (["a.py", "b.py", "c.py"], "class", ["A", "B", "C", "D"], {"A": 1, "B": 1, "C": 1, "D": 0}),
        (["Kim/LIFE", "Kim_final/LIFE", "kim.py"], "class", ["Kim Alpha"], {"Kim Alpha": 3}),
        (
            ["Ученица/LIFE", "Ученица Чистова/LIFE"],
            "class",
            ["Ученица", "Чистова Ученица"],
            {"Ученица": 1, "Чистова Ученица": 1},
        ),
        (
            ["Ученица/LIFE", "Ученица Чистова/LIFE"],
            "class",
            ["Ученица"],
            {"Ученица": 1, "Ученица Чистова?": 1},
        ),
        (["Ученик/LIFE", f"{ONE}/LIFE"], "class", [ONE, TWO], {"Ученик?": 1, ONE: 1, TWO: 0}),
        (
            ["kimalpha_1_234_LIFE", "betalee_2_235_LIFE"],
            "class",
            ["Alpha Kim", "Beta Lee"],
            {"Alpha Kim": 1, "Beta Lee": 1},
        ),
        (["kim_1_234_LIFE", "kim_2_235_LIFE"], "class", ["Kim"], {"Kim": 0, "kim (1)?": 1, "kim (2)?": 1}),
        (
            ["Kim/LIFE", "Lee/LIFE"],
            "class",
            ["Kim", "Kim", "Lee"],
            {"Kim": 0, "Kim (2)": 0, "Kim (class)?": 1, "Lee": 1},
        ),
        (
            ["inf/kim.py", "inf/lee.py", "yu.pdf"],
            "class",
            ["Kim", "Lee", "Yu"],
            {"Kim": 1, "Lee": 1, "Yu": 1},
        ),
    ],
)
def test_the_class_list_settles_doubts_and_guesses_nothing(pupils, names, top, class_list, wanted):
    assert pupils(names, top, class_list) == wanted


def rows_of(command, folder, capsys, *arguments):
    run_command([command, *arguments, "--json"], Host(Disk(folder), "en"))
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("command", ["check", "grade"])
def test_a_hand_in_zip_alone_is_one_pupil(tmp_path, capsys, command):
    disk = Disk(
        lay_out(tmp_path / "disk", {f"{ONE}.life": RUN, f"{TWO}.life": RUN, "опыты/LIFE": RUN}), confined=True
    )
    Progress(disk, "pupil").record_steps(["near"])
    names = [path.relative_to(disk.folder).as_posix() for path in disk.folder.rglob("*") if path.is_file()]
    (tmp_path / "today.zip").write_bytes(packed(disk, to_hand_in(disk, names, Progress(disk, "pupil"))))
    (tmp_path / "released.zip").write_bytes((DATA / "release-1.1.0/hand-in.zip").read_bytes())
    for name in ("today", "released"):
        assert {row["pupil"] for row in rows_of(command, tmp_path, capsys, f"{name}.zip")} == {name}


def test_the_list_is_no_pupil_and_is_never_replaced(tmp_path, capsys):
    lay_out(tmp_path, {"class/Kim.life": RUN, "class/наши.txt": b"Kim\nLee"})
    options = ["--pupils", "class/наши.txt"]
    for arguments in (["check", "class"], ["check", "class/Kim.life"], ["grade", "class"]):
        kim, lee = rows_of(arguments[0], tmp_path, capsys, arguments[1], *options)
        assert (kim["pupil"], kim["ok"], lee["pupil"], lee["ok"]) == ("Kim", True, "Lee", False)
        assert "Nothing was handed in." in str(lee)
        assert run_command([*arguments, *options, "-o", options[1]], Host(Disk(tmp_path), "en")) == 2


FORMS = [
    "{name}/{file}",
    "{name}/src/{file}",
    "{name}_{id}_assignsubmission_file_{file}",
    "{name}_{id}_assignsubmission_file/{file}",
    "{name}/Life/Version 1/{file}",
]
OWN_FILES = ["life.py", "LIFE", "main.py", "life_old.py", "моя.pas", "Отчёт.docx", "work.zip", "опыты/LIFE"]


@pytest.mark.parametrize("seed", range(40))
def test_a_generated_class_has_the_pupils_that_it_was_made_of(pupils, seed):
    pick = random.Random(seed)
    wrapper = "".join(
        f"{name}/" for name in pick.sample(["8А", "Домашка", "Осень", "class"], pick.randrange(4))
    )
    names = [
        pick.choice([wrapper, ""]) + name
        for name in pick.sample(["Игра Жизнь.pdf", "задание.docx"], seed % 3)
    ]
    wanted = {}
    for number, name in enumerate(
        pick.sample([ONE, TWO, "Ученица", "Ученица Чистова", "pupil-7"], pick.randint(2, 5))
    ):
        form = pick.choice(FORMS)
        own = pick.sample(OWN_FILES if "/{file}" in form else OWN_FILES[:-1], pick.randint(1, 4))
        names += [wrapper + form.format(name=name, id=number, file=file) for file in own]
        wanted[name] = len(own)
    top = pick.choice(["class", "class.zip", "Вторник.zip"])
    assert pupils(names, top) == wanted
    assert pupils(names, top, [*wanted, "Absent"]) == wanted | {"Absent": 0}
