"""A person is played by a headless backend under the recorder; the tape is then replayed on another."""

import os
from contextlib import contextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retrolife.backends.headless import Headless
from retrolife.cli.tape_host import TapeHost
from retrolife.dos.disk import Disk
from retrolife.dos.events import Mouse, Paste
from retrolife.dos.keyboard import NAMED, Key, typed
from retrolife.dos.machine import Machine
from retrolife.dos.video import Position, Size
from retrolife.drivers.inputs import stroke
from retrolife.drivers.screen import Screen
from retrolife.errors import Terminated
from retrolife.tapes.checks.golden import golden_text
from retrolife.tapes.record.recorder import recording
from tests.tapes.playing import played

LONG_AGO = (1e9, 1e9)


class RecordingHost(TapeHost):
    @contextmanager
    def machine(self):
        given = self.record_to, self.arguments, self.language, 7, self.say
        with recording(self._backend, self.disk, *given) as backend:
            pc = Machine(backend, self.disk, self.language, 7)
            pc.is_recorded = True
            yield pc


def record(folder, command, *doings, name="a.tape"):
    """A number is a pause, and a string a key. Gives the tape's steps and the host."""
    for path in folder.rglob("*"):
        os.utime(path, LONG_AGO)
    person = Headless(Size(80, 25))
    host = RecordingHost(person, Disk(folder), None, 0)
    person.start(lambda: host.launch([*command.split(), "--record", name]))
    for doing in doings:
        if isinstance(doing, int):
            person.advance(doing)
        elif isinstance(doing, Size):
            person.resize(doing)
        else:
            person.send(NAMED.get(doing) or typed(doing) if isinstance(doing, str) else doing)
    host.last_screen = golden_text(Screen.of(person.frame))
    person.close()
    return host


def steps(folder):
    return (folder / "a.tape").read_text("utf-8").partition("\n\n")[2].splitlines()


def assert_replays(folder, host):
    (folder / "a.golden").write_text(host.last_screen, "utf-8")
    with (folder / "a.tape").open("a") as tape:
        tape.write("Golden a.golden\n")
    outcome = played(folder / "a.tape")
    assert not outcome.failure, outcome.report


def test_the_tape_is_tidy(tmp_path):
    keys = (510, "Right", 95, "Right", 110, "Right", 2000, "z", 140, "я", 160, "Space", Key(0, 1))
    mouse = (*stroke(Position(3, 3), Position(3, 3)), *stroke(Position(5, 5), Position(9, 5)))
    host = record(tmp_path, "edit --pure", *keys, Paste('a"\n'), Size(90, 30))
    head = (tmp_path / "a.tape").read_text("utf-8").splitlines()[1:6]
    assert head == ["Set Version 1", "Set Size 80x25", "Set Language ru", "Set Seed 7", "Run edit --pure"]
    assert steps(tmp_path) == [
        *("Sleep 400ms", "Right@100ms 3", "Sleep 1.85s", 'Type@150ms "zя "'),
        *("Scan 1", r'Paste "a\"\n"', "Resize 90x30"),
    ]
    assert "Сценарий записан в a.tape" in host.printed
    record(tmp_path, "edit", *mouse, Mouse("wheel-up", 1, 2), Mouse("wheel-up", 1, 2), Mouse("press", 7, 7))
    assert steps(tmp_path) == ["Click 3 3", "Drag 5 5 9 5", "ScrollUp 2 At 1 2", "Mouse Press 7 7"]
    assert "Right@" in (tmp_path / "a.tape.BAK").read_text("utf-8")


@settings(max_examples=20)
@given(st.lists(st.sampled_from(["Space", "Right", "Left", "+", "-"]) | st.integers(0, 700), max_size=25))
def test_an_animation_replays_to_the_same_generation(tmp_path_factory, doings):
    folder = tmp_path_factory.mktemp("recording")
    assert_replays(folder, record(folder, "edit", "F7", "Enter", "Escape", *doings))


def test_opened_files_are_kept_as_they_were(tmp_path):
    (tmp_path / "far").mkdir()
    (tmp_path / "here").mkdir()
    (tmp_path / "far/my.cells").write_text("OOO\n")
    host = record(tmp_path / "here", "edit ../far/my.cells", "Enter")
    (tmp_path / "far/my.cells").unlink()
    assert "..***.." in host.last_screen
    assert_replays(tmp_path / "here", host)


def test_a_choice_from_a_folders_list_replays(tmp_path):
    for name, cells in (("a.cells", "O"), ("b.cells", "OOOOO"), ("private.txt", "unopened")):
        (tmp_path / name).write_text(cells, "utf-8")
    (tmp_path / "LIFE").write_text("Поколение 0\n.*.\n", "utf-8")
    (tmp_path / "folder").mkdir()
    host = record(tmp_path, "edit", "F3", "Down", "Down", "Down", "Enter", "Escape")
    assert "..*****.." in host.last_screen and "in LIFE " in host.last_screen
    assert not (tmp_path / "a.files/private.txt").exists()
    assert_replays(tmp_path, host)


def test_ctrl_c_leaves_a_tape_that_passes(tmp_path):
    record(tmp_path, "edit", "Right", "Ctrl+C")
    assert steps(tmp_path) == ["Right", "Ctrl+C", "Expect Exit 130"]
    assert not played(tmp_path / "a.tape").failure


def test_a_signal_leaves_a_tape(tmp_path):
    with pytest.raises(Terminated), recording(Headless(), Disk(tmp_path), "a.tape", ["keys"], "en", 0, id):
        raise Terminated(15)
    assert "Run keys" in (tmp_path / "a.tape").read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "name", "cause"),
    [
        ("edit", "no/a.tape", "no such folder"),
        ("edit", ".", "needs a file's name"),
        ("edit", "p.cells", "not a tape"),
        ("edit p.cells", "./p.cells", "itself uses"),
        ("edit -o b.tape", "b.tape", "itself uses"),
    ],
)
def test_a_bad_target_is_refused_before_any_key(command, name, cause, tmp_path):
    (tmp_path / "p.cells").write_text("OOO\n")
    assert cause in record(tmp_path, command, name=name).printed
    assert [path.read_text("utf-8") for path in tmp_path.iterdir()] == ["OOO\n"]
