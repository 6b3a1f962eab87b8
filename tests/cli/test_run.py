import json
import os
import subprocess
import sys

import pytest

from retrolife import __version__
from retrolife.cli.main import COMMANDS
from retrolife.testing import start


@pytest.fixture
def retrolife(tmp_path):
    def call(*arguments, env=(), **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": b""} | options
        command = [sys.executable, "-m", "retrolife", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=os.environ | dict(env), timeout=60, **options)

    return call


def test_json_has_the_promised_keys_and_life_is_written(retrolife, tmp_path):
    done = retrolife("run", "-", "--json", input=b".*.\n..*\n***\n")
    assert json.loads(done.stdout) == {
        "end": "periodic",
        "generation": 4,
        "population": 5,
        "first": 0,
        "period": 4,
        "shift": [1, 1],
    }
    assert (tmp_path / "LIFE").read_text("utf-8").count("Поколение") == 5


def test_a_dash_puts_only_the_files_bytes_on_standard_output(retrolife, tmp_path):
    done = retrolife("run", "block", "--board", "6x6", "-o", "-", "--dos", "--json")
    assert done.stdout == "".join(f"Поколение {n}\r\n..**..\r\n..**..\r\n" for n in (0, 1)).encode("cp866")
    assert (json.loads(done.stderr)["end"], list(tmp_path.iterdir())) == ("stationary", [])


def test_the_language_follows_the_locale_unless_it_is_given(retrolife):
    russian = {"LC_ALL": "ru_RU.UTF-8", "PYTHONUTF8": "1"}
    assert "не меняется" in retrolife("run", "block", env=russian).stdout.decode()
    assert b"Stable" in retrolife("--lang", "en", "run", "block", env=russian).stdout


def test_an_ascii_locale_still_gets_the_utf8_file(retrolife, tmp_path):
    done = retrolife(
        "run", "block", "--lang", "ru", env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / "LIFE").read_bytes().startswith("Поколение".encode())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("run glidr", "glider"),
        ("run gosper-gun --board 20x20", "retrolife explore gosper-gun"),
        ("run block --board 300x9", "256x256"),
        ("run block -o .", "folder"),
        ("run", "PATTERN"),
        ("veiw", "retrolife view"),
        ("edit -o -", "standard output"),
        ("edit", "terminal"),
    ],
)
def test_bad_input_gets_status_2_and_two_lines_at_most(retrolife, arguments, words):
    done = retrolife(*arguments.split())
    assert (done.returncode, done.stdout) == (2, b"")
    assert words in done.stderr.decode()
    assert len(done.stderr.splitlines()) <= 2


def test_a_closed_pipe_ends_it_quietly(retrolife):
    reading, writing = os.pipe()
    os.close(reading)
    done = retrolife("run", "acorn", "-o", "-", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.posix
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_standard_output_is_an_error(retrolife):
    with open("/dev/full", "wb") as full:
        done = retrolife("run", "block", "-o", "-", stdout=full)
    assert (done.returncode, b"No space" in done.stderr) == (2, True)


def test_show_is_program_ones_screen():
    with start("run r-pentomino --board 80x21 --show") as program:
        assert (program.mode, "limit" in program.line(1)) == ((80, 25), True)
        assert len(program.read("LIFE").splitlines()[1]) == 80
        program.press("x")
        assert program.exit_status == 0


def test_max_generations_ends_a_run_as_unfinished():
    with start("run acorn --max-generations 5 --json") as program:
        assert json.loads(program.output)["end"] == "unfinished"
        assert program.read("LIFE").count("Поколение") == 6


@pytest.mark.parametrize("command", COMMANDS)
def test_every_commands_help_has_an_example(command):
    with start([command, "--help"]) as program:
        assert f"retrolife {command}" in program.output.partition("Examples:")[2]


def test_version_and_completion(retrolife):
    assert retrolife("--version").stdout.decode() == f"retrolife {__version__}\n"
    asking = {"_RETROLIFE_COMPLETE": "bash_complete", "COMP_WORDS": "retrolife ka", "COMP_CWORD": "1"}
    assert retrolife(env=asking).stdout.split() == [b"plain,kaleidoscope"]
