"""`retrolife workshop` with no screen."""

import json
import os
import signal
import subprocess
import sys

import pytest

from retrolife.assignment.templates import solution, starter
from retrolife.dialects.python.dialect import PYTHON

COMMAND = [sys.executable, "-m", "retrolife"]


@pytest.fixture
def retrolife(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("RETROLIFE_HOME", str(tmp_path_factory.mktemp("marks")))
    return lambda line: subprocess.run(
        [*COMMAND, *line.split()], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )


def test_the_printed_answer_passes_and_counts_among_the_marks(retrolife, tmp_path):
    (tmp_path / "life.py").write_text(retrolife("workshop --solution --lang ru").stdout, encoding="utf-8")
    done = retrolife("workshop --check --json --pupil pupil-1")
    assert done.returncode == 0 and os.listdir(tmp_path) == ["life.py"]
    assert json.loads(done.stdout.split("\n")[0]) == {
        "step": "near",
        "status": "right",
        "line": 13,
        "message": "Right.",
        "compiler": None,
    }
    table = [line.split() for line in retrolife("lessons --marks").stdout.splitlines()]
    assert (table[0][-3:], table[2][0], table[2][-2:]) == (["In", "all", "Workshop"], "pupil-1", ["0", "9"])
    assert retrolife("lessons --marks --pupil pupil-1").stdout.split()[-2:] == ["Workshop", "9/9"]
    retrolife("lessons --reset --pupil pupil-1")
    assert "Nobody" in retrolife("lessons --marks").stdout


def test_a_wrong_step_is_drawn(retrolife, tmp_path):
    (tmp_path / "life.py").write_text(solution(PYTHON, "en").replace("0 <= ii < ROWS", "ii < ROWS"))
    done = retrolife("workshop --check --lang ru")
    assert done.returncode == 1
    assert all(piece in done.stdout for piece in ("life.py:13", "Индекс -1", "[.]", "20 │", "Дальше: near"))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("life.c --check", ".pas"),
        ("--check", "no such file"),
        ("--json", "go with --check"),
        ("--check --solution", "not both"),
    ],
)
def test_bad_usage_names_its_cause(retrolife, line, words):
    done = retrolife(f"workshop {line}")
    assert done.returncode == 2 and words in done.stderr


def test_watch_checks_again_when_the_file_changes(tmp_path):
    (tmp_path / "life.py").write_text(starter(PYTHON, "en"))
    command = [*COMMAND, "workshop", "--check", "--json", "--watch"]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as watching:
        try:
            first = [json.loads(watching.stdout.readline())["status"] for _ in range(9)]
            (tmp_path / "life.py").write_text("def near(")
            assert first == ["missing"] * 9 and json.loads(watching.stdout.readline())["step"] == "source"
        finally:
            watching.send_signal(signal.SIGTERM)
