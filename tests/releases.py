"""What a release did, kept so that every later one is held to it.

`python -m tests.releases VERSION [CHECKOUT]` writes tests/data/release-VERSION/promises.zip, once, from
the release's own code. It holds that release's tapes, and what its command lines gave.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests/data"

# By the release that first took them. A later release is asked the earlier ones too.
COMMANDS = {
    "1.0.0": """
        run glider --json
        run r-pentomino --json
        run row-of-seven --board 80x21 --dos -o RUN --json
        run triplet-a --json
        run acorn --board 200x200 --max-generations 50 --json
        run cases/notepad.rle --json
        run gosper-gun --board 20x20
        run cases/seeds-rule.rle
        run no-such-shape
        run glider -o cases/prose.txt
        convert cases/blocks-105.lif --to rle
        convert cases/tree.mc
        patterns
        view cases/koi8.life
        view cases/prose.txt
        export cases/clean.life -o run.csv
        export cases/clean.life -o run.png --generation 2
        kaleidoscope --generation 45 -o 45.cells
        census 4 --json
        census 3 --join king --csv
        census 0
        lessons --answers
        lessons --marks
        lessons no-such-lesson
        check cases/clean.life --json
        check cases/in-place.life cases/no-births.life cases/not-centred.life cases/stops-late.life --json
        check cases/turbo-pascal.life cases/notepad.life cases/numbering.life --json
        check cases/prose.txt --json
        check no-such-file --json
        check class --json
        check class --pattern glider --json
        check class --five-starts --csv
        check linked --json
        play generator
        play right.tape
        play wrong.tape
        play no-such.tape
        no-such-command
    """,
    "1.1.0": """
        explore r-pentomino --json
        explore gosper-gun --json
        view cases/clean.life cases/in-place.life
        workshop plain.py --check --json
        workshop begun.py --check --json
        workshop cases/prose.txt --check
        workshop --solution
        lessons --assignment -o paper.html
        check class.zip --json
        check class -o class/report.txt
        grade class --json
        grade class.zip --scale 5=90,4=70,3=40,2=0 -o marks.xlsx
        grade programs --trust --json
        grade cases/prose.txt
        play right.tape wrong.tape --junit report.xml
    """,
    "1.2.0": """
        workshop plain.pas --check --json
        grade programs --trust --program-1 --json
        grade class -o reports.zip
        kaleidoscope --density 0.3 --seed 7 --generation 5 -o 5.cells
    """,
}
LINKS = {"linked/pupil-1": "../class/pupil-1", "linked/pupil-2/LIFE": "../../class/pupil-1/LIFE"}


def order(version):
    return [int(part) for part in version.split(".")]


def make_links(folder):
    for name, target in LINKS.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        os.symlink(target, folder / name)


def json_lines(line, output):
    return [json.loads(each) for each in output.splitlines()] if "--json" in line else []


def _lay_out_inputs(folder):
    shutil.copytree(DATA / "cases", folder / "cases")
    clean, plain = (DATA / "cases/clean.life").read_bytes(), (DATA / "pupils/plain.py").read_bytes()
    begun = b"def near(i, j, gen):\n    return 0\n"
    files = {
        "class/pupil-1/LIFE": clean,
        "class/pupil-2/LIFE": (DATA / "cases/in-place.life").read_bytes(),
        "class/pupil-3/notes.txt": b"no run",
        "programs/pupil-1/life.py": plain,
        "programs/pupil-2/life.py": begun,
        "plain.py": plain,
        "plain.pas": (DATA / "pupils/plain.pas").read_bytes(),
        "begun.py": begun,
        "right.tape": b"Enter\nExpect At 2 2 '*'\n",
        "wrong.tape": b"Expect At 2 2 '*'\n",
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    shutil.make_archive(folder / "class", "zip", folder / "class")


def _answer(checkout, inputs, line):
    with TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(inputs, Path(scratch, "inputs")))
        make_links(folder)
        settings = {"PYTHONPATH": str(checkout), "RETROLIFE_HOME": scratch, "LC_ALL": "C.UTF-8"}
        command = [sys.executable, "-m", "retrolife", *shlex.split(line)]
        done = subprocess.run(command, cwd=folder, env=os.environ | settings, capture_output=True)
    return {"status": done.returncode, "json": json_lines(line, done.stdout)}


def keep(version, checkout):
    texts = [text for since, text in COMMANDS.items() if order(since) <= order(version)]
    lines = [line.strip() for text in texts for line in text.strip().splitlines()]
    target = DATA / f"release-{version}" / "promises.zip"
    target.parent.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, ZipFile(target, "x", ZIP_DEFLATED) as archive:
        inputs = Path(scratch, "inputs")
        _lay_out_inputs(inputs)
        answers = {line: _answer(checkout, inputs, line) for line in lines}
        archive.writestr("commands.json", json.dumps(answers, ensure_ascii=False, indent=1))
        for top in (inputs, checkout / "screens"):
            for path in sorted(top.rglob("*")):
                if path.is_file() and path.suffix not in (".png", ".gif", ".md"):
                    archive.write(path, path.relative_to(top.parent))


if __name__ == "__main__":
    keep(sys.argv[1], Path(sys.argv[2]).resolve() if sys.argv[2:] else ROOT)
