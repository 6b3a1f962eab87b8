"""The `retrolife` fixture: the programs of one test."""

import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import ParamSpec

import pytest

from retrolife import testing
from retrolife.drivers.protocol import NO_PTY
from retrolife.testing import Driver

_Arguments = ParamSpec("_Arguments")


class Programs:
    """As in retrolife.testing, but goldens and screenshots are named from the test's own folder."""

    def __init__(self, test_folder: Path, started: list[Driver]) -> None:
        def kept(make: Callable[_Arguments, Driver]) -> Callable[_Arguments, Driver]:
            def run(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> Driver:
                __tracebackhide__ = True
                if make is testing.spawn and sys.platform == "win32":
                    pytest.skip(NO_PTY.format(what="spawn").en)
                started.append(driver := make(*arguments, **options))
                driver._test_folder = test_folder
                return driver

            return run

        self.spawn, self.start, self.script = kept(testing.spawn), kept(testing.start), kept(testing.script)


class _Ending:
    """Ends the programs within the test's call, as `with` would: a late crash is a failure, not an error."""

    def __init__(self, started: list[Driver]) -> None:
        self._started = started

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        __tracebackhide__ = True
        with ExitStack() as drivers:
            try:
                return (yield)
            finally:
                for driver in reversed(self._started):
                    drivers.push(driver)


def programs_of(request: pytest.FixtureRequest) -> Iterator[Programs]:
    started: list[Driver] = []
    request.config.pluginmanager.register(ending := _Ending(started))
    yield Programs(request.path.parent, started)
    request.config.pluginmanager.unregister(ending)
    for driver in started:
        driver.close()
