import subprocess
import sys

import pytest

from retrolife.course import all_lessons
from retrolife.testing import start


def printed(command, folder=None, status=0):
    with start(command, folder=folder) as program:
        assert program.exit_status == status
        return program.output


def finish_example_1(folder, pupil, keys="2\n"):
    with start(["lessons", "example-1", "--pupil", pupil], folder=folder) as program:
        program.type(keys)


def test_piped_it_prints_the_worksheet_and_writes_nothing(tmp_path):
    command = [sys.executable, "-m", "retrolife", "lessons", "--lang", "en"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True, stdin=subprocess.DEVNULL)
    assert all(f"\n{lesson.title.en}\n".encode() in done.stdout for lesson in all_lessons())
    assert b"Answer: ____" in done.stdout and b"Answer: 14" not in done.stdout
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "flags",
    ["--worksheet", "--answers", "--marks --pupil x", "--misprints", "--assignment", "--assignment --pascal"],
)
@pytest.mark.parametrize("language", ["en", "ru"])
def test_printouts_fit_a_page(flags, language):
    assert 40 < max(map(len, printed(f"lessons {flags} --lang {language}").splitlines())) <= 78


@pytest.mark.parametrize("flag", ["--worksheet", "--answers"])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_papers_hold_no_ids_key_names_or_editors_notes(flag, language):
    paper = " ".join(printed(f"lessons {flag} --lang {language}").split())
    notes = [lesson.caveat(language) for lesson in all_lessons() if lesson.caveat]
    unwanted = [*notes, "[rules]", "task-", "example-", "Press", "Enter", "Esc", "Нажмите", "(B)"]
    assert [words for words in unwanted if words in paper] == []


def test_the_worksheet_has_a_blank_for_each_figures_prediction():
    assert printed("lessons task-3 --worksheet").count(": " + "_" * 48) == 12


def test_the_key_for_one_lesson_has_its_answers_its_endings_and_the_articles_error():
    key = " ".join(printed("lessons Task3 --answers").split())
    for words in ("Answer: 5, 6, 7, 8, 9", "What is left: a loaf", "In fact five die"):
        assert words in key
    assert "Task 2" not in key


def test_marks_are_printed_for_the_class_and_for_a_pupil(tmp_path):
    assert printed("lessons --marks", tmp_path) == "Nobody has a mark yet.\n"
    finish_example_1(tmp_path, "pupil-2", "1\n\x085 5\n2\n")
    finish_example_1(tmp_path, "Ученик")
    table = printed("lessons --marks", tmp_path).splitlines()
    assert table[0].split()[:4] == ["Pupil", "rules", "e1", "e2"]
    assert [row.split()[:4] for row in table[2:]] == [["pupil-2", ".", "1", "."], ["Ученик", ".", "1", "."]]
    own = [" ".join(row.split()) for row in printed("lessons --marks --pupil pupil-2", tmp_path).splitlines()]
    assert "Example 1. The blinker 1/1 1" in own  # `5 5` was no answer at all, so it is not a wrong try


def test_reset_needs_the_pupils_name(tmp_path):
    finish_example_1(tmp_path, "pupil-1")
    assert "no marks to reset" in printed("lessons --reset", tmp_path)
    assert "no marks to reset" in printed("lessons task-1 --reset --pupil pupil-1", tmp_path)
    assert "reset-1" in printed("lessons --reset --pupil pupil-1", tmp_path)
    assert "Nobody" in printed("lessons --marks", tmp_path)


def test_a_damaged_mark_is_named(tmp_path):
    finish_example_1(tmp_path, "pupil-1")
    next(tmp_path.rglob("*.json")).write_text("?")
    assert "example-1.period.1.json: is damaged" in printed("lessons --marks", tmp_path)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("lessons task-10", "no lesson 'task-10'. The lessons are"),
        ("lessons --marks --reset", "only one of"),
        ("lessons --pascal", "goes with --assignment"),
        ("lessons task-1 --misprints", "Leave out the ID"),
        ("lessons --reset -o x.txt", "nothing to write"),
        ("lessons -o sheet.pdf", "print the page from a browser"),
        ("lessons -o nowhere/sheet.html", "no such file or folder"),
    ],
)
def test_bad_usage(command, words):
    assert words in printed(command, status=2)


@pytest.mark.parametrize("flag", ["--worksheet", "--answers", "--assignment", "--misprints", "--marks"])
def test_the_name_after_o_chooses_a_page_or_the_text(flag, tmp_path):
    assert "browser" in printed(f"lessons {flag} -o paper.HTML", tmp_path)
    assert (tmp_path / "paper.HTML").read_bytes().startswith(b"<!DOCTYPE html>")
    printed(f"lessons {flag} --lang ru -o paper.txt", tmp_path)
    assert (tmp_path / "paper.txt").read_text("utf-8") == printed(f"lessons {flag} --lang ru", tmp_path)


@pytest.mark.parametrize("flags", ["--marks", "--marks --pupil '<b>x&'", "--pupil '<b>x&'"])
def test_a_pupils_name_stays_text_on_a_page(flags, tmp_path):
    finish_example_1(tmp_path, "<b>x&")
    printed(f"lessons {flags} -o page.html", tmp_path)
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "&lt;b&gt;x&amp;" in page and "<b>x" not in page
