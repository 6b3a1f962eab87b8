"""What the backend sends, drawn by pyte and by a small sixel reader."""

import re
from types import SimpleNamespace

import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retrolife.backends.terminal.output.glyphs import glyphs
from retrolife.backends.terminal.output.pens import TRUE_COLOUR, pen
from retrolife.backends.terminal.output.screen import TerminalScreen
from retrolife.backends.terminal.probe import Abilities
from retrolife.dos.colours import BLUE, RGB, WHITE, YELLOW
from retrolife.dos.cp866 import GLYPHS
from retrolife.dos.video import MODE_40X25, Frame, Pixels, Position, Size, VideoMemory
from retrolife.pictures.rendering import rendered
from retrolife.testing import start
from retrolife.ui.cells import ALIVE, BORN, DIED, EMPTY, blocks

HEX = [bytes(colour).hex() for colour in RGB]


class Glass:
    def __init__(self, window, abilities=Abilities(), colours=TRUE_COLOUR, has_braille=True):  # noqa: B008
        model = SimpleNamespace(
            colours=colours, colours_allowed=True, has_braille=has_braille, can_encode=bool
        )
        self.ours = TerminalScreen(model, window, reports_viewport=False)
        self.ours.start_again(window, abilities)
        self.screen = pyte.Screen(*window)
        self.stream = pyte.Stream(self.screen)

    def show(self, frame):
        self.ours.show(frame)
        sent = self.ours.update()
        self.stream.feed(re.sub(r"\x1bP.*\x1b\\", "", sent))
        return sent

    def half_blocks(self):
        rows = []
        for y in range(self.screen.lines):
            cells = [self.screen.buffer[y][x] for x in range(self.screen.columns)]
            rows += [[HEX.index(c.fg if c.data in inked else c.bg) for c in cells] for inked in ("▀█", "▄█")]
        return rows


def text_frame(video, cursor=None):
    return Frame(video.mode, bytes(video.characters), bytes(video.attributes), cursor)


def image_frame(image):
    return Frame(Size(20, 0), b"", b"", pixels=image)


def magnified(image, scale):
    return [[colour for colour in row for _ in range(scale)] for row in image.rows() for _ in range(scale)]


def read_sixels(sent):
    width, height, body = re.search(r'\x1bP9;1q"1;1;(\d+);(\d+)(.*)\x1b\\', sent).groups()
    rows, x, top, registers, colour = [[None] * int(width) for _ in range(int(height))], 0, 0, {}, None
    for number, levels, count, sign in re.findall(r"#(\d+)(?:;2;(\d+;\d+;\d+))?|(?:!(\d+))?(.)", body):
        if levels:
            registers[number] = tuple(round(int(level) * 2.55 / 85) * 85 for level in levels.split(";"))
        elif number:
            colour = RGB.index(registers[number])
        elif sign in "$-":
            x, top = 0, top + 6 * (sign == "-")
        else:
            run = int(count or 1)
            for bit in range(6):
                if ord(sign) - 63 >> bit & 1:
                    rows[top + bit][x : x + run] = [colour] * run
            x += run
    return rows


@st.composite
def images(draw, most):
    width, height = draw(st.integers(1, most)), draw(st.integers(1, most))
    colours = draw(st.binary(min_size=width * height, max_size=width * height))
    return Pixels(width, height, bytes(colour % 16 for colour in colours), BLUE)


WRITES = st.tuples(st.integers(1, 24), st.integers(1, 6), st.text(GLYPHS, max_size=30), st.integers(0, 255))


@given(st.lists(st.lists(WRITES, max_size=4), max_size=5))
def test_changes_alone_keep_the_terminal_equal_to_the_frame(batches):
    glass, video = Glass(Size(24, 6)), VideoMemory(Size(24, 6))
    for writes in batches:
        for write in writes:
            video.put(*write)
        frame = text_frame(video, Position(*writes[0][:2]) if writes else None)
        glass.show(frame)
        for y, line in enumerate(frame.lines()):
            for x, glyph in enumerate(line):
                cell, attribute = glass.screen.buffer[y][x], frame.attribute(x + 1, y + 1)
                assert cell[:3] == (glyph, HEX[attribute & 15], HEX[attribute >> 4 & 7])
                assert cell.blink == (attribute > 127)
        cursor = glass.screen.cursor
        assert frame.cursor == (None if cursor.hidden else (cursor.x + 1, cursor.y + 1))
        assert glass.show(frame._replace()) == ""


