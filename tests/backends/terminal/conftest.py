from contextlib import ExitStack

import pytest

from tests.on_a_pty import RETROLIFE, Pty


@pytest.fixture
def start(tmp_path):
    """Starts `retrolife ARGUMENTS` on a pty, in an empty folder."""
    with ExitStack() as stack:

        def started(arguments, size=(80, 25), program=RETROLIFE, **options):
            return stack.enter_context(Pty([*program, *arguments.split()], tmp_path, size, **options))

        yield started
