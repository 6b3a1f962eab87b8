"""The HOME and the locale that an outside program gets."""

import locale
import os

import pytest

from retrolife.drivers.environment import outside_environment, utf8_locale
from retrolife.drivers.protocol import Settings
from retrolife.testing import spawn
from tests.tapes.playing import other, played, tape_in

pytestmark = pytest.mark.posix

HISTORY = 'cd "${XDG_STATE_HOME:-$HOME}"; echo run >> history; echo "[$(ls -A)]" $(cat history)'


@pytest.fixture
def real_home(tmp_path, monkeypatch):
    (home := tmp_path / "real").mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_STATE_HOME", str(home))
    return home


@pytest.mark.parametrize(("setting", "files"), [("Set Home scratch", []), ("", ["history"])])
def test_a_scratch_home_lasts_for_a_tape_and_holds_no_fixture(setting, files, real_home, tmp_path):
    lines = f"{setting} ; Placeholder .profile ; Run ; Expect /^.history. run$/ ; Run ; Expect 'run run'"
    assert played(tape_in(tmp_path, lines), other("sh", "-c", HISTORY)).report == "ok   a.tape: 2 checks"
    assert os.listdir(real_home) == files


def test_spawn_gives_a_scratch_home_and_removes_it(real_home):
    with spawn(["sh", "-c", HISTORY], scratch_home=True) as program:
        assert program.wait_for_exit() == 0 and os.listdir(program.home) == ["history"]
    assert not program.home.exists() and not os.listdir(real_home)


@pytest.mark.parametrize("present", ["C.UTF-8", "en_US.UTF-8"])
def test_the_locale_is_one_that_the_system_has(present, monkeypatch):
    def set_locale(_, name=None):
        if name not in (None, "C", present):
            raise locale.Error
        return "C"

    monkeypatch.setattr("retrolife.drivers.environment.locale.setlocale", set_locale)
    monkeypatch.setattr("retrolife.drivers.environment.utf8_locale", utf8_locale.__wrapped__)
    environment = outside_environment(Settings())
    assert environment["LANG"] == environment["LC_ALL"] == present
