"""Random programs that mean the same to us and to `fpc -Mtp`.

`python -m tests.turbo.generator FIRST LAST` compares the two on those seeds. fpc computes in 64 bits, so each
whole operation here has a type that holds its result, or else is cast down.
"""

import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.turbo.cases import FpcRefusal, by_fpc, by_us

_WHOLE = ("Byte", "ShortInt", "Integer", "Word", "LongInt")
_OPENING = """type
  Colour = (Red, Green, Blue, Grey); Short = string[7]; Bits = set of 0..31; Row = array[-2..2] of Integer;
  Link = ^Item;
  Item = packed record
    n: LongInt; s: Short; b: Bits; r: Row; next: Link;
    case Byte of 0: (w: Word); 1: (u: Byte; v: ShortInt)
  end;
var grid: array[Colour, Boolean] of Item; one: Item; p, q: Link;
procedure Show(const t: Item); var k: Integer;
begin
  write(t.n, ' ', t.s, ' ', t.w, ' ');
  for k := 0 to 31 do if k in t.b then write(k, ',');
  for k := -2 to 2 do write(t.r[k]:7);
  writeln
end;"""
_FIRST_VALUES = {
    **dict.fromkeys(_WHOLE, "3"),
    **{"Boolean": "True", "Char": "'k'", "Colour": "Blue", "Short": "'abc'", "Bits": "[1, 5]", "Real": "0.5"},
}
_FIELDS = {"LongInt": "n", "Short": "s", "Bits": "b", "Word": "w", "Byte": "u", "ShortInt": "v"}


