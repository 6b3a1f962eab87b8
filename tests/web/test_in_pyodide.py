"""The tests of files, run by pytest inside the page's own Python, whose `os` is not the desktop's."""

import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.web.browser import RUNTIME

ROOT = Path(__file__).parents[2]
TESTS = (
    "tests/dos/test_disk.py",
    "tests/course/test_progress.py",
    "tests/grading/test_handover.py",
    "tests/grading/test_roster.py",
    "tests/programs/workshop/test_document.py",
    "tests/backends/browser/test_browser_backend.py",
)
NEEDED = ("pyproject.toml", "tests/conftest.py", "tests/data/release-1.1.0/hand-in.zip")
PACKAGES = ("retrolife", "chardet", "pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")
SCRIPT = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide();
pyodide.unpackArchive(new Uint8Array(readFileSync("project.zip")), "zip");
const run = pyodide.runPython("import pytest; lambda *given: int(pytest.main(list(given)))");
process.exitCode = run(...process.argv.slice(2));
"""


def pack_project(path):
    with ZipFile(path, "w") as archive:
        for name in (*TESTS, *NEEDED):
            archive.write(ROOT / name, name)
        for spec in map(find_spec, PACKAGES):
            origin = Path(spec.origin)
            top = origin.parent if spec.submodule_search_locations else origin
            for file in [top, *top.rglob("*")]:
                if file.suffix in (".py", ".txt", ".toml", ".bin"):  # .bin: chardet's models
                    archive.write(file, file.relative_to(top.parent))


@pytest.mark.skipif(not (RUNTIME and shutil.which("node")), reason="needs Node.js, and Pyodide in the cache")
def test_the_disk_the_marks_and_the_workshops_files(tmp_path):
    for name, content in {**RUNTIME, "run.mjs": SCRIPT.encode()}.items():
        (tmp_path / name).write_bytes(content)
    pack_project(tmp_path / "project.zip")
    command = ["node", "run.mjs", "-q", "--capture=sys", "-p", "no:faulthandler", *TESTS]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) >= 55
