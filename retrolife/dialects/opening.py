"""The runner for a source."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext

from retrolife.dialects.pascal.runner import PascalRunner
from retrolife.dialects.python.runner import PythonRunner
from retrolife.dialects.runner import Runner, Setup
from retrolife.dialects.signature import Signature
from retrolife.dialects.source import Source

_RUNNERS: dict[str, type[Runner]] = {"python": PythonRunner, "pascal": PascalRunner}


@contextmanager
def opened(source: Source, setup: Setup, steps: Iterable[Signature] = ()) -> Iterator[Runner]:
    """Leaving the `with` ends the program."""
    with nullcontext(setup.scratch) if setup.scratch else setup.launcher.scratch() as scratch:
        runner = _RUNNERS[source.dialect.name](source, steps, setup, scratch)
        try:
            yield runner
        finally:
            runner.stop()
