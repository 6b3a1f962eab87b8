import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrolife.course import all_lessons, find_lesson
from retrolife.course.questions import Selection

EVERY_QUESTION = [question for lesson in all_lessons() for question in lesson.questions]


def question(name):
    lesson_id, question_id = name.split()
    return next(asked for asked in find_lesson(lesson_id).questions if asked.id == question_id)


@pytest.mark.parametrize(
    ("name", "typed", "outcome", "words"),
    [
        ("example-2 generation", "1", "wrong", "one more move"),
        ("example-3 settles", " 14 ", "right", "Right"),
        ("example-3 settles", "15", "wrong", "15 the run notices a repeat"),
        ("example-3 settles", "13", "wrong", "first appears"),
        ("example-3 settles", "-14", "wrong", "Not so"),
        ("example-3 settles", "14 15", "unclear", "one number"),
        ("example-3 settles", "", "unclear", "one number"),
        ("example-3 remains", "5", "unclear", "1 to 4"),
        ("example-3 remains", "1", "wrong", "very end"),
        ("edge fate", "3", "wrong", "middle of the board"),
        ("task-2 beehives", "2,2,3", "right", "Right"),
        ("task-2 beehives", "3 2 2", "wrong", "1 of 3"),
        ("task-2 beehives", "3 3 4", "wrong", "notices a repeat"),
        ("task-2 beehives", "2 2", "unclear", "3 numbers"),
        ("task-3 extinct", "9 8 7 6 5", "right", "Right"),
        ("task-3 extinct", "5 6 7 8 9 10", "wrong", "10 does not fit"),
        ("task-3 extinct", "5 6", "wrong", "not all"),
        ("task-3 extinct", "56789", "unclear", "1 to 12"),
        ("task-3 extinct", "5-9", "right", "Right"),
        ("task-3 extinct", "9 \u2013 7, 5..6", "right", "Right"),
        ("task-3 extinct", "5-6-7-8-9", "right", "Right"),
        ("task-3 extinct", "5-7-9", "wrong", "not all"),
        ("task-3 extinct", "5-10", "wrong", "10 does not fit"),
        ("task-3 extinct", "5-99999999999999", "unclear", "1 to 12"),
        ("task-3 limit", "37", "wrong", "on its side"),
        ("task-7 period", "2", "wrong", "mirror image"),
        ("task-8 populations", "48-56-72", "right", "Right"),
        ("task-9 grin", "7", "wrong", "grin has gone"),
    ],
)
def test_replies(name, typed, outcome, words):
    reply = question(name).judge(typed)
    assert reply.outcome == outcome
    assert words in reply.words.en


@given(st.sampled_from(EVERY_QUESTION), st.text() | st.text("0123456789 ,-"))
def test_only_the_answers_numbers_are_right_and_anything_else_gets_words(asked, typed):
    reply = asked.judge(typed)
    assert reply.words.en and reply.words.ru
    ends = (min(asked.answer), max(asked.answer))  # a range spells out no others
    needed = ends if isinstance(asked, Selection) else asked.answer
    assert reply.outcome != "right" or all(str(number) in typed for number in needed)
