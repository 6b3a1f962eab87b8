"""The runner for a source."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from shutil import which
from typing import TypeVar

from retrolife.child.fault import Fault
from retrolife.content import prose
from retrolife.dialects.fpc.runner import FpcRunner
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.pascal.reading import is_meant_for_fpc
from retrolife.dialects.pascal.runner import PascalRunner
from retrolife.dialects.python.runner import PythonRunner
from retrolife.dialects.runner import Built, Runner, Setup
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
        else:
            yield _chosen(made(PascalRunner), made(FpcRunner), setup) if which("fpc") else made(PascalRunner)


def _chosen(built_in: PascalRunner, fpc: FpcRunner, setup: Setup) -> Runner:
    """The first that compiles it. If neither does, the one whose message is about the pupil's own mistake."""
    built, failures = setup.built or Built(), list[Fault | Refusal]()
    if built.compiler:
        return fpc if built.compiler == "fpc" else built_in
    for runner in (fpc, built_in) if is_meant_for_fpc(fpc.source.text) else (built_in, fpc):
        try:
            runner.compile()
        except (Fault, Refusal) as failure:
            failures.insert(runner is fpc, failure)
            runner.stop()
        else:
            built.compiler = runner.compiler
            return runner
    match failures:  # a grade must not rest on our compiler's word alone, where the other could not be asked
        case [Fault(line=int(line), lacks=None) as ours, Refusal() as refusal] if setup.is_marked:
            raise type(refusal)(prose("sandbox.built_in_failed", line=line, error=ours.words) + refusal.text)
    return fpc if built_in.needs_later_pascal else built_in
