"""Bringing work in onto a disk that has some already. Nothing is lost on either side."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from retrolife.dos.disk import BACKUP_ENDING, Disk
from retrolife.grading.handover.packing import HIDDEN, MOST_BYTES, Carried, is_backup, is_starter


@dataclass
class Merged:
    added: list[str] = field(default_factory=list)  # those that replaced a file are among them
    kept: dict[str, str] = field(default_factory=dict)  # where each replaced file is now
    outdated: list[str] = field(default_factory=list)  # brought, but the disk has gone on from them


def merge(disk: Disk, files: Iterable[Carried], is_given: Callable[[str], bool]) -> Merged:
    """A file takes its name, unless the disk has it already as a backup. What it replaces is kept.

    `is_given` tells a file on the disk that is the teacher's, and so needs no keeping.
    """
    merged = Merged()
    for file in sorted(files, key=lambda file: is_backup(file.name)):
        name, content, _ = file
        if name.startswith(HIDDEN):
            if not disk.exists(name):  # a mark that was earned in both places is one mark
                _put(disk, file)
        elif is_backup(name):
            _merge_backup(disk, file)
        elif not disk.exists(name):
            _put(disk, file)
            merged.added.append(name)
        elif (present := disk.read(name, MOST_BYTES)) == content or is_starter(name, content):
            continue
        elif _is_among_versions(disk, file):
            merged.outdated.append(name)
        else:
            if not (is_starter(name, present) or is_given(name)):
                merged.kept[name] = disk.keep_version(name, present)
            _put(disk, file)
            merged.added.append(name)
    return merged


def _merge_backup(disk: Disk, file: Carried) -> None:
    if not _is_among_versions(disk, file):
        name = disk.kept_name(_original(file.name)) if disk.exists(file.name) else file.name
        _put(disk, file._replace(name=name))


def _put(disk: Disk, file: Carried) -> None:
    disk.make_folder(os.path.dirname(file.name))
    disk.save(file.name, file.content, backup=False)
    os.utime(disk.path(file.name), (file.modified, file.modified))


def _original(name: str) -> str:
    return re.sub(f"{BACKUP_ENDING}$", "", name)


def _is_among_versions(disk: Disk, file: Carried) -> bool:
    folder, original = os.path.split(_original(file.name))
    versions = disk.newest_first(folder, f"{re.escape(original)}({BACKUP_ENDING})?")
    return any(disk.read(version, MOST_BYTES) == file.content for version in versions)
