"""The tapes that a command line means: files, the files of a folder, or one that is shipped."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from retrolife.content import prose
from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.language import printable
from retrolife.tapes.parser import read_tape
from retrolife.tapes.script import Tape

_SHIPPED = Path(__file__).parent / "shipped"


def read_all(
    disk: Disk, given: Sequence[str], *, whole_keyboard: bool
) -> tuple[list[tuple[str, Tape]], list[tuple[str, Refusal]]]:
    """The tapes and the mistakes, each with its path.

    A folder's tape that another takes in with Source is not played by itself.
    """
    tapes, mistakes = [], []
    for name in [name for each in given for name in _tape_names(disk, each)]:
        try:
            tapes.append((name, tape := read_tape(name, whole_keyboard=whole_keyboard)))
        except Refusal as refusal:
            mistakes.append((name, refusal))
        else:
            if Path(name).parent == _SHIPPED:
                tape.name = Path(name).stem
    parts = {path for _, tape in tapes for path in tape.sources}

    def is_played(name: str) -> bool:
        return name in given or disk.path(name) not in parts

    return (
        [(name, tape) for name, tape in tapes if is_played(name)],
        [(name, refusal) for name, refusal in mistakes if is_played(name)],
    )


def _tape_names(disk: Disk, given: str) -> Iterator[str]:
    shipped = {path.stem: str(path) for path in _SHIPPED.glob("*.tape")}
    inside = disk.entries(given) if disk.is_folder(given) else []
    names = [entry.name for entry in inside if entry.name.endswith(".tape") and not entry.is_folder]
    if names:
        yield from (os.path.join(given, name) for name in names)
    elif given in shipped and not _is_text(disk, given):
        yield shipped[given]
    elif disk.is_folder(given):
        raise Refusal(prose("tapes.finding.no_tapes"), name=printable(given))
    else:
        yield given


def _is_text(disk: Disk, name: str) -> bool:
    """A pupil's compiled program may well be called `generator` too."""
    return os.path.isfile(disk.path(name)) and b"\0" not in disk.read(name, 64)
