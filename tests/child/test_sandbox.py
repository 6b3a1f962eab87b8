"""What a confined program cannot do. Each test program is bounded, and most are also run unconfined, to show
that it is the sandbox that stops them."""

import json
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from retrolife.child.launcher import PACKAGE, Launcher
from retrolife.child.limits import FOR_PYTHON, Limits
from retrolife.child.sandbox import Sandbox, why_no_sandbox
from retrolife.dialects.source import Source
from retrolife.grading.programs.marking import Program, mark_program
from retrolife.grading.reports.wording import of_trial
from tests.grading.samples import lay_out, needs_fpc, needs_sandbox

pytestmark = needs_sandbox
MIB = 1 << 20
FAILS = """
def fails(action):
    try: action()
    except (OSError, MemoryError, RuntimeError): return True
    return False
"""


def result_of(launcher, code, *arguments):
    """What the code prints, as JSON; or its exit status, if it prints nothing."""
    command = [sys.executable, "-c", f"import json, os, sys\n{FAILS}\n{code}", *map(str, arguments)]
    with launcher.scratch() as folder, launcher.program(command, folder) as child:
        line = child.receive(120)
        return json.loads(line.lower()) if line else child.status


def words_about(launcher, name, text):
    return of_trial(mark_program(Program(Source(name, text)), launcher).trials[0]).en


def running(word):
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            found += [path] * (word.encode() in path.read_bytes())
    return found


@pytest.fixture
def secrets(tmp_path):
    lay_out(tmp_path, {"answers.txt": b"'SecretWord'", "class/other/life.pas": b"'SecretWord'"})
    return [tmp_path / "answers.txt", tmp_path / "class/other/life.pas"]


def test_it_works_here():
    assert why_no_sandbox() is None


def test_a_program_reads_no_file_beside_the_class_and_no_other_pupils(secrets):
    for path in secrets:
        text = f"raise ValueError(open(''.join({list(str(path))})).read())"
        assert "SecretWord" in words_about(Launcher(), "life.py", text)
        assert "SecretWord" not in words_about(Sandbox(), "life.py", text)
        on_a_terminal = "import termios\n" + text
        assert "SecretWord" in words_about(Launcher(), "life.py", on_a_terminal)
        assert "SecretWord" not in words_about(Sandbox(), "life.py", on_a_terminal)


@needs_fpc
def test_the_compiler_includes_neither(secrets):
    for path in secrets:
        text = f"const Word = {{$I {path}}};\nbegin end."
        assert "without writing" in words_about(Launcher(), "life.pas", text)  # it compiled, and ran
        assert "not available when marking" in words_about(Sandbox(), "life.pas", text)


def test_nothing_of_the_users_is_in_sight(monkeypatch):
    monkeypatch.setenv("TEACHERS_NOTE", "private")
    code = "print(json.dumps(['TEACHERS_NOTE' in os.environ, os.path.exists(sys.argv[1])]))"
    assert result_of(Launcher(), code, __file__) == [True, True]
    assert result_of(Sandbox(), code, __file__) == [False, False]


def test_of_retrolife_a_program_sees_only_what_it_needs():
    code = """import glob, retrolife
folders = [*sys.path, os.path.dirname(retrolife.__path__[0]), sys.argv[1]]
print(json.dumps([any(glob.glob(f'{one}/retrolife/{part}') for one in folders) for part in sys.argv[2:]]))"""
    command = [sys.executable, "-c", f"import json, os, sys\n{code}", str(PACKAGE.parent)]
    command += ["crt.py", "assignment", "life", "turbo", "content/steps.toml"]
    sandbox = Sandbox()
    with sandbox.scratch() as folder, sandbox.program(command, folder, FOR_PYTHON) as child:
        assert json.loads(child.receive(120)) == [True, False, False, False, False]


def test_only_the_scratch_folder_is_writable():
    code = "print(json.dumps([f for f in sys.argv[1:] if os.access(f, os.W_OK)]))"
    folders = ["/", "/dev", "/dev/shm", "/usr/lib", Path(sys.prefix, "lib"), "/scratch"]
    assert result_of(Sandbox(), code, *folders) == ["/scratch"]


