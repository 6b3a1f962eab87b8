"""Every answer against the article, and every fact in the lessons' prose against the engine."""

import json
import re
from dataclasses import asdict, fields, is_dataclass
from pathlib import Path

import pytest

from retrolife.course import all_lessons, find_lesson
from retrolife.course.hand import Game, Move
from retrolife.course.worksheet import worksheet_report
from retrolife.dos.cp866 import GLYPHS
from retrolife.language import Text
from retrolife.life.board import NARROW
from retrolife.life.pattern import Pattern, Placed

CURRICULUM = json.loads((Path(__file__).parents[1] / "data" / "curriculum.json").read_text("utf-8"))

# The ids are stored with pupils' marks, so this also pins them.
ANSWERS = {
    "rules": {"survival": "2, 3", "birth": "3", "doomed": "3", "born": "4"},
    "example-1": {"period": "2"},
    "example-2": {"fate": "it dies out", "generation": "2"},
    "example-3": {"settles": "14", "remains": "4 beehives (a honey farm)"},
    "edge": {"population": "2", "fate": "it dies out"},
    "task-1": {"extinct": "1, 2, 3", "block": "4", "blinker": "5", "mirrors": "no, never"},
    "task-2": {"stable": "1", "beehives": "2, 2, 3", "traffic-light": "9"},
    "task-3": {"traffic-light": "1, 2, 3, 4", "extinct": "5, 6, 7, 8, 9", "loaf": "10, 11", "limit": "70"},
    "task-4": {"period": "2"},
    "task-5": {"inside": "a quarter turn clockwise", "period": "4"},
    "task-6": {"period": "8"},
    "task-7": {"period": "4", "direction": "down and right"},
    "task-8": {"settles": "32", "period": "3", "populations": "48, 56, 72"},
    "task-9": {"grin": "6", "remains": "a block"},
}


def figures(lesson_id):
    return find_lesson(lesson_id).figures


def texts(thing):
    if isinstance(thing, Text):
        yield thing
    elif is_dataclass(thing):
        yield from texts(tuple(getattr(thing, field.name) for field in fields(thing)))
    elif isinstance(thing, tuple | dict):
        for part in thing.values() if isinstance(thing, dict) else thing:
            yield from texts(part)


def test_the_answers():
    assert {
        lesson.id: {question.id: question.solution.en for question in lesson.questions}
        for lesson in all_lessons()
    } == ANSWERS


@pytest.mark.parametrize("entry", CURRICULUM, ids=lambda entry: entry["name"])
def test_every_figure_of_the_article_is_in_its_lessons_with_its_known_fate(entry):
    for lesson in map(find_lesson, entry["lessons"]):
        shown = {figure.pattern: figure for figure in lesson.figures + lesson.finds}
        ending = shown[Pattern.from_picture(entry["cells"])].ending
        assert json.loads(json.dumps(asdict(ending))) == entry["on_40x21"]


def test_all_words_are_in_both_languages_and_in_the_dos_font():
    everything = list(texts(all_lessons()))
    assert len(everything) > 100
    for text in everything:
        assert re.search("[a-z]", text.en) and re.search("[а-я]", text.ru), text
        assert set(text.en + text.ru) <= {*GLYPHS, "\n"}, text


@pytest.mark.parametrize("language", ["en", "ru"])
def test_what_a_pupil_reads_first_gives_no_number_or_name_away(language):
    for lesson_id, secret in [
        ("example-3", r"14|15|honey|beehive|пасек|ул[еь]"),
        ("task-3", r"70|r-pent|r-пент"),
        ("task-4", r"\btwo\b|\bдв[ау]"),
        ("task-8", r"32|48|56|72"),
    ]:
        lines = worksheet_report([find_lesson(lesson_id)], language).lines()
        assert not re.search(secret, "\n".join(line for line in lines if "[ ]" not in line))


