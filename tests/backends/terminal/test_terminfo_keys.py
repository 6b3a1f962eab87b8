"""Every key that ncurses lists for the common terminals gives that key, or nothing."""

import re
import shutil
import subprocess

import pytest

from retrolife.backends.terminal.model import Model
from tests.backends.terminal.test_decoder import decoded
from tests.on_a_pty import ENTER, RIGHT, wide

pytestmark = pytest.mark.posix

TERMINALS = """
    xterm xterm-256color xterm-color xterm-xfree86 linux rxvt rxvt-unicode-256color Eterm putty
    putty-256color vt100 vt220 screen screen-256color screen.xterm-256color tmux-256color konsole vte gnome
    alacritty kitty st-256color mintty iTerm2.app nsterm ms-terminal vscode cygwin
""".split()  # noqa: SIM905
PLAIN = {
    **{"kcuu1": "Up", "kcud1": "Down", "kcub1": "Left", "kcuf1": "Right", "khome": "Home", "kend": "End"},
    **{"kpp": "PageUp", "knp": "PageDown", "kich1": "Insert", "kdch1": "Delete", "kbs": "Backspace"},
    **{"kcbt": "Shift+Tab", "kent": "Enter", **{f"kf{number}": f"F{number}" for number in range(1, 11)}},
}
MODIFIED = {"UP": "Up", "DN": "Down", "LFT": "Left", "RIT": "Right", "HOM": "Home", "END": "End"}
MODIFIED |= {"PRV": "PageUp", "NXT": "PageDown", "IC": "Insert", "DC": "Delete"}
SAME_BYTES_AS_ANOTHER = {
    "vt100": {f"kf{number}" for number in range(5, 11)},  # it has four F-keys; these are its keypad
    "nsterm": {"kLFT3", "kRIT3"},  # Alt+B and Alt+F
}


def keys_of(kind):
    if not shutil.which("infocmp"):
        pytest.skip("needs infocmp")
    entry = subprocess.run(["infocmp", "-1x", kind], capture_output=True, encoding="utf-8", check=False)
    if entry.returncode:
        pytest.skip(f"needs the terminfo entry of {kind}")

    def character(escape):
        sign = escape[0][1:]
        if escape[0][0] == "^":
            return chr(ord(sign) ^ 64)
        return chr(int(sign, 8) & 127) if sign.isdigit() else {"E": "\x1b", "r": "\r"}.get(sign, sign)

    found = re.findall(r"^\t(k\w+)=(.*),$", entry.stdout, re.MULTILINE)
    return {name: re.sub(r"\\\d{3}|[\\^].", character, sent) for name, sent in found if name != "kmous"}


def is_right(capability, given):
    if capability in PLAIN:
        return given == [PLAIN[capability]]
    if not given:
        return True
    if len(given) > 1 or not isinstance(given[0], str) or given == ["Escape"]:
        return False
    if held := re.fullmatch(r"k([A-Z]+)\d?", capability):
        return held[1] not in MODIFIED or given[0].split("+")[-1] == MODIFIED[held[1]]
    return not re.fullmatch(r"kf[1-9]\d", capability) or bool(re.fullmatch(r"\w+\+F\d+", given[0]))


@pytest.mark.parametrize("kind", TERMINALS)
def test_each_key_gives_itself_or_nothing_and_is_read_whole(monkeypatch, kind):
    keys = keys_of(kind)
    monkeypatch.setenv("TERM", kind)
    name, wrong = Model().key_name, {}
    assert "kcuu1" in keys
    for capability, sent in keys.items():
        if capability in SAME_BYTES_AS_ANOTHER.get(kind, ()):
            continue
        for pieces in ([sent], sent):
            *given, last = decoded(name, *pieces, "z")
            if last != "z" or not is_right(capability, given):
                wrong[capability] = sent, given
        if sent.startswith(("\x1b\x1b", "\x1b\t")):  # Alt is in it already
            continue
        *with_alt, last = decoded(name, "\x1b" + sent, "z")
        if last != "z" or len(with_alt) > 1 or "Escape" in with_alt:
            wrong[f"Alt+{capability}"] = sent, with_alt
    assert wrong == {}


@pytest.mark.parametrize("kind", ["linux", "rxvt", "vt220"])
def test_shift_and_alt_neither_end_the_editor_nor_run_the_drawing(start, tmp_path, kind):
    pty = start("edit --display plain", TERM=kind)
    pty.expect(wide("Home,End"))
    pty.send(ENTER + "\x1b[25~\x1b[34~\x1b\x1b[D\x1b\r\x1b\x7f" + RIGHT + ENTER)
    pty.until(lambda: "* *" in pty.text or pty.process.poll() is not None or (tmp_path / "LIFE").exists())
    assert ("* *" in pty.text, (tmp_path / "LIFE").exists()) == (True, False)
