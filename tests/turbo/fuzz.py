"""Damaged programs.

`python -m tests.turbo.fuzz FIRST LAST [FILE...]` tries those seeds, on our own programs or on the files.
"""

import re
import sys
from pathlib import Path
from random import Random

from retrolife.turbo.compiler import FILE, compiled
from retrolife.turbo.errors import CompileError, RunError
from retrolife.turbo.lexer import RESERVED
from retrolife.turbo.parser.standard import PREDEFINED
from retrolife.turbo.process import error_name
from tests.turbo.cases import CASES, process_of

_PIECE = re.compile(r"'[^'\n]*'|\{[^}]*\}|\w+|:=|\.\.|[<>]=|<>|\S")
_SIGNS = (
    ":= + - * / = <> < ( ) () [ ] [] . .. , : ; ^ @ += ' { (* # $ {$R+} {$Q+} {$B+} {$I-} {$T+} {$H+} {$ELSE}"
)
_VALUES = "0 1 -1 255 256 32767 65536 2147483647 9223372036854775807 0.0 1e308 '' 'a' 'ab' Self Result Input"
_WORDS = sorted({*RESERVED, *PREDEFINED, *_SIGNS.split(), *_VALUES.split()})
# With these, a program may put anything anywhere, and so fail in any way.
_UNSAFE = re.compile(
    r"(?i)[@^]|\b(pointer|pchar|absolute|move|fillchar|object|addr|ptr|far|blockread)\b|\$F\+"
)
_MOST_LINES = 5000  # that are run


class _Enough(BaseException):
    pass


def damaged(text, random):
    """Most changes put a word in place of another, since that gets furthest into the compiler."""
    pieces = _PIECE.findall(text)
    if random.random() < 0.03:
        return "begin " + " ".join(random.choices(_WORDS, k=20))
    for _ in range(random.choice([1, 1, 1, 2, 4])):
        at, other = random.randrange(len(pieces)), random.randrange(len(pieces))
        names = [
            index for index, one in enumerate(pieces) if one[0].isalnum() and one.lower() not in RESERVED
        ]
        match random.randrange(8):
            case 0:
                del pieces[at + 1 : at + random.randint(2, 5)]
            case 1:
                pieces[at:at] = pieces[other : other + random.randint(1, 6)]
            case 2:
                pieces[at] = random.choice(_WORDS)
            case 3:
                pieces.insert(at, random.choice(_WORDS))
            case 4 | 5:
                pieces[random.choice(names or [at])] = random.choice(_WORDS)
            case _:
                pieces[random.choice(names or [at])] = pieces[random.choice(names or [at])]
    return " ".join(pieces).replace("# ", "#").replace("$ ", "$").replace(" . ", ".").replace(";", ";\n")


def tried(text, files=None):
    """Whether it compiled. Any fault of the compiler's is raised."""
    try:
        program = compiled(text, lambda name: (files or {}).get(name.lower()))
    except CompileError as error:
        assert error.place.line >= 1 and error.words
        return False
    if not {"crt", "graph"} & {unit.name for unit in program.units}:
        _run(process_of(program, "1 2 3\n" * 9), is_safe=not _UNSAFE.search(text))
    return True


def _run(process, *, is_safe):
    lines = iter(range(_MOST_LINES))

    def trace(frame, event, _):
        if next(lines, None) is None:
            raise _Enough
        return trace

    before = sys.gettrace()
    sys.settrace(lambda frame, *_: trace if frame.f_code.co_filename == FILE else None)
    try:
        process.run()
    except _Enough:
        pass
    except Exception as error:
        if not error_name(error) or (
            is_safe and error_name(error) == "216" and not isinstance(error, RunError)
        ):
            raise
    finally:
        sys.settrace(before)


def sample(seed, texts=None):
    """A damaged program, and its files."""
    random = Random(seed)
    case = random.choice(CASES)
    return (damaged(random.choice(texts), random), {}) if texts else (damaged(case.text, random), case.files)


if __name__ == "__main__":
    given, faults, good = [Path(name).read_text("cp866") for name in sys.argv[3:]], 0, 0
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        try:
            good += tried(*sample(seed, given))
        except Exception as fault:
            faults += 1
            print(f"seed {seed}: {fault!r}", flush=True)
    print(f"{good} compiled, {faults} faults")
    sys.exit(bool(faults))