def test_the_rules_as_the_first_lesson_gives_them():
    around = [(x, y) for x in (4, 5, 6) for y in (4, 5, 6) if (x, y) != (5, 5)]

    def alive_after(start):
        return tuple(n for n in range(9) if (5, 5) in Move(frozenset(start + around[:n]), NARROW).after)

    survival, birth, *_ = find_lesson("rules").questions
    assert (alive_after([(5, 5)]), alive_after([])) == (survival.answer, birth.answer)


def test_the_first_lessons_figure_shows_both_kinds_of_death():
    move = Move(figures("rules")[0].cells, NARROW)
    assert {move.neighbours[cell] > 3 for cell in move.doomed} == {True, False}


def test_the_blinker_lies_and_stands_by_turns():
    assert figures("example-1")[0].run.pattern(1).picture() == ["*", "*", "*"]


def test_example_2_and_the_edge_both_leave_a_pair_that_dies():
    for figure in (*figures("example-2"), *figures("edge")):
        game = Game(figure.cells, NARROW)
        assert Pattern.from_cells(game.move(1).cells).picture() == ["*", "*"]
        assert not game.move(2).cells


@pytest.mark.parametrize(
    ("lesson_id", "size", "diagonals"), [("task-1", 3, 1), ("task-2", 4, 0), ("task-3", 5, 0)]
)
def test_the_figures_are_all_that_there_are(lesson_id, size, diagonals):
    def kind(pattern):
        return frozenset(pattern.orientations())

    ways = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if 0 < abs(x) + abs(y) <= 1 + diagonals]
    grown = {frozenset({(0, 0)})}
    for _ in range(size - 1):
        grown = {cells | {(x + a, y + b)} for cells in grown for x, y in cells for a, b in ways}
    every = {kind(Pattern.from_cells(cells)) for cells in grown if len(cells) == size}
    assert len(figures(lesson_id)) == len(every)
    assert {kind(figure.pattern) for figure in figures(lesson_id)} == every


def test_a_reflected_or_turned_triplet_lives_the_same_life():
    for figure in figures("task-1"):
        for change in (Pattern.mirrored, Pattern.flipped, Pattern.turned):
            twin = Placed(change(figure.pattern))
            for number in range(len(figure.run)):
                assert twin.pattern == change(figure.run.pattern(number))
                twin = twin.stepped()
            assert bool(twin.pattern) == bool(figure.last)


def test_why_the_block_is_stable():
    move = Move(figures("task-2")[0].cells, NARROW)
    assert {move.neighbours[cell] for cell in move.cells} == {3}
    assert max(count for cell, count in move.neighbours.items() if cell not in move.cells) == 2


def test_the_r_pentomino_meets_one_limit_upright_and_the_other_on_its_side():
    r = figures("task-3")[-1]
    assert (r.ending.end, type(r)(r.pattern.turned()).ending.end) == ("width", "height")
    assert "height limit in generation 37" in find_lesson("task-3").conclusion.en


def test_all_four_flip_flops_have_the_period_that_is_asked_for():
    assert [(figure.settles_at, figure.period) for figure in figures("task-4")] == [(0, 2)] * 4


def test_the_pinwheels_three_inner_counters_turn_clockwise_and_the_rest_stands_still():
    lap = [figures("task-5")[0].run.placed(number).cells() for number in range(5)]
    insides = [{(x, y) for x, y in cells if 4 <= x <= 7 and 4 <= y <= 7} for cells in lap]
    for number in range(4):
        assert len(insides[number]) == 3
        assert insides[number + 1] == {(11 - y, x) for x, y in insides[number]}  # y grows downwards
        assert lap[number + 1] - insides[number + 1] == lap[0] - insides[0]


def test_half_way_the_glider_is_its_own_mirror_image():
    glider = figures("task-7")[0]
    assert glider.run.pattern(2) == glider.pattern.turned().mirrored()


def test_the_grin_lasts_one_move_and_leaves_a_block():
    run = figures("task-9")[0].run
    assert [run.pattern(number).picture() for number in (6, 7)] == [["*..*", ".**."], ["**", "**"]]
