"""Sources that are deep or long in every way that we know. `python -m tests.turbo.monsters` times each."""

import time

from retrolife.dialects.source import LARGEST
from retrolife.turbo.compiler import compiled
from retrolife.turbo.errors import CompileError

_USUAL = """label 1; type L = ^R; R = record n: L; v: Integer end;
var i, j: Integer; x: Real; b: Boolean; s: string; t: set of Byte; a: array[0..9] of Integer; p: L; q: R;
function F(n: Integer): Integer; begin F := n end;"""


def _block(statements):
    return f"{_USUAL} begin {statements}; 1: end."


def _each(pattern, n):
    """With 1, 2, 3... for {0}, and one less for {1}."""
    return "".join(pattern.format(k + 1, k) for k in range(n))


def _nested(opening, middle, closing):
    return lambda n: _block(opening * n + middle + closing * n)


def _inside(before, opening, middle, closing):
    return lambda n: _block(before + opening * n + middle + closing * n)


def _pyramid(before, term):
    """Chains that are each short, but stand one upon another."""
    return lambda n: _block(before + "(" * min(n, 60) + term[:1] + (term[1:] * min(n, 60) + ")") * min(n, 60))


DEEP = {
    "begin": _nested("begin ", "", " end"),
    "if": _nested("if b then ", "i := 1", ""),
    "if and goto": _nested("if b then ", "goto 1", " else i := 1"),
    "case": _nested("case i of 1: ; 2: ", "", " end"),
    "while": _nested("while b do ", "Continue", ""),
    "for": _nested("for i := j to j do ", "Break", ""),
    "repeat": _nested("repeat ", "", " until True"),
    "with": _nested("with q do ", "v := 1", ""),
    "with a list": _inside("with ", "q, ", "q do", ""),
    "brackets": _inside("i := ", "(", "i", ")"),
    "sums": _inside("i := ", "i + (", "i", ")"),
    "a chain": _inside("i := ", "i * j div 3 + ", "i", ""),
    "a chain of texts": _inside("s := ", "s + ", "s", ""),
    "a chain of conditions": _inside("b := ", "(i = 1) or ", "b", ""),
    "chains of chains": _pyramid("i := ", "i xor j"),
    "a chain of wraps": _inside("i := i", " * j div j", "", ""),
    "minus": _inside("i := ", "-", "i", ""),
    "not": _inside("b := ", "not ", "b", ""),
    "indices": _inside("i := ", "a[", "i", "]"),
    "calls": _inside("i := ", "F(", "i", ")"),
    "squares": _inside("i := ", "Sqr(", "i", ")"),
    "casts": _inside("i := ", "Word(ShortInt(", "i", "))"),
    "pointers": _inside("if b then p := p", "^.n", "", ""),
    "a set": _inside("t := [", "i, ", "i]", ""),
    "Concat": _inside("s := Concat(", "s, ", "s)", ""),
    "a statement within a value": lambda n: _block(
        "if b then " * (n // 2) + "i := " + "a[" * (n // 2) + "i" + "]" * (n // 2)
    ),
    "routines": lambda n: "procedure P; " * n + "begin end; " * n + "begin end.",
    "arrays": lambda n: f"var a: {'array[1..1] of ' * n}Byte; begin end.",
    "dimensions": lambda n: f"var a: array[{'1..1, ' * n}1..1] of Byte; begin end.",
    "records": lambda n: f"var a: {'record a: ' * n}Byte{' end' * n}; begin end.",
    "variants": lambda n: f"var a: record {'case Byte of 0: (' * n}{')' * n} end; begin end.",
    "files": lambda n: f"type T0 = Byte; {_each('T{0} = array[1..1] of file of T{1};', n)} begin end.",
    "ancestors": lambda n: f"type T0 = object end; {_each('T{0} = object(T{1}) end;', n)} begin end.",
    "headings": lambda n: (
        "type A0 = Byte; B0 = Byte;"
        f"{_each('A{0} = procedure(x, y: A{1}); B{0} = procedure(x, y: B{1});', n)}"
        f"var a: A{n}; b: B{n}; begin a := b end."
    ),
}
LONG = {
    "statements": _nested("i := i + 1;", "", ""),
    "short statements": _nested("writeln;", "", ""),
    "labelled statements": lambda n: f"label 0{_each(', {0}', n)}; begin {_each('{0}: goto {0};', n)} end.",
    "else if": _nested("if i = 1 then j := 1 else ", "", ""),
    "else if and goto": _nested("if b then goto 1 else ", "", ""),
    "deep statements": lambda n: _block("if b then begin " * 60 + "i := 1;" * n + "goto 1" + " end" * 60),
    "loops": _nested("for i := j to j do;", "", ""),
    "Continue": lambda n: _block(f"repeat {'Continue;' * n} until {'(i = j) or ' * 60} True"),
    "branches": lambda n: _block(f"case i of {_each('{0}..{0}9: ;', n)} end"),
    "ranges": lambda n: _block(f"case i of {_each('{0}..{0}9, ', n)} 0: end"),
    "sets": lambda n: _block("b := i in [0..255];" * n),
    "named sets": lambda n: (
        f"const S = [0..255]; var i: Byte; begin {'writeln(i in S, i in S, i in S);' * n} end."
    ),
    "a constant set": _inside("t := [", "1, ", "1]", ""),
    "Write": _inside("write(", "s, ", "s)", ""),
    "Read": _inside("if b then read(", "q.v, i, ", "i)", ""),
    "a constant sum": _inside("x := ", "1 + ", "1", ""),
    "a constant product": _inside("x := ", "99999 * ", "1", ""),
    "a table": lambda n: f"const A: array[0..{n}] of string[1] = (#1{', #1' * n}); begin end.",
    "variables": lambda n: f"var v0{_each(', v{0}', n)}: Byte; begin nothing end.",
    "variables and routines": lambda n: (
        f"var v0{_each(', v{0}', 2 * n)}: Byte; {_each('procedure P{0}; begin v{0} := 1 end;', n)} begin end."
    ),
    "locals and routines": lambda n: (
        f"procedure P; var v0{_each(', v{0}', 2 * n)}: Byte;"
        f"{_each('procedure P{0}; begin v{0} := 1 end;', n)} begin end; begin end."
    ),
    "parameters": lambda n: f"procedure P(v0{_each(', v{0}', n)}: string); begin end; begin end.",
    "an enumeration": lambda n: f"var e: (v0{_each(', v{0}', n)}); begin {'e := e;' * n} end.",
    "fields": lambda n: f"var r: record v0{_each(', v{0}', n)}: Byte end; begin {'with r do;' * n} end.",
    "descendants": lambda n: (
        f"type T = object {_each('procedure P{0}; virtual;', n)} end;"
        f"{_each('T{0} = object(T) end;', n)} begin end."
    ),
    "types in a chain": lambda n: f"type T0 = Byte; {_each('T{0} = record a: ^T{1} end;', n)} begin end.",
    "calls in a chain": lambda n: (
        f"procedure P0; begin end; {_each('procedure P{0}; begin P{1} end;', n)} begin end."
    ),
    "absolute": lambda n: (
        f"var a: array[Byte] of Byte; v0: Byte;"
        f"{_each('v{0}: Byte absolute a[v{1} + v{1}];', n)} begin v{n} := 1 end."
    ),
    "units": lambda n: f"uses {'Crt, ' * n}Crt; begin {'writeln;' * n} end.",
    "includes": lambda n: "{$I itself}" + "{}" * n,
    "conditions": lambda n: "{$IFNDEF A}" * n + _block("i := 1;" * n),
    "comments": lambda n: "{$MODE FPC}" + "{" * n * 50,
    "switches": lambda n: "{$" + "R+," * n * 10 + "R-} begin end.",
    "a name": lambda n: f"function {'f' * n * 20}: Byte; begin {'Result := 1;' * n} end; begin end.",
    "a number": lambda n: _block(f"x := {'9' * n * 20}.{'9' * n * 20}; i := {'9' * n * 20}"),
    "a text": lambda n: _block("s := '" + "я" * n * 20 + "'" + "#1" * n),
    "large constants": lambda n: f"const {_each('C{0}: array[0..99999999] of Char = #1;', n)} begin end.",
}


def outcome(text):
    """The cause of its error, if it has one. Any file that it names is itself."""
    try:
        compiled(text, lambda _: text)
    except CompileError as error:
        assert error.place and error.words
        return error.cause
    return None


if __name__ == "__main__":
    for name, make in (DEEP | LONG).items():
        worst, size = (0.0, 0, None), 30
        while len(text := make(size)) <= LARGEST and size < LARGEST:
            start = time.process_time()
            cause = outcome(text)
            worst, size = (
                max(worst, (time.process_time() - start, size, cause)),
                size * (2 if name in LONG else 16),
            )
            if cause == "too_long":
                break
        print("{}: {:.1f} s at {}, {}".format(name, *worst), flush=True)
