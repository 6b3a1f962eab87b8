"""The tapes of screens/, typed into the page: its text must be the golden's, and its canvas the PNG."""

import re
import shlex
from pathlib import Path

import pytest
from PIL import Image

from retrolife import __version__
from retrolife.dos.video import MODE_80X25, MODE_80X50, Size
from retrolife.tapes import script
from retrolife.tapes.checks.golden import SameAsGolden
from retrolife.tapes.parser import read_tape
from retrolife.ui import theme
from tests import gallery
from tests.tapes.playing import played
from tests.test_screens import without_pictures
from tests.web.browser import PROMPT, Tab, build, profile

# Not the explorer's and some of the kaleidoscope's, which fit their pictures to a terminal's dots.
PARTS = (
    *("editor-", "keys-", "lessons-", "playback-", "viewer-", "workshop-starter", "workshop-task"),
    *("kaleidoscope-cycle", "kaleidoscope-help", "kaleidoscope-variations"),
)


def tapes_for(window):
    for path in gallery.tapes():
        tape = read_tape(str(path))
        timed = any(isinstance(step.action, script.Sleep | script.SetWindow) for step in tape.steps)
        simple = path.name.startswith(PARTS) and "pure" not in path.name and not timed and not tape.fixtures
        if path.stem == "lessons-pupil":  # in the page, P opens the page's own dialog
            continue
        if simple and (tape.settings.size or MODE_80X50) == window:
            yield tape


def golden(name):
    return SameAsGolden.read(name, (gallery.SCREENS / name).read_bytes()).wanted


def as_on_a_vga(tape, folder, monkeypatch):
    """The folder with a tape's picture as the page draws it. In 50 lines the bars have white letters."""
    if golden(gallery.goldens(tape)[0]).mode != MODE_80X50:
        return gallery.SCREENS
    monkeypatch.setattr(theme, "STATUS", theme.STATUS_IN_50_LINES)
    copy = without_pictures(Path(tape.name), folder)
    copy.write_text(re.sub(r"(?m)^Golden .*", "", copy.read_text("utf-8")), "utf-8")
    assert not played(copy).failure
    return folder


def play(tab, tape, pictures):
    actions = [step.action for step in tape.steps]
    columns = golden(gallery.goldens(tape)[0]).mode.columns
    for action in actions if isinstance(actions[0], script.RunCommand) else [script.RunCommand(), *actions]:
        match action:
            case script.RunCommand(arguments):
                tab.command(shlex.join([*arguments, "--lang", tape.settings.language or "en"]))
            case script.Send(inputs, times):
                for item in inputs * times:
                    tab.send(item, columns)
            case script.Golden(name):
                tab.until("text === given", golden(name).text)
            case script.Screenshot(name):
                with Image.open(pictures / name) as picture:
                    assert tab.comes_to_show(picture), name


@pytest.mark.parametrize(("window", "least"), [(Size(80, 24), 25), (MODE_80X25, 4), (MODE_80X50, 2)], ids=str)
def test_screens_are_as_their_goldens_and_pictures(playwright, tmp_path, monkeypatch, window, least):
    tapes = list(tapes_for(window))
    assert len(tapes) >= least
    with profile(playwright) as context:
        tab = Tab(context, build(tmp_path / "page.html", "--version", window=window, seed=0))
        for tape in tapes:
            tab.until("text.trimEnd().endsWith(given)", f"retrolife {__version__}\n{PROMPT}")
            named = re.search(r"--pupil (\S+)", Path(tape.name).read_text("utf-8"))
            tab.sign_in(named[1] if named else "")
            tab.until("text.trimEnd().endsWith(given)", PROMPT)
            play(tab, tape, as_on_a_vga(tape, tmp_path, monkeypatch))
            tab.erase()
        with Image.open(gallery.SCREENS / gallery.pictures(tapes[-1])[0]) as picture:
            tab.sees(PROMPT)
            assert not tab.shows_picture(picture)
        assert not tab.errors
        assert tab.requests == [(tmp_path / "page.html").as_uri()]
