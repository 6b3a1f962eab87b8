"""Input and Output, as DOS has them. The Crt unit puts its own in their place."""

import re

from retrolife.dos.calls import Perform
from retrolife.turbo.lexer import bytes_of

_BARE_LINE_FEED = re.compile(r"(?<!\r)\n")


class Console:
    def __init__(self, perform: Perform) -> None:
        self.perform = perform

    def write(self, content: bytes) -> None:
        """A line feed by itself leaves the cursor in its column."""
        text = content.decode("ascii" if content.isascii() else "cp866")  # the first is far quicker
        first, *rest = _BARE_LINE_FEED.split(text) if text.count("\n") > text.count("\r\n") else (text,)
        self.perform("write", first.replace("\r\n", "\n"))
        for line in rest:
            column = self.perform("where_x")
            self.perform("write", "\n")
            self.perform("goto_xy", column, self.perform("where_y"))
            self.perform("write", line.replace("\r\n", "\n"))

    def read_line(self) -> bytes:
        """Nothing at the end of a redirected input."""
        line = self.perform("read_ln")
        return b"" if line is None else bytes_of(line) + b"\r\n"
