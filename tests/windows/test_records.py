"""From console records to events, on every system."""

from types import SimpleNamespace

import pytest

from retrolife.backends.windows import backend as windows
from retrolife.backends.windows.records import (
    LEFT_ALT,
    LEFT_CTRL,
    MOVED,
    RIGHT_ALT,
    RIGHT_CTRL,
    SHIFT,
    WHEELED,
    WHEELED_SIDEWAYS,
    KeyRecord,
    MouseRecord,
    Translator,
    dos_key,
)
from retrolife.dos.events import Mouse, Paste
from retrolife.dos.keyboard import ENTER, LEFT, NAMED, typed
from retrolife.dos.video import MODE_80X25

NUM_LOCK, CAPS_LOCK, ENHANCED = 0x20, 0x80, 0x100


def events(*records, at_once=False):
    return list(Translator().events(records, at_once=at_once))


def typing(text):
    return [KeyRecord(0, character, is_down=is_down) for character in text for is_down in (True, False)]


@pytest.mark.parametrize(
    ("record", "read"),
    [
        (KeyRecord(0x26, "", ENHANCED), [0, 72]),
        (KeyRecord(0x26), [0, 72]),  # the keypad's 8
        (KeyRecord(0x68, "8", NUM_LOCK), [56]),
        (KeyRecord(0x6B, "+"), [43]),
        (KeyRecord(0x0D, "\r", ENHANCED), [13]),
        (KeyRecord(0x0D, "\n", LEFT_CTRL), [13]),
        (KeyRecord(0x08, "\b"), [8]),
        (KeyRecord(0x08, "\x7f", LEFT_CTRL), [8]),
        (KeyRecord(0x09, "\t", SHIFT), [0, 15]),
        (KeyRecord(0x1B, "\x1b"), [27]),
        (KeyRecord(0x2D, "", SHIFT), [0, 82]),
        (KeyRecord(0x21, "", RIGHT_CTRL), [0, 132]),
        (KeyRecord(0x70), [0, 59]),
        (KeyRecord(0x71, "", SHIFT), [0, 85]),
        (KeyRecord(0x78, "", LEFT_CTRL | SHIFT), [0, 102]),
        (KeyRecord(0x78, "", LEFT_ALT), [0, 112]),
        (KeyRecord(0xBA, "ж"), [166]),
        (KeyRecord(0xBA, "Ж", CAPS_LOCK), [134]),
        (KeyRecord(ord("X"), "ч", LEFT_ALT), [0, 45]),
        (KeyRecord(ord("1"), "1", LEFT_ALT), [0, 120]),
        (KeyRecord(ord("Z"), "\x1a", LEFT_CTRL), [26]),
        (KeyRecord(ord("C"), "", LEFT_CTRL), [3]),  # a layout may give no character
        (KeyRecord(ord("Q"), "@", LEFT_CTRL | RIGHT_ALT), [64]),  # AltGr
        (KeyRecord(0x12, "ж", is_down=False), [166]),  # Alt with 166 on the keypad
        (KeyRecord(0, "\r"), [13]),  # from a paste
    ],
)
def test_what_read_key_gives(record, read):
    assert list(bytes(dos_key(record))) == read


@pytest.mark.parametrize(
    "record",
    [
        KeyRecord(0x10, "", SHIFT),
        KeyRecord(0x11, "", LEFT_CTRL),
        KeyRecord(0x12, "", LEFT_ALT),
        KeyRecord(0x14, "", CAPS_LOCK),
        KeyRecord(0x0C),  # the keypad's 5
        KeyRecord(0x7A),  # F11
        KeyRecord(0x26, "", LEFT_CTRL),
        KeyRecord(0x61, "", LEFT_ALT | NUM_LOCK),  # a digit of a code
        KeyRecord(0x0D, "\r", LEFT_ALT),
        KeyRecord(ord("A"), "a", is_down=False),
        KeyRecord(ord("E"), "é"),
        KeyRecord(ord("6")),  # a dead key
        KeyRecord(0, "\ud83d"),
    ],
)
def test_keys_that_give_nothing(record):
    assert events(record) == []


