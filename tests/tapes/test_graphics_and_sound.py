"""A program's graphics and sound, as tapes and tests see them."""

from functools import partial

import pytest
from PIL import Image, ImageSequence

from retrolife.cli.tape_host import TapeHost
from retrolife.drivers.headless import ScriptDriver
from retrolife.testing import script, start
from tests.tapes.playing import played, tape_in

ORANGE = (255, 128, 1)
PICTURE = f"""from retrolife.crt import *
from retrolife.dos import calls, surface
read_key()
page = surface.Surface(640, 480)
calls.current()("show_surface", page)
page.pixels[-640:] = bytes([1]) * 640
delay(100)
before = bytes(page.pixels)
input()
print("echoed" if page.pixels != before else "unseen")
read_key()
page.palette[1] = {ORANGE}
"""
MELODY = """from retrolife.crt import *
for hertz in (262, 293.7, 330):
    sound(hertz); delay(200); no_sound(); delay(50)
sound(999); sound(440)
read_key()
"""


def play(folder, source, lines, **options):
    (folder / "mine.py").write_text(source, "utf-8")
    return played(tape_in(folder, lines), partial(ScriptDriver, str(folder / "mine.py"), TapeHost), **options)


def test_screenshots_goldens_and_films_have_the_picture_and_its_palette(tmp_path):
    steps = 'Enter ; Sleep 200ms ; Type "ab" Enter ; Expect "echoed" ; Golden a.golden ; Enter'
    outputs = "Output a.gif ; Output a.cast"
    assert not play(tmp_path, PICTURE, f"{outputs} ; {steps} ; Screenshot a.png", update=True).failure
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (640, 480)
        assert [picture.convert("RGB").getpixel((0, y)) for y in (478, 479)] == [(0, 0, 0), ORANGE]
    with Image.open(tmp_path / "a.gif") as film:
        bottoms = [frame.convert("RGB").getpixel((360, 479)) for frame in ImageSequence.Iterator(film)]
    assert (bottoms[0], bottoms[-2], bottoms[-1]) == ((0, 0, 0), (0, 0, 170), ORANGE)
    assert "48;2;255;128;1m" + "▀" * 80 in (tmp_path / "a.cast").read_text("utf-8")
    assert "expected pixels 640x480" in play(tmp_path, PICTURE, f"{steps} ; Golden a.golden").report


def test_a_test_reads_the_pixels_and_backspace_takes_a_letter_off_them(tmp_path):
    (tmp_path / "mine.py").write_text(PICTURE, "utf-8")
    with script(tmp_path / "mine.py") as program:
        assert program.pixels is None
        program.press("Enter")
        program.advance(200)
        program.type("a")
        assert any(map(any, program.pixels[:16]))
        program.press("Backspace")
        assert program.pixels == [bytes(640)] * 479 + [b"\1" * 640]


@pytest.mark.parametrize(
    ("lines", "failure"),
    [
        ("Expect Sound 262 Sleep 210ms Expect No Sound Sleep 50ms Expect Sound 294", None),
        ("Wait Sound 262 0 294 0 330 0 440 ; Enter ; Expect Sound 440 0 ; Expect Exit 0", None),
        ("Expect No Sound", "expected silence, found sound 262"),
        ("Sleep 1s ; Expect Sound 294 0 440", "expected sound 294 0 440, found sound 330 0 440"),
    ],
)
def test_a_tape_hears_a_melody(tmp_path, lines, failure):
    outcome = play(tmp_path, MELODY, lines)
    assert failure in outcome.report if failure else not outcome.failure


@pytest.mark.parametrize(("ending", "key"), [("", "Enter"), ("1 / 0", "Enter"), ("", "Ctrl+C")])
def test_the_speaker_falls_silent_however_a_run_ends(tmp_path, ending, key):
    (tmp_path / "mine.py").write_text(MELODY + ending, "utf-8")
    with start("workshop mine.py", folder=tmp_path) as program:
        program.press("Ctrl+F9")
        program.advance(1000)
        program.press(key)
        assert program.tones == [0, 262, 0, 294, 0, 330, 0, 440, 0]
