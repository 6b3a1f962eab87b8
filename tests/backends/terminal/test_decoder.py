import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrolife.backends.terminal import decoder as decoding
from retrolife.backends.terminal.decoder import Answer, Decoder
from retrolife.backends.terminal.model import Model
from retrolife.dos.events import Mouse, Paste
from retrolife.dos.keyboard import Key

F_KEYS = ["OP", "OQ", "OR", "OS", "[15~", "[17~", "[18~", "[19~", "[20~", "[21~"]
SEQUENCES = {
    **{sequence: f"F{number}" for number, sequence in enumerate(F_KEYS, 1)},
    **{
        f"[{'1' if sequence[0] == 'O' else sequence[1:-1]};{code}{sequence[-1]}": f"{held}+F{number}"
        for number, sequence in enumerate(F_KEYS, 1)
        for code, held in ((2, "Shift"), (3, "Alt"), (5, "Ctrl"))
    },
    **{
        "[A": "Up",
        "OA": "Up",
        "[B": "Down",
        "OC": "Right",
        "[D": "Left",
        "[1;2A": "Shift+Up",
        "[1;2D": "Shift+Left",
    },
    **{"[H": "Home", "OH": "Home", "[1~": "Home", "[7~": "Home", "[F": "End", "OF": "End", "[4~": "End"},
    **{"[2~": "Insert", "[3~": "Delete", "[5~": "PageUp", "[6~": "PageDown", "[Z": "Shift+Tab"},
    **{"[1;5D": "Ctrl+Left", "[1;5C": "Ctrl+Right", "[1;5H": "Ctrl+Home", "[1;5F": "Ctrl+End"},
    **{"[1;6D": "Ctrl+Shift+Left", "[1;6F": "Ctrl+Shift+End", "[1;6R": "Ctrl+F3"},
    **{"[5;5~": "Ctrl+PageUp", "[6;5~": "Ctrl+PageDown", "OM": "Enter", "Ok": "+", "[[A": "F1", "[[E": "F5"},
    **{"[7^": "Ctrl+Home", "\x1b[20~": "Alt+F9", "Od": "Ctrl+Left", "[11~": "F1", "[3$": "Delete"},
    **{"q": "Alt+Q", "Q": "Alt+Q", "й": "Alt+Q", "Ь": "Alt+M", "1": "Alt+1", "0": "Alt+0"},
}


@pytest.fixture(scope="module")
def blessed_name():
    return Model().key_name


def decoded(blessed_name, *pieces, encoding="utf-8"):
    decoder = Decoder(encoding, blessed_name)
    for piece in pieces:
        decoder.feed(piece.encode(encoding) if isinstance(piece, str) else piece)
    decoder.give_up()
    return [item.name if isinstance(item, Key) else item for item in decoder.inputs]


@pytest.mark.parametrize("kind", ["xterm-256color", "linux", "screen", "vt100", "rxvt-unicode"])
def test_every_terminals_keys_whatever_term_says(monkeypatch, kind):
    monkeypatch.setenv("TERM", kind)
    monkeypatch.setenv("NO_COLOR", "1")
    name = Model().key_name
    assert {sequence: decoded(name, "\x1b" + sequence) for sequence in SEQUENCES} == {
        sequence: [key] for sequence, key in SEQUENCES.items()
    }


