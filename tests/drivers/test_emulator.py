import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrolife.dos.video import Size
from retrolife.drivers.emulator import Emulator
from retrolife.drivers.inputs import terminal_key

needs_tmux = pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")


def fed(*pieces, answers=None, **options):
    """`^` stands for Esc."""
    answer = [].append if answers is None else answers.append
    terminal = Emulator(Size(10, 4), answer, reads_viewport=False, **options)
    for piece in pieces:
        terminal.feed(piece if isinstance(piece, bytes) else piece.replace("^", "\x1b").encode())
    return terminal


@pytest.mark.parametrize(
    ("output", "rows"),
    [
        ("a\r\nb\r\nc^[S", "b|c"),
        ("a\r\nb^[2T", "||a|b"),
        ("a\r\nb\r\nc\r\nd^[2;3r^[3H\n", "a|c||d"),
        ("a\r\nb^l\r\nc\r\nd\n", "a|c|d"),
        ("abcd\r\nefgh^[?69h^[2;3s^[S", "afgd|e  h"),
        ("^[?69h^[2;3s^[1;2Habc", " ab| c"),
        ("^[2;3r^[?6h^[9;1Hx", "||x"),
        ("=^[3b", "===="),
        ("home^[?1049h^[3;3Hboard^[?1049l!", "home!"),
        ("home^[?1049h^[Hb", "b"),
        ("^(0lqk^(Bq^)0\x0eq\x0fq", "┌─┐q─q"),
        ("a^[s^[3;3Hfar^[ub^[uc", "ac||  far"),
        ("a\tb^[Z^[Zc", "c       b"),
        ("abc\r^[4hX^[!pY", "XYbc"),
        ("abc^[?3h^[?3l", "abc"),
        ("abc^[3J", "abc"),
        ("0123456789^[mx", "0123456789|x"),
        ("0123456789\rx", "x123456789"),
        ("^[?7l0123456789xy", "012345678y"),
        ("123456789日", "123456789|日"),
        ("日本^[2Gx", " x本"),
        ("日本^[G^[P", " 本"),
        ("I ❤️ e\u0301!", "I ❤️ é!"),
        ("a^[5ipaper^[4ib", "ab"),
        ("a^P+q54^\\^_Gi=1^\\^]8;;link\ab^[>4;2m^[2 q^[?996nc", "abc"),
        ("ab^[\b1Cc", "abc"),
        ("a^[?1049h^[31m^cb", "b"),
    ],
)
def test_what_is_drawn_however_it_is_cut(output, rows):
    single_bytes = [bytes([byte]) for byte in output.replace("^", "\x1b").encode()]
    for terminal in fed(output), fed(*single_bytes):
        assert terminal.screen().text.rstrip("\n") == rows.replace("|", "\n")


@pytest.mark.parametrize(
    ("parameters", "style", "attribute"),
    [
        ("1;33;44", "bold yellow on blue", 0x1E),
        ("38:5:2", "2", 0x02),
        ("38;5;208;4", "underline 208", 0x06),
        ("38:2::255:0:0;48;2;1;2;3", "#ff0000 on #010203", 0x04),
        ("38:2:255:0:0", "#ff0000", 0x04),
        ("4:3;58;5;1", "underline", 0x07),
        ("4;4:0;1;2;22;105", "on bright-magenta", 0x57),
        ("2;3;5;7;8;9", "dim italic blink reverse hidden strike", 0xF0),
        ("31;38;5;999;48", "red", 0x04),
    ],
)
def test_styles(parameters, style, attribute):
    screen = fed(f"^[{parameters}mx").screen()
    assert (str(screen.cells[0][0].style), screen.attributes[0]) == (style, attribute)


@pytest.mark.parametrize("erasing", ["2J", "J", "K", "10X", "10P", "10@", "L", "4M", "4S", "T", "?1049h"])
def test_erasing_takes_the_background_and_no_effect(erasing):
    assert str(fed(f"^[44;4;7m^[{erasing}").screen().cells[0][9].style) == "on blue"


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("ab^[6n", "^[1;3R"),
        ("0123456789^[?6n", "^[?1;10R"),
        ("^[c^[>c", "^[?62;22c^[>1;10;0c"),
        ("^[>q", "^P>|retrolife^\\"),
        ("^[18t", "^[8;4;10t"),
        ("^[?2004h^[?2004$p^[?1$p^[?2026$p", "^[?2004;1$y^[?1;2$y^[?2026;0$y"),
        ("^]11;?\a", "^]11;rgb:0000/0000/0000^\\"),
    ],
)
def test_queries(query, answer):
    fed(query, answers=(answers := []))
    assert answers == [answer.replace("^", "\x1b").encode()]


