import shutil
from zlib import crc32

import pytest
from PIL import Image

from retrolife.cli.tape_host import TapeHost
from retrolife.drivers.headless import HeadlessDriver
from retrolife.programs import drafts
from retrolife.tapes.parser import read_tape
from tests import gallery
from tests.gallery import SCREENS
from tests.tapes.playing import on_pty, played

LARGEST_PNG, LARGEST_GIF = 24_000, 250_000
REMAKE = "run `python -m tests.gallery` and look at what changed"


class WatchedDriver(HeadlessDriver):
    """Notes whether the program ever had a timer running."""

    def __init__(self, timers, scratch, settings):
        super().__init__(TapeHost, scratch, settings)
        self.timers = timers

    def _timed(self):
        self.timers.append(self._backend.due)
        return super()._timed()

    def close(self):
        self.timers.append(self._backend.due)
        super().close()


def without_pictures(path, folder):
    tape = read_tape(str(path))
    for name in {path.name, *gallery.named_files(tape)} - set(gallery.pictures(tape)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(SCREENS / name, folder / name)
    return folder / path.name


def looks(path):
    if path.suffix not in (".png", ".gif"):
        return path.read_bytes()
    with Image.open(path) as image:
        last = getattr(image, "n_frames", 1) - 1
        image.seek(last)
        return image.size, last, crc32(image.convert("RGB").tobytes())


@pytest.mark.parametrize("path", gallery.tapes(), ids=lambda path: path.stem)
def test_a_screen_is_as_its_golden_and_its_picture(path, tmp_path):
    tape = read_tape(str(path))
    assert gallery.opening_comment(path), "the opening comment is its title in the index"
    assert gallery.goldens(tape) and gallery.pictures(tape)
    outcome = played(without_pictures(path, tmp_path))
    assert not outcome.failure, outcome.report
    for name in gallery.pictures(tape):
        assert looks(SCREENS / name) == looks(tmp_path / name), REMAKE
        assert (SCREENS / name).stat().st_size < (LARGEST_PNG if name.endswith(".png") else LARGEST_GIF)


@pytest.mark.posix
@pytest.mark.parametrize(
    "path", [path for path in gallery.tapes() if crc32(path.name.encode()) % 2], ids=lambda path: path.stem
)
def test_a_screen_is_the_same_through_a_pty(path, tmp_path, monkeypatch):
    monkeypatch.setattr(drafts, "DELAY", 0)  # a draft's timer changes nothing on the screen
    copy, timers = without_pictures(path, tmp_path), []
    played(copy, lambda scratch, settings: WatchedDriver(timers, scratch, settings))
    if any(timers):
        pytest.skip("what it shows depends on timing")
    outcome = played(copy, on_pty)
    assert not outcome.failure, outcome.report


def test_no_file_is_an_orphan():
    named = {SCREENS / name for path in gallery.tapes() for name in gallery.named_files(read_tape(str(path)))}
    present = {path for path in SCREENS.rglob("*") if path.is_file() and not path.name.startswith(".")}
    assert present == {gallery.INDEX, *gallery.tapes(), *named}


def test_the_index_is_up_to_date():
    assert gallery.INDEX.read_text(encoding="utf-8") == gallery.index(), REMAKE
