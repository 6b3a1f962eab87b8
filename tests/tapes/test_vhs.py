"""The commands that come from VHS, and the others that serve outside programs."""

import sys

import pytest

from retrolife.errors import Refusal
from retrolife.tapes.parser import parse, read_tape
from tests.tapes.playing import other, played, python, tape_in


def actions(text):
    return [step.action for step in parse(text, "a.tape", whole_keyboard=True).steps]


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("Sleep 500 ms Sleep 2 s Enter", "Sleep 500ms Sleep 2s Enter"),
        ("Type make Enter", "Type 'make' Enter"),
        ("Enter Type@.1'a b'", "Enter Type@100ms 'a b'"),
        ("Copy 'a' Enter Paste Paste 'b'", "Enter Paste 'a' Paste 'b'"),
        ("Set WaitPattern /x$/\nWait@2s", "Wait+Line@2s /x$/"),
        ("Set Theme {\n'name': 'x',\n'red': '#f00' } Enter", "Enter"),
        ('Set Theme { "red": "#f00" } Set Padding 2 em Set LoopOffset 5% Set Shell zsh Enter', "Enter"),
    ],
)
def test_spellings(theirs, ours):
    assert actions(theirs) == actions(ours)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Set FontSize", "a value"),
        ("Set Theme {\nEnter", "never closed"),
        ("Paste", "in quotes"),
        ("Type Enter", "in quotes"),
        ("Type two words", "found 'words'"),
        ("Require ../x", "with no folder"),
        ("Output ../x.gif", "outside the tape's own folder"),
        ("Down Until", "the line ends"),
    ],
)
def test_mistakes(text, cause):
    with pytest.raises(Refusal, match=cause):
        actions(text)


def test_what_only_vhs_obeys_is_passed_over_with_one_note(tmp_path):
    report = played(tape_in(tmp_path, "Output a.mp4 ; Set FontSize 9 ; Enter ; Set FontSize 8")).report
    assert (
        report == "ok   a.tape: 0 checks\n    passed over, as only VHS has them: Output a.mp4, Set FontSize"
    )


def test_require_is_checked_before_anything_runs(tmp_path):
    outcome = played(tape_in(tmp_path, "Screenshot a.txt ; Require no-such-program"))
    assert "no-such-program is not on the PATH" in outcome.report and not (tmp_path / "a.txt").exists()


def test_source_takes_in_steps_and_a_failure_names_their_tape(tmp_path):
    tape_in(tmp_path, "Output part.gif ; Run edit --pure ; Enter ; Expect At 2 2 '*'", "part.tape")
    assert played(tape_in(tmp_path, "Source part.tape ; Expect Cursor 2 2")).checks == 2
    assert not (tmp_path / "part.gif").exists()
    tape_in(tmp_path, "# ; Expect 'absent'", "part.tape")
    assert "part.tape:2: Expect 'absent'" in played(tmp_path / "a.tape").report


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("Source a.tape", "part.tape:1: a.tape would take itself in"),
        ("Source ../secret.tape", "outside the tape's own folder"),
        ("Source none.tape", "there is no file none.tape"),
        ("Source leaf.tape ; " * 1001, "too many tapes"),
        ("Screenshot leaf.txt ; Source leaf.txt", "no file|already uses"),
    ],
    ids=range(5),
)
def test_source_stays_within_bounds(part, cause, tmp_path):
    (folder := tmp_path / "tapes").mkdir()
    tape_in(tmp_path, "Enter", "secret.tape")
    tape_in(folder, "Enter", "leaf.tape")
    tape_in(folder, part, "part.tape")
    with pytest.raises(Refusal, match=cause):
        read_tape(str(tape_in(folder, "Source part.tape")))


@pytest.mark.posix
def test_wait_line_looks_only_at_the_cursors_row_even_if_it_is_hidden(tmp_path):
    program = python(r"input('\x1b[?25l\nabove\n\nbelow\x1b[3Hname> ')")
    assert not played(tape_in(tmp_path, "Wait ; Wait+Line 'name> ' ; Wait+Screen /^above/"), program).failure
    assert "not in the cursor's row, 3" in played(tape_in(tmp_path, "Wait+Line@1ms /below/"), program).report


