"""Each release's own tapes and command lines, against today's code. tests/releases.py keeps them."""

import json
import re
import shlex
import sys
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import pytest

from retrolife import __version__
from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.dos.disk import Disk
from tests.releases import DATA, ROOT, json_lines, make_links, order
from tests.tapes.playing import played

KEPT = {path.parent.name.removeprefix("release-"): path for path in DATA.glob("release-*/promises.zip")}
WORDING = ("comment", "message", "remarks")  # JSON keys whose words may change
# Results that a release got wrong. The manual's page on upgrading tells of each.
CORRECTED = {("1.1.0", "check linked --json")}


@cache
def members(release):
    with ZipFile(KEPT[release]) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def unpack(release, top, folder):
    for name, content in members(release).items():
        if name.startswith(top):
            path = folder / name.removeprefix(top)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


@cache
def listed_goldens():
    """By release, those that the manual says may differ after an upgrade from it or from an earlier one."""
    page = (ROOT / "docs/upgrading.md").read_text("utf-8")
    sections = re.findall(r"^## From ([\d.]+)\n(.*?)(?=^## |\Z)", page, re.MULTILINE | re.DOTALL)
    listed = {release: set(re.findall(r"`([\w-]+)\.golden`", text)) for release, text in sections}
    return {__version__: set()} | listed


def is_played_anyway(release, name):
    """It is in screens/ as it was, with its goldens and its fixtures, and the manual lists none of them."""
    kept = members(release)
    words = set(re.findall(r"[\w./-]+", kept[name].decode()))
    if words & {f"{golden}.golden" for golden in listed_goldens()[release]}:
        return False
    starts = tuple(f"screens/{word}/" for word in words)
    files = [name, *(one for one in kept if f"{one}/".startswith(starts))]
    return all((ROOT / one).is_file() and (ROOT / one).read_bytes() == kept[one] for one in files)


def is_asked_earlier(release, line, answer):
    earlier = (one for one in KEPT if order(one) < order(release) and (one, line) not in CORRECTED)
    return any(json.loads(members(one)["commands.json"]).get(line) == answer for one in earlier)


TAPES = [
    (release, Path(name).stem)
    for release in sorted(KEPT)
    for name in members(release)
    if re.fullmatch(r"screens/[^/]+\.tape", name) and not is_played_anyway(release, name)
]
COMMANDS = [
    pytest.param(release, line, answer, id=f"{release} {line}")
    for release in sorted(KEPT)
    for line, answer in json.loads(members(release)["commands.json"]).items()
    if (release, line) not in CORRECTED and not is_asked_earlier(release, line, answer)
]


def without(tape, lines):
    tape.write_text(re.sub(rf"(?m)^({lines})\s*$", "", tape.read_text("utf-8")), "utf-8")
    return tape


@pytest.mark.parametrize(("release", "name"), TAPES)
def test_a_released_tape_passes_but_for_the_goldens_that_the_manual_lists(tmp_path, release, name):
    unpack(release, "screens/", tmp_path)
    tape = without(tmp_path / f"{name}.tape", r"(Screenshot|Output) .*")
    listed, own = listed_goldens(), set(re.findall(r"(?m)^Golden (\S+)\.golden", tape.read_text("utf-8")))
    if own & listed[release]:
        assert played(tape).failure, "it is listed, but has not changed"
    for since, goldens in listed.items():
        for golden in own & goldens if order(since) >= order(release) else ():
            without(tape, rf"Golden {golden}\.golden")
    outcome = played(tape)
    assert not outcome.failure, outcome.report


def test_the_manual_lists_only_goldens_that_were_released_and_none_that_is_promised_exact():
    assert set(listed_goldens()) == set(KEPT)
    for release, goldens in listed_goldens().items():
        assert {f"screens/{golden}.golden" for golden in goldens} <= set(members(release))
        assert not [golden for golden in goldens if "pure" in golden or golden == "run-show"]


def as_released(now, then):
    """Today's JSON, cut down to the keys that the release had, and with its wording."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {
            key: then[key] if key in WORDING else as_released(now[key], then[key])
            for key in then
            if key in now
        }
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_released, now, then))
    return now


def test_only_new_keys_and_new_words_are_let_through():
    then = [{"ok": True, "message": "old", "steps": [{"line": 1}]}]
    assert as_released([{"ok": True, "message": "new", "steps": [{"line": 1, "more": 2}]}], then) == then
    for now in ({"ok": False}, {"steps": [{"line": 2}]}, {"steps": [{}]}, {"steps": []}):
        assert as_released([then[0] | now], then) != then
    assert as_released([{"ok": True, "steps": [{"line": 1}]}], then) != then


@pytest.mark.parametrize(("release", "line", "answer"), COMMANDS)
def test_a_released_command_line_gives_its_status_and_json(
    tmp_path, monkeypatch, capfdbinary, release, line, answer
):
    unpack(release, "inputs/", tmp_path)
    if "linked" in line:
        if sys.platform == "win32":
            pytest.skip("needs links")
        make_links(tmp_path)
    monkeypatch.chdir(tmp_path)
    status = run_command(shlex.split(line), Host(Disk(), "en"))
    objects = json_lines(line, capfdbinary.readouterr().out)
    assert {"status": status, "json": as_released(objects, answer["json"])} == answer
