import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from retrolife.assignment.handout import assignment_report
from retrolife.assignment.misprints import misprints_report
from retrolife.assignment.steps import STEPS
from retrolife.course import all_lessons, find_lesson
from retrolife.course.worksheet import key_report, worksheet_report
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.python.dialect import PYTHON
from retrolife.paper.blocks import Code, Drawing, Entry, Heading, Items, Pairs, Paragraph, Rich, Table, Title
from retrolife.paper.figure import GIVEN, Figure, Panel
from retrolife.paper.page import tag
from retrolife.paper.report import Report

LESSONS = all_lessons()
PAPERS = {
    "worksheet": lambda language: worksheet_report(LESSONS, language).page(),
    "key": lambda language: key_report(LESSONS, language).page(),
    "misprints": lambda language: misprints_report(language).page(),
    "python": lambda language: assignment_report(PYTHON, language).page(),
    "pascal": lambda language: assignment_report(PASCAL, language).page(),
}
both_languages = pytest.mark.parametrize("language", ["en", "ru"])


def body(page):
    """Parsed strictly, so a stray tag or ampersand fails."""
    return ElementTree.fromstring(re.search(b"<body>.*</body>", page, re.DOTALL)[0])


def words(element):
    return "".join(element.itertext())


def of_class(element, name):
    return [found for found in element.iter() if name in found.get("class", "").split()]


def counters(svg):
    return {(int(circle.get("cx")) // 10, int(circle.get("cy")) // 10) for circle in svg.iter("circle")}


def moved(cells):
    around = [(x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    return {cell for cell in around if around.count(cell) == 3 or (around.count(cell) == 2 and cell in cells)}


@both_languages
@pytest.mark.parametrize("paper", PAPERS)
def test_a_paper_is_whole_in_one_file_and_shows_no_ids_key_names_or_notes(paper, language):
    page = PAPERS[paper](language)
    assert not re.search(rb"src=|href=|url\(|<script", page)
    text = words(body(page))
    assert not re.search(r"task-\d|example-\d| \([A-Z]\)|\bF\d+\b|`|\{\w+\}", text)
    assert not any(lesson.caveat(language) in text for lesson in LESSONS if lesson.caveat)


def test_every_figure_has_a_prediction_to_tick_and_an_empty_grid():
    cards = of_class(body(worksheet_report(LESSONS, "en").page()), "card")
    figures = [figure for lesson in LESSONS for figure in lesson.figures]
    for card, figure in zip(cards, figures, strict=True):
        start, following, *_ = map(counters, card.iter("svg"))
        assert len(start) == figure.pattern.population and not following
        assert len(of_class(card, "box")) == 4 and not of_class(card, "ticked")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_each_grid_of_the_key_holds_the_whole_generation_after_the_one_before(lesson):
    for card in of_class(body(key_report([lesson], "en").page()), "card"):
        before = None
        for figure in card.iter("figure"):
            cells = counters(figure)
            if re.fullmatch(r"generation [1-9]", words(figure)):
                assert cells == {(x, y) for x, y in moved(before) if y >= 0 or lesson.id != "edge"}
            before = cells


def test_the_key_ticks_each_pentominos_fate():
    cards = of_class(body(key_report([find_lesson("task-3")], "en").page()), "card")
    ticked = [
        words(row) for card in cards for row in of_class(card, "forecast")[0] if of_class(row, "ticked")
    ]
    assert ticked == [
        *["repeats a cycle"] * 4,
        *["dies out"] * 5,
        *["stops changing"] * 2,
        "outgrows the board",
    ]


@both_languages
@pytest.mark.parametrize("dialect", [PYTHON, PASCAL], ids=str)
def test_the_assignment_has_the_nine_headings_in_order(dialect, language):
    handout, headings = assignment_report(dialect, language), [step.heading(dialect) for step in STEPS]
    steps = of_class(body(handout.page()), "step")
    assert [words(step.find("pre")) for step in steps] == headings
    assert all(counters(step) for step in steps)
    assert [line.strip() for line in handout.lines() if line.strip() in headings] == headings


def test_text_stays_text_in_content_and_in_attributes():
    element = ElementTree.fromstring(tag("p.a.b", "<b>&", [tag("i", "</i>")], title='"><'))
    assert (words(element), element.attrib) == ("<b>&</i>", {"title": '"><', "class": "a b"})


def drawn(*panels):
    return ElementTree.fromstring(tag("div", Drawing(Figure(panels)).html("en")))


def test_a_panel_shows_only_its_part_and_boxes_the_marked_cells():
    cells, marked = frozenset({(5, 7), (9, 9)}), frozenset({(6, 6)})
    svg = drawn(Panel(GIVEN, cells, range(4, 7), range(6, 8), marked, edges={"top"})).find(".//svg")
    assert counters(svg) == {(1, 1)} and (svg.get("width"), svg.get("height")) == ("12mm", "8mm")
    assert [(box.get("x"), box.get("y")) for box in of_class(svg, "marked")] == [("20", "0")]
    assert [edge.get("d") for edge in of_class(svg, "edge")] == ["M0 0h30"]


def test_a_panel_with_its_empty_stretches_left_out_reads_back_by_its_numbers():
    cells = frozenset({(0, 20), (17, 3), (39, 11)})
    page = drawn(Panel(GIVEN, cells, range(40), range(21), first=1))
    labels = [(float(text.get("x")), float(text.get("y")), int(text.text)) for text in page.iter("text")]
    columns = {x // 10: number for x, y, number in labels if y < 0}
    rows = {y // 10: number for x, y, number in labels if x < 0}
    assert {(columns[x] - 1, rows[y] - 1) for x, y in counters(page)} == cells
    assert len(of_class(page, "left-out")) == 4


def test_what_is_neither_a_counter_nor_a_dot_is_shown_as_itself():
    assert words(drawn(Panel(GIVEN, frozenset(), range(3), range(3), strays={(1, 1): "<"}))) == "Given<"


def test_only_our_own_prose_is_marked_up():
    name = '`а` - "б" <i>'
    blocks = [Title(name), Heading(name), Paragraph(name), Items([name]), Pairs([(name, name)]), Code([name])]
    report = Report("ru", [*blocks, Table([[name], [name]]), Entry(name, [Paragraph(Rich(name))])])
    assert words(body(report.page())).count(name) == "\n".join(report.lines()).count(name) == 10


@pytest.mark.skipif(
    not (shutil.which("chromium") and shutil.which("pdftotext")), reason="needs Chromium and poppler"
)
def test_chromium_prints_each_long_task_whole_on_one_page(tmp_path):
    (tmp_path / "a.html").write_bytes(worksheet_report(LESSONS, "ru").page())
    quiet = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"]
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [
        "chromium",
        *quiet,
        *as_root,
        f"--user-data-dir={tmp_path}/profile",
        "--print-to-pdf=a.pdf",
        "a.html",
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    printed = subprocess.check_output(["pdftotext", "a.pdf", "-"], cwd=tmp_path, encoding="utf-8")
    pages = [" ".join(page.split()) for page in printed.split("\f")]
    assert "a.html" not in printed
    for lesson in map(find_lesson, ["task-1", "task-2", "task-3"]):
        (page,) = (page for page in pages if lesson.title.ru in page)
        assert lesson.questions[-1].asks.ru[:30] in page
