"""The one exception for what the user can put right."""

from retrolife.language import Text


class Refusal(Exception):
    """Bad input or a failed save. The text names the file, the line, the cause and the way out.

    The command line prints it and exits with status 2; a program shows it in a dialog.
    """

    def __init__(self, text: Text, **values: object) -> None:
        self.text = text.format(**values) if values else text
        super().__init__(self.text.en)
