"""Pascal, as it is read and spelt."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile

from retrolife.dialects.dialect import Dialect
from retrolife.dialects.lexer import Lexer, Token
from retrolife.dialects.signature import MAIN_BLOCK, Signature, Value

CHILD = "retrolife.dialects.pascal.child"
FILE = "program.pas"  # as the built-in compiler names it
OPENS = ("begin", "case", "try", "asm", "repeat")
CLOSES = ("end", "until")

_KEYWORDS = """and array asm begin case const div do downto else end file for function goto if
    implementation in interface label mod nil not of or packed procedure program record repeat set shl shr
    string then to type unit until uses var while with xor"""
_TYPES = {"board": "tGen", "truth": "boolean"}  # the rest are integers
_OUTSIDE = {"paramstr", "gettickcount64", "sleep", "intr", "asm"}
_DESKTOP_UNITS = {"ptcgraph", "wincrt", "windows", "keyboard", "video", "mouse"}


class Pascal(Dialect):
    name, usual_file, suffixes, first = "pascal", "life.pas", (".pas", ".pp"), 1
    routine_words = ("function", "procedure")
    leniency = "{$R-}{$Q-}{$INDEXSLACK ON}"
    may_declare_encoding = wraps_negative_indices = returns_boards = False
    lexer = Lexer(
        keywords=frozenset(_KEYWORDS.split()),
        ignores_case=True,
        opening=re.compile(r"//|\{|\(\*|'"),
        closing={
            "//": re.compile(".*"),
            "{": re.compile(r".*?\}"),
            "(*": re.compile(r".*?\*\)"),
            "'": re.compile("[^']*'?"),
        },
        comments=("//", "{", "(*"),
    )

    def heading(self, step: Signature) -> str:
        def declared(value: Value) -> tuple[str, str]:
            is_var = value.kind == "board" or value in step.results
            return "var " if is_var else "", _TYPES.get(value.kind, "integer")

        if step.own == MAIN_BLOCK:
            return "begin ... end."
        groups = (
            f"{var}{', '.join(one.name.pascal for one in alike)}: {kind}"
            for (var, kind), alike in groupby(parameters(step), declared)
        )
        heading = f"{self.title(step)}({'; '.join(groups)})"
        result = function_result(step)
        return f"function {heading}: {declared(result)[1]};" if result else f"procedure {heading};"

    def call(self, step: Signature, numbers: Sequence[int]) -> str:
        written = dict(zip(step.numbers, map(str, numbers), strict=False))
        arguments = (written.get(one, one.name.pascal) for one in parameters(step))
        return f"{self.title(step)}({', '.join(arguments)})"

    def literal(self, value: object) -> str:
        return str(value).lower() if isinstance(value, bool) else str(value)

    def _to_routines_end(self, tokens: list[Token], text: str) -> list[Token]:
        depth = 0
        for count, token in enumerate(tokens, 1):
            if depth or token.word == "begin":
                depth += (token.word in OPENS) - (token.word in CLOSES)
                if not depth:
                    return tokens[:count]
        return tokens

    def line_of(self, step: Signature, text: str) -> int | None:
        title, pairs = self.title(step).lower(), pairwise(self.tokens(text))
        lines = (one.line for one, after in pairs if after.word == title and one.word in self.routine_words)
        return max(lines, default=None)

    def imports(self, text: str) -> set[str]:
        words = self.words(text)
        clause = takewhile(";".__ne__, words[words.index("uses") + 1 :]) if "uses" in words else ()
        return set(filter(str.isidentifier, clause))

    def is_unit(self, text: str) -> bool:
        return self.words(text)[:1] == ["unit"]

    def _outside_wants(self, text: str) -> set[str]:
        own = {name for name, _ in self.routines(text)}
        own |= {word for word, after in pairwise(self.words(text)) if after in (":", ",", "=", ":=")}
        return self.imports(text) & _DESKTOP_UNITS | _OUTSIDE - own


def parameters(step: Signature) -> list[Value]:
    """What it is given, and then the results that it puts in `var` parameters."""
    return [*step.given, *(result for result in step.results if result.name.pascal)]


def function_result(step: Signature) -> Value | None:
    return next((result for result in step.results if not result.name.pascal), None)


PASCAL = Pascal()
