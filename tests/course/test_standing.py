"""Who is stuck in the workshop, as `lessons --marks` tells it."""

import json
import os
from datetime import datetime

import pytest

from retrolife.assignment.standing import note_check
from retrolife.assignment.steps import STEP_NAMES
from retrolife.assignment.verdict import SOURCE, Verdict
from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.course.progress import Progress
from retrolife.dos.disk import Disk
from retrolife.language import Text
from tests.grading.samples import source

WHY = Text("Not <b>so</b>\x1b[2J {0}.", "Не так.")


@pytest.fixture
def retrolife(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("RETROLIFE_HOME", str(tmp_path / ".retrolife"))

    def call(line, *, confined=False):
        run_command(line.split(), Host(Disk(tmp_path, confined=confined), "en"))
        out, error = capsys.readouterr()
        assert not error
        return " ".join(out.split())

    return call


def check(pupil, *statuses, working_on=None):
    statuses += ("missing",) * (len(STEP_NAMES) - len(statuses))
    verdicts = [Verdict(step, status, WHY) for step, status in zip(STEP_NAMES, statuses, strict=True)]
    note_check(Progress(Disk(), pupil), verdicts, working_on)


def test_a_real_check_is_told_in_the_teachers_language(retrolife, tmp_path):
    (tmp_path / "life.py").write_bytes(source("plain.py", "i + 2", "i + 1"))
    retrolife("workshop --check --pupil pupil-1 --lang ru")
    assert "failed checks: 1 near(3, 5, gen) gives 0" in retrolife("lessons --marks")
    (tmp_path / "life.py").write_bytes(b"\ndef near(:")
    retrolife("workshop --check --pupil pupil-1")
    told = retrolife("lessons --marks --pupil pupil-1 --lang ru")
    assert "шаг 1 (near)" in told and "неудачных проверок: 2 Строка 2." in told


def test_the_stuck_come_first_with_their_time_on_the_step(retrolife, tmp_path):
    check("B", "right", "wrong")
    [first] = tmp_path.rglob(".check-*")
    os.utime(first, (datetime(2020, 1, 2, 3, 4).timestamp(),) * 2)
    for _ in range(3):
        check("B", "right", "wrong")
    assert len(list(tmp_path.rglob(".check-*"))) == 2
    check("A", "wrong", "wrong", working_on="empty_line")
    check("C", *["right"] * 9)
    Progress(Disk(), "D").record_steps(["near"])  # as 1.1.0 left it
    failure = "Not <b>so</b>?[2J {0}."
    assert retrolife("lessons --marks", confined=True).endswith(
        f"- B: step 2 (empty_line), failed checks: 4 {failure} "
        f"A: step 2 (empty_line), failed checks: 1 {failure} D: step 2 (empty_line)"
    )
    retrolife("lessons --marks -o marks.html")
    page = (tmp_path / "marks.html").read_text("utf-8")
    assert "B: step 2 (empty_line), since 2020-01-02 03:04" in page and "<b>" not in page
    check("B", "right", "right")
    told = retrolife("lessons --marks --pupil B")
    assert "step 3 (empty_col), since" in told and "2020" not in told and "failed" not in told
    retrolife("lessons --reset --pupil B")
    assert "B" not in retrolife("lessons --marks")


def test_a_source_that_does_not_load_fails_on_the_step_in_hand(retrolife):
    check("A", "right", "right")
    note_check(Progress(Disk(), "A"), [Verdict(SOURCE, "wrong", WHY)])
    assert "step 3 (empty_col), failed checks: 1" in retrolife("lessons --marks", confined=True)


@pytest.mark.parametrize("change", [{"version": 2}, {"step": "other"}, {"failures": "x"}, {"pupil": 1}, None])
def test_a_damaged_note_leaves_the_marks_to_tell(retrolife, tmp_path, change):
    Progress(Disk(), "A").record_steps(["near"])
    check("A", "wrong")
    [note] = tmp_path.rglob(".check-*")
    note.write_text(json.dumps(json.loads(note.read_text()) | change) if change else "[")
    assert retrolife("lessons --marks").endswith("A: step 2 (empty_line)")


def test_a_folder_that_takes_nothing_does_not_disturb_the_pupil(retrolife, tmp_path):
    (tmp_path / ".retrolife").write_text("no folder")
    (tmp_path / "life.py").write_bytes(b"def near(:")
    assert "life.py:1" in retrolife("workshop --check")
