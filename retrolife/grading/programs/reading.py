"""What a source's text tells without being run."""

import keyword
import re
import sys
from collections.abc import Collection
from functools import cache
from hashlib import sha256
from importlib.machinery import PathFinder

from retrolife.assignment.steps import STEPS
from retrolife.assignment.templates import starter
from retrolife.dialects.source import Source, dialect_of

_TOKENS = {
    "python": re.compile(
        r"""#.*|^[ \t]*(?:\"\"\"(?s:.*?)\"\"\"|'''(?s:.*?)''')|("[^"\n]*"|'[^'\n]*'|\w+|\S)""", re.MULTILINE
    ),
    "pascal": re.compile(r"\{[^}]*\}|\(\*(?s:.*?)\*\)|//.*|('[^'\n]*'|\w+|\S)"),
}
_ROUTINES = ("def", "function", "procedure")
_PASCAL_WORDS = """and array begin boolean case char const div do downto else end false for function if in
    integer mod not of or procedure program record repeat string then to true type until uses var while"""
_KEYWORDS = {"python": set(keyword.kwlist), "pascal": set(_PASCAL_WORDS.split())}
_IMPORT = re.compile(r"(?:^|[;:])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)
_TERMINAL_MODULES = {"curses", "termios", "tty", "blessed"}
_NEED_A_DESKTOP = {"tkinter", "turtle", "msvcrt", "winsound", "pygame", "keyboard", "pynput"}
_START_OTHERS = {"threading", "_thread", "subprocess", "multiprocessing", "concurrent"}
_UNITS = {"crt", "dos", "sysutils", "math", "strings", "strutils", "classes"}
_NOT_IN_OUR_CRT = {"mem", "memw", "port", "intr", "asm", "sleep"}
_ARGUMENTS_AND_PAUSES = {"argv", "argparse", "paramstr", "gettime", "gettickcount64"}
_FULL_PATH = re.compile(r"""['"]((?:[A-Za-z]:[\\/]|/\w+/)[^'"]*)['"]""")
_FEWEST_TO_COMPARE = 150  # tokens; short programs are alike by chance


def tokens(source: Source) -> list[str]:
    """Without comments and docstrings. Pascal's are in lower case."""
    text = source.text.lower() if source.dialect == "pascal" else source.text
    return list(filter(None, _TOKENS[source.dialect].findall(text)))


def workshop_headings(source: Source) -> int:
    """How many steps it has under the workshop's name, with the workshop's number of parameters."""
    declared = _routines(tokens(source))
    headings = (tokens(Source(source.name, step.heading(source.dialect))) for step in STEPS)
    return sum(bool(_routines(["def", *heading]) & declared) for heading in headings)


def _routines(words: list[str]) -> set[tuple[str, int]]:
    """Each one's name, and how many of its parameters have no default."""
    found = set()
    for at, word in enumerate(words[:-2]):
        if word in _ROUTINES:
            depth = count = 0
            for inner in words[at + 2 : at + 200]:
                depth += (inner in ("(", "[")) - (inner in (")", "]"))
                if depth <= 0:
                    break
                count += (inner in ("(", ",", ";")) - (inner == "=") if depth == 1 else 0
            found.add((words[at + 1], 0 if words[at + 2 : at + 4] == ["(", ")"] else count))
    return found


def imports(source: Source) -> set[str]:
    """Python's modules, or Pascal's units."""
    if source.dialect == "python":
        listed = (first or rest for first, rest in _IMPORT.findall(source.text))
        return {name for each in listed for name in re.findall(r"(?:^|,)\s*(\w+)", each)}
    clause = re.search(r"\buses ([^;]*);", " ".join(tokens(source)))
    return set(re.findall(r"\w+", clause[1])) if clause else set()


def is_unit(source: Source) -> bool:
    return source.dialect == "pascal" and tokens(source)[:1] == ["unit"]


def is_untouched(source: Source) -> bool:
    """Whether it is empty, or the workshop's starter, but for comments."""
    return tokens(source) in _starters()


@cache
def _starters() -> list[list[str]]:
    sources = [
        Source(name, starter(dialect_of(name), language))
        for name in ("life.py", "life.pas")
        for language in ("en", "ru")
    ]
    return [[], *map(tokens, sources)]


def reads_keys(source: Source) -> bool:
    return needs_terminal(source) or not {"readkey", "read_key"}.isdisjoint(tokens(source))


def needs_terminal(source: Source) -> bool:
    used = imports(source) if source.dialect == "python" else set()
    return bool(used & _TERMINAL_MODULES) and "retrolife" not in used


def lacking(source: Source, own: Collection[str], *, confined: bool) -> str | None:
    """Something that it uses and cannot have here, so that its failure proves nothing.

    `own` names the pupil's other modules or units.
    """
    words, used = tokens(source), imports(source) - set(own)
    if source.dialect == "python":
        absent = {name for name in used if name in _NEED_A_DESKTOP or not _is_installed(name)}
        absent |= used & _START_OTHERS if confined else set()
    else:
        declared = {name for name, _ in _routines(words)}
        absent = (used - _UNITS) | (_NOT_IN_OUR_CRT.intersection(words) - declared)
        absent |= {"PascalABC.NET"} if re.search(r"\b(begin|for) var\b", " ".join(words)) else set()
    absent |= _ARGUMENTS_AND_PAUSES.intersection(words)
    paths = (path[1] for path in map(_FULL_PATH.fullmatch, words) if path)
    return min(absent, default=None) or next(paths, None)


def _is_installed(module: str) -> bool:
    """In this Python's own folders, which are all that the sandbox shows. Nothing is imported."""
    folders = [folder for folder in sys.path if folder.startswith((sys.prefix, sys.base_prefix))]
    return module in ("retrolife", *sys.builtin_module_names) or bool(PathFinder.find_spec(module, folders))


def fingerprint(source: Source) -> str | None:
    """Equal for sources that differ only in names, comments and layout. None if it is too short to tell."""
    numbers: dict[str, int] = {}
    shape = re.findall(r"\{\$[^}]*\}", source.text)  # a compiler's directives are no comments
    for word in tokens(source):
        if word in _ROUTINES:  # a local name may be changed in one routine and kept in another
            numbers = {}
        is_name = word.isidentifier() and word not in _KEYWORDS[source.dialect]
        shape.append(f"#{numbers.setdefault(word, len(numbers))}" if is_name else word.replace('"', "'"))
    return sha256(" ".join(shape).encode()).hexdigest() if len(shape) >= _FEWEST_TO_COMPARE else None
