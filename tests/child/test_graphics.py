"""A child's surface and tone on their way to the parent."""

import zlib
from base64 import b64encode
from random import Random

import pytest

from retrolife.child import pipe
from retrolife.child.changes import NO_KEY_FOR_NOW
from retrolife.child.drawing import changes, draw
from retrolife.child.pipe import OwnScreen, Pipe
from retrolife.child.protocol import Answer, Done, Drawn, Garbled, Painted, event_in, line_of
from retrolife.dos.calls import CO80
from retrolife.dos.screen import Screen
from retrolife.dos.surface import Surface


class Parent(Screen):
    def __init__(self, answer=False):
        super().__init__()
        self.lines = []
        self.pipe = Pipe(lambda: line_of(Answer(answer)), self._take)
        self.child = OwnScreen(self.pipe, is_watched=True)

    def _take(self, line):
        self.lines.append(line)
        if isinstance(event := event_in(line), Drawn | Painted):
            draw(self, event)


def test_the_parent_has_every_mode_page_and_palette_before_each_wait():
    random, parent = Random(0), Parent()
    pages = [Surface(*size) for size in [(640, 480), (640, 350), (640, 350), (320, 200), (1024, 768)]]
    for _ in range(25):
        if random.random() < 0.2:
            parent.child.perform("text_mode", CO80)
            parent.child.perform("delay", 0)
            assert parent.surface is None
        parent.child.perform("show_surface", page := random.choice(pages))
        for _ in range(3):
            start = random.randrange(len(page.pixels) - 50_000)
            noise = random.randbytes(random.choice([0, 1, 50_000])).translate(bytes(range(16)) * 16)
            page.pixels[start : start + len(noise)] = noise
            page.palette[random.randrange(16)] = random.choice([(0, 0, 0), (1, 128, 255)])
            parent.child.perform("key_pressed")
            assert parent.surface.picture() == page.picture()
    assert max(map(len, parent.lines)) < 1 << 16


def test_ticks_send_a_picture_only_when_it_is_due_and_the_end_sends_the_rest(monkeypatch):
    clock = [100.0]
    monkeypatch.setattr(pipe, "monotonic", lambda: clock[0])
    parent, surface = Parent(), Surface(640, 480)
    parent.child.perform("show_surface", surface)
    parent.lines.clear()
    for place in range(1000):
        surface.pixels[place] = 1
        parent.child.send_changes()
    assert not parent.lines
    for _ in range(2):
        clock[0] += 1
        parent.child.send_changes()
        assert len(parent.lines) == 1
    surface.pixels[-1] = 2
    parent.child.send_changes()
    parent.pipe.send(Done([], None, ""))
    assert parent.surface.pixels == surface.pixels


@pytest.mark.parametrize(
    ("answer", "colour", "polls"), [(NO_KEY_FOR_NOW, 1, 2), (NO_KEY_FOR_NOW, 0, 17), (False, 1, 32)]
)
def test_a_loop_that_draws_asks_for_keys_less_often_if_it_may(monkeypatch, answer, colour, polls):
    clock = [100.0]
    monkeypatch.setattr(pipe, "monotonic", lambda: clock[0])
    parent, surface = Parent(answer), Surface(320, 200)
    parent.child.perform("show_surface", surface)
    for place in range(32):
        surface.pixels[place] = colour
        assert parent.child.perform("key_pressed") is False
        clock[0] += 0.0013
    assert sum(b"key_pressed" in line for line in parent.lines) == polls


def packed(pixels):
    return b64encode(zlib.compress(pixels)).decode()


def in_graphics():
    screen = Screen()
    screen.show_surface(Surface(320, 200))
    return screen


@pytest.mark.parametrize(
    "change",
    [
        *({"surface": [320]}, {"surface": [10**6, 10**6]}, {"surface": [640, 480]}, {"palette": "00"}),
        *({"tone": -1}, {"tone": 10**9}),
    ],
    ids=str,
)
def test_a_mode_or_a_tone_that_cannot_be_is_refused(change):
    draw(Screen(), changes(in_graphics()))
    with pytest.raises(Garbled):
        draw(Screen(), changes(in_graphics())._replace(**change))


def test_pixels_stay_on_the_surface_and_in_its_colours():
    screen = in_graphics()
    for piece in (
        Painted(-1, packed(b"\1")),
        Painted(63_999, packed(b"\1\1")),
        Painted(0, "я"),
        Painted(0, "AAAA"),
    ):
        with pytest.raises(Garbled):
            draw(screen, piece)
    with pytest.raises(Garbled):
        draw(Screen(), Painted(0, packed(b"\1")))
    draw(screen, Painted(0, packed(b"\xff" * 10**6)))
    assert len(screen.surface.pixels) == 64_000 and max(screen.surface.pixels) == 15
