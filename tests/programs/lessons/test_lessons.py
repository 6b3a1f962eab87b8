from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retrolife.assignment.templates import solution
from retrolife.course import all_lessons
from retrolife.course.progress import Progress
from retrolife.dialects.python.dialect import PYTHON
from retrolife.dos.disk import Disk
from retrolife.testing import start
from tests.tapes.playing import HEADLESS, on_pty, played

TERMINAL = (80, 24)


def lesson(arguments="", size=TERMINAL, **options):
    return start(f"lessons {arguments}", size=size, **options)


def words(program):
    return " ".join(program.text.split())


@pytest.mark.parametrize(
    "stage", [HEADLESS, pytest.param(on_pty, marks=pytest.mark.posix)], ids=["headless", "pty"]
)
def test_a_tape_completes_the_whole_course(stage):
    outcome = played(Path(__file__).with_name("whole-course.tape"), stage)
    assert not outcome.failure, outcome.report


def test_predict_run_come_back_answer_and_no_life_file():
    with lesson("example-3") as program:
        program.press("Space")
        assert "What do you think will happen?" in program.text
        program.press("1")
        program.advance(5000)
        assert "Generation 0" in program.text
        program.press("Right", times=14)
        assert "honey farm" not in program.text
        program.press("Right")
        assert "honey farm" in words(program)
        program.press("q")
        assert "You predicted: it dies out." in program.text
        program.type("15\n")
        assert "notices a repeat" in program.text and "0/2" in program.line(1)
        program.type("14\n")
        assert "√1." in program.text and "1/2" in program.line(1)
        program.press("Enter", "Down", "Down", "Down", "Enter")
        assert "summary" in program.line(1) and "You predicted: it dies out." in program.text
        program.press("Escape")
        assert program.attribute(*program.find("The blinker on the edge")) == 0x30
        assert [path.name for path in program.folder.iterdir()] == [".retrolife"]


def test_the_prediction_is_asked_once_a_figure_and_can_be_put_off():
    with lesson("task-2") as program:
        program.press("Space", "Escape")
        assert "Task 2" in program.line(1) and "think" not in program.text
        program.press("Space", "Down", "Enter", "q", "Space")
        assert "Generation 0" in program.text
        program.press("q", "Right", "Space")
        assert "think" in program.text


def test_the_summary_stays_shut_until_the_questions_are_answered():
    with lesson("task-8") as program:
        program.press("s")
        assert "once every question" in program.text and "48" not in program.text


def test_a_pupil_draws_the_figure_and_runs_it():
    with lesson("example-1") as program:
        program.press("d", "0")
        assert "*" not in program.text
        program.press("Enter", "Right", "Enter", "Right", "Enter", "Escape", "End")
        assert "a blinker" in words(program)
        program.press("q")
        assert "Example 1" in program.line(1)
        assert not list(program.folder.iterdir())


def test_the_edge_is_played_in_the_top_row_and_not_in_the_editor():
    with lesson("edge") as program:
        program.press("e")
        assert "allows no counter on the edge" in program.text
        program.press("Space", "3")
        assert "* * *" in program.line(2)


def test_mirrored_triplets_run_side_by_side():
    with lesson("task-1") as program:
        assert ". . * │ * . ." in program.text
        program.press("Right", "Right", "Right", "Space", "0")

        def boards():
            rows = [line.strip().split("     ") for line in program.lines if "*" in line]
            return ["/".join(row.replace(" ", "")[4:6] for row in board) for board in zip(*rows, strict=True)]

        assert boards() == ["*./**", ".*/**", "**/*."]
        program.press("Space")
        assert boards() == ["**/**"] * 3 and "block" not in program.text
        program.press("Space", "Space")
        assert "Generation 2" in program.line(1) and "a block" in program.text


def test_answers_and_keys_work_with_the_russian_layout_on():
    with lesson("task-2") as program:
        program.type("1\n2б2б3")
        assert "2,2,3" in program.text
        program.type("ж")
        assert "made of numbers" in program.text
        program.press("Backspace", "Enter", "д")
        assert "Задача 2" in program.line(1) and "2/3" in program.line(1)
        program.type("й")
        assert "Уроки" in program.line(1)


