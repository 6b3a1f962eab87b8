"""Tapes as pytest's tests."""

import os
import sys
from collections.abc import Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from retrolife.cli.tape_host import TapeHost
from retrolife.drivers.headless import HeadlessDriver
from retrolife.drivers.protocol import NO_PTY, DriverMaker
from retrolife.errors import Refusal
from retrolife.language import environment_language
from retrolife.tapes.parser import read_tape
from retrolife.tapes.report import tape_lines
from retrolife.tapes.runner import TapeRunner
from retrolife.tapes.script import Tape


class Collector:
    """`command` is found from the folder `origin`. With none, tapes play headless against retrolife."""

    def __init__(self, command: str, origin: Path, update: bool) -> None:
        self.command, self._origin, self.update = command, origin, update

    def maker(self) -> DriverMaker:
        if not self.command:
            return partial(HeadlessDriver, TapeHost)
        if sys.platform == "win32":
            pytest.skip(NO_PTY.format(what="--retrolife-exec").en)
        from retrolife.drivers.pty import CommandDriver, resolved  # pyte is slow to import

        with chdir(self._origin):
            return partial(CommandDriver, resolved(self.command), origin=self._origin)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        return (
            TapeFile.from_parent(parent, path=file_path, owner=self) if file_path.suffix == ".tape" else None
        )

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """A tape that another takes in with Source is not a test."""
        tapes = [item.tape for item in items if isinstance(item, TapeItem) and isinstance(item.tape, Tape)]
        parts = {path for tape in tapes for path in tape.sources}
        items[:] = [
            item for item in items if not (isinstance(item, TapeItem) and item.path.resolve() in parts)
        ]


class TapeFile(pytest.File):
    def __init__(self, *, owner: Collector, **options: Any) -> None:
        super().__init__(**options)
        self._owner = owner

    def collect(self) -> Iterator[pytest.Item]:
        yield TapeItem.from_parent(self, name=self.path.stem, owner=self._owner)


class TapeItem(pytest.Item):
    def __init__(self, *, owner: Collector, **options: Any) -> None:
        super().__init__(**options)
        self._owner = owner
        self.tape: Tape | Refusal
        try:
            self.tape = read_tape(str(self.path), whole_keyboard=bool(owner.command))
        except Refusal as refusal:
            self.tape = refusal

    def runtest(self) -> None:
        language, name = environment_language(), self.nodeid.partition("::")[0] or os.fspath(self.path)
        try:
            if isinstance(self.tape, Refusal):
                raise self.tape
            outcome = TapeRunner(self.tape, self._owner.maker(), update=self._owner.update).play()
        except Refusal as refusal:
            raise pytest.fail.Exception(refusal.text(language), pytrace=False) from None
        report = "\n".join(tape_lines(name, name, outcome, language))
        report = report.replace(" --update", " --retrolife-update")
        if outcome.failure:
            pytest.fail(report, pytrace=False)
        self.add_report_section("call", "tape", report)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"tape: {self.path.name}"