def test_the_encoding_belongs_to_the_stream():
    corner, word = "═╗".encode("cp866"), " поле".encode("cp866")
    assert fed(corner, "^[6n", word, answers=(answers := [])).screen().rows[0] == "═╗ поле   "
    assert len(answers) == 1
    assert fed(b"\xff", "жизнь").screen().rows[0] == "\xa0жизнь    "
    assert fed(corner, encoding="cp866").screen().rows[0].strip() == "═╗"
    assert fed(b"\x8f!", encoding="utf-8").screen().rows[0].strip() == "\ufffd!"


@given(
    st.lists(
        st.sampled_from(
            [*"^^^[[[;;?:0123569 \r\n\t\b日é\u0301xbhlrsmuHJKLMPST@X78", "^[?69h", "^[?6h", "^[4h", None]
        )
    )
)
def test_no_output_breaks_the_screen(pieces):
    terminal = fed()
    for number, piece in enumerate(pieces):
        if piece is None:
            terminal.resize(Size(number % 12 + 1, number % 5 + 1))
        else:
            terminal.feed(piece.replace("^", "\x1b").encode())
    screen = terminal.screen()
    assert [len(line) for line in screen.lines] == [screen.mode.columns] * screen.mode.rows
    assert not screen.cursor or screen.mode.holds(Size(*screen.cursor))


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        *[("End", "^[4~"), ("Up", "^[A"), ("Backspace", "\x7f"), ("Ctrl+H", "\b"), ("Ctrl+Z", "\x1a")],
        *[
            ("Ctrl+Space", "\0"),
            ("Ctrl+@", "\0"),
            ("Ctrl+]", "\x1d"),
            ("Ctrl+Backspace", "\b"),
            ("Shift+1", "!"),
        ],
        *[
            ("Alt+Enter", "^\r"),
            ("alt+ctrl+x", "^\x18"),
            ("Alt+Shift+a", "^A"),
            ("Alt+ж", "^ж"),
            ("Alt++", "^+"),
        ],
    ],
)
def test_keys(name, sent):
    assert fed().encode(terminal_key(name)) == sent.replace("^", "\x1b").encode()


@pytest.mark.posix
@pytest.mark.skipif(not shutil.which("tput"), reason="needs tput")
def test_keys_are_those_of_xterms_terminfo_entry():
    names = {
        "kcuu1": "Up",
        "kcub1": "Left",
        "khome": "Home",
        "kend": "End",
        "kdch1": "Delete",
        "knp": "PageDown",
    }
    names |= {"kcbt": "Shift+Tab", "kLFT": "Shift+Left", "kEND": "Shift+End", "kDC": "Shift+Delete"}
    for group, held in enumerate(("", "Shift+", "Ctrl+", "Ctrl+Shift+", "Alt+")):
        names |= {f"kf{12 * group + number}": f"{held}F{number}" for number in range(1, 13)}
    terminal = fed("^[?1h")
    for capability, name in names.items():
        assert terminal.encode(terminal_key(name)) == subprocess.check_output(["tput", "-Txterm", capability])


@pytest.mark.posix
def test_against_curses():
    from tests.drivers.judges import against_curses

    assert list(against_curses(0, 15)) == [[]] * 15


@pytest.mark.posix
@needs_tmux
def test_random_sequences_against_tmux():
    from tests.drivers.judges import sequences_against_tmux

    assert list(sequences_against_tmux(0, 10)) == [[]] * 10


@pytest.mark.posix
@needs_tmux
@pytest.mark.parametrize("name", ["vim", "less", "nano", "dialog", "mc"])
def test_a_real_program_against_tmux(name):
    from tests.drivers.judges import program_against_tmux

    if not shutil.which(name):
        pytest.skip(f"needs {name}")
    assert list(program_against_tmux(name, 0, 6)) == [[]] * 6


@pytest.mark.posix
@needs_tmux
def test_the_judges_notice_a_terminal_that_does_not_scroll(monkeypatch):
    from tests.drivers.judges import against_curses, sequences_against_tmux

    monkeypatch.setattr("retrolife.drivers.emulator.display.XtermDisplay.scroll", lambda *_: None)
    assert any(against_curses(0, 30)) and any(sequences_against_tmux(0, 10))
