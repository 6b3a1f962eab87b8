"""The two ways in which a command ends early."""

from retrolife.language import Text


class Refusal(Exception):
    """Bad input or a failed save. The text names the file, the line, the cause and the way out.

    The command line prints it and exits with status 2; a program shows it in a dialog.
    """

    def __init__(self, text: Text, **values: object) -> None:
        self.text = text.format(**values) if values else text
        super().__init__(self.text.en)


class Terminated(BaseException):
    """A signal, or the terminal's going away, ends the program."""

    def __init__(self, signal_number: int) -> None:
        self.signal_number = signal_number