@pytest.mark.parametrize(
    ("sent", "inputs"),
    [
        ("aЯ \t\x7f\x08\x01", ["a", "Я", "Space", "Tab", "Backspace", "Backspace", "Ctrl+A"]),
        ("\r\n", ["Enter"]),
        ("\n\n\r\r", ["Enter"] * 4),
        ("\r\x1b[A\n", ["Enter", "Up", "Enter"]),
        ("\x1b", ["Escape"]),
        ("\x1b\x1b", ["Escape", "Escape"]),
        ("\x1b\x1b[A\x1b\x1bOD\x1b\x1b[5~\x1b\x1b[3^\x1b\x1b[1;5Cx", ["x"]),
        ("\x1b\r\n\x1b\x7f\x1b\x08\x1b \x1b.\x1b\x01\x1bх\x1b漢x", ["x"]),
        ("\x1b\t", ["Shift+Tab"]),
        ("\x1b\x03", ["Ctrl+C"]),
        ("\x1b[", []),
        ("\x1b\x1b[<0;3;4M\x1b\x1b[2;40R", ["Escape", Mouse("press", 3, 4), "Escape", Answer("R", (2, 40))]),
        ("\x1b\x1b[200~a\x1b[201~", ["Escape", Paste("a")]),
        ("\x1bO2P\x1bO1;5S\x1b\x1bOQ\x1b\x1b[[A", ["Shift+F1", "Ctrl+F4", "Alt+F2", "Alt+F1"]),
        ("\x1bO", ["Alt+O"]),
        ("\x00é漢x", ["x"]),
        (b"\xd0a\xff\xd0\xb6", ["a", "ж"]),
        ("\x1b[99~\x1b[23~\x1b[24~\x1b[1;5A\x1b[3;5~\x1b[I\x1b[?2026;2$yx", ["x"]),
        ("\x1bP>|xterm\x1b\\\x1b]11;rgb:0/0/0\ax", ["x"]),
        ("\x1b[12;\x03", ["Ctrl+C"]),
        ("\x1b[?62;4c\x1b[2;40R", [Answer("c", (62, 4)), Answer("R", (2, 40))]),
        ("\x1b[<0;3;4M\x1b[<32;5;4M", [Mouse("press", 3, 4), Mouse("drag", 5, 4)]),
        ("\x1b[<0;5;4m\x1b[<81;300;1M", [Mouse("release", 5, 4), Mouse("wheel-down", 300, 1)]),
        ("\x1b[<2;3;4M\x1b[<2;3;4m\x1b[<35;1;1M", []),
        (b"\x1b[M \xc8!\x1b[M`!!", [Mouse("press", 168, 1), Mouse("wheel-up", 1, 1)]),
        ("\x1b[200~ж\r\n\x1b[A\r\x03\x1b[201~x", [Paste("ж\n\x1b[A\n\x03"), "x"]),
        ("\x1b[200~never ended", [Paste("never ended")]),
    ],
)
def test_whole_or_a_byte_at_a_time(blessed_name, sent, inputs):
    data = sent.encode() if isinstance(sent, str) else sent
    assert decoded(blessed_name, data) == inputs
    if not data.startswith(b"\x1bP"):
        assert decoded(blessed_name, *(bytes([byte]) for byte in data)) == inputs


def test_koi8(blessed_name):
    assert decoded(blessed_name, "ж\x1bфЖ", encoding="koi8-r") == ["ж", "Alt+A", "Ж"]


def test_a_paste_is_bounded_and_its_rest_is_not_typed(blessed_name, monkeypatch):
    monkeypatch.setattr(decoding, "LONGEST_PASTE", 10)
    assert decoded(blessed_name, "\x1b[200~", *["abcd"] * 100, "\x1b[201~x") == [Paste("abcdabcdab"), "x"]


@pytest.mark.parametrize(("chosen", "delay"), [("", 0.035), ("200", 0.2), ("soon", 0.035)])
def test_escdelay(blessed_name, monkeypatch, chosen, delay):
    monkeypatch.setenv("ESCDELAY", chosen)
    decoder = Decoder("utf-8", blessed_name)
    assert decoder.patience is None
    decoder.feed(b"\x1b")
    assert decoder.patience == delay
    decoder.feed(b"[?62;")
    assert decoder.patience > 1


FRAGMENTS = [
    b"\x1b",
    b"[",
    b"O",
    b"M",
    b"<",
    b";",
    b"1",
    b"200~",
    b"0",
    b"~",
    b"R",
    b"u",
    b"t",
    b"c",
    b"?",
    b"P",
]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.binary(max_size=3), max_size=30))
def test_after_any_noise_the_next_key_is_read(blessed_name, noise):
    decoder = Decoder("utf-8", blessed_name)
    decoder.feed(b"".join(noise))
    decoder.give_up()
    assert decoder.patience is None
    decoder.feed(b"\x1b[A")
    assert decoder.inputs[-1].name == "Up"


def test_ctrl_delete_is_a_key_only_in_the_text_editor(blessed_name):
    decoder = Decoder("utf-8", blessed_name)
    for decoder.in_text_editor in (False, True):
        decoder.feed(b"\x1b[3;5~\x08")
    assert [key.name for key in decoder.inputs] == ["Backspace", "Ctrl+T", "Backspace"]
