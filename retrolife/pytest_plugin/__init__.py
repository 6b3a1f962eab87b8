"""The pytest plug-in. pytest loads it in every project, so it loads the rest only when that is asked for."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from retrolife.pytest_plugin.programs import Programs


def pytest_addoption(parser: pytest.Parser) -> None:
    tapes, command = "collect .tape files as tests", "play the tapes against this program, on a pty"
    group = parser.getgroup("retrolife", "keystroke tests (retrolife)")
    group.addoption(
        "--retrolife-update", action="store_true", help="write goldens from the screens as they are"
    )
    group.addoption("--retrolife-tapes", action="store_true", help=tapes)
    group.addoption("--retrolife-exec", metavar="COMMAND", help=command)
    parser.addini("retrolife_tapes", tapes, type="bool", default=False)
    parser.addini("retrolife_exec", command)


def pytest_configure(config: pytest.Config) -> None:
    if update := config.getoption("retrolife_update"):
        patch = pytest.MonkeyPatch()
        patch.setitem(os.environ, "RETROLIFE_UPDATE", "1")
        config.add_cleanup(patch.undo)
    given = config.getoption("retrolife_exec")
    if given or config.getoption("retrolife_tapes") or config.getini("retrolife_tapes"):
        from retrolife.pytest_plugin.tapes import Collector

        origin = config.invocation_params.dir if given else config.rootpath
        config.pluginmanager.register(Collector(given or config.getini("retrolife_exec"), origin, update))


@pytest.fixture
def retrolife(request: pytest.FixtureRequest) -> Iterator[Programs]:
    """`spawn`, `start` and `script` of retrolife.testing. A failure shows the screens, and all is closed."""
    from retrolife.pytest_plugin.programs import programs_of

    yield from programs_of(request)
