"""Golly's command-line engine, as an independent judge."""

import re
import shutil
import subprocess

import pytest

from retrolife.formats.patterns.file import PatternFile
from retrolife.formats.patterns.writers import rle_text

needs_golly = pytest.mark.skipif(not shutil.which("bgolly"), reason="needs Golly")


def golly_cells(pattern, generations, folder):
    """The cells of a generation, measured from its box's corner. The box may be too large for our reader."""
    (folder / "start.rle").write_text(rle_text(PatternFile(pattern)), "utf-8")
    command = ["bgolly", "-q", "-q", "-m", str(generations), "-o", "end.rle", "start.rle"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return rle_cells((folder / "end.rle").read_text("utf-8"))


def rle_cells(text):
    cells, x, y = set(), 0, 0
    body = "".join(line for line in text.splitlines() if not line.startswith(("#", "x")))
    for digits, tag in re.findall(r"(\d*)([bo$])", body):
        count = int(digits or 1)
        if tag == "o":
            cells |= {(x + n, y) for n in range(count)}
        x, y = (0, y + count) if tag == "$" else (x + count, y)
    return cells
