"""`play --record`. The person is played by `spawn`."""

import sys

import pytest

from retrolife.dos.events import Mouse, Paste
from retrolife.dos.video import Position, Size
from retrolife.drivers.emulator.keys import key_sequence
from retrolife.drivers.inputs import terminal_key, typing_key
from retrolife.drivers.protocol import Screen
from retrolife.tapes.parser import parse
from retrolife.tapes.record.keyboard import Keyboard
from retrolife.tapes.record.transcript import Transcript
from retrolife.testing import spawn
from tests.tapes.playing import other, played

SEQUENCES = [
    *map(chr, range(128)),
    "é",
    "я",
    "日",
    "№",
    "\xa0",
    "\x1b[Z",
    "\x1b[1;8D",
    "\x1b[24;2~",
    "\x1bOP",
]
SEQUENCES += [f"\x1b{chr(code)}" for code in range(128) if code != 27]


def test_every_key_is_written_so_that_a_replay_sends_the_same():
    for sequence in SEQUENCES:
        keyboard, transcript = Keyboard(), Transcript()
        for item, name in [*keyboard.feed(sequence), *keyboard.feed("")]:
            transcript.add(item, name, 0)
        (step,) = parse("\n".join(transcript.lines()), "a", whole_keyboard=True).steps
        assert [key_sequence(key, application_cursor=False) for key in step.action.inputs] == [sequence]


def test_sequences_may_come_in_pieces():
    keyboard, sent = Keyboard(), "\x1b[H\x1bOA\x1b[200~a\rb\x1b[201~\x1b[<0;5;3m\x1b[?1;2c"
    assert [item for character in sent for item, _ in keyboard.feed(character)] == [
        *(terminal_key("Home"), terminal_key("Up"), Paste("a\nb"), Mouse("release", 5, 3))
    ]


def lines(*events):
    """Each is a time with a key, or with the screen's text and the cursor's column."""
    transcript = Transcript()
    for now, text, *column in events:
        if column:
            transcript.history.see(
                Screen(Size(40, 2), [*text.split("\n"), ""], b"", Position(*column, 1)), now
            )
        else:
            transcript.add(typing_key(text) if len(text) == 1 else terminal_key(text), text, now)
    return transcript.lines()


@pytest.mark.parametrize(
    ("screens", "waits"),
    [
        ([(10, "Loading", 1), (2000, "Done in 2.1 s at 10:05", 1)], ['Wait "Done in"']),
        ([(10, "Loading", 1), (2000, "Loading $", 9)], ['Wait "Loading"', "Wait Cursor 9 1"]),
        ([(10, "Menu", 1), (4990, "half drawn", 1)], ["Sleep 4.99s"]),
        ([(10, "in /tmp/retrolife-abcdefgh/sub", 1)], ['Wait "in"']),
        ([(10, "1", 1)], []),
        ([(10, "", 1), (20, "Title", 1)], []),
    ],
)
def test_a_pause_becomes_a_wait_for_what_will_come_again(screens, waits):
    assert lines((0, "Title", 1), (0, "Enter"), *screens, (5000, "Tab")) == ["Enter", *waits, "Tab"]


def test_typing_is_one_line_unless_a_letter_changes_the_screen():
    typing = [(0, "Go", 4), (0, "l"), (10, "Go l", 5), (300, "s"), (310, "Go ls", 6), (600, "q")]
    assert lines(*typing, (610, "\nGoodbye", 1), (900, "x")) == ['Type "lsq"', 'Wait "Goodbye"', 'Type "x"']


def recording(folder, *options):
    return spawn([sys.executable, "-m", "retrolife", "play", "--record", "a.tape", *options], folder=folder)


@pytest.mark.posix
def test_a_session_works_on_copies_and_replays_against_the_script_as_it_is_then(tmp_path):
    script = tmp_path / "app.sh"
    script.write_text('cat data/hello; read line; echo "$line" >> "$1"; exit 3')
    (tmp_path / "data").mkdir()
    (tmp_path / "data/hello").write_text("Your name\n")
    (tmp_path / "notes").write_text("old\n")
    with recording(tmp_path, "--exec", "sh app.sh notes", "--fixture", "data") as person:
        person.wait_for("Your name", 60_000)
        person.type("日本\n")
        assert person.wait_for_exit(60_000) == 0 and "Recorded in a.tape" in person.text
    assert (tmp_path / "a.files/after/notes").read_text("utf-8") == "old\n日本\n"

    def replay():
        program = other("sh", "app.sh", str(tmp_path / "notes"), origin=tmp_path)
        return played(tmp_path / "a.tape", program, whole_keyboard=True)

    assert not replay().failure and (tmp_path / "notes").read_text("utf-8") == "old\n"
    script.write_text(script.read_text("utf-8").replace("exit 3", "exit 4"), "utf-8")
    assert "expected exit status 3, found exit status 4" in replay().report


@pytest.mark.posix
def test_a_program_that_does_not_end_can_be_left(tmp_path):
    with recording(tmp_path, "--exec", "sh -c 'echo up; cat'") as person:
        person.wait_for("up", 60_000)
        person.paste("a")
        for _ in range(3):  # with no wait between them, however busy the machine
            person._driver.pass_on(terminal_key("Ctrl+]"))
        assert person.wait_for_exit(60_000) == 0
    assert (tmp_path / "a.tape").read_text("utf-8").endswith("Expect Running\n")
    assert 'Paste "a"' in (tmp_path / "a.tape").read_text("utf-8") and "Ctrl" not in (
        tmp_path / "a.tape"
    ).read_text("utf-8")
