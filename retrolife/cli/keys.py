"""`retrolife keys`"""

from retrolife.cli.host import Host
from retrolife.cli.options import screen_options, subcommand
from retrolife.programs.keys import show_keys


@subcommand()
@screen_options
def command(host: Host) -> None:
    with host.machine() as pc:
        show_keys(pc)
