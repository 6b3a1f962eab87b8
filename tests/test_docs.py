"""The manual's commands, tapes and links are real.

A `console` block is run, a page in one scratch folder, and must print what it shows (`...` skips lines).
A `tape` block is played. In an `sh` block, which may be interactive, each retrolife command line must parse.
A `python` block is a pupil's program or a pytest file. The program of crt.md is `mine.py` on every page.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from retrolife import crt
from retrolife.cli.main import retrolife, with_command_first
from retrolife.tapes import parser
from retrolife.tapes.parser import expect
from retrolife.testing import Driver, script

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "screens/README.md", *sorted(DOCS.rglob("*.md"))]
PUPILS_PAGES = sorted({page.name.partition(".")[0] for page in (DOCS / "pupil").glob("*.md")})
CRT_PAGES = ["crt.md", "crt.ru.md"]
PROGRAM_PAGES = [*CRT_PAGES, "graph.md", "graph.ru.md"]  # their examples are run as programs


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```$", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def headings(page):
    prose = re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    return re.findall(r"^#+ (.*)", prose, re.MULTILINE)


def pages_with(kind):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, kind)], ids=lambda p: p.name
    )


def save_program(folder, page="crt.md"):
    (program,) = blocks(DOCS / "pupil" / page, "python")
    (folder / "mine.py").write_text(program, "utf-8")
    return folder / "mine.py"


def shell(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "RETROLIFE_HOME": str(folder / ".home")}
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(["bash", "-c", command], cwd=folder, env=environment, timeout=120, **options)
    printed = done.stdout.decode("utf-8-sig", "replace")
    assert done.returncode == 0, f"{command}\n{printed}"
    return "".join(line.rstrip() + "\n" for line in printed.splitlines())


@pytest.mark.posix  # the blocks are written for bash
@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pages_with("console")
def test_console_blocks_print_what_they_show(page, tmp_path):
    save_program(tmp_path)
    for block in blocks(page, "console"):
        for entry in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, *shown = entry.splitlines()
            printed = shell(command, tmp_path)
            wanted = "".join("(.*\n)*" if line == "..." else re.escape(line) + "\n" for line in shown)
            assert not shown or re.fullmatch(wanted, printed), f"{command} printed:\n{printed}"


@pages_with("tape")
def test_tapes_pass(page, tmp_path):
    for number, tape in enumerate(blocks(page, "tape")):
        (tmp_path / f"{number}.tape").write_text(tape, "utf-8")
    command = [sys.executable, "-m", "retrolife", "play", "--update", *tmp_path.glob("*.tape")]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "fail" not in done.stdout.replace("0 failed", "")


@pytest.mark.parametrize(("page", "title"), [("crt.md", "Draw with"), ("crt.ru.md", "Рисуйте")])
def test_the_crt_example_draws_with_the_arrows(page, title, tmp_path):
    with script(save_program(tmp_path, page)) as program:
        program.press("Right", "Right", "Down", "Left")
        assert program.mode == (40, 25)
        assert [program.at(20, row, 4) for row in (12, 13)] == [" ** ", " ** "]
        program.press("Right", "Down", times=20)
        assert program.line(1).startswith(title)  # the corner did not scroll
        assert program.at(39, 25) == "*"
        program.press("Escape")
        assert program.exit_status == 0


@pytest.mark.parametrize("page", CRT_PAGES)
def test_the_crt_page_has_every_public_name(page):
    text = (DOCS / "pupil" / page).read_text("utf-8")
    assert [name for name in crt.__all__ if not re.search(rf"\b{name}\b", text)] == []


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "python") and p.name not in PROGRAM_PAGES], ids=lambda p: p.name
)
def test_python_examples_pass(page, tmp_path, monkeypatch):
    monkeypatch.chdir(save_program(tmp_path).parent)
    names = {}
    exec("\n".join(blocks(page, "python")), names)
    examples = [example for name, example in names.items() if name.startswith("test_")]
    assert examples
    for example in examples:
        if sys.platform != "win32" or "spawn" not in example.__code__.co_names:  # that needs a pty
            example()


def test_interactive_command_lines_parse():
    text = "".join(block for page in PAGES for block in blocks(page, "sh"))
    lines = re.findall(r"^retrolife\b([^|<>#\n]*)", text, re.MULTILINE)
    assert len(lines) > 10
    for line in lines:
        name, *arguments = with_command_first(shlex.split(line))
        if not name.startswith("-"):
            retrolife.get_command(click.Context(retrolife), name).make_context(name, arguments)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, _, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(#([^)]*))?\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            anchors = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings(target)]
            assert anchor in anchors, anchor


def test_the_readme_lists_every_page():
    table = (ROOT / "README.md").read_text("utf-8").partition("## Manual")[2]
    pages = [page.relative_to(ROOT).as_posix() for page in DOCS.rglob("*.md")]
    assert [page for page in pages if f"]({page})" not in table] == []


def outline(page):
    text = page.read_text("utf-8")
    return {
        "headings": len(headings(page)),
        "code blocks": re.findall(r"^```(\w+)$", text, re.MULTILINE),
        "table rows": len(re.findall(r"^\|", text, re.MULTILINE)),
        "list items": len(re.findall(r"^(-|\d\.) ", text, re.MULTILINE)),
    }


@pytest.mark.parametrize("name", PUPILS_PAGES)
def test_a_pupils_page_has_a_russian_twin(name):
    english, russian = DOCS / "pupil" / f"{name}.md", DOCS / "pupil" / f"{name}.ru.md"
    assert outline(russian) == outline(english)
    assert f"]({russian.name})" in english.read_text("utf-8")
    assert f"]({english.name})" in russian.read_text("utf-8")


def test_the_command_line_page_names_every_option():
    page, context = (DOCS / "reference/command-line.md").read_text("utf-8"), click.Context(retrolife)
    common = page.partition("## Shared options")[2].partition("\n## ")[0]
    for name in retrolife.list_commands(context):
        usage = re.search(rf"^retrolife {name}\b.*(\n {{4}}.*)*", page, re.MULTILINE)[0]
        for option in retrolife.get_command(context, name).params:
            if isinstance(option, click.Option):
                assert any(spelling in usage + common for spelling in option.opts), (name, option.opts)


def test_the_tape_language_page_has_every_command():
    page = (DOCS / "tester/tape-language.md").read_text("utf-8")
    commands = parser._Parser("a.tape", whole_keyboard=False)._commands
    settings = [f"Set {name}" for name in parser._SETTINGS]
    checks = [f"Expect {name}" for name in expect._KINDS]
    names = [*commands, *settings, *checks]
    assert [name for name in names if not re.search(rf"`{re.escape(name)}[ `]", page)] == []


def test_the_python_page_has_all_of_the_driver():
    page = (DOCS / "tester/python.md").read_text("utf-8")
    names = [name for name in vars(Driver) if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"`{name}[(`]", page)] == []
