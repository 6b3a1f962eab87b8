"""The page's Python, without a browser."""

import pytest

from retrolife.backends.browser.backend import BrowserBackend
from retrolife.backends.browser.disk import PageDisk
from retrolife.backends.browser.keys import key_event
from retrolife.dos import unsaved
from retrolife.dos.crt import Crt
from retrolife.dos.events import Mouse, Paste
from retrolife.dos.keyboard import INSERT, Key
from retrolife.dos.video import MODE_80X50, Size
from retrolife.errors import Refusal

ENTER_PRESSED = {"kind": "key", "name": "Enter", "letter": ""}


class FakePort:
    def __init__(self, *coming):
        self.coming, self.sent = list(coming), []

    def send(self, kind, **fields):
        self.sent.append(fields)

    def receive(self, milliseconds):
        return self.coming.pop(0)


def crt_on(port):
    return Crt(BrowserBackend(port, MODE_80X50, lambda message: None, lambda: "en"))


@pytest.mark.parametrize(
    ("name", "letter", "in_text_editor", "event"),
    [
        ("Ctrl+F9", "", False, Key(0, 102)),
        ("Shift+Insert", "", False, INSERT),
        ("Ctrl+Up", "", False, None),
        ("Ctrl+Shift+Left", "", False, Key(0, 115)),
        ("Ctrl+Backspace", "", False, None),
        ("Ctrl+Backspace", "", True, Key(23)),
        ("я", "z", False, Key(0xEF)),
        ("σ", "s", False, Key(ord("s"))),
        ("і", "s", False, None),
        ("é", "e", False, None),
        ("é", "e", True, Paste("é")),
    ],
)
def test_keys(name, letter, in_text_editor, event):
    assert key_event(name, letter, in_text_editor=in_text_editor) == event


def test_a_frame_is_sent_only_when_it_or_the_unsaved_work_changes():
    port = FakePort(*[ENTER_PRESSED] * 3)
    crt = crt_on(port)
    crt.read_key(), crt.read_key()
    with unsaved.watching(lambda: True), unsaved.watching(lambda: False):
        crt.read_key()
    assert [frame["unsaved"] for frame in port.sent] == [False, True]


def test_a_mode_larger_than_the_window_pans_and_the_mouse_follows():
    port = FakePort({"kind": "mouse", "action": "press", "column": 80, "row": 50})
    crt = crt_on(port)
    crt.text_mode(Size(200, 100))
    crt.goto_xy(200, 100)
    assert crt.read_event() == Mouse("press", 200, 100)
    (frame,) = port.sent
    assert (frame["columns"], frame["rows"], frame["cursor"], len(frame["characters"])) == (
        80,
        50,
        (80, 50),
        4000,
    )


def test_the_page_is_told_of_saves_backups_and_moves_but_not_of_its_own_changes(tmp_path):
    port = FakePort()
    disk = PageDisk(port, tmp_path)
    files = {"a": b"old", "in/b": b"kept", "a/b": b"under a file", "../out": b"outside"}
    disk.take_in((name, content, 0) for name, content in files.items())
    disk.save("a", b"new")
    disk.move("a", "in/a")
    changes = [{name: content for name, content, _ in message["files"]} for message in port.sent]
    assert changes == [{"a": b"new", "a.BAK": b"old"}, {"in/a": b"new", "a": None}]
    assert not (tmp_path.parent / "out").exists()
    with pytest.raises(Refusal, match="not a name on this disk"):
        disk.save("../out", b"")
