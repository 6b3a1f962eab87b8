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

# Any operand in any form, whatever its type.
_ZOO = """type Two = (e0, e1); Row = array[1..2] of Integer; Rec = record i: Integer; s: string[2] end; Name
    = array[0..2] of Char; Bits = set of Two; Short = string[1]; var i: Integer; b: Byte; w: Word; l:
    LongInt; q: Int64; x: Real; g: Single; c: Char; t: Boolean; v: Two; s: string; h: Short; n: Name; a:
    Row; r: Rec; m: Bits; z: set of Byte; d: -9..-2; f: Text; k: file of Rec; y: LongBool; function Get(n:
    Byte): Rec; begin Get := r end; function Half(n: Byte): Real; begin Half := n / 2 end; procedure P(var
    o: array of Integer; u: array of Char; const e: string; var j: string; const cr: Rec); {0} begin {1}
    end; begin i := -3; l := MaxLongInt; q := 1 shl 30; q := q * q; x := 1e300; s := 'abc'; d := -5; P(a, n,
    s, h, r) end."""
_OPERANDS = """i b w l q x g c t v s h n a r m z d f k y o u e j cr e1 0 1 -1 300 70000 1.5 'a' 'ab' '' True
    nil [] Get(1) Half Get Two Row Rec Name Bits Short Byte Word Real Single Char Int64 string Boolean"""
_FORMS = """(?+?) (?-?) (?*?) (?/?) (?_div_?) (?_mod_?) (?_and_?) (?_xor_?) (?_shl_?) (?_shr_?) (?=?) (?<=?)
    (?_in_?) (not_?) (-?) [?] [?..?] ?[?] ?.i ?.s ?(?) Ord(?) Chr(?) Succ(?) Abs(?) Sqr(?) Odd(?) Round(?)
    Hi(?) Swap(?) Low(?) High(?) SizeOf(?) Length(?) Concat(?,?) Copy(?,?,?) Pos(?,?) Random(?) UpCase(?)
    Exp(?) Int(?)"""
_STATEMENTS = """?:=? ?:=? ?+=? Write(?) Write(?:?) Write(?:?:?) Write(?,?) Read(?) Inc(?) Dec(?,?)
    Include(?,?) Str(?,?) Val(?,?,?) Insert(?,?,?) Delete(?,?,?) if_?_then for_?:=?_to_?_do
    case_?_of_?..?:end with_?_do ? Exit(?) var_new:=?;Write(new) for_var_new:=?_to_?_do P(?,u,e,j,r)
    P(o,?,e,j,r) P(o,u,?,j,r) P(o,u,e,?,r) P(o,u,e,j,?)"""
_DECLARATIONS = (
    "const_C=?; const_C:?=?; var_C:?=?; var_C:=?; type_C=?..?; var_C:array[?]of_?; var_C:set_of_?;"
)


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


def mixed(random):
    """One statement or declaration, of operands that may not go together."""

    operands = [*random.sample(_OPERANDS.split(), 2), random.choice("iblq"), random.choice("wsc1")]

    def filled(forms, depth):
        def operand(_):
            is_form = depth < 2 and random.random() < 0.35
            return filled(_FORMS, depth + 1) if is_form else random.choice(operands)

        return re.sub(r"\?", operand, random.choice(forms.split()).replace("_", " "))

    switches = random.choice(["", "{$R+,Q+,B+}", "{$I-,V-,H+}"])
    parts = (filled(_DECLARATIONS, 0), "") if random.random() < 0.2 else ("", filled(_STATEMENTS, 0))
    return switches + _ZOO.format(*parts)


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
    if not texts and seed % 2:
        return mixed(random), {}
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
