"""The parent's later limit, for a child that cannot keep its own."""

import pytest

from tests.assignment.pupils import line_of, sample, verdict_on


@pytest.mark.posix
def test_a_long_operation_has_its_line_though_the_child_gets_too_little_of_the_processor_to_notice():
    starved = "    import signal; signal.setitimer(signal.ITIMER_PROF, 0)\n    9 ** 9 ** 9\n"
    source = sample("plain.py", ("    n = 0\n", starved))
    verdict = verdict_on(source, "near", call=0.2)
    assert (verdict.fault.kind, verdict.line) == ("time", line_of(source, "9 ** 9"))
