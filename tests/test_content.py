"""The prose in content/*.toml: whole in both languages, and not read by what must start quickly."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path
from string import Formatter

import pytest

from retrolife import content
from retrolife.testing import start

FILES = sorted(Path(content.__file__).parent.glob("*.toml"))


def fields(words):
    return {field for _, field, _, _ in Formatter().parse(words) if field is not None}


def faults(value, place=""):
    if isinstance(value, dict) and value.keys() & {"en", "ru"}:
        if value.keys() != {"en", "ru"}:
            yield f"{place} has {', '.join(value)}, where a text has just en and ru"
        elif not all(isinstance(words, str) and words for words in value.values()):
            yield f"{place} lacks the words of one language"
        elif fields(value["en"]) != fields(value["ru"]):
            yield f"{place} has other fields in Russian than in English"
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from faults(part, f"{place}/{key}")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_every_text_has_both_languages_with_the_same_fields(path):
    assert list(faults(tomllib.loads(path.read_text("utf-8")))) == []


@pytest.mark.parametrize(
    "table",
    [
        'en = "a"',
        'ru = "а"',
        'en = "a", ru = ""',
        'en = "a", ru = "а", note = 1',
        'en = "{a}", ru = "{b}"',
        'en = "{a}", ru = "а"',
    ],
)
def test_a_faulty_text_is_found_however_deep(table):
    (fault,) = faults(tomllib.loads(f"lesson.options = [{{ {table} }}]"))
    assert fault.startswith("/lesson/options/0 ")


@pytest.mark.parametrize(("function", "prefix"), [("prose", ""), ("says", "roster."), ("words", "verdicts.")])
def test_every_text_that_the_code_names_is_there(function, prefix):
    sources = [path.read_text("utf-8") for path in Path(content.__file__).parents[1].rglob("*.py")]
    named = {path for source in sources for path in re.findall(rf'\b{function}\(\s*"([^"]+)"', source)}
    assert len(named) > 20
    for path in named:
        content.prose(prefix + path)


def reads_toml(line, folder):
    script = (
        "import sys; from retrolife.testing import start\n"
        f"with start({line!r}, folder='.') as program: assert not program.exit_status, program.output\n"
        "print('tomllib' in sys.modules)"
    )
    return subprocess.check_output([sys.executable, "-c", script], cwd=folder).strip() == b"True"


@pytest.mark.desktop
@pytest.mark.parametrize(
    ("line", "reads"),
    [
        ("edit glider", False),
        ("run glider", False),
        ("view", False),
        ("view LIFE", False),
        ("--help", True),
        ("lessons", True),
    ],
)
def test_what_must_start_quickly_reads_no_toml(line, reads, tmp_path):
    if line == "view LIFE":
        start("run glider", folder=tmp_path).close()
    assert reads_toml(line, tmp_path) == reads
