"""How our units declare their names, read from the units themselves so that the help cannot drift."""

import inspect
import re
from importlib import import_module

from retrolife.turbo.parser.foreign import INTERFACES

_ROUTINE = re.compile(r"(?m)^(?:procedure|function) (\w+).*")
_CONSTANT_OR_TYPE = re.compile(r"(?s)(?<!: )\b(\w+) = (record.*?\bend|[^;]+);")
_VARIABLES = re.compile(r"(\w+(?:, \w+)*): (\w+)")
# Only a built-in routine may have these, so a pupil is shown what is nearest in Turbo Pascal.
_PLAINER = (
    (r"\bout ", "var "),
    (r": (System\.)?Any(File|Byte)", ""),
    (r"(; )?([^;(]+) = \w+(?=\))", r"[\1\2]"),
)


def folded(name: str) -> str:
    """What is the same in GotoXY and goto_xy."""
    return name.lower().replace("_", "")


def pascal_declarations(unit: str) -> dict[str, str]:
    """Each with `{}` for its name, by folded names. System's lacks what Pascal cannot declare."""
    text = re.sub(r"(?s)\{.*?\}", "", (INTERFACES / f"{unit.lower()}.pas").read_text("ascii"))
    found = {
        routine[1]: _plain(routine[0].replace(routine[1], "{}", 1)) for routine in _ROUTINE.finditer(text)
    }
    text = _ROUTINE.sub("", text)
    found |= {name: f"{{}} = {' '.join(value.split())};" for name, value in _CONSTANT_OR_TYPE.findall(text)}
    for names, kind in _VARIABLES.findall(_CONSTANT_OR_TYPE.sub("", text)):
        found |= dict.fromkeys(names.split(", "), f"var {{}}: {kind};")
    if unit == "Graph":
        from retrolife.dos.bgi import constants

        found |= {name: f"{{}} = {value};" for name, value in vars(constants).items() if name.isupper()}
    return {folded(name): declaration for name, declaration in found.items()}


def _plain(heading: str) -> str:
    for pattern, replacement in _PLAINER:
        heading = re.sub(pattern, replacement, heading)
    return heading


def python_declarations(module_name: str) -> dict[str, str]:
    """By the names as Python spells them."""
    module = import_module(module_name)
    return {name: _python_heading(name, getattr(module, name)) for name in module.__all__}


def _python_heading(name: str, value: object) -> str:
    if not callable(value):
        return f"{name} = {value}"
    parameters = inspect.signature(value).parameters.values()
    listed = ", ".join(str(one.replace(annotation=one.empty)) for one in parameters)
    return name + f"({listed})".replace("=b''", '=""')  # a program gives strings, and not bytes
