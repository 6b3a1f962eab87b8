"""Windows' names, and files that others have open."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.language import Text
from retrolife.ui.dialogs.files import browse
from tests.driving import drive

pytestmark = pytest.mark.windows

NO_NAMES = ["CON", "aux.txt", "sub\\Nul", "COM1 .x", "CONOUT$", "LIFE:stream", "LIFE.", "a ", "a?", "a\0b"]


def test_a_run_is_saved_while_a_viewer_has_the_old_ones_open(folder):
    disk = Disk(folder)
    disk.save("LIFE", b"one")
    with disk.open("LIFE") as first:
        disk.save("LIFE", b"two")
        with disk.open("LIFE") as second, disk.open("LIFE.BAK") as spare:
            disk.save("LIFE", b"three")
            assert (first.read(), second.read(), spare.read()) == (b"one", b"two", b"one")
            assert {path.name: path.read_bytes() for path in folder.iterdir()} == {
                "LIFE": b"three",
                "LIFE.BAK": b"two",
            }


def test_saves_at_the_same_time(folder):
    contents = [bytes([number]) * 5000 for number in range(60)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda content: Disk(folder).save("LIFE", content), contents))
    assert sorted(os.listdir(folder)) == ["LIFE", "LIFE.BAK"]
    assert (folder / "LIFE").read_bytes() in contents


def test_a_file_that_another_program_holds_is_left_whole(folder):
    (folder / "marks.csv").write_bytes(b"old")
    with (folder / "marks.csv").open("rb"), pytest.raises(Refusal, match="another program is using it"):
        Disk(folder).save("marks.csv", b"new", backup=False)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {"marks.csv": b"old"}


@pytest.mark.parametrize("name", [*NO_NAMES, "\\\\.\\NUL", "\\\\?\\NUL"])
def test_a_name_that_no_file_can_have(folder, name):
    disk = Disk(folder)
    assert not disk.exists(name)
    with pytest.raises(Refusal, match="cannot be a file's name"):
        disk.save(name, b"x")
    assert not os.listdir(folder)


@pytest.mark.parametrize("name", ["console.txt", "COM10", ".hidden", "Бегун 2.rle", ".\\a.b.c"])
def test_names_that_only_look_reserved(folder, name):
    Disk(folder, confined=True).save(name, b"x")
    assert (folder / name).read_bytes() == b"x"


def test_nul_takes_an_output_that_is_not_wanted(folder):
    Disk(folder).save("NUL", b"x")
    assert not os.listdir(folder)


def test_a_tape_cannot_leave_its_folder(folder, tmp_path):
    disk, outside = Disk(folder, confined=True), tmp_path / "out"
    ways = ["..\\out", "../out", "a\\..\\..\\out", ".. \\out", "...\\out", f"{folder.drive}..\\out", "NUL"]
    for name in [*ways, str(outside), str(outside)[2:], f"\\\\?\\{outside}", f"\\\\.\\{outside}", *NO_NAMES]:
        with pytest.raises(Refusal, match=r"outside|cannot be a file's name"):
            disk.save(name, b"x")
    with pytest.raises(Refusal, match="outside"):
        disk.path("Q:out")
    assert list(tmp_path.rglob("*")) == [folder]


def test_a_folder_is_not_read_as_a_file(folder):
    with pytest.raises(Refusal, match="it is a folder"):
        Disk(folder).read(".", 1)


@pytest.mark.parametrize("spelling", ["{full}", '"{full}"', "Мои документы\\бегун 1.rle"])
def test_the_dialog_takes_drives_backslashes_and_quotes(folder, tmp_path, spelling):
    (full := folder / "бегун 1.rle").write_bytes(b"found")

    def choose(pc):
        return browse(pc, Text("Open", "Открыть"), lambda name: pc.disk.read(name, 9))

    with drive(choose, folder=tmp_path) as driver:
        driver.paste(spelling.format(full=full))
        driver.press("Enter")
        assert driver.answers == [b"found"]
