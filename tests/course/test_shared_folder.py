"""Marks of several real accounts in one folder."""

import io
import json
import os
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path

import pytest

import retrolife.cli.lessons  # noqa: F401  (the other accounts may not be able to read the source)
from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.course import find_lesson
from retrolife.course.progress import Progress
from retrolife.dos.disk import Disk
from retrolife.language import Text

pytestmark = [
    pytest.mark.posix,
    pytest.mark.skipif(os.name == "posix" and os.getuid() != 0, reason="only root can change account"),
]

FIRST, SECOND, TEACHER, CLASS = 61001, 61002, 61003, 61000


@pytest.fixture
def home(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:  # tmp_path is closed to other accounts
        os.chmod(folder, 0o1777)
        monkeypatch.setenv("RETROLIFE_HOME", folder)
        run_command(["lessons", "--marks"], Host(Disk(), "en"))  # loads what is imported late
        yield Path(folder)


def as_account(uid, action, umask=0o022):
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.setgroups([CLASS])
            os.setgid(uid)
            os.setuid(uid)
            os.umask(umask)
            os.write(writing, json.dumps(action()).encode())
        except Exception as error:
            os.write(writing, json.dumps(repr(error)).encode())
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading) as pipe:
        result = json.load(pipe)
    os.waitpid(child, 0)
    return result


def earn(uid, pupil, lesson_id="example-1", umask=0o022):
    lesson = find_lesson(lesson_id)
    assert (
        as_account(uid, lambda: Progress(Disk(), pupil).record(lesson, lesson.questions[0], 1), umask) is None
    )


def lessons(arguments):
    def action():
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(output):
            return run_command(["lessons", *arguments.split()], Host(Disk(), "en")), output.getvalue()

    return as_account(TEACHER, action)


@pytest.mark.parametrize("umask", [0o022, 0o077], ids=oct)
@pytest.mark.parametrize("mode", [0o1777, 0o777, 0o2770, 0o770], ids=oct)
def test_every_account_keeps_its_marks_and_the_teacher_reads_them(home, mode, umask):
    os.chown(home, 0, CLASS)
    home.chmod(mode)
    earn(FIRST, "pupil-1", umask=umask)
    earn(SECOND, "pupil-2", umask=umask)
    earn(SECOND, "pupil-1", "rules", umask)  # the same pupil at another desk
    status, table = lessons("--marks")
    assert status == 0
    assert [row.split()[:3] for row in table.splitlines()[2:]] == [
        ["pupil-1", "1", "1"],
        ["pupil-2", ".", "1"],
    ]


def test_a_closed_marks_folder_is_opened_by_its_owners_next_mark(home):
    (home / "marks").mkdir(0o755)
    os.chown(home / "marks", FIRST, FIRST)
    earn(FIRST, "pupil-1")
    earn(SECOND, "pupil-2")


def test_a_folder_of_ones_own_stays_private(home):
    os.chown(home, FIRST, FIRST)
    home.chmod(0o755)
    earn(FIRST, "pupil-1", umask=0o077)
    assert {path.stat().st_mode & 0o77 for path in home.rglob("*")} == {0}


def test_a_folder_behind_a_link_keeps_its_mode(home):
    (home / "own").mkdir(0o700)
    os.chown(home / "own", FIRST, FIRST)
    (home / "marks").symlink_to("own")
    earn(FIRST, "pupil-1")
    assert (home / "own").stat().st_mode & 0o7777 == 0o700


@pytest.mark.parametrize("arguments", ["--marks", "--marks --pupil pupil-1", "--reset --pupil pupil-1"])
@pytest.mark.parametrize(
    ("closed", "mode"),
    [("", 0o700), ("marks", 0o700), ("marks/*", 0o700), ("marks/*", 0o744), ("*/*/*", 0o600)],
)
def test_marks_that_cannot_be_read_are_an_error(home, closed, mode, arguments):
    earn(FIRST, "pupil-1")
    (next(home.glob(closed)) if closed else home).chmod(mode)
    status, output = lessons(arguments)
    assert (status, "cannot be read: permission denied" in output) == (2, True)
    assert "Nobody" not in output and "no marks" not in output and " 0/" not in output


def test_the_rest_of_the_class_is_printed_beside_the_error(home):
    earn(FIRST, "pupil-1")
    next(home.glob("marks/*")).chmod(0o700)
    earn(SECOND, "pupil-2")
    status, output = lessons("--marks")
    assert (status, "pupil-2" in output, "permission denied" in output) == (2, True, True)


def test_a_pupil_who_changes_desks_has_one_standing(home):
    for uid, step in [(FIRST, "near"), (SECOND, "out"), (FIRST, "out"), (SECOND, "out")]:
        stand = partial(lambda step: Progress(Disk(), "pupil-1").stand(step, Text("No.", "Нет.")), step)
        assert as_account(uid, stand, 0o077) is None
    output = lessons("--marks")[1]
    assert "pupil-1: step 6 (out)" in output and "failed checks: 3" in output