def test_there_is_no_network():
    code = "import socket\nprint(fails(lambda: socket.create_connection(('127.0.0.1', int(sys.argv[1])), 5)))"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        assert result_of(Sandbox(), code, port) is True
        assert result_of(Launcher(), code, port) is False


@pytest.mark.parametrize(
    "start",
    [
        "os.fork() or os._exit(0)",
        "__import__('subprocess').run(['true'])",
        "os.posix_spawn('/bin/true', ['true'], {})",
        "__import__('threading').Thread().start()",
    ],
)
def test_a_program_starts_no_process_and_no_thread(start):
    code = f"print(fails(lambda: {start}))"
    assert (result_of(Sandbox(), code), result_of(Launcher(), code)) == (True, False)


def test_a_program_that_ignores_signals_and_leaves_its_group_is_not_left_behind(tmp_path):
    code = """import os, signal, time
for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT): signal.signal(number, signal.SIG_IGN)
os.setsid(); print(flush=True); time.sleep(60)"""
    sandbox, word = Sandbox(), f"marker-{os.getpid()}-{tmp_path.name}"
    with sandbox.scratch() as folder, sandbox.program([sys.executable, "-c", code, word], folder) as child:
        assert child.receive(120) == b"\n"
        assert running(word)
    assert not running(word)


def test_what_the_compiler_starts_is_not_left_behind(monkeypatch):
    monkeypatch.setattr("retrolife.child.sandbox.COMPILER", "sh")  # which may start others
    sandbox, seconds = Sandbox(), f"60.{os.getpid()}"
    command = ["sh", "-c", f"setsid sh -c 'echo; exec sleep {seconds}' & wait"]
    with sandbox.scratch() as folder, sandbox.program(command, folder) as child:
        assert child.receive(120) == b"\n"
        assert running(seconds)
    assert not running(seconds)


def test_processor_time_is_limited_and_waiting_is_not_counted():
    sandbox = Sandbox(Limits(lifetime=1))
    assert result_of(sandbox, "import time\nwhile time.process_time() < 4: pass\nprint(0)") > 128
    assert result_of(sandbox, "import time\ntime.sleep(1.2)\nprint(0)") == 0


def test_memory_is_limited():
    code = """asked = [fails(lambda: bytes(n << 20)) for n in (20, 300)]
print(json.dumps([*asked, fails(lambda: os.memfd_create('m'))]))"""
    assert result_of(Sandbox(Limits(address_space=200 * MIB)), code) == [False, True, True]
    assert result_of(Launcher(), code) == [False, False, False]


def test_a_file_and_the_whole_scratch_folder_are_limited():
    code = """from pathlib import Path
large = fails(lambda: Path('large').write_bytes(bytes(3 << 20)))
os.remove('large')
written = sum(not fails(lambda: Path(str(n)).write_bytes(bytes(1 << 20))) for n in range(8))
print(json.dumps([large, written]))"""
    assert result_of(Sandbox(Limits(file=2 * MIB, scratch=4 * MIB)), code) == [True, 4]
    assert result_of(Launcher(), code) == [False, 8]


def test_a_flood_of_empty_files_is_stopped():
    code = "import time\nfor n in range(11_000): open(str(n), 'w').close()\ntime.sleep(60); print(0)"
    assert result_of(Sandbox(), code) == 137


def test_output_is_limited():
    sandbox = Sandbox(Limits(output=500))
    assert "kept printing" in words_about(sandbox, "life.py", "for n in range(2000): print(n)")
    assert "without writing" in words_about(sandbox, "life.py", "for n in range(20): print(n)")


def test_files_pass_from_child_to_child_and_no_link_can_be_made():
    sandbox = Sandbox()
    with sandbox.scratch() as folder:
        (folder / "count").write_text("")
        for _ in range(2):
            code = f"import os\n{FAILS}\nopen('count', 'a').write('x')\n"
            code += "print(fails(lambda: os.symlink('count', 'LIFE')))"
            with sandbox.program([sys.executable, "-c", code], folder) as child:
                assert child.receive(120) == b"True\n"
        assert {path.name: path.read_text("utf-8") for path in folder.iterdir()} == {"count": "xx"}