def test_until_presses_no_more_than_it_must_or_may(tmp_path):
    lines = "Run edit --pure ; Right Until Cursor 2 2 ; Right {} Until Cursor 9 2 ; Down ; Expect Cursor 9 3"
    assert not played(tape_in(tmp_path, lines.format(7))).failure
    assert "found the cursor at 8,2" in played(tape_in(tmp_path, lines.format(6))).report


def test_a_hint_stands_in_for_the_line_and_its_regex(tmp_path):
    path = tape_in(tmp_path, "Hint 'No title' 'Нет заголовка' ; Expect /ti+tle/")
    assert played(path, language="ru").report.split("\n")[1] == "    a.tape:2: Нет заголовка"
    assert "ti+tle" not in played(path).report
    assert "ti+tle" in played(tape_in(tmp_path, "Hint 'No title' ; Hint '' ; Expect /ti+tle/")).report


@pytest.mark.posix
@pytest.mark.skipif(sys.platform != "linux", reason="needs a disk that tells case")
def test_file_names_ignore_case_only_when_asked(tmp_path):
    program, check = other("sh", "-c", "echo one > Life"), "Wait Exit 0 ; Expect File LIFE 'one'"
    assert played(tape_in(tmp_path, check), program).failure
    assert not played(tape_in(tmp_path, f"Set FileNames dos ; {check}"), program).failure


LOADING = """
LD_LIBRARY_PATH LD_AUDIT PYTHONHOME PAGER TERMINFO GCONV_PATH LOCPATH ZDOTDIR SHELLOPTS HOSTALIASES FLASK_APP
DJANGO_SETTINGS_MODULE https_proxy USERPROFILE SPELL MY_PLUGIN_FILE
"""


@pytest.mark.parametrize("name", LOADING.split())
def test_env_refuses_names_that_choose_code(name):
    with pytest.raises(Refusal, match=f"cannot set {name}"):
        actions(f"Env {name} 'x' Enter")


@pytest.mark.parametrize("value", ["a:/etc", "--load=/x", "-r /x", "file:///x", "|cat", "a,../b"])
def test_env_refuses_values_that_lead_outside(value):
    with pytest.raises(Refusal, match="the value of DATA"):
        actions(f"Env DATA '{value}' Enter")


@pytest.mark.parametrize("value", ["extra.py", "extra", "extra:main", "extra.main", "./extra.py", "."])
def test_env_of_any_name_cannot_lead_to_a_fixture(value, tmp_path):
    (tmp_path / "extra.py").touch()
    assert read_tape(
        str(tape_in(tmp_path, "Env ANY 'https://example.org/ a / b' ; Fixture extra.py ; Enter"))
    )
    with pytest.raises(Refusal, match=r"Env ANY points to extra\.py"):
        read_tape(str(tape_in(tmp_path, f"Env ANY '{value}' ; Fixture extra.py ; Enter")))


@pytest.mark.parametrize("command", ["Placeholder", "Expect File", "Golden", "Screenshot", "Source"])
@pytest.mark.parametrize(
    "name", ["C:a.txt", r"\\host\share\a.txt", r"\a.txt", "nul.txt", r"sub\COM1.txt", "a:b.txt", r".. \a.txt"]
)
def test_on_windows_a_name_cannot_leave_its_folder(command, name, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Refusal, match=r"outside|inside|on Windows"):
        patch.setattr(sys, "platform", "win32")
        actions(f"{command} '{name}' Enter")


@pytest.mark.parametrize(
    ("line", "advised"),
    [
        (r'Type "ls \"', r"'ls \'"),
        (r'Type "ls \" Enter', r"'ls \'"),
        (r'Type "a" Enter Type "b \" Enter Type "c"', r"'b \'"),
        (r'Type "say \"hi\"" Entre', None),
        (r'Type "C:\\" Entre', None),
        ('Type "open', None),
    ],
)
def test_a_string_that_ends_in_a_backslash_is_advised_single_quotes(line, advised):
    with pytest.raises(Refusal) as refusal:
        parse(line, "a.tape")
    for words in refusal.value.text.en, refusal.value.text.ru:
        assert words.endswith(f": {advised}.") if advised else "VHS" not in words