def test_brown_and_the_bright_colours_in_each_tier():
    assert "".join(pen(256, 6, 7)) == ";38;5;130;48;5;248"
    assert "".join(pen(16, YELLOW, BLUE)) == ";93;44"
    assert "".join(pen(8, YELLOW, BLUE)) == ";1;33;44"
    assert "".join(pen(0, YELLOW, BLUE)) == ";1"


@pytest.mark.parametrize("encoding", ["koi8-r", "latin-1", "ascii"])
def test_every_glyph_has_a_one_column_stand_in(encoding):
    table = dict(zip(GLYPHS, glyphs(lambda glyph: bool(glyph.encode(encoding, "ignore"))), strict=True))
    assert "".join(table.values()).encode(encoding).decode(encoding).isprintable()
    assert "".join(map(table.get, "►↑№Є")) == ">^NE"
    assert "".join(map(table.get, "Мир╔═")) == ("Мир╔═" if encoding == "koi8-r" else "Mir+=")


def test_double_width_lines_come_and_go():
    glass, video = Glass(Size(84, 25), Abilities(double_width=True)), VideoMemory(MODE_40X25)
    video.put(1, 1, "Wide", 7)
    assert glass.show(text_frame(video, Position(3, 2))).count("\x1b#6") == 25
    assert glass.screen.display[0].startswith(" Wide ")
    assert (glass.screen.cursor.x, glass.screen.cursor.y) == (3, 1)
    assert glass.show(text_frame(VideoMemory(Size(80, 25)))).count("\x1b#5") == 25


