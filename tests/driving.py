"""The test driver for a piece of a program, such as a dialog, that has no command line of its own."""

from retrolife.testing import Driver


def drive(procedure, *, size=(80, 50), language=None, seed=0, folder=None, limit=60):
    """Run `procedure(pc)` on a machine. What it returns is appended to the driver's `answers`."""
    answers = []

    def program(host):
        with host.machine() as pc:
            answers.append(procedure(pc))
        return 0

    driver = Driver(program, size, language, seed, folder, limit)
    driver.answers = answers
    return driver
