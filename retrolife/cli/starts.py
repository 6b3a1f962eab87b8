"""The starts that a teacher gives with --pattern."""

import os
from collections.abc import Iterable

from retrolife.cli.host import Host
from retrolife.marking.run_file import Start


def read_starts(host: Host, patterns: Iterable[str], besides: Iterable[Start] = ()) -> list[Start]:
    """Those `besides`, and then each pattern that is not yet among them."""
    starts = list(besides)
    for given in patterns:
        pattern = host.read_pattern(given).pattern
        if all(pattern != start.pattern for start in starts):
            short = os.path.basename(given)
            starts.append(Start(given if short in dict(starts) else short, pattern))
    return starts
