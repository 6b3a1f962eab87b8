import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retrolife.dos.events import Mouse, Paste
from retrolife.dos.keyboard import ENTER, NAMED, PAGE_UP, RIGHT, Key
from retrolife.drivers.inputs import Silent
from retrolife.errors import Refusal
from retrolife.tapes.lexer import Words, name_word, quoted
from retrolife.tapes.parser import parse, read_tape
from retrolife.tapes.script import RunCommand, Send, Sleep
from tests.tapes.playing import tape_in


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("Right 3  # a comment", Send((RIGHT,), 3)),
        ("pgup@.5", Send((PAGE_UP,), 1, 500)),
        ("F11", Send((Silent("F11"),))),
        ("Scan 77 2", Send((RIGHT,), 2)),
        (r'Type "я#\n"', Send((Key(0xEF), Key(35), ENTER))),
        (r"Type@20ms '\' `'`", Send((Key(92), Key(32), Key(39)), 1, 20)),
        ('Paste ".O" "OO"', Send((Paste(".O\nOO"),))),
        ("Click 3 4", Send((Mouse("press", 3, 4), Mouse("release", 3, 4)))),
        ("Mouse Move 3 4", Send((Mouse("drag", 3, 4),))),
        ("ScrollUp 2 At 3 4", Send((Mouse("wheel-up", 3, 4),), 2)),
        ("Sleep 1.5", Sleep(1500)),
        ("Sleep 2m", Sleep(120_000)),
        ('Run retrolife edit "my file" -o play', RunCommand(("edit", "my file", "-o", "play"))),
    ],
)
def test_a_line(line, action):
    assert parse(line, "a.tape").steps[0].action == action


def test_every_key_of_the_table_has_its_name():
    assert [step.action.inputs[0] for step in parse("\n".join(NAMED), "a").steps] == list(NAMED.values())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Rigth 3", "Did you mean Right?"),
        ("q", 'Did you mean Type "q"?'),
        ("Type 'a' hello", 'Did you mean "hello"?'),
        ('Type "hello', "never closed"),
        ('Type "é"', "not in CP866"),
        ("Ctrl+Shift+Up", "Only a program given to --exec"),
        ('Env GREETING "late"', "before the first key"),
        ('Expect Style 1 1 "blod"', "a style such as"),
        ('Type "a" Entre', "found 'Entre'"),
        (r'Type "\q"', "backslash"),
        (r'Paste "\ud800"', "backslash"),
        ("Right 0", "a count from 1 to 1000000"),
        ("Right 2 3", "the end of the line"),
        ("Sleep", "but the line ends"),
        ("Sleep 999999m", "up to a day"),
        ("Sleep@1s 1s", "takes no @time"),
        ("Expect Cusror 1 1", "Did you mean Cursor?"),
        ("Expect Colour 1 1 Blak on Blue", "Did you mean Black?"),
        ('Expect ""', "found everywhere"),
        ("Wait /(/", "not a regular expression"),
        ("Wait /a{99999999999999999999}/", "not a regular expression"),
        ("Expect Keys 0", "a byte"),
        ("Set Size 80x24", "before the first key"),
        ("Set Langauge ru", "Did you mean Language?"),
        ("Resize 0x0", "80x25"),
        ("Run play a.tape", "cannot run `play`"),
        ("Run --lang ru play a.tape", "cannot run `play`"),
        ("Run edit --record=b.tape", "--record"),
        (r'Run view "\u0000"', "character 0"),
        ("Fixture missing.rle", "no file missing.rle"),
        ("Fixture /etc", "outside the tape's own folder"),
        pytest.param("Fixture link", "outside the tape's own folder", marks=pytest.mark.posix),
        ("Fixture a.tape ../b", "inside the scratch folder"),
        ('Expect File ../x "y"', "inside the scratch folder"),
        ("Screenshot ../a.png", "outside the tape's own folder"),
        ("Screenshot a.jpg", "must end in .png | .txt"),
        ("Golden a.tape", "already uses a.tape"),
        ("Golden .", "not an ordinary file"),
        ("\x1b[2J", "found '?[2J'"),
    ],
)
def test_a_mistake_is_named_with_its_line(line, message, tmp_path):
    (tmp_path / "link").symlink_to(__file__)
    with pytest.raises(Refusal) as refusal:
        read_tape(str(tape_in(tmp_path, f"Enter ; {line}")))
    english, russian = refusal.value.text.en, refusal.value.text.ru
    assert "a.tape:2: " in english and message in english
    assert "a.tape:2: " in russian and russian != english


