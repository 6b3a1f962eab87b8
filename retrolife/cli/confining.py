"""Where `grade` runs the pupils' programs."""

from retrolife.child.launcher import Launcher
from retrolife.child.sandbox import Sandbox, why_no_sandbox
from retrolife.cli.host import Host
from retrolife.grading.roster.names import says


def marking_launcher(host: Host, trust: bool) -> Launcher | None:
    why = why_no_sandbox()
    if why is None:
        return Sandbox()
    host.warn(says("run_on_trust" if trust else "nothing_is_run", why=why))
    return Launcher() if trust else None
