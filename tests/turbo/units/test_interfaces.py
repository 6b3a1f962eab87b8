"""What the units declare is there, and is tried."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from retrolife import turbo
from tests.turbo.units.machine import run

INTERFACES = sorted(Path(turbo.__file__).with_name("units").glob("*.pas"))
each_unit = pytest.mark.parametrize("interface", INTERFACES, ids=lambda path: path.stem)


@each_unit
def test_every_routine_is_linked(interface):
    """A process cannot be made while one has no method."""
    outcome = run(f"uses {interface.stem}; begin end.")
    assert interface.stem in outcome.process.units and outcome.status == 0


@each_unit
def test_every_routine_is_called_by_a_test(interface):
    here = Path(__file__).parent
    tests = "".join(path.read_text("utf-8") for path in [*here.glob("test_*.py"), *here.glob("*/*.pas")])
    declared = re.findall(r"(?m)^(?:procedure|function) (\w+)", interface.read_text())
    assert set(declared) - set(re.findall(r"\w+", tests)) == set()


@pytest.mark.desktop
def test_graph_is_imported_only_for_a_program_that_uses_it():
    code = """
import sys
from tests.turbo.units.machine import run
assert run("uses Crt, Dos; begin RunError(1) end.").error == "1"
print(any("bgi" in name for name in sys.modules))
run("uses Graph; begin end.")
print(any("bgi" in name for name in sys.modules))
"""
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).split() == [b"False", b"True"]
