"""A pupil's zip, out and back in. These tests also run in Pyodide."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from retrolife.assignment.templates import starter
from retrolife.course.progress import Progress
from retrolife.dialects.python.dialect import PYTHON
from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.grading.handover.merging import merge
from retrolife.grading.handover.packing import MOST_BYTES, Carried, is_work, packed, to_hand_in, unpacked

RELEASED = Path(__file__).parents[1] / "data/release-1.1.0/hand-in.zip"
MARK = "marks/0123456789abcdef/rules.a.1.json"


@pytest.fixture
def disk_with(tmp_path_factory):
    def make(files, steps=()):
        disk = Disk(tmp_path_factory.mktemp("disk"), confined=True)
        for name, text in files.items():
            disk.save(name, text.encode())
        Progress(disk, "pupil").record_steps(steps)
        return disk

    return make


def names_on(disk):
    return [path.relative_to(disk.folder).as_posix() for path in disk.folder.rglob("*") if path.is_file()]


def texts(disk):
    return {name: disk.read(name, 9999).decode() for name in names_on(disk) if name[0] != "."}


def zip_of(files):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return [Carried("work.zip", content.getvalue(), 0)]


def carry(source, target):
    files = [Carried("pupil.zip", packed(source, names_on(source)), 0)]
    assert is_work(files)
    return merge(target, unpacked(files), lambda _: False)


def test_work_goes_home_and_comes_back_and_neither_side_loses_anything(disk_with):
    school = disk_with({"life.py": "1", "LIFE": "run"}, ["near"])
    home = disk_with({"own.py": "home's"}, ["period"])
    assert sorted(carry(school, home).added) == ["LIFE", "life.py"]
    home.save("life.py", b"2")
    school.save("life.py", b"3")
    school.save("life.py", b"4")
    assert carry(home, school).kept == {"life.py": "life.py.kept-1.BAK"}
    assert (texts(school)["life.py"], texts(school)["own.py"]) == ("2", "home's")
    assert {"1", "2", "3", "4"} <= set(texts(school).values())
    assert Progress(school, "pupil").count == Progress(home, "pupil").count == 2


def test_the_same_zip_again_changes_nothing_even_after_more_work(disk_with):
    home, school = disk_with({"life.py": "1"}, ["near"]), disk_with({})
    carry(home, school)
    school.save("life.py", b"2")
    before = sorted(names_on(school))
    assert carry(home, school).outdated == ["life.py"]
    assert (texts(school)["life.py"], sorted(names_on(school))) == ("2", before)


def test_an_untouched_starter_neither_replaces_work_nor_is_kept(disk_with):
    begun, untouched = disk_with({"life.py": "work"}), disk_with({"life.py": starter(PYTHON, "ru")})
    carry(untouched, begun)
    carry(begun, untouched)
    assert texts(begun) == texts(untouched) == {"life.py": "work"}


def test_only_the_pupils_own_work_is_handed_in(disk_with):
    disk = disk_with({"a.py": "work", "a.py.BAK": "old", "life.py": starter(PYTHON, "en")}, ["near"])
    Progress(disk, "another").record_steps(["period"])
    progress = Progress(disk, "pupil")
    handed_in = to_hand_in(disk, names_on(disk), progress)
    assert sorted(Path(name).name for name in handed_in) == ["a.py", "workshop.near.1.json"]


def test_a_zip_of_release_1_1_0_comes_in_whole(disk_with):
    disk, files = disk_with({}), [Carried("hand-in.zip", RELEASED.read_bytes(), 0)]
    assert is_work(files)
    merge(disk, unpacked(files), lambda _: False)
    assert sorted(texts(disk)) == ["LIFE", "life.py"]
    assert (Progress(disk).count, Progress(disk, "Второй").count) == (2, 2)


@pytest.mark.parametrize("wrapper", ["", "Ученик 2/"])
@pytest.mark.parametrize("is_zipped", [False, True])
def test_work_that_was_unpacked_or_packed_again_is_known(wrapper, is_zipped):
    inside = {wrapper + "life.py": b"", wrapper + MARK: b""}
    files = (
        zip_of({**inside, "__MACOSX/._x": ""})
        if is_zipped
        else [Carried(*each, 0) for each in inside.items()]
    )
    assert is_work(files)
    assert [file.name for file in unpacked(files)] == ["life.py", ".retrolife/" + MARK]


@pytest.mark.parametrize("names", [["a/life.py", "b/life.py"], [f"a/{MARK}", f"b/{MARK}"]])
def test_a_classs_zip_is_not_one_pupils_work(names):
    assert not is_work(zip_of(dict.fromkeys(names, "")))


def test_a_name_in_a_zip_cannot_lead_off_the_disk():
    assert [file.name for file in unpacked(zip_of({"../../a": "", "/b": "", "c\\d": ""}))] == [
        "a",
        "b",
        "c/d",
    ]


def test_a_damaged_or_huge_zip_is_refused():
    with pytest.raises(Refusal, match="damaged"):
        unpacked([Carried("cut.zip", RELEASED.read_bytes()[:-30], 0)])
    with pytest.raises(Refusal, match="64 MB"):
        unpacked(zip_of({"zeros": bytes(MOST_BYTES + 1)}))