def test_shift_with_a_cursor_key_is_told_apart():
    assert [key.name for key in events(KeyRecord(0x25, "", SHIFT), KeyRecord(0x25))] == ["Shift+Left", "Left"]


def test_ctrl_with_backspace_or_delete_differs_only_in_the_text_editor():
    records, translator = [KeyRecord(0x08, "\x7f", LEFT_CTRL), KeyRecord(0x2E, "", LEFT_CTRL)], Translator()
    assert [key.name for key in translator.events(records)] == ["Backspace"]
    translator.in_text_editor = True
    assert [key.name for key in translator.events(records)] == ["Ctrl+W", "Ctrl+T"]


@pytest.mark.parametrize("layout", ["tbkwvuqmjnyd", "еилцмгйьотнв"])
def test_alt_with_a_letter_is_the_same_in_either_layout(layout):
    records = [KeyRecord(ord(key), c, LEFT_ALT) for key, c in zip("TBKWVUQMJNYD", layout, strict=True)]
    assert [key.name for key in events(*records, at_once=True)] == [f"Alt+{key}" for key in "TBKWVUQMJNYD"]


def test_every_named_key_can_be_pressed():
    states = (0, SHIFT, LEFT_CTRL, LEFT_ALT, LEFT_CTRL | SHIFT)
    keys = [dos_key(KeyRecord(code, "", held)) for code in range(256) for held in states]
    assert {key.name for key in keys if key} | {"Space"} == {key.name for key in NAMED.values()}


def test_one_record_may_stand_for_several_presses():
    assert events(KeyRecord(0x25, repeats=3)) == [LEFT] * 3


def test_text_that_comes_at_once_is_a_paste():
    pasted = [KeyRecord(0x10, "", SHIFT), *typing("Жук é\r\n\t\ud83d\ude00\r"), KeyRecord(0x25)]
    assert events(*pasted, at_once=True) == [Paste("Жук é\n\t😀\n"), LEFT]


@pytest.mark.parametrize(("text", "at_once"), [("typed ahead\r", False), ("ab\r", True), ("\r" * 20, True)])
def test_other_text_is_keys(text, at_once):
    assert events(*typing(text), at_once=at_once) == list(map(typed, text))


def test_the_left_button():
    records = [(1, 1, 0, MOVED), (2, 1, 1), (3, 1, 1, MOVED), (3, 1, 3), (3, 2, 2), (3, 2, 0), (3, 2, 1, 2)]
    assert events(*(MouseRecord(*each) for each in records)) == [
        *(Mouse("press", 2, 1), Mouse("drag", 3, 1), Mouse("release", 3, 2), Mouse("press", 3, 2))
    ]


def test_the_wheel_turns_by_whole_notches():
    turns = [MouseRecord(1, 1, (turn & 0xFFFF) << 16, WHEELED) for turn in (60, 60, -240, -40)]
    sideways = MouseRecord(1, 1, 120 << 16, WHEELED_SIDEWAYS)
    assert [each.action for each in events(*turns, sideways)] == ["wheel-up", "wheel-down", "wheel-down"]


@pytest.mark.parametrize(("busy", "first"), [(0.01, Paste("\nabcdefgh")), (2, ENTER)])
def test_what_gathers_while_the_program_is_busy_is_no_paste(monkeypatch, busy, first):
    clock, reads = SimpleNamespace(seconds=0), [[KeyRecord(0x25)], typing("\rabcdefgh"), []]
    monkeypatch.setattr(windows, "perf_counter", lambda: clock.seconds)
    console = SimpleNamespace(size=lambda: MODE_80X25, read=lambda _: reads.pop(0))
    display = SimpleNamespace(colours=16, colours_allowed=True, can_encode=bool)
    backend = windows.ConsoleBackend(console, display)
    assert backend.wait(None) == LEFT
    clock.seconds += busy
    assert backend.wait(None) == first
