"""The test driver for a piece of a program, such as a dialog, that has no command line of its own."""

from functools import partial

from retrolife.cli.tape_host import TapeHost
from retrolife.dos.video import Size
from retrolife.drivers.headless import HeadlessDriver
from retrolife.drivers.protocol import Settings
from retrolife.testing import Driver


def drive(procedure, *, size=(80, 50), language=None, seed=0, folder=None, limit=60):
    """Run `procedure(pc)` on a machine. What it returns is appended to the driver's `answers`."""
    answers = []

    class ProcedureHost(TapeHost):
        def launch(self, arguments):
            with self.machine() as pc:
                answers.append(procedure(pc))
            return 0

    settings = Settings(Size(*size), language, seed)
    driver = Driver(partial(HeadlessDriver, ProcedureHost), (), settings, folder, limit)
    driver.answers = answers
    return driver