def test_an_answer_can_be_corrected_or_pasted():
    with lesson("task-8") as program:
        program.type("33\x082\n")
        program.press("Enter")
        program.paste("3\n")
        program.press("Enter")
        assert "2/3" in program.line(1)


def test_the_mouse_opens_a_lesson_a_figure_a_question_and_an_option():
    with lesson() as program:
        for _ in range(2):
            program.click(*program.find("Task 7"))
        program.click(*program.find("* * *"))
        program.click(*program.find("no idea"))
        assert "Generation 0" in program.text
        program.press("q")
        program.click(*program.find("Which way"))
        program.click(*program.find("down and right"))
        assert "√2." in program.text


def test_marks_last_between_starts_and_belong_to_one_pupil(tmp_path):
    with lesson("task-6 --pupil Ученик", folder=tmp_path) as program:
        program.type("8\n")
    with lesson(folder=tmp_path) as program:
        assert "√" not in program.text
        program.press("p", "Down", "Enter")
        assert "Ученик  1/33" in program.line(1) and "√ 1/1" in program.text
        program.type("p\npupil-2\n")
        assert "pupil-2  0/33" in program.line(1)


def test_reset_from_the_list_does_nothing_unless_told_what():
    with lesson("example-1") as program:
        program.type("2\nq\n1\n")
        program.press("q", "r", "Enter")
        assert "2/33" in program.line(1)
        program.press("r", "t")
        assert "1/33" in program.line(1) and "√ 1/1" in program.text
        program.press("r", "a")
        assert "0/33" in program.line(1)


def test_a_failed_save_is_told_and_the_lesson_goes_on(tmp_path):
    (tmp_path / ".retrolife").touch()
    with lesson("task-5", folder=tmp_path) as program:
        program.type("2\n")
        assert "could not be saved" in words(program)
        program.type("\n4\n\n")
        assert "summary" in program.line(1)
        program.press("q")
        assert "2/33" in program.line(1)


def test_a_damaged_mark_is_told_at_the_start(tmp_path):
    with lesson("task-6", folder=tmp_path) as program:
        program.type("8\n")
    next(tmp_path.rglob("*.json")).write_text("?")
    with lesson(folder=tmp_path) as program:
        assert "damaged" in program.text


def test_the_editors_menu_reaches_the_lessons_and_comes_back():
    with start("edit", size=TERMINAL) as program:
        program.press("Enter", "F9", "e")
        assert "Lessons" in program.line(1)
        program.press("Escape")
        assert program.at(2, 2) == "*"


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("size", [(80, 23), (40, 12)])
def test_every_lesson_can_be_finished_and_at_80x23_its_page_needs_no_scrolling(size, language):
    with lesson(size=size, language=language) as program:
        for each in all_lessons():
            program.press("Enter")
            for question in each.questions:
                program.press("Enter")
                assert program.cursor and question.asks(language)[:12] in program.text
                assert size != (80, 23) or "PgDn" not in program.line(1)
                program.type(" ".join(map(str, question.answer)) + "\n")
            program.press("Escape")
        assert "33/33" in program.line(1)


KEYS = [*"0123 ,bcdelnpqrsh", "Enter", "Enter", "Up", "Down", "Left", "Right", "PageDown", "Tab", "End"]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.sampled_from(all_lessons()),
    st.lists(
        st.sampled_from(KEYS) | st.tuples(st.integers(20, 100), st.integers(6, 30)), min_size=30, max_size=60
    ),
)
def test_any_keys_in_any_window_leave_no_run_behind(chosen, inputs):
    with lesson(chosen.id) as program:
        for each in inputs:
            if program.exit_status is None:
                program.press(each) if isinstance(each, str) else program.resize(*each)
        assert program.exit_status in (None, 0)
        assert not (program.folder / "LIFE").exists()


