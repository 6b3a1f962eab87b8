import tomllib
from importlib.metadata import entry_points
from pathlib import Path

import pytest

from tests.tapes.playing import tape_in

pytest_plugins = ["pytester"]


@pytest.fixture
def run(pytester, monkeypatch):
    """In a process of its own. A checkout that is only on the path has no entry point to load the plug-in."""
    monkeypatch.delenv("RETROLIFE_UPDATE", raising=False)
    plugins = ["no:hypothesispytest", "no:xdist"]
    if not entry_points(group="pytest11", name="retrolife"):
        plugins.append(declared())
    return lambda *options: pytester.runpytest_subprocess(*(f"-p{name}" for name in plugins), *options)


def declared():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    return project["entry-points"]["pytest11"]["retrolife"]


def test_a_project_that_does_not_use_it_is_untouched(pytester, run):
    tape_in(pytester.path, "Nonsense")
    pytester.makepyfile("""
        import os, sys

        def test_little_is_loaded():
            ours = {name for name in sys.modules if name.startswith(("retrolife", "pyte.", "PIL", "blessed"))}
            assert ours == {"retrolife", "retrolife.pytest_plugin"} and "RETROLIFE_UPDATE" not in os.environ
    """)
    run().assert_outcomes(passed=1, warnings=0)


def test_goldens_lie_beside_the_test_and_change_only_when_asked(pytester, run):
    source = """
        def test_screen(retrolife):
            program = retrolife.start("edit --pure")
            program.press({!r})
            program.golden("screen.golden")
    """
    pytester.makepyfile(**{"sub/test_it": source.format("Enter")})
    run("--retrolife-update").assert_outcomes(passed=1)
    assert (pytester.path / "sub/screen.golden").exists()
    pytester.makepyfile(**{"sub/test_it": source.format("Space")})
    result = run()
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(['*expected "*" at 2,2, found "."*'])


@pytest.mark.posix
def test_a_failure_shows_the_screen_and_a_late_crash_is_a_failure(pytester, run):
    pytester.makepyfile("""
        def test_wrong(retrolife):
            assert retrolife.spawn("sh -c 'echo $((6 * 7))th; cat'").cursor is None

        def test_crash(retrolife):
            retrolife.spawn("sh -c 'read line; exit 3'").press("Enter")

        def test_right(retrolife):
            assert retrolife.spawn("sh -c 'exit 3'").wait_for_exit() == 3
    """)
    result = run()
    result.assert_outcomes(failed=2, passed=1)
    result.stdout.fnmatch_lines(["E*The screen at * ms:", "E*42th", "E*ended with exit status 3"])


def test_tapes_are_collected_when_asked(pytester, run):
    tape_in(pytester.path, "Set Size 80x24", "part.tape")
    tape_in(pytester.path, "Source part.tape ; Golden a.golden", "good.tape")
    tape_in(pytester.path, "Run edit --pure ; Expect 'absent'", "bad.tape")
    tape_in(pytester.path, "Entre", "wrong.tape")
    result = run("--retrolife-tapes", "--retrolife-update")
    result.assert_outcomes(passed=1, failed=2)
    result.stdout.fnmatch_lines(["*bad.tape:2: Expect 'absent'", "*1|.....*", "*Did you mean Enter?"])


@pytest.mark.posix
def test_the_configuration_may_name_a_program_for_the_tapes(pytester, run):
    pytester.makeini("[pytest]\nretrolife_tapes = true\nretrolife_exec = sh app.sh")
    pytester.makefile(".sh", app='read line; echo "<$line>"')
    tape_in(pytester.path, "Type '日本' Enter ; Expect '<日本>'")
    run().assert_outcomes(passed=1)