@settings(max_examples=40)
@given(images(24))
def test_half_blocks_show_every_pixel_at_the_largest_whole_scale(image):
    glass = Glass(Size(24, 12))
    glass.show(image_frame(Pixels(24, 24, bytes([WHITE]) * 576)))
    glass.show(image_frame(image))
    wanted, shown = magnified(image, 24 // max(image.width, image.height)), glass.half_blocks()
    left, top = (24 - len(wanted[0])) // 2, (24 - len(wanted)) // 4 * 2
    assert [row[left : left + len(wanted[0])] for row in shown[top : top + len(wanted)]] == wanted
    assert sum(map(sum, shown)) == sum(map(sum, wanted))


def test_braille_where_half_blocks_do_not_fit():
    lit = {(0, 0), (1, 3), (39, 1), (20, 22), (21, 20)}
    colours = bytes(0 if (x, y) in lit else BLUE for y in range(24) for x in range(40))
    glass = Glass(Size(20, 6))
    glass.show(image_frame(Pixels(40, 24, colours, BLUE, YELLOW)))
    assert glass.screen.display == ["⢁" + " " * 18 + "⠐", *[" " * 20] * 4, " " * 10 + "⠌" + " " * 9]
    assert glass.screen.buffer[0][0][1:3] == (HEX[YELLOW], HEX[BLUE])


def test_without_colours_the_paper_is_blank():
    glass = Glass(Size(20, 6), colours=0)
    glass.show(image_frame(Pixels(20, 2, bytes([0, 0, 1, 1] * 5 + [0, 1, 15, 1] * 5), BLUE)))
    assert glass.screen.display[2] == "█▀▄ " * 5


@settings(max_examples=40)
@given(images(30))
def test_sixels_show_every_pixel_and_keep_off_the_last_row(image):
    glass = Glass(Size(20, 7), Abilities(sixel=Size(3, 7)))
    sent = glass.show(image_frame(image))
    assert read_sixels(sent) == magnified(image, min(60 // image.width, 42 // image.height))
    top = int(re.search(r"\x1b\[(\d+);\d+H\x1bP", sent)[1])
    assert (top - 1) * 7 + len(read_sixels(sent)) <= 42
    assert glass.show(image_frame(image)) == ""
    assert "\x1b[2J" in glass.show(text_frame(VideoMemory(Size(20, 6))))


def frames_of(command, size, *keys):
    with start(command, size=size) as program:
        frames = [program._driver.frame()]
        for key in keys:
            program.press(key)
            frames.append(program._driver.frame())
    return frames


@pytest.mark.parametrize("window", [Size(80, 24), Size(83, 23), Size(100, 30)])
def test_the_board_keeps_its_wide_letters_at_the_ending(window):
    _, playing, ended, helped = frames_of("edit block", window, "Escape", "Escape", "F1")
    glass = Glass(window, Abilities(double_width=True))
    glass.show(playing)
    top = glass.ours.view.top
    board = glass.screen.display[top : top + 21]
    assert glass.show(ended).count("\x1b#5") == ended.mode.rows - 21
    assert glass.screen.display[top : top + 21] == board
    assert "Stable from" in glass.screen.display[top + 21]
    assert glass.show(helped).count("\x1b#5") == 21


def test_pictures_keep_the_wide_letters_too():
    _, playing, ended = frames_of("edit block", (80, 24), "Escape", "Escape")
    assert (ended.mode, ended.line(1)) == ((80, 24), ". " * 40)
    assert rendered(ended).rows()[: 21 * 16] == rendered(playing).rows()[: 21 * 16]


@pytest.mark.parametrize("upper", [EMPTY, BORN, DIED, ALIVE])
@pytest.mark.parametrize("lower", [EMPTY, BORN, DIED, ALIVE])
def test_without_colours_only_live_cells_are_lit(upper, lower):
    glass, video = Glass(Size(20, 6), colours=0), VideoMemory(Size(20, 6))
    blocks([bytes([upper]), bytes([lower])])[0].put(video, 1, 1)
    glass.show(text_frame(video))
    cell = glass.screen.buffer[0][0]
    lit = [(cell.data in inked) != cell.reverse for inked in ("▀█", "▄█")]
    assert lit == [state in (BORN, ALIVE) for state in (upper, lower)]
    assert (cell.data == "x") == (DIED in (upper, lower) and not any(lit))


def framed(ground=BLUE, palette=RGB):
    """A VGA screen with a line of one pixel round its edge."""
    edge, inside = bytes([YELLOW]) * 640, bytes([YELLOW, *[ground] * 638, YELLOW])
    screen = Pixels(640, 480, edge + inside * 478 + edge, palette=palette)
    return text_frame(VideoMemory(Size(80, 30)))._replace(graphics=screen)


@pytest.mark.parametrize(
    ("colours", "has_braille", "top", "looks"),
    [
        (TRUE_COLOUR, True, "⡏" + "⠉" * 62 + "⢹", ("ff8001", "0000aa")),
        (256, True, "⡏" + "⠉" * 62 + "⢹", ("ff8700", "0000af")),
        (0, True, "⡏" + "⠉" * 62 + "⢹", ("default", "default")),
        (TRUE_COLOUR, False, "▄" * 62, ("0000aa", "ff8001")),
    ],
)
def test_a_graphics_screen_is_fitted_whole_with_its_lines_and_colours(colours, has_braille, top, looks):
    glass = Glass(Size(80, 24), colours=colours, has_braille=has_braille)
    glass.show(framed())
    glass.show(framed(palette=(*RGB[:YELLOW], (255, 128, 1), RGB[WHITE])))
    cell = glass.screen.buffer[0][40]
    assert glass.screen.display[0].strip() == top and (cell.fg, cell.bg) == looks
    assert len(glass.screen.display[23].strip()) == len(top)


def test_a_graphics_screen_in_sixel_is_exact_if_there_is_room_and_else_whole():
    frame = framed(palette=RGB[::-1])
    roomy = read_sixels(Glass(Size(80, 31), Abilities(sixel=Size(9, 16))).show(frame))
    assert roomy == [[15 - colour for colour in row] for row in frame.graphics.rows()]
    small = read_sixels(Glass(Size(80, 24), Abilities(sixel=Size(6, 13))).show(framed()))
    assert small == [[YELLOW] * 398, *[[YELLOW, *[BLUE] * 396, YELLOW]] * 297, [YELLOW] * 398]


def test_every_byte_has_a_printable_glyph_even_in_ascii():
    assert glyphs(bool).isprintable() and glyphs(str.isascii).isprintable()
    assert "?" not in glyphs(str.isascii)[:32]
