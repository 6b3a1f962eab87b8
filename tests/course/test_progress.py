import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from retrolife.course import all_lessons, find_lesson
from retrolife.course.progress import Progress, whole_class
from retrolife.dos.disk import Disk
from retrolife.errors import Refusal

RULES, BLINKER = find_lesson("rules"), find_lesson("example-1")


@pytest.fixture
def disk(tmp_path):
    return Disk(tmp_path, confined=True)


def earn(disk, pupil, lesson=BLINKER, tries=1):
    progress = Progress(disk, pupil)
    for question in lesson.questions:
        progress.record(lesson, question, tries)


def test_the_stored_format(disk):
    earn(disk, "Ученик 1", tries=3)
    (file,) = disk.folder.rglob("*.json")
    assert (
        file.relative_to(disk.folder).as_posix()
        == ".retrolife/marks/4c3dbe2c5f34f6cd/example-1.period.1.json"
    )
    assert json.loads(file.read_bytes()) == {
        "version": 1,
        "pupil": "Ученик 1",
        "lesson": "example-1",
        "question": "period",
        "tries": 3,
    }
    assert Progress(disk, "Ученик 1").wrong_tries(*all_lessons()) == 2


def test_any_name_is_safe_and_has_marks_of_its_own(disk):
    names = ["", ".", "..", "../../x", "a/b", "a\\b", "CON", "{}", "я" * 999, "学生", "\x1b[2J\0", "\udcff"]
    for name in names:
        assert not Progress(disk, name).is_done(BLINKER)
        earn(disk, name)
        assert Progress(disk, name).is_done(BLINKER)
    pupils = whole_class(disk, [])
    assert len(pupils) == len(names)
    assert all(progress.pupil.isprintable() and progress.is_done(BLINKER) for progress in pupils)


def test_case_spacing_and_yo_make_no_difference(disk):
    earn(disk, "Четвёртый ученик")
    earn(disk, "  четвертыи\u0306   УЧЕНИК ", RULES)
    assert [progress.answered(*all_lessons()) for progress in whole_class(disk, [])] == [5]


@pytest.mark.desktop
def test_copies_running_at_once_keep_each_others_marks(disk):
    with ThreadPoolExecutor(4) as copies:
        list(
            copies.map(lambda lesson: earn(disk, "pupil-1", lesson), [*all_lessons()[:6], *all_lessons()[:6]])
        )
    progress = Progress(disk, "pupil-1")
    assert all(map(progress.is_done, all_lessons()[:6]))
    assert not progress.troubles


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "damaged"),
        (b'{"version": 1, "pup', "damaged"),
        (b"\xff\xfe\x00", "damaged"),
        (b"[]", "damaged"),
        (b"[" * 50_000, "damaged"),
        (b'{"version": 1, "pupil": 1, "lesson": [], "question": "period", "tries": 1}', "damaged"),
        (b'{"version": 2}', "newer"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_a_file_that_cannot_be_read_is_reported_and_outlives_new_marks_and_a_reset(disk, content, words):
    earn(disk, "pupil-1")
    (file,) = disk.folder.rglob("*.json")
    earn(disk, "pupil-1", RULES)
    file.write_bytes(content)
    progress = Progress(disk, "pupil-1")
    assert progress.is_done(RULES) and not progress.is_done(BLINKER)
    assert [words in trouble.en and file.name in trouble.en for trouble in progress.troubles] == [True]
    earn(disk, "pupil-1")
    progress.reload()
    assert progress.is_done(BLINKER) and not progress.troubles
    progress.reset(all_lessons())
    assert file.read_bytes() == content


def test_a_mark_that_could_not_be_saved_counts_and_goes_with_the_next(disk):
    obstacle = disk.folder / ".retrolife"
    obstacle.touch()
    progress = Progress(disk, "pupil-1")
    with pytest.raises(Refusal, match="cannot be saved"):
        progress.record(BLINKER, BLINKER.questions[0], 1)
    progress.reload()
    assert progress.is_done(BLINKER)
    obstacle.unlink()
    progress.record(RULES, RULES.questions[0], 1)
    assert Progress(disk, "pupil-1").answered(*all_lessons()) == 2


def test_a_reset_touches_one_pupils_chosen_lessons_and_keeps_the_old_marks(disk):
    for pupil, lesson in [("pupil-1", RULES), ("pupil-1", BLINKER), ("pupil-2", RULES)]:
        earn(disk, pupil, lesson)
    kept_in = Progress(disk, "pupil-1").reset([RULES])
    assert [progress.answered(*all_lessons()) for progress in whole_class(disk, [])] == [1, 4]
    assert len(disk.entries(kept_in)) == 4
    assert Progress(disk, "pupil-1").reset([RULES]) is None
