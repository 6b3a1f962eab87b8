"""Where `grade` runs the pupils' programs."""

from retrolife.child.launcher import Launcher
from retrolife.child.pascal_only import PascalOnly
from retrolife.child.sandbox import Sandbox, why_no_sandbox
from retrolife.cli.host import Host
from retrolife.content import prose
from retrolife.grading.scoring import Row


def marking_launcher(host: Host, trust: bool) -> Launcher:
    if (why := why_no_sandbox()) is None:
        return Sandbox()
    if not trust:
        return PascalOnly()
    host.warn(prose("sandbox.on_trust", why=why))
    return Launcher()


def warn_of_unrun(host: Host, rows: list[Row]) -> None:
    """Only marking tells whether a source needs Free Pascal."""
    if any(row.marked and row.marked.needs_sandbox for row in rows):
        host.warn(prose("sandbox.some_were_not_run", why=why_no_sandbox()))