def test_several_commands_on_a_line_are_as_on_several():
    commands = [
        'Type "a" "b"',
        "Sleep 20ms",
        "Enter",
        "Right@1s 2",
        "ScrollUp",
        "Expect File a",
        "Ctrl+C",
        "Hide",
    ]
    together, apart = (parse(gap.join(commands), "a").steps for gap in " \n")
    assert len(together) == len(commands)
    assert [step.action for step in together] == [step.action for step in apart]


def test_a_name_that_is_also_a_key_stays_a_name(tmp_path):
    (tmp_path / "a").touch()
    tape = read_tape(str(tape_in(tmp_path, "Fixture a End ; Run edit Home")))
    assert tape.fixtures[0].name == "End" and [step.action for step in tape.steps] == [
        RunCommand(("edit", "Home"))
    ]


LOADING = """
PATH HOME LD_PRELOAD PYTHONPATH pythonstartup BASH_ENV ENV NODE_OPTIONS PERL5OPT EDITOR LESSOPEN VIMINIT
GIT_SSH_COMMAND RETROLIFE_ROOT TMPDIR XDG_CONFIG_HOME PROMPT_COMMAND PS1 DIALOGRC
"""


@pytest.mark.parametrize("name", LOADING.split())
def test_env_cannot_choose_code(name):
    with pytest.raises(Refusal, match=f"cannot set {name}"):
        parse(f'Env {name} "x"\nEnter', "a")


@pytest.mark.parametrize("value", ["/etc", "~/x", "../x", "a/../..", "$(date)", r"\u0000"])
def test_env_cannot_point_outside(value):
    with pytest.raises(Refusal, match="the value of DATA"):
        parse(f'Env DATA "{value}"\nEnter', "a")


@pytest.mark.parametrize("name", ["GREETING", "NO_COLOR", "TERM", "LANG", "TZ", "NODE_ENV", "USER"])
def test_env_takes_ordinary_variables(name):
    assert parse(f'Env {name} "a/b..."\nEnter', "a").settings.environment == {name: "a/b..."}


def test_several_mistakes_are_reported_together():
    with pytest.raises(Refusal, match=r"(?s)a:1: .*a:5: .*further mistakes"):
        parse("Nonsense\n" * 100, "a")


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"# nothing", "nothing to play"), (b"# \xff\n", "UTF-8"), (b"Set Version 2", "of version 2")],
)
def test_what_is_not_a_tape(content, message, tmp_path):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(Refusal, match=message):
        read_tape(str(tmp_path / "a"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_tape_from_notepad(encoding, tmp_path):
    (tmp_path / "a").write_bytes('Enter\r\nType "я"\r\n'.encode(encoding))
    assert [step.number for step in read_tape(str(tmp_path / "a")).steps] == [1, 2]


@given(st.text(min_size=1))
def test_any_text_can_be_written_and_read_back(text):
    assert quoted(text).isprintable()
    assert Words(quoted(text)).string() == Words(name_word(text)).name() == text


VOCABULARY = (
    *("Run", "Set", "Fixture", "Placeholder", "Type", "Scan", "Paste", "Drag", "Mouse", "ScrollUp", "Wait"),
    *("Expect", "Golden", "Output", "Right@1s", "At", "No", "File", "Equals", "Colour", "Keys", "Size"),
    *("0", "1", "80x25", '"a"', "'", "/a/", "/[/", "a.gif", "..", "#", "@"),
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(VOCABULARY) | st.text(max_size=5), max_size=6))
def test_any_line_is_taken_or_refused_in_printable_words(words):
    try:
        assert parse(" ".join(words), "nowhere/a.tape").steps
    except Refusal as refusal:
        assert str(refusal).replace("\n", "").isprintable()
