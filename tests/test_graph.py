"""`retrolife.graph`, in this process and as a pupil runs it."""

import inspect
import re
import sys
from pathlib import Path

import pytest

from retrolife import crt, graph
from retrolife.dos import calls
from retrolife.dos.bgi import Bgi
from retrolife.testing import script

PAGES = [Path(__file__).parents[1] / "docs/pupil" / name for name in ("graph.md", "graph.ru.md")]


def example(page):
    return re.search(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)[1]


@pytest.fixture
def machine():
    with calls.attached(lambda *_: None):
        yield


@pytest.fixture
def opened(machine):
    graph.init_graph()


def test_it_has_the_units_routines_but_for_those_that_load_files():
    routines = {name for name, _ in inspect.getmembers(Bgi, inspect.isfunction) if not name.startswith("_")}
    assert routines ^ {name for name in graph.__all__ if name.islower()} == {
        *("install_user_driver", "install_user_font", "register_bgi_driver", "register_bgi_font"),
        "set_graph_buf_size",
    }
    assert str(inspect.signature(graph.circle)) == "(x, y, radius)"


def test_its_star_changes_no_name_of_crts():
    shared = set(graph.__all__) & set(crt.__all__)
    assert len(shared) == 16
    assert all(getattr(graph, name) == getattr(crt, name) for name in shared)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_page_has_every_routine(page):
    text = page.read_text("utf-8")
    assert [name for name in graph.__all__ if name.islower() and not re.search(rf"\b{name}\b", text)] == []


def test_values_are_pythons(opened):
    assert graph.init_graph(graph.VGA, graph.VGA_MED, r"C:\TP\BGI") == (9, 1)
    assert (graph.get_driver_name(), graph.get_mode_name(2)) == ("EGAVGA", "640 x 480 VGA")
    assert graph.graph_error_msg(graph.graph_result()) == "No error"
    assert (graph.text_width("Жук"), graph.text_width(12.5)) == (24, 32)
    graph.set_fill_pattern([255] * 8, color=graph.RED)
    graph.fill_poly([[0, 0], [40, 0], [0, 40]])
    graph.set_all_palette(graph.get_default_palette())
    whole_screen = graph.get_image(0, 0, graph.get_max_x(), graph.get_max_y())
    graph.put_image(100, 0, whole_screen)
    assert (graph.get_pixel(105, 5), graph.get_pixel(100, 5)) == (graph.RED, graph.WHITE)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("circle(100.5, 1, 1)", "circle needs a whole number as x, not 100.5; use round(...)"),
        ("circle(1, 1, '5')", "circle needs a whole number as radius, not '5'"),
        ("circle(1, 1, 10**400)", "circle needs a smaller number as radius, not 1000"),
        ("circle(1, 1)", "circle is called so: circle(x, y, radius)"),
        ("circle(1, 1, r=1)", "circle is called so: circle(x, y, radius)"),
        ("set_color('red')", "set_color needs a colour such as YELLOW, without quotes, not 'red'"),
        ("fill_poly([1, 2, 3, 4])", "fill_poly needs a list of points"),
        ("draw_poly([(1, 2), (3, 4.5)])", "draw_poly needs a whole number as y, not 4.5"),
        ("set_fill_pattern([300] * 8, 1)", "a list of 8 numbers from 0 to 255"),
        ("set_fill_pattern(8, 1)", "a list of 8 numbers from 0 to 255"),
        ("put_image(0, 0, 'cat.png')", "put_image needs an image from get_image, not 'cat.png'"),
        ("set_all_palette([1, 2, 3])", "a size and a list of colours"),
        ("set_view_port(0, 0, 640, 480, True)", "set_view_port(0, 0, 640, 480, True): a value is out of"),
        ("init_graph(640, 480)", "init_graph(640, 480): a value is out of range"),
        ("close_graph(); get_max_x()", "call init_graph() before get_max_x"),
    ],
)
def test_a_wrong_call_is_explained(opened, monkeypatch, call, words):
    with pytest.raises((TypeError, ValueError), match=re.escape(words)):
        exec(call, dict(vars(graph)))
    monkeypatch.setenv("RETROLIFE_LANG", "ru")
    with pytest.raises((TypeError, ValueError), match=r"[а-я]{4}"):
        exec(call, dict(vars(graph)))


@pytest.mark.desktop
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_example_draws(page, tmp_path):
    (tmp_path / "mine.py").write_text(example(page), "utf-8")
    with script(tmp_path / "mine.py") as program:
        rows = program.pixels
        assert (len(rows[0]), len(rows), rows[240][320], rows[240][420]) == (640, 480, 14, 15)
        assert any(rows[363])
        program.press("Enter")
        assert (program.exit_status, program.pixels) == (0, None)


@pytest.mark.posix
def test_it_runs_on_a_terminal_beside_a_pupils_own_modules(tmp_path):
    from tests.on_a_pty import ENTER, Pty

    for name in ("struct", "inspect", "math"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(5)")
    (tmp_path / "mine.py").write_text(example(PAGES[0]), "utf-8")
    with Pty([sys.executable, "mine.py"], tmp_path, (80, 25)) as terminal:
        terminal.until(lambda: sum(bool(line.strip()) for line in terminal.lines) > 9)
        terminal.send(ENTER)
        assert terminal.exit_status() == 0
        assert terminal.given_back
