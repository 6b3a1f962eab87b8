"""Where each pupil stands in the workshop, for a teacher who shares their folder.

A check leaves a hidden file among the pupil's marks, which earlier releases and the roster pass over. Only
the first and the latest on the current step are kept. Their times are the files' own, so no program looks
at a clock.
"""

import json
import os
import re
from contextlib import suppress
from typing import NamedTuple

from retrolife.dos.disk import Disk
from retrolife.dos.sharing import make_shared_folder, share
from retrolife.errors import Refusal
from retrolife.formats.stored import parse_json
from retrolife.language import Text, printable

NOTE = ".check-"  # and a number
_LARGEST_FILE, _LONGEST_FAILURE = 16 * 1024, 400


class Standing(NamedTuple):
    pupil: str
    step: str  # empty when all are right
    failure: Text | None = None  # the last one on this step
    failures: int = 0  # how many checks have failed on it
    since: float | None = None  # the first check that left them on it


def standing_in(disk: Disk, folder: str) -> Standing | None:
    """From a pupil's folder of marks."""
    if run := list(_on_latest_step(disk, folder).values()):
        return run[0]._replace(since=run[-1].since)
    return None


def note_standing(disk: Disk, folder: str, pupil: str, step: str, failure: Text | None) -> None:
    """It is only news for the teacher, so a folder that will not take it is no trouble of the pupil's."""
    earlier = _files(disk, folder)
    run = {name: each for name, each in _on_latest_step(disk, folder).items() if each.step == step}
    last = next(iter(run.values()), Standing(pupil, step))
    words = failure or last.failure
    stored = {"version": 1, "pupil": pupil, "step": step, "failures": last.failures + bool(failure)}
    stored["failure"] = words and {"en": _short(words.en), "ru": _short(words.ru)}
    with suppress(Refusal):
        for each in (os.path.dirname(folder), folder):
            make_shared_folder(disk, each)
        name = disk.free_name(os.path.join(folder, NOTE + "{}"))  # another account's cannot be replaced
        disk.save(name, f"{json.dumps(stored)}\n".encode(), backup=False)
        share(disk, name)
        _remove(disk, [each for each in earlier if each not in list(run)[-1:]])


def forget_standing(disk: Disk, folder: str) -> None:
    _remove(disk, _files(disk, folder))


def _files(disk: Disk, folder: str) -> list[str]:
    return disk.newest_first(folder, re.escape(NOTE) + r"\d+")


def _remove(disk: Disk, names: list[str]) -> None:
    for name in names:
        with suppress(Refusal):
            disk.remove(name)


def _on_latest_step(disk: Disk, folder: str) -> dict[str, Standing]:
    """By their files' names, the newest first."""
    run: dict[str, Standing] = {}
    for name in _files(disk, folder):
        if found := _read(disk, name):
            if any(found.step != later.step for later in run.values()):
                break
            run[name] = found
    return run


def _read(disk: Disk, name: str) -> Standing | None:
    """None if it is damaged, from a newer release, or has just gone."""
    with suppress(Refusal, OSError, ValueError):
        match stored := parse_json(disk.read(name, _LARGEST_FILE)):
            case {"version": 1, "pupil": str(pupil), "step": str(step), "failures": int(failures)}:
                found = Standing(pupil, step, None, failures, disk.path(name).stat().st_mtime)
                match stored.get("failure"):
                    case {"en": str(english), "ru": str(russian)}:
                        return found._replace(failure=Text(_short(english), _short(russian)))
                return found
    return None


def _short(words: str) -> str:
    line = printable(" ".join(words.split()))
    return line if len(line) <= _LONGEST_FAILURE else line[: _LONGEST_FAILURE - 3] + "..."
