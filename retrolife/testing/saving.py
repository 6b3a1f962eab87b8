"""A test's goldens and screenshots."""

import os
from collections.abc import Sequence
from pathlib import Path

from retrolife import pictures
from retrolife.dos.disk import Disk, FileKind
from retrolife.drivers.protocol import ProgramDriver
from retrolife.errors import Refusal
from retrolife.tapes.checks.context import CheckContext
from retrolife.tapes.checks.golden import GOLDEN, SameAsGolden, differs_only_in_masks, golden_text
from retrolife.tapes.checks.masks import Mask
from retrolife.tapes.report import screen_lines

_ADVICE = "If the screen is right, write it with pytest --retrolife-update, or RETROLIFE_UPDATE=1."


def compare_golden(driver: ProgramDriver, file: Path, masks: Sequence[Mask]) -> None:
    __tracebackhide__ = True
    disk, name = Disk(), str(file)
    context = CheckContext(driver, disk, disk)
    if os.environ.get("RETROLIFE_UPDATE") == "1" and not differs_only_in_masks(name, masks, context):
        _save(name, golden_text(driver.screen()).encode(), GOLDEN)
    if not disk.exists(name):
        raise AssertionError(f"there is no golden {name}. {_ADVICE}")
    try:
        wanted = SameAsGolden.read(name, file.read_bytes(), masks)
    except Refusal:
        raise AssertionError(f"{name} is not a golden, or is damaged. {_ADVICE}") from None
    if not wanted.holds(context):
        mismatch = wanted.mismatch(context)
        raise AssertionError("\n".join([mismatch.words.en, *screen_lines(driver.screen(), mismatch, "en")]))


def save_screenshot(driver: ProgramDriver, file: Path) -> None:
    if (ending := file.suffix.lower()) not in (".png", ".txt"):
        raise ValueError(f"a screenshot's name ends in .png or .txt, and {file.name!r} does not")
    _save(
        str(file), pictures.png(driver.frame()) if ending == ".png" else f"{driver.screen().text}\n".encode()
    )


def _save(name: str, content: bytes, kind: FileKind | None = None) -> None:
    disk = Disk()
    try:
        if not (disk.exists(name) and disk.read(name, len(content) + 1) == content):
            disk.make_folder(os.path.dirname(name) or os.curdir)
            disk.save(name, content, backup=False, kind=kind)
    except Refusal as refusal:
        raise OSError(refusal.text.en) from None
