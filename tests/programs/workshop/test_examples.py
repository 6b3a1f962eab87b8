"""The File menu's examples, run as a pupil would run them."""

import pytest

from retrolife.content import load
from retrolife.dos.colours import BLACK, BLUE, BROWN, LIGHT_BLUE, LIGHT_GREEN, WHITE
from retrolife.dos.graph import Graph, Rectangle
from retrolife.life.square import Square
from retrolife.originals import kaleidoscope as original
from retrolife.programs.workshop.beginning import example_text
from retrolife.testing import start


def running(folder, name):
    """Without Randomize, Pascal's numbers are the same each time."""
    (folder / name).write_text(example_text(name, "en").replace("Randomize;", ""), encoding="utf-8")
    return start(["workshop", name, "--run"], folder=folder)


@pytest.mark.parametrize("name", load("examples"))
def test_in_russian_too_it_fits_the_window_and_compiles(tmp_path, name):
    assert (
        max(len(line) for language in ("en", "ru") for line in example_text(name, language).split("\n")) <= 73
    )
    (tmp_path / name).write_text(example_text(name, "ru"), encoding="utf-8")
    with start(["workshop", name], folder=tmp_path) as shop:
        shop.press("F9")
        assert "Compiled with no errors" in shop.text and "Free Pascal" not in shop.text


def test_the_kaleidoscope_has_the_originals_pixels_within_half_a_second_each(tmp_path):
    square = Square(108, "frozen")
    cells = square.full
    with running(tmp_path, "kaleido.pas") as program:
        for _ in range(46):
            screen = Graph(Rectangle(0, 0, 639, 479))
            original.put_cells(screen, square, cells, BLACK, BLUE, grid=False)
            original.put_frame(screen, Rectangle(2, 2, 110, 110), WHITE)
            rows = screen.get_image().rows()
            program.wait_until(lambda rows=rows: program.pixels == rows, original.DELAY + 10)
            cells = square.after(cells)
        program.press("Space")
        assert program.wait_for_exit() == 0


def test_the_snake_is_steered_to_its_apple_and_dies_at_the_wall(tmp_path):
    with running(tmp_path, "snake.pas") as program:
        column, row = program.find("♥")
        while "Score: 0" in program.text:
            x, y = program.find("☻")
            if y != row:
                program.press("Down" if y < row else "Up")
            else:
                program.press("Right" if x < column else "Left")
            program.advance(150)
        assert program.wait_for_exit(20_000) == 0 and "Game over" in program.output


def test_the_tune_is_played_and_drawn(tmp_path):
    with running(tmp_path, "tune.pas") as program:
        assert program.wait_for_exit(20_000) == 0
        assert [tone for tone in program.tones if tone][:5] == [330, 330, 349, 392, 392]
        assert program.output.count("♫") == 30


@pytest.mark.parametrize(
    ("name", "colours"), [("tree.pas", {BROWN, LIGHT_GREEN}), ("spiro.py", {LIGHT_BLUE})]
)
def test_a_drawing_is_new_after_a_key_and_ends_at_esc(tmp_path, name, colours):
    with running(tmp_path, name) as program:
        first = program.pixels
        assert colours <= set(b"".join(first))
        program.press("Space")
        program.advance(5000)
        assert program.pixels != first
        program.press("Escape")
        assert program.wait_for_exit() == 0


def test_seven_guesses_find_the_number_and_the_record_is_kept(tmp_path):
    low, high, tries = 1, 100, 0
    with running(tmp_path, "guess.py") as program:
        while program.exit_status is None:
            guess, tries, greater = (low + high) // 2, tries + 1, program.text.count("greater")
            program.press(*str(guess), "Enter")
            low, high = (guess + 1, high) if program.text.count("greater") > greater else (low, guess - 1)
        assert program.read("record.txt").strip() == str(tries) and tries <= 7