class Generator:
    """A method named for a type gives an expression of it. None of those has a side effect."""

    def __init__(self, seed):
        self._random = Random(seed)
        self._variables = {kind: [] for kind in _FIRST_VALUES}
        self._records = ["one", "p^", "q^", "p^.next^"]
        self._routines = []  # each with its parameters' modes and types, and its result's type
        self._names = self._loops = self._depth = 0
        self._labels, self._exits, self._counters = [], [], []  # of the routine that is being written

    def program(self):
        declared, given = self._declared()
        routines = "".join(self._routine(1) for _ in range(2))
        linking = "New(p); New(q); p^ := one; q^ := one; p^.next := q; q^.next := p;"
        showing = "Show(one); Show(p^); Show(q^); Show(grid[Green, True]); Show(grid[Grey, False]);"
        showing += "".join(f"\n{self._shown(one, kind)};" for kind in given for one in self._variables[kind])
        return (
            f"{_OPENING}\n{declared}{routines}{self._block(16, linking + ''.join(given.values()), showing)}."
        )

    def _one_of(self, *choices):
        """Each {name} in the choice is filled by that method, or with a variable of the type {Name}."""
        return self._random.choice(choices).format_map(self)

    def __getitem__(self, name):
        self._depth += 1
        made = self._place(name) if name[0].isupper() else getattr(self, name)()
        self._depth -= 1
        return made

    def _either(self, leaves, branches):
        return self._one_of(*(leaves if self._random.randrange(4) < self._depth - 1 else branches))

    def _name(self, letter):
        self._names += 1
        return f"{letter}{self._names}"

    # Expressions

    def _place(self, kind):
        if self._random.random() < 0.3 and (kind in _FIELDS or kind == "Integer"):
            return f"{self.record()}.{_FIELDS.get(kind) or self._one_of('r[{small} mod 3]')}"
        return self._random.choice(self._variables[kind])

    def record(self):
        return self._either(self._records, [*self._records, "grid[{colour}, {boolean}]"])

    def digit(self):
        return str(self._random.randrange(1, 10))

    def small(self):
        """From -128 to 255, so that sums of a few fit any width."""
        leaves = ["{Byte}", "{ShortInt}", "{digit}", "(-{digit})", "Length({Short})"]
        calls = ["Ord({char})", "Ord({boolean})", "Ord({colour})", "Length({string})", "Pos({char}, {Short})"]
        casts = ["Byte({whole})", "ShortInt({whole})", "Integer({whole} mod 100)", "Lo({Word})", "Hi({Word})"]
        return self._either(leaves, [*leaves, *calls, *casts, "Integer({whole} and 127)"])

    def whole(self):
        """It fits a LongInt."""
        leaves = ["{Integer}", "{Word}", "{LongInt}", "{small}", "1000", "(-30000)", "65535", "123456789"]
        narrow = [
            "(Integer({small}) + {small} - {small})",
            "({small} * {digit})",
            "Abs({small})",
            "Succ({small})",
        ]
        wrapped = [
            "Integer({Integer} * {small})",
            "Word({Word} {sign} {Word})",
            "Byte({whole} {sign} {whole})",
        ]
        wide = [
            "LongInt(LongInt({whole}) {sign} {whole})",
            "({whole} div {digit})",
            "({whole} mod {divisor})",
        ]
        bits = ["({Word} shr {digit})", "(LongInt({Word}) shl {digit})", "(not {Integer})", "(not {Byte})"]
        rest = ["({small} div {divisor})", "Trunc({real})", "Round({small} / 7)", "({Integer} + {Word})"]
        return self._either(
            leaves, [*narrow, *wrapped, *wide, *wide, *bits, *rest, "({whole} {bitwise} {whole})"]
        )

    def sign(self):
        return self._one_of("+", "-", "*")

    def bitwise(self):
        return self._one_of("and", "or", "xor")

    def relation(self):
        return self._one_of("=", "<>", "<", "<=", ">", ">=")

    def divisor(self):
        return self._one_of("({small} or 1)", "{digit}", "(-{digit})")

    def real(self):
        """Eighths, which are exact in any precision."""
        leaves = ["{Real}", "1.5", "(-0.25)", "({small} / 8)"]
        return self._either(
            leaves, ["({small} / 8 {sign} {small})", "Frac({real})", "Abs({real})", "(-{real})"]
        )

    def boolean(self):
        pairs = [
            f"({{{kind}}} {{relation}} {{{kind}}})" for kind in ("whole", "real", "char", "string", "colour")
        ]
        sets = ["({bit} in {bits})", "({bits} <= {bits})", "({bits} = {bits})", "({char} in ['a'..'f', 'x'])"]
        logic = ["({boolean} {bitwise} {boolean})", "(not {boolean})", "Odd({whole})", "(p^.next = q)"]
        return self._either(["{Boolean}", "({small} {relation} {small})"], [*pairs, *sets, *logic])

    def char(self):
        return self._either(["{Char}", "'b'", "'X'"], ["Chr(97 + {bit} mod 26)", "UpCase({char})"])

    def colour(self):
        return self._either(
            ["{Colour}", "Red", "Grey"], ["Colour({whole} and 3)", "Succ(Colour({bit} mod 3))"]
        )

    def string(self):
        branches = ["({Short} + {char})", "({string} + {string})", "Copy({string}, {digit}, {bit})"]
        return self._either(["{Short}", "''", "'Hello'"], branches)

    def bit(self):
        return self._either(["{digit}"], ["({whole} and 31)"])

    def bits(self):
        branches = ["({bits} {sign} {bits})", "[{bit}]", "[Byte({bit})..Byte({bit})]"]
        return self._either(["{Bits}", "[0, 7..9, 31]"], branches)

    def _value(self, kind):
        """A constant must be within its variable's range, so a whole one is cast."""
        if kind in _WHOLE:
            return self._one_of(f"{kind}({{whole}})", f"{{{kind}}} {{sign}} {{small}}")
        return self["string" if kind == "Short" else kind.lower()]

    # Statements

    def _shown(self, value, kind):
        forms = {
            "Bits": "writeln(7 in {0}, {0} = [])",
            "Colour": "writeln(Ord({0}))",
            "Real": "writeln({0}:0:3)",
        }
        return forms.get(kind, "writeln({0}:3)").format(value)

    def _simple(self):
        kind = self._random.choice([*_FIRST_VALUES])
        match self._random.randrange(8):
            case 0 | 1 | 2:
                target = self[kind]
                return f"{target} := {self._value(kind)}; {self._shown(target, kind)}"
            case 3 | 6:
                return self._one_of("writeln({whole}, {boolean}:6)", "writeln({string}, {char}, {real}:9:3)")
            case 4 if self._routines:
                return self._call()
            case 5:
                leaving = ["Break", "Continue"] * bool(self._loops) + self._exits
                return f"if {self['boolean']} then {self._random.choice(leaving or ['writeln'])}"
        return self._one_of(
            *("Inc({Integer}, {small})", "Dec({Byte})", "Inc({LongInt})", "Include({Bits}, {bit})"),
            *("Delete({Short}, {digit}, {digit})", "Insert({string}, {Short}, {digit})", "one := {record}"),
            *("Str({LongInt}:{digit}, {Short})", "grid[{colour}, {boolean}] := {record}", "p := p^.next"),
            *("{record}.r := {record}.r", "with {record} do begin n := n div 2 + w; s := s + {char} end"),
        )

    def _call(self):
        """Only here is a function called, since the order within an expression is not defined."""
        name, parameters, result = self._random.choice(self._routines)
        arguments = [self[kind] if mode == "var" else self._value(kind) for mode, kind in parameters]
        call = f"{name}({', '.join(arguments)}, {self.record()})"
        return f"{self._random.choice(self._variables[result])} := {call}" if result else call

    def _statement(self, depth):
        if depth >= 3 or self._random.random() < 0.6 + depth / 10:
            return self._simple()
        form = self._random.choice([self._if, self._case, self._loop, self._loop, self._jump])
        return form(lambda: f"begin\n{self._statements(self._random.randint(1, 3), depth + 1)} end")

    def _statements(self, count, depth):
        return "".join(f"{self._statement(depth)};\n" for _ in range(count))

    def _if(self, body):
        return " else ".join(f"if {self['boolean']} then {body()}" for _ in range(self._random.randint(1, 3)))

    def _case(self, body):
        return (
            f"case {self['whole']} mod 40 of 0, 2: {body()}; 3..20: {body()}; 1, 21..23: ; else {body()} end"
        )

    def _loop(self, body):
        self._counters.append(i := self._name("i"))
        self._loops += 1
        inner = body()
        self._loops -= 1
        forms = [
            f"for {i} := {self['small']} mod 3 to {self['bit']} mod 4 do begin write({i}); {inner} end",
            f"for {i} := 2 downto {self['small']} mod 3 do {inner}",
            f"begin {i} := 0; while ({i} < 3) and {self['boolean']} do begin Inc({i}); {inner} end end",
            f"begin {i} := 0; repeat Inc({i}); {inner} until ({i} >= 3) or {self['boolean']} end",
        ]
        return self._random.choice(forms)

    def _jump(self, body):
        """Forwards from anywhere within, then perhaps into a block, and then once backwards."""
        self._labels += (top := self._name("top"), inside := self._name("in"), out := self._name("out"))
        self._counters.append(i := self._name("i"))
        self._exits.append(f"goto {out}")
        first = body()
        self._exits.pop()
        test = f"{self['boolean']} = (p <> nil)"  # fpc would drop a label after a constant
        entering = f"if {self['boolean']} then goto {inside}; if {test} then begin {inside}: {body()} end"
        return f"begin {i} := 0; {top}: {first}; {entering}; {out}: Inc({i}); if {i} < 2 then goto {top} end"

    # Routines

    def _declared(self):
        """A variable of each type, and what gives it a value."""
        names = {kind: self._name("v") for kind in _FIRST_VALUES}
        for kind, name in names.items():
            self._variables[kind].append(name)
        given = {kind: f"{name} := {_FIRST_VALUES[kind]}; " for kind, name in names.items()}
        return f"var {' '.join(f'{name}: {kind};' for kind, name in names.items())}\n", given

    def _block(self, count, opening, closing):
        self._labels, self._counters = [], []
        body = self._statements(count, 0)
        labels = f"label {', '.join(self._labels)};\n" if self._labels else ""
        counters = f"var {', '.join(self._counters)}: Integer;\n" if self._counters else ""
        return f"{labels}{counters}begin {opening}\n{body}{closing}\nend"

    def _routine(self, nesting):
        outer = (
            {kind: [*names] for kind, names in self._variables.items()},
            [*self._records],
            [*self._routines],
        )
        name, result = self._name("r"), self._random.choice([None, None, *_WHOLE, "Short", "Boolean", "Real"])
        kinds = self._random.sample([*_FIRST_VALUES], 3)
        parameters = [(self._random.choice(["", "var"]), kind) for kind in kinds]
        heading = ""
        for mode, kind in parameters:
            self._variables[kind].append(parameter := self._name("a"))
            heading += f"{mode} {parameter}: {kind}; "
        self._records.append(record := self._name("t"))
        heading = (
            f"function {name}({heading}{record}: Item): {result}"
            if result
            else f"procedure {name}({heading}{record}: Item)"
        )
        declared, given = self._declared()
        inner = self._routine(nesting - 1) if nesting else ""
        setting = f"{name} := {_FIRST_VALUES[result]};" if result else ""
        self._exits = ["Exit"]
        block = self._block(
            3, "".join(given.values()) + setting, f"{name} := {self._value(result)}" if result else ""
        )
        self._exits = []
        self._variables, self._records, self._routines = outer
        self._routines.append((name, parameters, result))
        return f"{heading};\n{declared}{inner}{block};\n"


def outcomes(seed, folder):
    """Ours, and fpc's. It writes a zero with its sign."""
    text = Generator(seed).program()
    return [
        (output.replace("-0.000", "0.000").split(), error)
        for output, error in (by_us(text), by_fpc(folder, text))
    ]


def _verdict(seed, folder):
    try:
        ours, theirs = outcomes(seed, folder)
    except FpcRefusal:  # it sometimes loses a label in code that cannot be reached
        return "refused by fpc"
    return "the same" if ours == theirs else f"DIFFERENT: {seed}"


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        seeds = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
        verdicts = Counter(_verdict(seed, Path(scratch)) for seed in seeds)
    print(dict(verdicts))
    sys.exit(any(verdict.startswith("DIFFERENT") for verdict in verdicts))