@pytest.mark.parametrize("word", ["два", "три", "пройден", "hello", "Quit", "абв"])
def test_in_an_answer_a_letter_is_never_a_command(word):
    with lesson("example-1 --lang ru") as program:
        program.type(f"\n{word}")
        assert "Пример 1" in program.line(1) and "Ответ записывается числами" in program.text
        assert word in map(str.strip, program.lines)
        program.type("\n2\n")
        assert "итоги" in program.line(1)


def test_an_answers_help_and_key_bar_offer_no_letters():
    with lesson("example-1") as program:
        program.press("Enter")
        assert program.line(24).split() == ["Enter", "Answer", "F1", "Help", "Esc", "Back"]
        program.press("F1")
        assert "Hand in" in program.text and not {"H", "L", "Q"} & set(" ".join(program.lines[:-1]).split())


@pytest.mark.parametrize(("typed", "says"), [("5-9", "Right!"), ("1-4", "1 does not fit")])
def test_a_range_can_be_typed(typed, says):
    with lesson("task-3") as program:
        program.press("Down")
        program.type(f"{typed}\n")
        assert says in program.text


@pytest.mark.parametrize("between", "-.;/и")
def test_what_is_typed_between_two_numbers_does_not_join_them(between):
    with lesson("example-3") as program:
        program.type(f"1{between}4\n")
        assert "0/2" in program.line(1) and "Type one number" in program.text


def test_the_rules_ask_for_a_prediction_of_one_move():
    with lesson("rules") as program:
        program.press("Space")
        assert "One move" in program.text and "cycle" not in program.text
        program.type("4q2 3\n3\n3\n4\n")
        assert "start: 7. After one move: 8. Your prediction came true." in words(program)


def test_a_fate_is_kept_under_each_figure_that_was_run_and_no_figure_moves():
    with lesson("task-3") as program:
        figures = [line for line in program.lines if "* *" in line]
        assert ". . * * * . ." in program.text and "dies" not in program.text
        program.press("Left", "Space", "0", "End", "q")
        column, row = program.find("►12")
        assert program.at(column, row + 4, 8) == "too wide"
        assert [line for line in program.lines if "* *" in line] == figures
        assert "lights" not in program.text and "dies" not in program.text


def test_a_fate_is_kept_only_once_the_ending_was_seen():
    with lesson("task-3") as program:
        program.press("Space", "0", "Right", "q")
        assert "Task 3" in program.line(1) and "lights" not in program.text
        program.press("Space", "End", "Home", "q")
        assert "lights" in program.text


def test_drawing_something_else_tells_no_fate():
    with lesson("task-3") as program:
        program.press("d", "0", "q")
        assert "Task 3" in program.line(1) and "lights" not in program.text


def test_a_narrow_window_shows_the_traffic_light_too():
    with lesson("task-3", size=(50, 50)) as program:
        program.press("PageDown")
        assert ". . * * * . ." in program.text


def test_task_3s_summary_tells_the_r_pentominos_story_and_shows_it():
    with lesson("task-3") as program:
        program.type("1-4\n5-9\n10 11\n70\n")
        assert "1103" in program.text and "Press X" in words(program)
        program.press("x")
        assert "summary" not in program.text
        program.press("Escape", "End")
        assert "summary" in program.line(1) and "width limit" in program.text
        program.press("Enter")
        assert "Lessons" in program.line(1)


def test_a_name_lasts_for_the_lessons_and_the_workshop_until_the_program_ends(tmp_path):
    (tmp_path / "life.py").write_text(solution(PYTHON, "en").partition("# 2.")[0], "utf-8")
    with start("edit", folder=tmp_path) as program:
        program.press("F9", "E", "P", *"pupil-1", "Enter", "Escape", "F9", "E")
        assert "pupil-1  0/33" in program.line(1)
        program.press("Escape", "F9", "W", "F9")
    assert Progress(Disk(tmp_path, confined=True), "pupil-1").has_step("near")
