import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from retrolife.dos.disk import Disk, FileKind
from retrolife.errors import Refusal
from retrolife.language import Text

KIND = FileKind(Text("a run", "эволюция"), lambda head: head.startswith(b"run"))


@pytest.fixture
def disk(tmp_path):
    return Disk(tmp_path)


def files(disk):
    return {path.name: path.read_bytes() for path in disk.folder.iterdir() if path.is_file()}


def test_the_replaced_file_is_kept_unless_it_is_empty_or_the_same(disk):
    for content in (b"", b"run 1"):
        disk.save("LIFE", content)
    assert files(disk) == {"LIFE": b"run 1"}
    for content in (b"run 2", b"run 2"):
        disk.save("LIFE", content)
    assert files(disk) == {"LIFE": b"run 2", "LIFE.BAK": b"run 1"}


def test_a_picture_is_simply_replaced(disk):
    for content in (b"1", b"2"):
        disk.save("a.png", content, backup=False)
    assert files(disk) == {"a.png": b"2"}


def test_a_strangers_file_and_a_folder_are_left_alone(disk):
    disk.save("life", b"program Life;")
    disk.make_folder("LIFE2")
    with pytest.raises(Refusal, match="life: is not a run"):
        disk.save("life", b"run", kind=KIND)
    with pytest.raises(Refusal, match=r"LIFE2: .* a folder"):
        disk.save("LIFE2", b"run", kind=KIND)
    assert files(disk) == {"life": b"program Life;"}


def test_turbo_pascals_own_backup_is_not_replaced_by_a_runs(disk):
    disk.save("LIFE.BAK", b"program Life;")
    for content in (b"run 1", b"run 2"):
        disk.save("LIFE", content, kind=KIND)
    assert files(disk) == {"LIFE": b"run 2", "LIFE.BAK": b"program Life;", "LIFE.1.BAK": b"run 1"}


@pytest.mark.desktop
@pytest.mark.parametrize("link", ["link", pytest.param("symlink", marks=pytest.mark.posix)])
def test_the_input_is_neither_the_output_nor_its_backup(disk, link):
    disk.save("LIFE.BAK", b"run 0")
    getattr(os, link)(disk.folder / "LIFE.BAK", disk.folder / "link")
    with pytest.raises(Refusal, match="link: is also the input"):
        disk.protect_input("LIFE.BAK", output="link")
    for content in (b"run 1", b"run 2"):
        disk.save("LIFE", content)
    assert files(disk)["LIFE.BAK"] == b"run 0"


@pytest.mark.posix
def test_a_save_goes_through_a_link_and_keeps_permissions(disk):
    disk.save("real", b"1")
    (disk.folder / "real").chmod(0o640)
    (disk.folder / "link").symlink_to("real")
    disk.save("link", b"2")
    assert (disk.folder / "link").is_symlink()
    assert (files(disk)["real"], (disk.folder / "real").stat().st_mode & 0o777) == (b"2", 0o640)


def test_a_disk_that_fills_in_mid_save_leaves_the_old_file_and_no_litter(disk):
    def filling():
        yield b"run 2"
        raise OSError(errno.ENOSPC, "No space left on device")

    disk.save("LIFE", b"run 1")
    with pytest.raises(Refusal, match="LIFE: cannot be saved: the disk is full"):
        disk.save("LIFE", filling())
    assert files(disk) == {"LIFE": b"run 1"}


def test_a_disk_without_hard_links_still_gets_a_backup(disk, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse, raising=False)
    for content in (b"run 1", b"run 2"):
        disk.save("LIFE", content)
    assert files(disk) == {"LIFE": b"run 2", "LIFE.BAK": b"run 1"}


@pytest.mark.desktop
def test_a_kill_in_mid_save_leaves_the_old_file_whole(disk):
    disk.save("LIFE", b"run 1")
    script = (
        "import os; from retrolife.dos.disk import Disk\n"
        "def chunks(): yield b'x' * 100_000; os.kill(os.getpid(), 9)\n"
        "Disk().save('LIFE', chunks())"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=disk.folder).returncode in (-9, 9)
    assert files(disk)["LIFE"] == b"run 1"


@pytest.mark.desktop
def test_two_copies_saving_at_once_leave_whole_files(disk):
    contents = [b"run" + bytes([n]) * 100_000 for n in range(40)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda content: Disk(disk.folder).save("LIFE", content, kind=KIND), contents))
    assert set(files(disk)) == {"LIFE", "LIFE.BAK"}
    assert all(content in contents for content in files(disk).values())


@pytest.mark.parametrize(
    "name", ["../secret", pytest.param("link", marks=pytest.mark.posix), "sub/../../secret"]
)
def test_a_confined_disk_reaches_nothing_outside(tmp_path, name):
    (tmp_path / "scratch/sub").mkdir(parents=True)
    (tmp_path / "secret").write_bytes(b"kept")
    if name == "link":
        (tmp_path / "scratch/link").symlink_to(tmp_path / "secret")
    disk = Disk(tmp_path / "scratch", confined=True)
    for attempt in (lambda: disk.read(name, 9), lambda: disk.save(name, b"lost")):
        with pytest.raises(Refusal, match="outside"):
            attempt()
    assert [entry.name for entry in disk.entries()] == ["sub"]
    assert (tmp_path / "secret").read_bytes() == b"kept"


@pytest.mark.parametrize(
    "name", ["a\0b", pytest.param("x" * 300, marks=pytest.mark.desktop), "no/such/folder", "\x1b[2J/x"]
)
def test_a_bad_name_is_refused_in_plain_text(disk, name):
    with pytest.raises(Refusal) as refused:
        disk.save(name, b"run")
    assert str(refused.value).isprintable()


def test_the_whole_content_reaches_the_disk_before_it_takes_the_name(disk, monkeypatch):
    file, synced = disk.folder / "LIFE", []
    file.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append((os.fstat(handle), file.read_bytes())))
    disk.save("LIFE", [b"new ", b"run"])
    assert [(draft.st_size, named) for draft, named in synced if os.path.samestat(draft, file.stat())] == [
        (7, b"old")
    ]
