"""One line of the benchmark's table."""

from typing import NamedTuple


class Row(NamedTuple):
    what: str
    ours: str
    baseline: str  # measured in the same run
    target: str
    met: bool
