"""Each program in programs/ prints its .out file, which is what `fpc -Mtp` makes it print."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.turbo.units.machine import printed

PROGRAMS = sorted(Path(__file__).with_name("programs").glob("*.pas"))
each_program = pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)


@each_program
def test_ours(program):
    assert printed(program.read_text()) == program.with_suffix(".out").read_text()


@pytest.mark.posix
@pytest.mark.skipif(not shutil.which("fpc"), reason="needs Free Pascal")
@each_program
def test_free_pascals(program, tmp_path):
    made = tmp_path / "made"
    subprocess.run(["fpc", "-Mtp", f"-FE{tmp_path}", f"-o{made}", program], check=True, capture_output=True)
    assert subprocess.check_output([made], text=True) == program.with_suffix(".out").read_text()
