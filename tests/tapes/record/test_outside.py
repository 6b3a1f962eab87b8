"""`play --record`. The person is played by `spawn`."""

import sys

import pytest

from retrolife.dos.events import Mouse, Paste
from retrolife.dos.video import Size
from retrolife.drivers.emulator import Emulator
from retrolife.drivers.emulator.keys import key_sequence
from retrolife.drivers.inputs import terminal_key, typing_key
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
        (step,) = parse("\n".join(line.line for line in transcript.lines()), "a", whole_keyboard=True).steps
        assert [key_sequence(key, application_cursor=False) for key in step.action.inputs] == [sequence]


def test_sequences_may_come_in_pieces():
    keyboard, sent = Keyboard(), "\x1b[H\x1bOA\x1b[200~a\rb\x1b[201~\x1b[<0;5;3m\x1b[?1;2c"
    assert [item for character in sent for item, _ in keyboard.feed(character)] == [
        *(terminal_key("Home"), terminal_key("Up"), Paste("a\nb"), Mouse("release", 5, 3))
    ]


def lines(*events, status=None):
    """Each is a time with a key's name, or with bytes that the program writes, in which `^` is Esc."""
    transcript, terminal = Transcript(), Emulator(Size(40, 6), print, reads_viewport=False)
    for now, event in events:
        if isinstance(event, bytes):
            terminal.feed(event.replace(b"^", b"\x1b").replace(b"\n", b"\r\n"))
            transcript.history.see(terminal.screen(), now)
        else:
            transcript.add(typing_key(event) if len(event) == 1 else terminal_key(event), event, now)
    transcript.end(status, now + 1000)
    return [line.line for line in transcript.lines()]


def after_enter(first, *outputs):
    """What is recorded between Enter, at 1 s, and Tab, at 6 s."""
    recorded = lines((0, first), (1000, "Enter"), *outputs, (6000, "Tab"), (6010, b"^c"))
    return recorded[recorded.index("Enter") + 1 : recorded.index("Tab")]


@pytest.mark.parametrize(
    ("first", "answer", "waits"),
    [
        (b"In [1]: 6*7", b"\nOut[1]: 42\nIn [2]: ", ['Wait "Out[1]: 42"', 'Wait "In [2]:"']),
        (b"3 items", b"\r0", ['Wait "0 items"']),
        (b"pears", b"\r^[K", ['Wait No "pears"']),
        (b"pear\nplum", b"^[Hplum\npear", ['Wait At 1 1 "plum"', 'Wait At 1 2 "pear"']),
        (b"^[7mpear^[m\nplums", b"^[Hpear\n^[7mplums", ['Wait Style 1 2 "reverse"']),
        (b"pears", b"^[2D", ["Wait Cursor 4 1"]),
        (b"pears", b"", []),
        (b"Tip: any\n> ", b"1\nok\n> ", ['Wait "> 1"', 'Wait "ok"']),
        (b"Tip: any\n> ab", b"^[D", ['Wait+Line "> ab"']),
        (b"", "│ a  b │".encode(), ['Wait "a"', 'Wait "b"']),
    ],
)
def test_what_a_key_changed_is_checked(first, answer, waits):
    assert after_enter(first, (1010, answer)) == waits


@pytest.mark.parametrize(
    "changeable",
    [
        *("10:05", "9:05:33 PM", "2024-05-01T10:05:33", "Wed May  1 10:05:33 UTC 2024", "01.05.2024"),
        *("2.1 s", "15ms", "0m0.004s", "0x7f3a5c2e1d90", "123e4567-e89b-12d3-a456-426614174000"),
        *("/var/tmp/retrolife-abcdefgh/a/path/that/is/wrapped", "1714557933"),
    ],
)
def test_what_will_differ_another_time_is_left_out(changeable):
    assert after_enter(b"", (1010, f"Got 42 {changeable} ok".encode())) == ['Wait "Got 42"', 'Wait "ok"']


def test_what_ticks_is_left_out_even_before_it_is_seen_to():
    ticks = [(1100 + 900 * n, b"^[2Hkeys=1 up %d" % (996 + n)) for n in range(6)]
    assert after_enter(b"^[2Hkeys=0 up 995", *ticks) == ['Wait "keys=1 up"', "Sleep 4.6s"]


def test_a_progress_bar_is_checked_once_it_is_full():
    progress = [(1000 + 100 * n, b"\rcopied %d of 9" % n) for n in range(10)]
    assert after_enter(b"", *progress) == ['Wait "copied 9 of 9"']


def test_a_slow_answer_and_a_later_prompt_are_waited_for():
    outputs = (1010, b"Loading"), (3000, b"\rDone   "), (4000, b"\n")
    assert after_enter(b"", *outputs) == ['Wait "Done"', "Wait Cursor 1 2"]


def test_half_a_repaint_is_not_checked():
    assert after_enter(b"", (5990, b"half drawn")) == ["Sleep 4.99s"]


def test_the_last_screen_is_checked_without_the_greeting():
    session = (0, b"Tip: any\n> "), (1000, "a"), (1010, b"a\nyes\n> "), (2000, "b"), (2010, b"b\nno")
    assert lines(*session, status=0)[-3:] == ['Expect "> a"', 'Expect "yes"', "Wait Exit 0"]
    assert not any("Tip" in line for line in lines(*session))


def test_a_full_screen_is_checked_before_the_key_that_leaves_it():
    recorded = lines((0, b"^[?1049hTitle\n  item"), (1000, "q"), (1010, b"^[?1049lbye"), status=0)
    checks = ['Expect At 1 1 "Title"', 'Expect At 3 2 "item"']
    assert recorded == ['Wait "item"', *checks, 'Type "q"', 'Wait "bye"', "Wait Exit 0"]


def test_typing_is_one_line_unless_a_letter_changes_the_screen():
    typing = [(0, b"Go "), (500, "l"), (510, b"l"), (800, "s"), (810, b"s"), (1100, "q")]
    recorded = lines(*typing, (1110, b"\nGoodbye\n"), (1400, "x"))
    assert recorded[:5] == ['Wait "Go"', 'Type "lsq"', 'Wait "Go ls"', 'Wait "Goodbye"', 'Type "x"']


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


@pytest.mark.posix
def test_a_recorded_tape_fails_without_the_feature(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    source = 'printf "In: "; read n; echo "$n" > ~/history; echo "Out: $((n * 7)) at $(date +%T) in $HOME"'
    with recording(tmp_path, "--exec", f"sh -c '{source}'", "--scratch-home") as person:
        person.wait_for("In:", 60_000)
        person.type("6\n")
        assert person.wait_for_exit(60_000) == 0
    assert not played(tmp_path / "a.tape", other("sh", "-c", source)).failure
    broken = other("sh", "-c", source.replace("n * 7", "n + 7"))
    assert '"Out: 42 at" is not on the screen' in played(tmp_path / "a.tape", broken).report
    assert not (tmp_path / "history").exists()
