"""The runner for a source."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from shutil import which
from typing import TypeVar

from retrolife.child.fault import Fault
from retrolife.dialects.fpc.runner import FpcRunner
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.pascal.reading import is_meant_for_fpc
from retrolife.dialects.pascal.runner import PascalRunner
from retrolife.dialects.python.runner import PythonRunner
from retrolife.dialects.runner import Runner, Setup
from retrolife.dialects.signature import Signature
from retrolife.dialects.source import Source
from retrolife.errors import Refusal

Kind = TypeVar("Kind", bound=Runner)


@contextmanager
def opened(source: Source, setup: Setup, steps: Iterable[Signature] = ()) -> Iterator[Runner]:
    """Leaving the `with` ends the program."""
    with ExitStack() as ending:
        scratch = setup.scratch or ending.enter_context(setup.launcher.scratch())

        def made(kind: type[Kind]) -> Kind:
            runner = kind(source, steps, setup, scratch)
            ending.callback(runner.stop)
            return runner

        if source.dialect is not PASCAL:
            yield made(PythonRunner)
        elif not which("fpc"):
            yield made(PascalRunner)
        else:
            built_in, fpc, known = made(PascalRunner), made(FpcRunner), setup.compilers
            known = {} if known is None else known
            if source.text not in known:
                known[source.text] = "fpc" if _chosen(built_in, fpc, setup.is_marked) is fpc else "built-in"
            yield fpc if known[source.text] == "fpc" else built_in


def _chosen(built_in: PascalRunner, fpc: FpcRunner, is_marked: bool) -> Runner:
    """The first that compiles it. If neither does, the one whose message is about the pupil's own mistake."""
    is_meant, is_refused = is_meant_for_fpc(fpc.source.text.removeprefix(PASCAL.leniency)), False
    for runner in (fpc, built_in) if is_meant else (built_in, fpc):
        try:
            runner.compile()
            return runner
        except (Fault, Refusal) as error:
            is_refused |= isinstance(error, Refusal)
            runner.stop()
    return fpc if built_in.needs_later_pascal or (is_marked and is_meant and is_refused) else built_in
