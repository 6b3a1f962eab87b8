"""Python, as it is read and spelt."""

import keyword
import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from retrolife.dialects.dialect import Dialect
from retrolife.dialects.lexer import Lexer, Token
from retrolife.dialects.signature import Signature

CHILD = "retrolife.dialects.python.child"
# These need a desktop, or start the threads and processes that the sandbox refuses.
NOT_WHEN_MARKING = {
    *("tkinter", "_tkinter", "turtle", "msvcrt", "winsound", "pygame", "keyboard", "pynput"),
    *("threading", "_thread", "subprocess", "multiprocessing", "concurrent"),
}
_TERMINAL_MODULES = {"curses", "termios", "tty", "blessed"}
_LONG_QUOTES = ("'''", '"""')


def _rest_of_string(quote: str) -> re.Pattern[str]:
    """One in single quotes ends with its line at the latest."""
    end = quote if quote in _LONG_QUOTES else f"{quote}|$"
    return re.compile(rf"(?:\\.?+|[^\\])*?(?:{end})")


class Python(Dialect):
    name, usual_file, suffixes, first = "python", "life.py", (".py", ".pyw"), 0
    routine_words = ("def",)
    may_declare_encoding = wraps_negative_indices = returns_boards = True
    lexer = Lexer(
        keywords=frozenset(keyword.kwlist),
        ignores_case=False,
        opening=re.compile(r"#|'''|\"\"\"|'|\""),
        closing={"#": re.compile(".*"), **{one: _rest_of_string(one) for one in ("'", '"', *_LONG_QUOTES)}},
        comments=("#",),
    )

    def heading(self, step: Signature) -> str:
        return f"def {self.call(step, ())}:"

    def call(self, step: Signature, numbers: Sequence[int]) -> str:
        written = dict(zip(step.numbers, map(str, numbers), strict=False))
        return f"{self.title(step)}({', '.join(written.get(one, one.name.python) for one in step.given)})"

    def words(self, text: str) -> list[str]:
        """Docstrings are left out too."""
        pairs = pairwise([Token("", 0, 0), *self.tokens(text)])
        return [
            one.word for before, one in pairs if before.line == one.line or one.word[:3] not in _LONG_QUOTES
        ]

    def _to_routines_end(self, tokens: list[Token], text: str) -> list[Token]:
        return list(takewhile(lambda token: text[token.start - 1] != "\n" or token.word == ")", tokens))

    def line_of(self, step: Signature, text: str) -> int | None:
        lines = [
            one.line
            for one, after in pairwise(self.tokens(text))
            if (one.word, after.word) in (("def", step.routine), (step.routine, "="))
            and text[one.start - 1 : one.start] in ("", "\n")
        ]
        return max(lines, default=None)

    def imports(self, text: str) -> set[str]:
        found, statement = set(), ""
        for before, token in pairwise([Token("", 0, 0), *self.tokens(text)]):
            if before.line != token.line or before.word in (";", ":"):
                statement = token.word
            elif (statement, before.word) in (("from", "from"), ("import", "import"), ("import", ",")):
                found.add(token.word)
        return found - {"."}

    def needs_terminal(self, text: str) -> bool:
        used = self.imports(text)
        return bool(used & _TERMINAL_MODULES) and "retrolife" not in used

    def _outside_wants(self, text: str) -> set[str]:
        return self.imports(text) & NOT_WHEN_MARKING | {"argv", "argparse"}


PYTHON = Python()
